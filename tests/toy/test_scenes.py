"""What each scene looks like, and how it moves."""

import itertools
import math
from collections import Counter

import pytest

from library.support import centre, colors, lit, same, says, shapes, size
from tiltball_sim._boards import BOARDS
from toy.support import (
    SAND_SCENES,
    SCENES,
    TITLE,
    is_moving,
    open_next_scene,
    opened,
    pictures,
    pixels_sent,
    seconds_until,
    start,
    without,
)

TILTS = [(0, 1), (0, 0), (-0.7, 0.7), (0.1, -0.9), (0.25, 0.1), (-0.1, 0)]
FAINT_TILTS = [(0.04, 0), (-0.03, 0.03), (-0.03, 1)]  # in a round arena, a far slower pendulum


@pytest.mark.parametrize("rotation", [0, 90])
@pytest.mark.parametrize("name", BOARDS)
@pytest.mark.sampled
def test_every_scene_fits_and_moves_on_a_flat_board(name, rotation):
    with start(None, name, rotation=rotation) as board:
        board.tilt(0, 0)
        is_colour = not BOARDS[name].display.chip.startswith(("ssd", "sh"))
        names = without(is_colour and "water", BOARDS[name].free_heap < 150_000 and "drum")
        for scene, following in zip(names, names[1:] + names[:1], strict=True):
            board.run(0 if scene == "blocks" else TITLE)  # its last block is soon at rest
            assert is_moving(board) == (scene not in SAND_SCENES)
            assert open_next_scene(board) == following
        assert all(
            line.startswith(("Scene:", "Physics:", "code.py"))
            for line in board.console.splitlines()
        )


@pytest.mark.parametrize("scene", SCENES[:3])
@pytest.mark.parametrize(
    ("name", "tilt"),
    [(name, tilt) for name in ("pico-oled", "feather-tft") for tilt in TILTS + FAINT_TILTS]
    + [("waveshare-round", tilt) for tilt in TILTS],
)
@pytest.mark.sampled
def test_the_picture_is_still_within_twenty_seconds(name, scene, tilt):
    with start(scene, name) as board:
        board.tilt(*tilt)
        board.do("noise 0.02")
        board.run(20)
        assert pixels_sent(board, 5) == 0


@pytest.mark.parametrize("scene", SCENES[:3])
@pytest.mark.parametrize("name", ["pico-oled", "pico-tft", "feather-tft"])
def test_a_ball_crosses_the_screen_in_about_a_second(name, scene):
    with opened(scene, name, elasticity=0, trail=0) as (board, shown):
        ball = shown.world.bodies[-1]
        board.tilt(-1, 0)
        board.run(4)
        board.tilt(1, 0)
        far_side = shown.width - ball.radius
        assert 0.7 <= seconds_until(board, lambda _: ball.x >= far_side - 0.5, 2) <= 1.5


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


def test_a_dropped_balls_arcs_stay_and_each_is_lower():
    with start("drop") as board:
        board.run(6)
        tops = [box[1] for box in shapes(board.image()) if size(box) == (1, 1)]
    tops = [top for top, _ in itertools.groupby(tops)]
    peaks = [b for a, b, c in zip(tops, tops[1:], tops[2:], strict=False) if a > b < c]
    assert tops[0] < peaks[0] < peaks[1] < peaks[2]


def test_drag_and_braking_leave_different_ticks():
    with start("glide", "pico-tft") as board:
        board.tilt(0, 0)
        board.run(5)
        ticks = [box for box in shapes(board.image()) if size(box) == (2, 9)]

    def gaps(upper):
        places = [box[0] for box in ticks if (box[1] < 120) == upper]
        return [after - before for before, after in itertools.pairwise(places)]

    # Drag takes a share of the speed in each interval, and braking a fixed amount.
    assert gaps(True)[:5] == pytest.approx([18.6 * 0.845**n for n in range(5)], abs=1.5)
    assert gaps(False)[:8] == pytest.approx([21.8 - 1.42 * n for n in range(8)], abs=1.5)


