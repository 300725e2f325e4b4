"""The linked library is the same program."""

import ast
import builtins
import gc
import inspect
import re
import subprocess
import symtable
import sys
from importlib import metadata
from pathlib import Path

import pytest

from library.support import ROOT
from physics import worlds
from tiltball_sim import VirtualBoard
from tiltball_sim.build.compiler import linked
from tiltball_sim.build.linker import link
from tiltball_sim.build.linker._modules import read_modules
from tiltball_sim.build.linker._short_names import shared_attributes
from tiltball_sim.build.payload import driver_files, library_files

PACKAGE = {
    "__init__": "",
    "app/__init__": """
from . import _tools as tools
from ._first import SIZE, shared
from ._second import other

def run(length):
    return tools.length(length), shared(), other(), SIZE

def late():
    from ._first import SIZE
    from ._late import value
    return value + SIZE
""",
    "app/_tools": """
_calls = 0
def length(value):
    global _calls
    _calls += 1
    return value + _calls
""",
    "app/_first": """
from __future__ import annotations
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any
def const(value): return value
SIZE = const(1 << 4)
_STEP = SIZE // 2
def _helper(): return "first"
def shared() -> Any: return _helper(), [_STEP for _ in "a"], [SIZE for SIZE in "b"]
""",
    "app/_second": """
from ._first import shared as borrowed
def _helper(): return "second"
class Box:
    _helper = "own"
    seen = _helper
    def get(self): return _helper()
def other(shared=0): return Box.seen, Box().get(), borrowed()[0], shared
""",
    "app/_late": "from ._second import _helper\nvalue = len(_helper())",
}


def output_of(files, program, folder):
    for name, source in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(source)
    paths = [str(folder / "lib"), str(Path(worlds.__file__).parent)]
    command = [sys.executable, "-I", "-c", f"import sys; sys.path[:0] = {paths}\n{program}"]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def test_names_that_meet_in_one_module_keep_their_meanings(tmp_path):
    sources = {f"lib/tiltball/{name}.py": text.encode() for name, text in PACKAGE.items()}
    files = link(sources)
    assert sorted(files) == [
        f"lib/tiltball/{name}.py" for name in ("__init__", "app/__init__", "app/_late")
    ]
    text = files["lib/tiltball/app/__init__.py"]
    assert b"_STEP" not in text and b"typing" not in text
    program = "from tiltball import app; print(app.run(1), app.late())"
    due = "(2, ('first', [8], ['b']), ('own', 'second', 'first', 0), 16) 22\n"
    assert output_of(sources, program, tmp_path / "plain") == due
    assert output_of(files, program, tmp_path / "linked") == due


@pytest.fixture(scope="module")
def library():
    return linked({name: path.read_bytes() for name, path in library_files().items()})


def test_the_linked_physics_gives_the_same_checksums(library, tmp_path):
    names = ["round_crowd", "emitters", "busy", "pinball"]
    program = f"import worlds; print([worlds.play(getattr(worlds, n)(), 200) for n in {names}])"
    due = [worlds.play(getattr(worlds, name)(), 200) for name in names]
    assert output_of(library, program, tmp_path) == f"{due}\n"


def test_a_swap_gets_no_brackets_which_would_make_a_board_allocate(library):
    brackets = [
        ast.get_source_segment(text, node)
        for text in map(bytes.decode, library.values())
        for node in ast.walk(ast.parse(text))
        if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Tuple)
        if isinstance(node.value, ast.Tuple)
        and node.value.col_offset < node.value.elts[0].col_offset
    ]
    assert brackets == []


ONE_OF_EACH = """
import tiltball, tiltball.app, tiltball.kit, tiltball.scenes, tiltball.view
kit, world = tiltball.kit.Kit(), tiltball.World(128, 64)
view, ball = kit.show(world), world.add_ball(20, 20)
scene = tiltball.scenes.Scene(kit, 0)
scene.make_world()
things = [
    tiltball, tiltball.app, tiltball.kit, tiltball.scenes, tiltball.view,
    kit, world, view, ball, scene, tiltball.RUBBER, tiltball.Random(),
    world.add_box(50, 20, 4, 4), world.add_peg(9, 50, 3), world.add_wall(0, 60, 30, 60),
    world.add_region(90, 30, 9, 9), world.add_emitter(60, 30, 2), world.add_sand(4),
    world.add_rod(ball, (20, 9)), world.add_rope(ball, (9, 9)), world.add_spring(ball, (9, 20)),
    view.add_text("0", 9, 9), view.add_line(0, 0, 9, 9), view.add_mark(9, 9, 2, 2),
    kit.add_text("0", 9, 9), world.add_water(), world.add_hinge(ball, None, 20, 20),
    world.add_box(70, 20, 4, 4, collides=True),
]
"""


