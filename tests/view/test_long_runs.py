"""What a game does for ever leaves nothing behind in the heap."""

import gc
from textwrap import indent

import pytest

from tiltball_sim import VirtualBoard
from view.support import film

PROGRAM = """
from displayio import Bitmap, Palette
from tiltball import World
from tiltball.kit import Kit
kit = Kit(sleep=True)
world = World(kit.width, kit.height)
view = kit.show(world)
ball = world.add_ball(20, 20, 6)
{start}
n = 0
while True:
    n += 1
{each}
"""

CASES = {
    "colours while asleep": ("", "view.paint(ball, n)\nkit.update()", "Look", 20),
    "pictures": (
        "",
        "view.paint(ball, bitmap=Bitmap(32, 32, 256), palette=Palette(256))" + "\nkit.update()" * 2,
        "Bitmap",
        5,
    ),
    "walls": (
        "",
        "wall = world.add_wall(9, 9, 80 + n % 20, 90 + n % 13)\nkit.update()\nworld.remove(wall)",
        "Bitmap",
        10,
    ),
    "stamps": (
        "view.add_line(0, 0, 9, 9)\nspark = world.add_ball(50, 50, 1)",
        "view.paint(spark, n)\nkit.update()",
        "Stamp",
        16,
    ),
    "moved pegs while paused": (
        "kit.paused = True",
        "peg = world.add_peg(40, 40, 2)\npeg.move_to(50, 50)\nkit.update()\nworld.remove(peg)",
        "Peg",
        4,
    ),
    "a hollow region": (
        "goal = world.add_region(40, 40, 9, 9)\nview.paint(goal, hollow=True)",
        "goal.move_to(40 + n % 2, 40)\nview.paint(ball, n % 2)\nkit.update()",
        "Rectangle",
        4,
    ),
}


def count_held(kit, kind):
    """How many objects of that class the Kit keeps."""
    seen, waiting = {}, [kit]
    while waiting:
        each = waiting.pop()
        home = type(each).__module__
        is_ours = home.startswith(("tiltball.", "tiltball_sim._desktop.core"))
        if id(each) not in seen and (is_ours or isinstance(each, (dict, list, tuple, set))):
            seen[id(each)] = each
            waiting += gc.get_referents(each)
    return sum(type(each).__name__ == kind for each in seen.values())


@pytest.mark.parametrize("case", CASES)
def test_nothing_piles_up(case):
    start, each, kind, most = CASES[case]
    files = {"code.py": PROGRAM.format(start=start, each=indent(each, "    "))}
    settings = {"TILTBALL_SLEEP_MINUTES": 0.01 if "asleep" in case else 0}
    with VirtualBoard("pybadge", files=files, settings=settings) as board:
        counts = []
        while board.variables["n"] < 100:
            board.run(0.1)
            counts.append(count_held(board.variables["kit"], kind))
    assert 0 < max(counts) <= most


@pytest.mark.parametrize("direct", [False, True])
@pytest.mark.parametrize("board", ["pico-oled", "pybadge"])
def test_a_hollow_region_is_drawn_where_it_has_moved_to(board, direct):
    program = """
        view = kit.show(world)
        view.add_line(0, 0, 9, 0)
        goal = world.add_region({}, 30, 12, 12)
        view.paint(goal, hollow=True)
        frame()
        for x in (23, 100):
            goal.move_to(x, 30)
            frame()
    """
    moved = film(program.format(20), board, direct=direct)[0]
    assert moved[1] == film(program.format(23), board, direct=False)[0][0] != moved[0]
    assert moved[2] == film(program.format(100), board, direct=False)[0][0]
