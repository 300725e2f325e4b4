"""The compositor's sand has displayio's pixels, frame by frame."""

from dataclasses import replace

import pytest

from library.support import same
from tiltball_sim._boards import BOARDS
from view.support import film
from view.test_compositor import assert_as_displayio, on_a_pico

POUR = """
    from tiltball.physics.sand.stones import add_stone
    width, height = kit.width, kit.height
    world = World(width + {extra}, height + {extra}, 30, gravity=(250, 600))
    view = kit.show(world, background=0x203050)
    sand = world.add_sand({cell})
    add_stone(sand, (5, height / 2, width / 3, height * 0.6), 1, kit.mono)
    sand.add(width / 2, height / 2, 2 * width, 2 * height, width * height // (3 * {cell} ** 2))
    score = view.add_text("Score 00", width / 2, height - 7, 0xFFFF00)
    banner = view.add_text("", 9, height / 2, 0x000000, 2, background=0xC0C0C0)
    if {crowded}:
        ball = world.add_ball(width / 2, 9, 5, -150, 50)
        world.add_wall(width / 2, height / 3, width - 9, height / 2, thickness=2)
        view.paint(world.add_region(width / 4, height / 4, 21, 13), 0x30E050, hollow=True)
        view.paint(world.add_region(width * 0.75, height * 0.75, radius=9), 0xE03050)
        world.add_wall(9, height - 20, 29, height - 20, thickness=2).spin(400)
    for number in range(14):
        score.show_number(number * 7)
        if number == 1:
            kit.notify("A notice")
        elif number == 2:
            banner.text = "Go\\non!"
            paddle = world.add_wall(3, height - 9, 20, height - 12, thickness=3)
        elif 2 < number < 7:
            paddle.move_to(paddle.x + 1.5, paddle.y - 0.75)
            loop.notices.left = 0
        elif number == 7:
            view.paint(sand, 0x40C0FF)
            world.remove(paddle)
            world.gravity = (-500, -200)
        elif number == 9:
            banner.text = ""
            sand.take(width / 2, height / 2, 20, 20)
        elif number == 12:
            world.remove(sand)
        elif number == 13:
            world.add_sand({cell}).add(20, 20, 20, 20)
        frame()
"""


def pour(cell, crowded=True, extra=0):
    return POUR.format(cell=cell, crowded=crowded, extra=extra)


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize(
    ("chip", "width", "height", "cell", "extra"),
    [
        ("ssd1306", 128, 64, 1, 0),
        ("sh1106", 128, 64, 3, 7),
        ("st7735r", 160, 128, 3, 7),
    ],
)
def test_sand_among_other_things(chip, width, height, cell, extra, rotation):
    parts = on_a_pico(chip, width, height, rotation)
    assert all(assert_as_displayio(pour(cell, extra=extra), **parts))


@pytest.mark.parametrize("cell", [1, 2])
@pytest.mark.parametrize(("chip", "height"), [("ssd1306", 64), ("ssd1306", 32), ("sh1106", 64)])
def test_sand_alone_on_an_oled(chip, height, cell):
    assert all(assert_as_displayio(pour(cell, crowded=False), **on_a_pico(chip, 128, height, 0)))


@pytest.mark.parametrize(("board", "cell"), [("feather-tft", 4), ("pybadge", 7)])
def test_sand_on_a_built_in_screen(board, cell):
    assert all(assert_as_displayio(pour(cell), board))


@pytest.mark.parametrize(
    ("panel", "cell", "crowded"),
    [(("ssd1306", 128, 64, 0), 1, False), (("st7789", 240, 135, 90), 5, False)],
)
def test_sand_on_firmware(panel, cell, crowded, uf2):
    options = {"firmware": uf2, "deployed": True, **on_a_pico(*panel)}
    program = pour(cell, crowded)
    if panel[0] == "ssd1306":  # without the late paddle: see "Sand" in docs/limits.md
        program = program.replace("range(14)", "(0, 1, 8, 9, 10, 12)")
    assert all(assert_as_displayio(program, **options)[:2])


@pytest.mark.parametrize(("board", "cell"), [("pico-oled", 1), ("pico-tft", 4)])
def test_the_lit_cells_are_the_grains(board, cell):
    program = f"""
        sand = world.add_sand({cell})
        sand.add(40, 30, 50, 40, 100)
        kit.show(world).paint(sand, 0x0000FF)
        frame()
        print(sand.positions)
    """
    (image,), _, lines = film(program, board)
    grains = next(line for line in lines if line.startswith("["))
    centres = [((x + 0.5) * cell, (y + 0.5) * cell) for x in range(70) for y in range(60)]
    lit = [point for point in centres if max(point) < 240 and image.getpixel(point)[2] > 180]
    assert str(lit) == grains


def test_a_ball_that_comes_later_shows_over_the_sand():
    program = """
        world.gravity = (0, 300)
        world.add_sand().add(64, 20, 60, 30, 500)
        kit.show(world)
        for number in range(6):
            if number == 2:
                world.add_ball(10, 10, vx=90)
            frame()
    """
    assert assert_as_displayio(program, "pico-oled")[0]


def test_displayio_draws_sand_when_the_heap_is_short():
    ours, ways, _ = film(pour(4), replace(BOARDS["pybadge"], free_heap=10_000))
    assert not any(ways)
    assert same(ours[8], film(pour(4), "pybadge")[0][8])
