"""Kernels give one answer as source, as bytecode and as machine code; and a board picks well."""

import functools
import os
import re
from pathlib import Path

import pytest

from deploy.support import needs_compiler
from firmware.kernels.chance import random_kernel, wide_kernel
from tiltball_sim import VirtualBoard
from tiltball_sim._errors import UserError
from tiltball_sim.build.compiler import compile_files, compile_module
from tiltball_sim.build.payload import deployed_files, library_files, read_files

pytestmark = needs_compiler

SEED = int(os.environ.get("TILTBALL_SEED", 0))
SAMPLES = {
    f"lib/tiltball/{path.name}": path.read_bytes()
    for path in Path(__file__).with_name("kernels").glob("*_kernels.py")
}
CHANCE = "from .helper_kernels import is_less\n" + "".join(
    random_kernel(f"case_{number}", SEED * 100 + number, statements)
    for number, statements in enumerate((3, 6, 6, 10, 40))  # the last loop is of several KB
)
CHANCE += wide_kernel("wide")
CORE = re.compile(r"lib/tiltball/(__init__|_heap|_loading|_native|_probe_kernels)\.py")
LIBRARY = {name: text for name, text in read_files(library_files()).items() if CORE.match(name)}
LIBRARY |= SAMPLES | {"lib/tiltball/chance_kernels.py": CHANCE.encode()}
LIBRARY["lib/tiltball/door.py"] = b"from ._loading import kernels, machine_code"
INSIDER = "from tiltball.door import kernels, machine_code"
PROBE = "lib/tiltball/_probe_kernels_armv6m.mpy"

PLAY = """
from array import array
from tiltball.door import kernels

class Bench:
    long, longer, longest = array("i", range(1001)), array("H", range(1001)), bytearray(1001)
    def __init__(self):
        self.words, self.others = array("i", range(41)), array("i", [-9])
        self.halves, self.octets = array("H", range(41)), bytearray(41)
        self.items, self.number, self.nothing = [0, 0], 9, None
    def note(self, number, truth):
        self.noted = number + (truth is True)

for module in (kernels("tiltball.sample_kernels"), kernels("tiltball.chance_kernels")):
    print("form", module.__file__)
    for name in NAMES:
        if hasattr(module, name):
            numbers = (-700, -3, 0, 1, 9, 512)
            kernel = getattr(module, name)
            print("answer", name, [kernel(Bench(), a, b) for a in numbers for b in numbers])
"""
NAMES = re.findall(r"def (\w+)\(bench", b"".join(LIBRARY.values()).decode())
WHICH = """
import sys
from tiltball.door import kernels, machine_code
{}
name = kernels("tiltball.sample_kernels").__name__
print(bool(machine_code()), name, "probe" in str(sys.modules))
"""
BYTECODE = "False tiltball.sample_kernels False"


def console_of(program, files, uf2=None):
    with VirtualBoard(files=files | {"code.py": program + "\nprint('end')"}, firmware=uf2) as board:
        while "end" not in board.console.split():
            board.run(0.2)
        return board.console


@functools.cache
def loads_machine_code(uf2):
    """Asks the firmware, and none of the library's code."""
    files = {"lib/tried.mpy": deployed_files()[PROBE]}
    return "loaded" in console_of("try: import tried; print('loaded')\nexcept: pass", files, uf2)


@pytest.fixture
def native_uf2(uf2):
    if not loads_machine_code(uf2):
        pytest.skip("this firmware does not load machine code")
    return uf2


def test_every_kernel_module_of_the_library_is_built_in_both_forms():
    built = deployed_files()
    stems = [name.removesuffix(".py") for name in library_files() if name.endswith("kernels.py")]
    assert stems
    for stem in stems:
        assert built[f"{stem}.mpy"][:4] == b"C\x06\x00\x1f"
        assert built[f"{stem}_armv6m.mpy"][:4] == b"C\x06\x13\x1f"
        assert b"ptr32" not in built[f"{stem}.mpy"]


def test_the_deployed_kernels_answer_as_their_source_does(uf2):
    program = f"NAMES = {NAMES}\n{PLAY}"
    due = re.findall("answer.*]", console_of(program, LIBRARY))
    console = console_of(program, compile_files(LIBRARY, INSIDER), uf2)
    assert len(due) == len(NAMES)
    assert re.findall("answer.*]", console) == due
    assert console.count("_armv6m.mpy") == (2 if loads_machine_code(uf2) else 0)


def test_a_board_takes_machine_code_if_it_can_and_drops_the_probe(uf2):
    due = "True tiltball.sample_kernels_armv6m False" if loads_machine_code(uf2) else BYTECODE
    assert due in console_of(WHICH.format(""), compile_files(LIBRARY, INSIDER), uf2)


