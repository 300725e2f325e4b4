"""Things and backdrops whose look changes while the program runs."""

import pytest

from view.support import film

PICTURE = """
from displayio import Bitmap, Group, Palette, TileGrid
def picture(color, side=8):
    bitmap, palette = Bitmap(side, side, 2), Palette(2)
    palette[0], palette[1] = color, 0xFFFFFF
    return bitmap, palette
view = kit.show(world)
"""

COLORS = """
import gc
ball = world.add_ball(40, 40, 6)
for n in range(300):
    view.paint(ball, 0x800000 + n, trail=n % 2)
    other = world.add_ball(90, 40, 3 + n / 100)
    kit.update()
    world.remove(other)
    if n in (50, 299):
        gc.collect()
        print("kept", len(loop.panel.drawing.cache.made), gc.mem_free())
"""

STAR = """
tile, colors = picture(0, 16)
view.set_backdrop(tile, colors)
frame()
tile[3, 3] = 1
frame()
"""


def last_picture(program, board="pybadge", **options):
    return film(PICTURE + program, board, **options)[0][-1]


def test_colours_and_sizes_that_are_gone_are_forgotten():
    _, _, lines = film(PICTURE + COLORS, "pybadge")
    assert [int(line.split()[1]) < 50 for line in lines if line.startswith("kept")] == [True] * 2


def test_a_pico_can_paint_with_endless_colours(uf2):
    program = PICTURE + COLORS.replace("len(loop.panel.drawing.cache.made)", "0")
    _, _, lines = film(program, "pico-tft", firmware=uf2, source=True)
    early, late = (int(line.split()[2]) for line in lines if line.startswith("kept"))
    assert late > early - 5000


def test_a_program_may_draw_pegs_and_piles_from_within_its_own_functions(uf2):
    """CircuitPython 9 has a small stack."""
    program = """
world.add_peg(70, 40, 4)
for n in range(6):
    world.add_ball(10 + 20 * n, 20 + n, 4, vx=600 - 240 * n, friction=0.3, mass=1 + n)
def play(depth):
    if depth:
        return play(depth - 1)
    for _ in range(30):
        kit.update()
    frame()
play(2)
"""
    assert film(PICTURE + program, firmware=uf2, deployed=True)[0][0].getbbox()


def test_a_change_to_a_backdrop_shows_in_every_tile():
    assert dict(map(reversed, last_picture(STAR, "pico-oled").getcolors()))[255, 255, 255] == 32


def test_it_does_on_firmware(uf2):
    image = last_picture(STAR, "pico-oled", firmware=uf2, source=True)
    assert dict(map(reversed, image.getcolors()))[255, 255, 255] == 32


def test_a_trail_outlasts_a_change_of_picture():
    program = """
ball = world.add_ball(10, 30, vx=200)
(one, colors), (two, _) = picture(0xFFFFFF), picture(0)
for n in range(24):
    view.paint(ball, bitmap={}, palette=colors, trail=4)
    kit.update()
frame()
"""
    still, animated = (last_picture(program.format(way)) for way in ("one", "(one, two)[n % 2]"))
    assert still == animated and still.getbbox()[2] - still.getbbox()[0] > 40


def test_a_new_ball_has_no_trail_of_an_old_one():
    image = last_picture("""
ball = world.add_ball(10, 30, vx=200)
view.paint(ball, trail=5)
for _ in range(20):
    kit.update()
world.remove(ball)
view.paint(world.add_ball(20, 100), trail=5)
frame()
""")
    assert image.getbbox() == (16, 96, 24, 104)


@pytest.mark.parametrize("frames_before", [0, 3])
def test_a_trail_fades_into_a_backdrop(frames_before):
    image = last_picture(f"""
view.paint(world.add_ball(10, 30, vx=200), 0xFFFF00, trail=8)
for n in range(30):
    if n == {frames_before}:
        view.set_backdrop(*picture(0x80C0FF))
    kit.update()
frame()
""")
    assert len(image.getcolors()) > 5 and min(green for _, (_, green, _) in image.getcolors()) > 150


def test_the_compositor_starts_when_a_title_layer_has_gone():
    program = """
world.add_sand(4).add(50, 50, 40, 40)
kit.group.append(Group())
frame()
kit.group.pop()
frame()
"""
    assert film(PICTURE + program, "pybadge")[1] == [False, True]


def test_what_is_added_to_a_hidden_view_shows_with_it():
    program = """
world.add_wall(10, 60, 230, 200, thickness=6)
view.group.hidden = {}
frame()
view.group.hidden = False
frame()
"""
    hidden, shown = (last_picture(program.format(way), "pico-tft") for way in (True, False))
    assert hidden == shown and shown.getbbox()


@pytest.mark.parametrize("place", [20, 20.25, 20.5])
def test_the_smallest_peg_is_one_pixel(place):
    image = last_picture(f"world.add_peg({place}, {place}, 0.5)\nframe()")
    assert image.getbbox() == (20, 20, 21, 21)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("view.paint(world.add_box(9, 9, 8, 8, collides=True), trail=2)", "no trail"),
        ("view.set_backdrop(TileGrid(picture(0)[0], pixel_shader=picture(0)[1]))", "Bitmap"),
        ("view.add_mark(9, 9, 5, 5).hidden = True", "hidden"),
        ("view.add_text('a', 9, 9).color = 3", "color"),
    ],
)
def test_what_could_not_show_is_refused(call, message):
    program = f"try:\n    {call}\nexcept (AttributeError, ValueError) as error:\n    print(error)"
    assert any(message in line for line in film(PICTURE + program, "pybadge")[2])
