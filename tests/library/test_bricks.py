"""The brick game, played by tilt alone."""

import pytest

from library.support import Player, says, shapes, size, start


@pytest.mark.parametrize(("name", "points"), [("pico-oled", 210), ("feather-oled", 35)])
def test_it_can_be_won(name, points):
    with start("bricks", name) as board:
        player = Player(board)
        player.play(120, until=lambda: "Score:" in board.console)
        board.run(0.5)
        assert f"YOU WIN! Score: {points}\n" in board.console
        assert says(board.image(), "YOU WIN!") and says(board.image(), f"{points:03}")
        assert player.bricks() == []


def test_a_brick_scores_and_throws_sparks_that_go_out():
    def sparks():
        return [box for box in shapes(board.image()) if size(box) == (1, 1) and box[1] > 9]

    with start("bricks") as board:
        player = Player(board)
        assert not sparks()
        player.play(3, until=lambda: says(board.image(), "005"))
        board.run(0.1)
        assert len(sparks()) >= 2
        board.run(0.4)
        assert not sparks()
        assert len(player.bricks()) == 20


def test_three_misses_end_the_game_and_a_shake_starts_another():
    with start("bricks") as board:
        player = Player(board)
        for lives in (2, 1, 0):
            text = f"Lives {lives}"
            player.play(15, until=lambda text=text: says(board.image(), text), dodge=True)
            assert says(board.image(), text)
        board.run(3)
        assert board.console.count("GAME OVER") == 1
        assert says(board.image(), "GAME OVER") and says(board.image(), "Lives 0")
        assert len(player.bricks()) < 21
        board.do("shake")
        board.run(0.7)
        assert says(board.image(), "Lives 3") and says(board.image(), "000")
        assert len(player.bricks()) == 21


def test_pause_holds_the_ball_and_the_paddle():
    with start("bricks") as board:
        board.run(1.3)
        board.tap("pause")
        board.run(0.2)
        before = shapes(board.image())
        board.tilt(0.5, 0.5)
        board.run(1)
        assert shapes(board.image()) == before
        board.tap("pause")
        board.run(0.3)
        assert max(shapes(board.image()), key=lambda box: box[3])[0] > 90