@pytest.mark.parametrize(("heap", "native"), [(161_000, True), (120_000, False)])
def test_only_a_large_heap_takes_machine_code(native_uf2, heap, native):
    ballast = f"import gc\ngc.collect()\nballast = bytearray(max(0, gc.mem_free() - {heap}))"
    console = console_of(ballast + WHICH.format(""), compile_files(LIBRARY, INSIDER), native_uf2)
    assert f"{native} tiltball.sample_kernels" in console


@pytest.mark.parametrize("name", ["pico-oled", "pico-tft"])
def test_machine_code_outlasts_a_save(name, native_uf2):
    with VirtualBoard(name, firmware=native_uf2) as board:
        for _ in range(2):
            board.reload()
            board.run(1)
        assert re.findall(r"Physics: (\w+)", board.console) == ["machine"] * 3


def test_a_world_goes_on_as_bytecode_once_machine_code_is_forbidden(native_uf2):
    program = """
import gc
from tiltball import World
from tiltball.kit import Kit
def play(steps):
    for _ in range(steps):
        world.step()
world = World(128, 64, gravity=(30, 200))
for number in range(12):
    world.add_ball(9 + 9 * number, 50 - number, friction=0.5)
play(40)
kit = Kit()
play(40)
gc.collect()
print("sum", world.checksum(), kit.native, gc.mem_free())
"""
    (native, free), (bytecode, more) = (
        re.search(r"sum (.*) (\d+)", console_of(program, settings, native_uf2)).groups()
        for settings in ({}, {"settings.toml": "TILTBALL_NATIVE = false"})
    )
    assert native.replace("True", "False") == bytecode != native
    assert int(more) > int(free) + 8000


def test_machine_code_can_be_forbidden(native_uf2):
    program = WHICH.format("machine_code().give_way()")
    assert BYTECODE in console_of(program, compile_files(LIBRARY, INSIDER), native_uf2)


@pytest.mark.parametrize("setting", [None, "true", "false"])
def test_a_kit_says_which_form_runs_and_obeys_the_setting(uf2, setting):
    program = """
from tiltball.kit import Kit
kit = Kit()
try:
    kit.native = None
except AttributeError:
    print("native is", kit.native)
"""
    files = {"settings.toml": f"TILTBALL_NATIVE = {setting}\n" if setting else ""}
    console = console_of(program, files, uf2)
    native = loads_machine_code(uf2) and setting != "false"
    assert re.findall("Physics: (.*)", console) == ["machine code" if native else "bytecode"]
    assert f"native is {native}" in console and "TILTBALL_" not in console


def test_a_wrong_answer_from_the_probe_means_bytecode(native_uf2):
    name = "lib/tiltball/_probe_kernels.py"
    broken = LIBRARY | {name: LIBRARY[name].replace(b"] = 7", b"] = 7; place = 12")}
    assert BYTECODE in console_of(WHICH.format(""), compile_files(broken, INSIDER), native_uf2)


def test_a_twin_that_does_not_fit_gives_way_to_its_bytecode(native_uf2):
    twin = "lib/tiltball/sample_kernels_armv6m"
    too_big = compile_module(f"{twin}.py", b"print('tried')\nbytearray(1 << 20)")
    files = compile_files(LIBRARY, INSIDER) | {f"{twin}.mpy": too_big}
    console = console_of(WHICH.format('kernels("tiltball.sample_kernels")'), files, native_uf2)
    assert "True tiltball.sample_kernels False" in console
    assert console.count("tried") == 1


def test_a_plain_copy_runs_the_source(uf2):
    plain = {name: text for name, text in LIBRARY.items() if "chance" not in name}
    assert BYTECODE in console_of(WHICH.format(""), plain, uf2)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("return a / 2", "cannot hold `a / 2`"),
        ("return 1 << 2 if a else 1.5", "cannot hold `1.5`"),
        ("return 0x40000000", "cannot hold `1073741824`"),
        ("return [a]", r"cannot hold `\[a\]`"),
        ("raise a", "cannot hold `raise a`"),
        ("for x in thing: pass", "cannot hold `for x in thing:`"),
        ("for x in range(0, 9, a): pass", "step must be a constant"),
        ("return TABLE", "TABLE is not a kernel or a whole-number constant"),
        ("x = thing.count; x = a", "x began as object, and cannot become int"),
        ("x = a > 0; x += 1", "x is not an int"),
        ("x = y; y = 1", "y must be set on an earlier line"),
        ("words: Array32 = thing.words; thing.words = words", "a pointer can only be indexed"),
        ("words: Array32 = thing.words; thing.take(words)", "a pointer can only be indexed"),
        ("return thing is None", "compares only numbers"),
    ],
)
def test_the_build_refuses_what_machine_code_cannot_do(line, reason):
    source = f"def kernel(thing: object, a: int) -> int:\n    {line}\n"
    with pytest.raises(UserError, match=f"lib/tiltball/bad_kernels.py, line 2: .*{reason}"):
        compile_files({"lib/tiltball/bad_kernels.py": source.encode()})
