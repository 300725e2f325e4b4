"""What each scene looks like, and how it moves."""

import itertools
import math

import pytest

from library.support import centre, colors, lit, same, says, shapes, size
from tiltball_sim._boards import BOARDS
from toy.support import (
    SAND_SCENES,
    SCENES,
    TITLE,
    is_moving,
    open_next_scene,
    pictures,
    pixels_sent,
    seconds_until,
    start,
)

TILTS = [(0, 1), (0, 0), (-0.7, 0.7), (0.1, -0.9), (0.25, 0.1), (-0.1, 0)]
FAINT_TILTS = [(0.04, 0), (-0.03, 0.03), (-0.03, 1)]  # in a round arena, a far slower pendulum


@pytest.mark.parametrize("rotation", [0, 90])
@pytest.mark.parametrize("name", BOARDS)
def test_every_scene_fits_and_moves_on_a_flat_board(name, rotation):
    with start(None, name, rotation=rotation) as board:
        board.tilt(0, 0)
        for scene, following in zip(SCENES, SCENES[1:] + SCENES[:1], strict=True):
            board.run(TITLE)
            assert is_moving(board) == (scene not in SAND_SCENES)
            assert open_next_scene(board) == following
        assert all(line.startswith(("Scene:", "code.py")) for line in board.console.splitlines())


@pytest.mark.parametrize("scene", SCENES[:3])
@pytest.mark.parametrize(
    ("name", "tilt"),
    [(name, tilt) for name in ("pico-oled", "feather-tft") for tilt in TILTS + FAINT_TILTS]
    + [("waveshare-round", tilt) for tilt in TILTS],
)
def test_the_picture_is_still_within_twenty_seconds(name, scene, tilt):
    with start(scene, name) as board:
        board.tilt(*tilt)
        board.do("noise 0.02")
        board.run(20)
        assert pixels_sent(board, 5) == 0


@pytest.mark.parametrize("scene", SCENES[:3])
@pytest.mark.parametrize("name", ["pico-oled", "pico-tft", "feather-tft"])
def test_a_ball_crosses_the_screen_in_about_a_second(name, scene):
    with start(scene, name, elasticity=0, trail=0) as board:
        board.tilt(-1, 0)
        board.run(4)
        board.tilt(1, 0)
        width = board.image().width
        assert 0.7 <= seconds_until(board, lambda image: lit(image).getbbox()[2] == width, 2) <= 1.5


def test_a_slight_tilt_moves_a_resting_ball():
    with start("launch", elasticity=0) as board:
        board.do("noise 0.02")
        board.tilt(1, 0)
        board.run(2)
        board.tilt(0, 0)
        board.run(8)
        before = centre(board.image().getbbox())
        for step in range(1, 51):
            board.tilt(-0.06 * step / 50, 0)
            board.run(0.1)
        board.run(0.5)
        assert centre(board.image().getbbox())[0] < before[0] - 2