def reference_names():
    """All the words in its code, and those that head a row as a call or an attribute."""
    text = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")
    words = set(re.findall(r"\w+", " ".join(re.findall(r"`+([^`]+)`+", text))))
    first_cells = " ".join(re.findall(r"(?m)^\| (`.*?) \|", text))
    return words, set(re.findall(r"`(\w+)", first_cells))


def surface(files, words):
    """Which of the words each public thing has, and which of them each call takes by keyword."""
    found = set()
    with VirtualBoard(files=files | {"code.py": ONE_OF_EACH}) as board:
        for place, thing in enumerate(board.variables["things"]):
            names = words.intersection([*dir(thing), *getattr(thing, "__all__", ())])
            for word in names | {"__init__"}:  # an `add_` method may pass its keywords on to that
                found.add((place, word))
                if callable(member := getattr(thing, word, None)):
                    keywords = words.intersection(inspect.signature(member).parameters)
                    found |= {(place, word, keyword) for keyword in keywords}
    return found


def test_every_name_in_the_reference_stays_on_every_thing_that_has_it(library):
    words, rows = reference_names()
    due = surface({}, words)
    unreached = rows - {entry[-1] for entry in due} - {"build", "other"}  # the program's own
    assert not unreached, "ONE_OF_EACH needs the thing that has these"
    assert due - surface(library, words) == set()


def test_public_modules_stay_and_no_name_is_left_undefined(library):
    public = {name for name in library_files() if not Path(name).name.startswith("_")}
    assert public <= library.keys()
    assert len(library) < len(library_files()) * 3 // 4
    for name, source in library.items():
        table = symtable.symtable(source.decode(), name, "exec")
        known = {each.get_name() for each in table.get_symbols() if each.is_local()}
        assert set(globals_read(table)) - known - set(vars(builtins)) <= {"__file__"}, name


def globals_read(table):
    yield from (each.get_name() for each in table.get_symbols() if each.is_global())
    for child in table.get_children():
        yield from globals_read(child)


def test_attributes_of_unrelated_classes_share_their_short_names(tmp_path):
    text = b"""
class _Left:
    def __init__(self): self.only_left, self.in_both = 1, 2
class _Right:
    stored_later = 0
    def in_both(self): return 3
    def append(self): return 4
def run():
    left, right, items = _Left(), _Right(), []
    right.stored_later = 5
    items.append(right.append())
    return left.only_left, left.in_both, right.in_both(), items, right.stored_later
"""
    files = link({"lib/tiltball/__init__.py": text}, {"run"})
    assert output_of(files, "import tiltball; print(tiltball.run())", tmp_path) == (
        "(1, 2, 3, [4], 5)\n"
    )
    assert attributes(files.values()) == {"append", "_m0", "_m1"}


def attributes(sources):
    nodes = (node for source in sources for node in ast.walk(ast.parse(source)))
    return {node.attr for node in nodes if isinstance(node, ast.Attribute)}


def test_no_name_of_the_firmware_or_a_driver_is_shortened(library):
    """One that fails belongs in the linker's firmware_names.txt."""
    drivers = [path.read_text("utf-8") for path in driver_files().values()]
    foreign = attributes(drivers)
    stubs = [path for path in metadata.files("circuitpython-stubs") if path.suffix == ".pyi"]
    for text in drivers + [path.read_text("utf-8") for path in stubs]:
        # Some of the stubs are in a newer Python, or in none.
        foreign.update(re.findall(r"(?m)^ *def (\w+)", text))
        foreign.update(re.findall(r"(?m)^(?: {4})?(\w+) ?[:=]", text))
    for kind in (list, dict, set, str, bytearray, memoryview, int, OSError, gc, sys, sys.stdin):
        foreign.update(dir(kind))
    modules = read_modules({name: path.read_bytes() for name, path in library_files().items()})
    linked_modules = read_modules(library)
    lost = shared_attributes(modules.values()) - shared_attributes(linked_modules.values())
    functions = {name for module in modules.values() for name in module.bindings()}
    assert not (clashes := (lost - functions) & foreign), " ".join(sorted(clashes))