@pytest.mark.parametrize("name", ["pico-oled", "feather-oled", "waveshare-round"])
def test_the_pucks_keep_to_their_lanes(name):
    with opened("glide", name) as (board, shown):
        upper, lower = shown.world.bodies
        lanes = upper.y, lower.y
        assert lower.y - upper.y > upper.radius + lower.radius
        for side in (1, -1):
            board.tilt(0.7 * side, 0.7 * side)
            board.run(3)
            assert (upper.y, lower.y) == pytest.approx(lanes, abs=0.1)
            assert all((puck.x / shown.width - 0.5) * side > 0.35 for puck in (upper, lower))


def test_the_box_never_slows():
    with opened("elastic") as (board, shown):
        board.tilt(0, 0)
        (box,) = shown.world.bodies
        board.run(TITLE)
        speeds = abs(box.vx), abs(box.vy)
        assert speeds == pytest.approx((64, 48), abs=1)
        for wait in (1, 30):
            board.run(wait)
            assert (abs(box.vx), abs(box.vy)) == speeds
            assert max(map(size, shapes(board.image())), key=min) >= (9, 9)


def test_the_box_is_a_red_gem_that_leaves_dots_on_green():
    with start("elastic", "pico-tft") as board:
        board.run(2)
        counts = {color: count for count, color in board.image().getcolors()}
    reds = [count for (red, green, _), count in counts.items() if red > green]
    felt, dots = sorted((color for color in counts if color[0] <= color[1]), key=sum)
    assert (len(reds), sum(reds)) == (5, 34 * 34)
    assert counts[felt] > 50_000 and counts[dots] > 25 * 9


@pytest.mark.parametrize("tilt", [(0, 1), (0, 0), (1, 0), (0, -1)])
@pytest.mark.sampled
def test_the_fountain_keeps_flowing_in_one_colour(tilt):
    with start("fountain", "pico-tft") as board:
        board.tilt(*tilt)
        board.run(5)
        for image in pictures(board, 5, 0.3):
            assert 5 <= len(shapes(image)) <= 26
            # Black, the nozzle's stone, and a colour with its shade and highlight.
            assert len(colors(image)) == 5


def test_the_fountains_drops_are_round_in_one_bit():
    with start("fountain") as board:
        board.run(TITLE)
        sizes = Counter(size(box) for im in pictures(board, 10, 0.2) for box in shapes(im))
    assert sizes.most_common(1)[0][0] == (4, 4)


@pytest.mark.parametrize(("count", "radii"), [(1, [7]), (16, [7, 5, 6]), (32, [5])])
def test_the_pit_has_as_many_marbles_as_are_set(count, radii):
    with start("pit", "pybadge", balls=count) as board:
        board.run(12)
        assert pixels_sent(board, 1) == 0
        area = lit(board.image()).histogram()[255]
    wanted = sum(math.pi * radii[number % len(radii)] ** 2 for number in range(count))
    assert area == pytest.approx(wanted, rel=0.05)


@pytest.mark.parametrize("side", [1, -1])
@pytest.mark.parametrize("name", ["pico-oled", "pybadge", "clue", "feather-tft"])
@pytest.mark.sampled
def test_the_marbles_pour_into_the_low_corner(name, side):
    with opened("pit", name) as (board, shown):
        board.run(4)
        board.tilt(0.7 * side, 0.7)
        board.run(5)
        assert all((marble.x / shown.width - 0.5) * side > -0.1 for marble in shown.world.bodies)


# Drops the balls without drawing them, which is far quicker.
MANY_BALLS = """
from tiltball.app import Kit, _Toy
toy = _Toy(Kit(), ())
scene = toy.scene
toy.frame()
while sum(scene.counts) < 400:
    scene.update()
    scene.world.step()
scene.world.gravity = (0, 0)
for ball in scene.world.bodies:
    scene.world.remove(ball)
scene.balls = []
print("dropped")
while True:
    toy.frame()
"""