def test_the_ball_is_round_and_its_trail_fades_and_goes():
    with start("launch", gravity=0, drag=0.25) as board:
        board.run(1.4)
        board.do("key r")
        board.run(0.22)
        image = lit(board.image())
        left, top, right, bottom = image.getbbox()
        thirds = [
            image.crop((x, top, x + (right - left) // 3, bottom)).histogram()[255]
            for x in range(left, right - 3, (right - left) // 3)
        ]
        assert 0 < thirds[0] < thirds[1] < thirds[2]
    with start("launch") as board:
        board.run(20)
        ball = lit(board.image()).crop(board.image().getbbox())
        rows = [ball.crop((0, y, 8, y + 1)).histogram()[255] for y in range(ball.height)]
        assert rows == [4, 6, 8, 8, 8, 8, 6, 4]


def test_on_a_colour_screen_the_ball_is_green_and_its_trail_dims():
    with start("launch", "pico-tft") as board:
        board.run(TITLE + 0.1)
        found = colors(board.image()) - {0}
    assert len(found) >= 6
    assert all(color >> 8 & 255 > max(color >> 16, color & 255) for color in found)


def test_a_dropped_ball_bounces_lower_each_time():
    with start("drop") as board:
        board.run(TITLE)
        tops = [image.getbbox()[1] for image in pictures(board, 150, 0.02)]
    tops = [top for top, before in zip(tops[1:], tops, strict=False) if top != before]
    peaks = [b for a, b, c in zip(tops, tops[1:], tops[2:], strict=False) if a > b < c]
    assert peaks[0] < peaks[1] < peaks[2] < peaks[3]


def test_the_pucks_can_be_told_apart():
    with start("glide") as board:
        board.tilt(0, 0)
        board.run(8)
        image = lit(board.image())
        middles = [image.getpixel(tuple(map(int, centre(box)))) for box in shapes(board.image())]
    assert sorted(middles) == [0, 255]


def test_the_ring_still_shows_when_both_pucks_lie_in_one_corner():
    with start("glide") as board:
        board.tilt(0.7, 0.7)
        board.run(10)
        image = lit(board.image())
    left, top, right, bottom = image.getbbox()
    assert (right, bottom) == image.size
    diagonal = [image.getpixel((left + step, top + step)) for step in range(right - left)]
    assert [value for value, _ in itertools.groupby(diagonal)][:4] == [0, 255, 0, 255]


def test_the_box_stays_whole_and_never_slows():
    with start("elastic") as board:
        board.tilt(0, 0)
        for wait in (TITLE, 30):
            board.run(wait)
            boxes = [image.getbbox() for image in pictures(board, 40, 0.1)]
            assert {size(box) for box in boxes} == {(9, 9)}
            assert sum(map(math.dist, boxes, boxes[1:])) / 2**0.5 == pytest.approx(300, abs=20)


@pytest.mark.parametrize("tilt", [(0, 1), (0, 0), (1, 0), (0, -1)])
def test_the_fountain_keeps_flowing_in_one_colour(tilt):
    with start("fountain", "pico-tft") as board:
        board.tilt(*tilt)
        board.run(5)
        for image in pictures(board, 5, 0.3):
            assert 8 <= len(shapes(image)) <= 20
            assert len(colors(image)) == 4  # black, and a colour with its shade and highlight


@pytest.mark.parametrize("count", [1, 16, 32])
def test_the_pit_has_as_many_marbles_as_are_set(count):
    with start("pit", "pybadge", balls=count) as board:
        board.run(12)
        assert pixels_sent(board, 1) == 0
        area = lit(board.image()).histogram()[255]
    assert area / (math.pi * 5**2) == pytest.approx(count, rel=0.05)


def test_the_galton_board_fills_its_bins_and_starts_again():
    def yellow(image, top, bottom):
        found = image.crop((0, top, 240, bottom)).getcolors(65536)
        return sum(count for count, (red, _, blue) in found if red > blue + 40)

    with start("pegs", "pico-tft") as board:
        board.run(11.8)
        full = board.image()
        assert yellow(full, 0, 120) == 0
        assert yellow(full, 120, 240) == pytest.approx(16 * math.pi * 6**2, rel=0.05)
        board.run(0.5)
        assert yellow(board.image(), 120, 240) == 0


def test_fireworks_burst_and_their_sparks_follow_the_tilt():
    def lean(tilt):
        with start("fireworks", "pico-tft") as board:
            board.tilt(tilt, 0)
            board.run(1)
            places = [centre(box)[0] for im in pictures(board, 20, 0.2) for box in shapes(im)]
        assert len(places) > 20 * 10
        return sum(places) / len(places)

    assert lean(-0.8) + 40 < lean(0.8)


def test_a_relaunch_throws_the_ball_from_the_centre():
    with start("launch", trail=0) as board:
        board.run(10)
        board.do("key r")
        board.run(0.04)
        assert math.dist(centre(board.image().getbbox()), (64, 32)) < 5


@pytest.mark.parametrize("scene", SCENES)
def test_pause_shows_a_mark_and_freezes_the_picture(scene):
    with start(scene) as board:
        board.run(1)
        board.tap("pause")
        board.run(0.2)
        frozen = board.image()
        assert says(frozen, "||")
        board.tilt(-1, 0)
        assert pixels_sent(board, 1) == 0
        board.tap("pause")
        board.run(0.2)
        assert not says(board.image(), "||")
        assert not same(board.image(), frozen)


def test_the_title_is_gone_within_a_second():
    with start("drop") as board:
        assert says(board.image(), "drop")
        board.run(1)
        assert size(board.image().getbbox()) == (8, 8)


def fall(**keys):
    """Seconds from one side to the other."""
    with start("launch", elasticity=0, trail=0, **keys) as board:
        board.tilt(-1, 0)
        board.run(6)
        board.tilt(1, 0)
        return seconds_until(board, lambda image: image.getbbox()[2] == 128, 5)


def test_the_settings_for_gravity_and_drag():
    assert fall(drag=0) == pytest.approx(math.sqrt(2 * 120 / 179), abs=0.05)
    assert fall(drag=0, gravity=4) == pytest.approx(math.sqrt(2 * 120 / 716), abs=0.05)
    assert fall(drag=3) == pytest.approx(120 * 3 / 179 + 1 / 3, rel=0.06)


@pytest.mark.parametrize("elasticity", [0.5, 1])
def test_the_setting_for_elasticity(elasticity):
    with start("drop", elasticity=elasticity, drag=0) as board:
        board.run(TITLE)
        highest = min(image.getbbox()[1] for image in pictures(board, 60, 0.02))
    assert 56 - highest == pytest.approx(52 * elasticity**2, abs=2)


@pytest.mark.parametrize(("trail", "longest"), [("off", (8, 8)), (2, (10, 22)), (8, (23, 60))])
def test_the_setting_for_the_trail(trail, longest):
    with start("drop", trail=trail, drag=0) as board:
        board.run(TITLE)
        length = max(max(size(image.getbbox())) for image in pictures(board, 20, 0.05))
    assert longest[0] <= length <= longest[1]
