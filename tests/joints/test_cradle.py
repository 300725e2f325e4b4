"""The scene `cradle`, judged by its pictures."""

import pytest

from deployed import deployed_board
from hardware.support import PICO_W
from library.support import lit
from toy.support import TITLE, is_moving, pictures, start

SIZE = 21  # of a ball on the 240 px screen


def steel(image):
    """The balls, without the brass strings."""
    return image.getchannel("B").point(lambda blue: 255 * (blue > 110))


def swings(board, seconds=2):
    """The leftmost and rightmost reach, the highest top on each side, and the middle's pictures."""
    images = [steel(image) for image in pictures(board, seconds * 25, 0.04)]
    boxes = [image.getbbox() for image in images]
    rest = max(box[3] for box in boxes) - SIZE
    left, right = min(boxes), max(boxes, key=lambda box: box[2])
    middles = {image.crop((120 - 30, 0, 120 + 31, 240)).tobytes() for image in images}
    return rest - left[1], rest - right[1], middles


@pytest.mark.parametrize("tilt", [(0, 1), (0, 0)], ids=["upright", "flat"])
def test_the_far_ball_rises_as_high_and_the_middle_three_stay_still_for_20_s(tilt):
    with start("cradle", "pico-tft") as board:
        board.tilt(*tilt)
        first = steel(board.image()).crop((0, 130, 240, 240)).getbbox()
        lifted = first[3] - SIZE - first[1]
        assert lifted > 15
        board.run(TITLE)
        left, right, middles = swings(board)
        assert lifted >= right >= 0.9 * lifted
        board.run(18)
        left, right, later = swings(board)
        assert min(left, right) > 0.6 * lifted
        assert len(middles | later) == 1


def test_a_relaunch_sends_two_balls_and_then_three():
    with start("cradle") as board:
        for lifted in (2, 3, 1):
            board.do("key r")
            board.run(0.9)  # half a swing
            row = lit(board.image()).crop((0, 56, 128, 57))
            assert row.histogram()[255] == pytest.approx(11 * (5 - lifted), abs=2)


def test_the_balls_hang_towards_the_tilt():
    with start("cradle", "pico-tft", drag=2) as board:
        board.tilt(-0.34, 0.94)
        board.run(8)
        left, _, right, _ = steel(board.image()).getbbox()
    assert (left + right) / 2 == pytest.approx(120 - 120 * 0.34, abs=4)


@pytest.mark.parametrize("name", ["pico-oled", "pico-tft"])
def test_it_runs_deployed_in_140_kb_of_heap(name, uf2):
    files = {"code.py": PICO_W.replace("120_000", "140_000")}
    with deployed_board(name, scene="cradle", files=files, firmware=uf2) as board:
        board.run(TITLE)
        assert is_moving(board)
        assert "Scene: cradle" in board.console
        assert "memory" not in board.console
