"""Machine code checks nothing, so the drawing's kernels must stay within their arrays."""

import ast
from pathlib import Path

import pytest

import tiltball
from contacts import guard
from physics.support import SEED
from view.support import film
from view.test_camera import LEVEL
from view.test_compositor import GAME, assert_as_displayio, on_a_pico

LIBRARY = Path(tiltball.__file__).parent
CHECKS = """
def _small(value):
    assert type(value) is not int or -(1 << 30) <= value < 1 << 30, value
    return value
def _forwards(index):
    assert index >= 0, index
    return index
def _narrow(shift):
    assert shift <= 30, shift
    return shift
def _typed(numbers, code):
    assert memoryview(numbers).format == code, code
    return numbers
"""
# The largest of everything, as far off as it may be.
EXTREMES = """
    from displayio import Bitmap, Palette
    random = Random({seed})
    def anywhere(low, high):
        return random.randint(4 * low, 4 * high) / 4, random.randint(4 * low, 4 * high) / 4
    world = World(1024, 1024, gravity=(900, 900))
    view = kit.show(world, background=0x203050)
    things = [world.add_wall(-64, -64, 1088, 1088, thickness=80), world.add_peg(-64, 1088, 40)]
    things += [world.add_wall(1088, 30, -64, 30.01), world.add_wall(30, -64, 30.04, 1088)]
    things += [world.add_region(500, 500, radius=512), world.add_region(9, 9, 1024, 1024)]
    things += [world.add_wall(*anywhere(-64, 200) + anywhere(-64, 1088)) for _ in range(3)]
    things += [world.add_ball(41, 41, 40, friction=1), world.add_ball(983, 983, 2, friction=1)]
    for thing in things:
        view.paint(thing, hollow=True)
    world.add_wall(-64, -64, 1088, 1088).spin(20)
    world.add_emitter(9, 9, 3, vy=-900, life=60, open_top=True)
    world.add_emitter(9, 9, 3, repeat=False)
    world.add_sand(16).add(500, 500, 1024, 1024, 300)
    line, mark = view.add_line(-2048, -2048, 2048, 2047), view.add_mark(0, 0, 4096, 4096)
    text = view.add_text("Far\\n" + "W" * 500, -16000, 16000, scale=8, background=0)
    for number in range(8):
        view.look_at(*anywhere(-100, 1100) if number % 2 else (0, 0))
        view.group.x, view.group.y = (-16000, 16000) if number == 5 else (number, -number)
        frame()
        line.move_ends(*anywhere(-2048, 2048) + anywhere(-20, 200))
        mark.place(*anywhere(-200, 200) + anywhere(0, 300))
        text.move_to(*anywhere(-200, 200))
"""


def guarded_kernels():
    """The library, by its names on the drive."""
    files = {
        f"lib/tiltball/{path.relative_to(LIBRARY).as_posix()}": path
        for path in LIBRARY.rglob("*.py")
    }
    names = [name for name in files if "/view/" in name and name.endswith("_kernels.py")]
    assert len(names) == 8
    for name in names:
        tree = guard.KernelGuard().visit(ast.parse(files[name].read_text(encoding="utf-8")))
        tree.body[2:2] = ast.parse(CHECKS).body  # after the docstring and the future's import
        files[name] = ast.unparse(ast.fix_missing_locations(tree))
    return files


@pytest.mark.parametrize("rotation", [0, 90, 180])
@pytest.mark.parametrize(("chip", "width", "height"), [("sh1106", 128, 64), ("st7789", 240, 135)])
@pytest.mark.parametrize("program", [GAME, LEVEL, EXTREMES], ids=["game", "level", "extremes"])
def test_no_kernel_leaves_its_arrays(program, chip, width, height, rotation):
    program = program.replace("{seed}", str(SEED % (1 << 30)))
    parts = on_a_pico(chip, width, height, rotation)
    assert all(film(program, files=guarded_kernels(), **parts)[1])


def test_the_guard_is_in_force():
    program = """
        import tiltball.view.lines.line_kernels as kernels
        try:
            kernels._forwards(-1)
        except AssertionError:
            print("caught")
        frame()
    """
    assert "caught" in film(program, files=guarded_kernels())[2]


@pytest.mark.parametrize("board", ["pico-oled", "pico-tft"])
def test_machine_code_may_give_way_between_frames(board, uf2):
    program = """
        from tiltball.kit import machine_code
        view = kit.show(world)
        world.add_ball(20, 20, 6, 200, 90, friction=1)
        world.add_wall(9, 50, 90, 30, thickness=3)
        line = view.add_line(0, 0, 9, 9)
        for number in range(4):
            if number == 2 and machine_code():
                machine_code().give_way()
            line.move_ends(0, 0, 90, 9 * number)
            frame()
    """
    assert all(assert_as_displayio(program, board, firmware=uf2, deployed=True))