@pytest.mark.parametrize("name", ["pico-oled", "pybadge", "pico-tft", "waveshare-round"])
@pytest.mark.sampled
def test_the_galton_boards_bars_make_a_bell_curve(name):
    with start("pegs", name, files={"code.py": MANY_BALLS}) as board:
        board.run(3)
        image, shown = board.image(), board.variables["scene"]
    assert says(image, "0400")
    bars = [size(box)[1] - 1 for box in shapes(image) if box[3] == shown.floor]
    assert bars == pytest.approx([count * shown.unit for count in shown.counts], abs=1)
    rows = len(bars) - 1
    binomial = [400 * math.comb(rows, number) / 2**rows for number in range(rows + 1)]
    assert shown.counts == pytest.approx(binomial, abs=40)


def test_a_relaunch_empties_the_bins():
    with start("pegs") as board:
        board.run(6)
        assert not says(board.image(), "000")
        board.do("key r")
        board.run(0.1)
        assert says(board.image(), "000")


@pytest.mark.parametrize("scene", ["pegs", "maze"])
def test_a_round_screen_is_used_beyond_its_square(scene):
    with start(scene, "waveshare-round") as board:
        board.run(TITLE)
        width, height = size(lit(board.image()).getbbox())
    assert width >= 190 and height >= 210


def test_each_burst_has_two_colours_and_a_show_has_five():
    with start("fireworks", "pybadge", trail=0) as board:
        board.run(1)
        seen = [colors(image) for image in pictures(board, 6, 0.75)]
    always = set.intersection(*seen)  # the sky, the town and the rocket
    assert all(len(found - always) >= 2 for found in seen)
    assert len(set.union(*seen) - always) == 5


def test_fireworks_burst_and_their_sparks_follow_the_tilt():
    def lean(tilt):
        with start("fireworks", "pico-tft") as board:
            board.tilt(tilt, 0)
            board.run(1)
            skies = [image.crop((0, 0, 240, 200)) for image in pictures(board, 20, 0.2)]
            places = [centre(box)[0] for sky in skies for box in shapes(sky)]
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
        assert not says(board.image(), "drop")
        assert max(size(box) for box in shapes(board.image())) < (12, 12)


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
    with opened("drop", elasticity=elasticity, drag=0) as (board, shown):
        board.run(TITLE)
        highest = min(shown.ball.y for _ in pictures(board, 60, 0.02))
    assert 60 - highest == pytest.approx(56 * elasticity**2, abs=2)


@pytest.mark.parametrize(("trail", "longest"), [("off", (8, 8)), (2, (10, 22)), (8, (23, 60))])
def test_the_setting_for_the_trail(trail, longest):
    with start("launch", trail=trail, drag=0, gravity=0) as board:
        board.run(TITLE)
        length = max(max(size(image.getbbox())) for image in pictures(board, 20, 0.05))
    assert longest[0] <= length <= longest[1]


@pytest.mark.parametrize("name", ["pico-oled", "feather-oled", "pico-tft", "waveshare-round"])
def test_blocks_stand_until_they_are_tipped_and_a_relaunch_builds_another_tower(name):
    with opened("blocks", name) as (board, scene):
        board.do("noise 0.02")
        board.run(3)
        blocks = scene.world.bodies
        assert all(abs(block.angle) < 3 for block in blocks)
        board.tilt(0.9, 0.4)
        board.run(2)
        assert any(abs(block.angle) > 45 for block in blocks)
        board.tilt(0, 1)
        board.do("key r")
        board.run(2)
        blocks = board.variables["toy"].scene.world.bodies
        assert len(blocks) == 6 and all(abs(block.angle) < 3 for block in blocks)


@pytest.mark.parametrize("name", ["pico-oled", "pico-tft", "waveshare-round"])
def test_the_drum_carries_its_marbles_up_one_side_and_after_a_relaunch_the_other(name):
    with opened("drum", name) as (board, scene):
        for way in (-1, 1):
            board.run(3)
            marbles = scene.world.bodies
            middles = [board.run(0.1) or sum(each.x for each in marbles) / 6 for _ in range(36)]
            assert (sum(middles) / 36 - scene.width / 2) * way > scene.short / 60
            board.do("key r")
