"""A wall that turns and a round region are drawn where the physics has them, by every way."""

from math import cos, dist, radians, sin

import pytest

from deployed import deployed_board
from view.support import film
from view.test_compositor import assert_as_displayio

CROWD = """
for n in range(18):
    world.add_ball(4 + 6 * n, kit.height - 1, 1 if kit.mono else 8, collides=False)
view = kit.show(world)
"""
ANGLES = (0, 40, 80, 120, 160, 200, 240, 280, 320)


def lit(image):
    rows = range(image.height - 17 if image.height > 64 else 60)
    return {(x, y) for y in rows for x in range(image.width) if any(image.getpixel((x, y)))}


def assert_is_capsule(pixels, start, angle, length, radius, size):
    def gap(x, y):
        across, down = cos(radians(angle)), sin(radians(angle))
        along = max(0, min((x - start[0]) * across + (y - start[1]) * down, length))
        return dist((x, y), (start[0] + along * across, start[1] + along * down)) - radius

    assert all(gap(x + 0.5, y + 0.5) < 0.1 for x, y in pixels)
    inside = {
        (x, y) for x in range(size[0]) for y in range(size[1]) if gap(x + 0.5, y + 0.5) < -0.1
    }
    assert inside <= pixels


@pytest.mark.parametrize("paint", ["", "view.paint(wall, 0xFF0000)"], ids=["plain", "painted"])
@pytest.mark.parametrize("board", ["pico-oled", "pico-tft"])
def test_a_wall_is_drawn_at_each_angle_and_then_removed(board, paint):
    program = f"""{CROWD}
wall = world.add_wall(14, 20, 44, 20, thickness=4, pivot=0)  # it sweeps past two edges
{paint}
frame()
wall.spin(2000)
for _ in range(8):
    frame()
world.remove(wall)
frame()
"""
    reference, _, _ = film(program, board, direct=False)
    images, ways, _ = film(program, board)
    assert all(ways) and images == reference
    for image, angle in zip(images, ANGLES, strict=False):
        assert_is_capsule(lit(image), (14, 20), angle, 30, 2, (64, 60))
        assert not paint or board == "pico-oled" or image.getpixel((14, 20)) == (255, 0, 0)
    assert len(images) == 10 and not lit(images[-1])


@pytest.mark.parametrize("board", ["pico-oled", "pico-tft"])
def test_a_round_region_is_a_disc_or_a_ring(board):
    program = f"""{CROWD}
hole = world.add_region(30.5, 20, radius=9)
view.paint(hole)
frame()
view.paint(hole, hollow=True)
frame()
"""
    (disc, ring), ways, _ = film(program, board)
    assert all(ways) and [disc, ring] == film(program, board, direct=False)[0]
    assert_is_capsule(lit(disc), (30.5, 20), 0, 0, 9, (64, 60))
    assert lit(ring) < lit(disc) and (30, 20) not in lit(ring) and ring.getbbox() == disc.getbbox()


def test_a_turning_wall_allocates_nothing_on_firmware(uf2):
    code = """
import gc
from tiltball import World
from tiltball.kit import Kit
kit = Kit()
world = World(kit.width, kit.height)
world.add_wall(14, 20, 44, 20, thickness=4, pivot=0).spin(700)
kit.show(world)
def count(frames):
    before = gc.mem_alloc()
    for _ in range(frames):
        kit.update()
    return gc.mem_alloc() - before
count(3)
print("allocated", count(30))
"""
    with deployed_board(files={"code.py": code}, firmware=uf2) as board:
        board.run(1.2)
        assert "allocated 0\n" in board.console


DRUM = """
    view = kit.show(world)
    corners = ((30, 8), (70, 12), (52, 50), (30, 8))
    walls = [world.add_wall(*corners[n] + corners[n + 1], pivot=(50, 28)) for n in range(3)]
    for wall in walls:
        wall.spin(400)
    for number in range(8):
        if number == 3:
            view.hide(walls[0])
        if number == 6:
            world.add_peg(90, 20, 5)
        frame()
        print("scenery", bool(loop.panel.drawing.scenery))
"""


@pytest.mark.parametrize("board", ["pico-oled", "pico-tft", "feather-tft"])
def test_a_drum_of_thin_walls_is_drawn_without_the_scenerys_code(board):
    assert all(assert_as_displayio(DRUM, board))
    loaded = [line == "scenery True" for line in film(DRUM, board)[2] if "scenery" in line]
    assert loaded == [False] * 6 + [True] * 2
