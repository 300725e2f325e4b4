"""What the toy and the games sound like."""

from itertools import pairwise

import pytest

from library.players import PinballPlayer
from library.support import EXAMPLES
from tiltball_sim import VirtualBoard
from toy.support import opened, start

BUZZER = {"speaker_pin": "GP22"}


def test_each_bounce_is_lower_and_shorter_until_there_are_none():
    with start("drop", **BUZZER) as board:
        board.run(12)
    first, second, *_, last = board.tones
    assert first.frequency > second.frequency > last.frequency
    assert last.start < 9 and max(tone.seconds for tone in board.tones) < 0.04


def test_marbles_rattle_as_they_land_and_a_pile_is_quiet():
    with start("pit", **BUZZER) as board:
        board.do("noise 0.02")
        board.run(6)
    assert board.tones and board.tones[-1].start < 3
    assert all(b.start - a.start > 0.05 for a, b in pairwise(board.tones))


def test_the_cradle_clicks_once_a_swing():
    with start("cradle", **BUZZER) as board:
        board.run(5)
    gaps = [b.start - a.start for a, b in pairwise(board.tones)]
    assert len(gaps) > 2 and 0.7 < min(gaps) <= max(gaps) < 1.2


def test_the_hourglass_beeps_when_it_is_done():
    with start("hourglass", seconds=10, **BUZZER) as board:
        board.tilt(1, 0)
        board.run(14)
    assert [tone.start for tone in board.tones] == pytest.approx([10, 10.8, 11.6], abs=0.3)


def test_the_maze_chimes_for_its_goal():
    with opened("maze", **BUZZER) as (board, maze):
        board.tilt(0, 0)
        board.run(0.3)
        maze.ball.x, maze.ball.y = maze.goal.x, maze.goal.y
        maze.ball.x += maze.cell // 3 + 0.25
        maze.ball.launch(180, 30)
        board.run(1)
        assert maze.won_at > 0 and board.tones[-1].seconds == pytest.approx(0.4, abs=0.02)


@pytest.mark.parametrize(("name", "keys"), [("pico-oled", {}), ("clue", {"sound": False})])
def test_a_silent_toy_does_not_listen_for_hits(name, keys):
    with opened("drop", name, **keys) as (board, scene):
        board.run(1.5)
        assert scene.world.on_hit is None and not board.tones


def test_the_next_scene_sounds_too():
    with start("launch", "pybadge") as board:
        board.do("key n")
        board.run(2)
    assert "Scene: drop" in board.console and board.tones


def test_pinball_sounds_its_points():
    settings = {"TILTBALL_SPEAKER_PIN": "GP22"}
    with VirtualBoard(program=EXAMPLES / "pinball.py", settings=settings) as board:
        player = PinballPlayer(board)
        assert not board.tones
        player.play(until=lambda: player.game.score)
        board.run(0.1)
        assert any(tone.frequency > 600 for tone in board.tones)
