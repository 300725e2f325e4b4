"""The manual's snippets run, its links lead somewhere, and it names all that is public."""

import ast
import inspect
import re

import pytest

from library.support import EXAMPLES, ROOT
from tiltball import RUBBER, Random, World
from tiltball_sim import VirtualBoard

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
LIBRARY = ROOT / "lib" / "tiltball"
PUBLIC_CLASSES = ("Kit", "Scene", "View", "Text", "Line")


def read(path):
    return path.read_text(encoding="utf-8")


SNIPPETS = [
    pytest.param(code, id=f"{page.stem}-{number}")
    for page in PAGES
    for number, code in enumerate(re.findall(r"```python\n(.*?)```", read(page), re.DOTALL))
]


def assert_animates(code, **options):
    with VirtualBoard(files={"code.py": code}, **options) as board:
        board.tilt(0.3, 0.9)
        pictures = set()
        for _ in range(12):
            board.run(0.1)
            pictures.add(board.image().tobytes())
        board.do("key r")
        board.run(0.5)
    assert len(pictures) > 6


def needs_a_board(code):
    return "tiltball.kit" in code or "tiltball.app" in code


@pytest.mark.parametrize("code", SNIPPETS)
def test_a_snippet_runs(code):
    if needs_a_board(code):
        assert_animates(code)
    else:
        assert "assert " in code
        exec(code, {})


@pytest.mark.parametrize("code", [case for case in SNIPPETS if needs_a_board(case.values[0])])
def test_a_snippet_runs_on_firmware(code, uf2):
    # Solid boxes leave a plain copy no room, as limits.md says.
    assert_animates(code, firmware=uf2, source="collides=True" not in code)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", read(page)):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", read(target), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_readme_lists_every_page_and_the_guide_every_example():
    for page in PAGES[1:]:
        assert f"(docs/{page.name})" in read(ROOT / "README.md")
    for example in EXAMPLES.glob("*.py"):
        assert f"(../examples/{example.name})" in read(ROOT / "docs" / "guide.md")


def test_ci_runs_the_readmes_test_command():
    assert read(ROOT / ".ci" / "run").splitlines()[-1] in read(ROOT / "README.md").splitlines()


def physics_names():
    world = World(64, 64)
    things = [world, RUBBER, Random(), world.add_ball(9, 9), world.add_box(9, 9, 2, 2)]
    things += [world.add_peg(9, 9, 1), world.add_wall(0, 0, 9, 9), world.add_region(9, 9, 2, 2)]
    things += [world.add_rod(things[3], (0, 0)), world.add_hinge(things[3], None, 9, 9)]
    things += [world.add_box(9, 9, 2, 2, collides=True), world.add_water()]
    for thing in [*things, world.add_emitter(9, 9, 1), world.add_sand()]:
        for name, member in inspect.getmembers(thing):
            yield name
            if inspect.ismethod(member) and name[0] != "_":
                parameters = inspect.signature(member).parameters.values()
                yield from (each.name for each in parameters if each.kind != each.VAR_KEYWORD)


def board_names():
    """From the source, as these classes import only on a board."""
    paths = ("kit.py", "scenes/__init__.py", "view/drawing/_view.py")
    for path in (*paths, "view/lines/_lines.py", "view/marks.py", "view/text.py"):
        tree = ast.parse(read(LIBRARY / path))
        public = [node for node in tree.body if getattr(node, "name", "") in PUBLIC_CLASSES]
        for node in (node for each in public for node in ast.walk(each)):
            if isinstance(node, ast.FunctionDef):
                yield node.name
            elif isinstance(node, ast.Attribute) and ast.unparse(node.value) == "self":
                yield node.attr


def test_the_reference_names_all_that_is_public():
    quoted = " ".join(re.findall(r"`+([^`]+)`+", read(ROOT / "docs" / "reference.md")))
    public = {name for name in (*physics_names(), *board_names()) if name[0] != "_"}
    assert public <= set(re.findall(r"\w+", quoted))


@pytest.mark.parametrize(
    "path",
    [*EXAMPLES.glob("*.py"), *(LIBRARY / "scenes").glob("[a-z]*.py")],
    ids=lambda path: path.stem,
)
def test_examples_and_scenes_use_no_private_name(path):
    allowed = ["._clock"] if path.stem == "hourglass" else []  # the guide says so
    assert re.findall(r"(?:\.|import )_[a-zA-Z]\w*", read(path)) == allowed
