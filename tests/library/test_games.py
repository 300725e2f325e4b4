"""The games, each played by tilt and buttons alone."""

import re

import pytest

from deployed import deployed_board
from library.players import (
    FruitPlayer,
    HillPlayer,
    LabyrinthPlayer,
    PinballPlayer,
    PoolPlayer,
    SlingshotPlayer,
)
from library.support import EXAMPLES, says, start
from library.test_heap import BALLAST, HEAPS
from tiltball_sim import VirtualBoard

# Between them: each shape of screen, and no button, one, two, a pad and a stick.
OTHER_BOARDS = ["feather-oled", "pybadge", "pygamer", "feather-tft", "waveshare-round"]


def ended(board):
    """The number in the line that a game prints at its end, or None."""
    found = re.search(r"(?:GAME OVER|YOU WIN).*: (\d+)", board.console)
    return found and int(found[1])


def test_pinball_scores_loses_three_balls_and_keeps_the_best():
    with start("pinball") as board:
        player = PinballPlayer(board)
        game = player.game
        player.play(until=lambda: game.score >= 300)
        player.flips = False
        player.play(until=lambda: "GAME OVER" in board.console, seconds=120)
        board.run(0.2)
        score = ended(board)
        assert score == game.score >= 300 and says(board.image(), "NEW BEST")
        player.play(until=lambda: not game.banner.text)
        assert game.score < score and game.balls == 1
        board.reset()
        board.run(0.1)
        assert says(board.image(), f"{score:05}") and says(board.image(), "00000")


@pytest.mark.parametrize("name", ["pico-oled", *OTHER_BOARDS])
def test_a_pinball_flipper_sends_the_ball_back_up_the_table(name):
    with start("pinball", name) as board:
        player = PinballPlayer(board)
        game, ball = player.game, player.game.ball
        low, high = game.at(0, 82)[1], game.at(0, 50)[1]

        def returned():
            if ball.x > game.at(90, 0)[0]:
                player.was_low = False
            elif ball.y > low:
                player.was_low = True
            return player.was_low and ball.y < high

        player.play(until=lambda: returned() and game.score > 0)


def test_the_labyrinth_can_be_won_and_keeps_the_best_time():
    with start("labyrinth") as board:
        LabyrinthPlayer(board).play(until=lambda: ended(board), seconds=120)
        board.run(0.2)
        assert says(board.image(), "YOU WIN!") and says(board.image(), f"BEST {ended(board):3}")
        assert b"labyrinth" in board.nvm
        board.tap("b")
        board.run(0.3)
        game = board.variables["game"]
        assert (game.level, game.steps < 30) == (0, True)


@pytest.mark.parametrize("name", ["feather-oled", "waveshare-round"])
def test_a_hole_sends_the_ball_back_and_the_goal_opens_the_next_level(name):
    with start("labyrinth", name) as board:
        player = LabyrinthPlayer(board)
        game = player.game
        player.goal = "O"
        player.play(until=lambda: game.wait)
        board.tilt(0, 0)
        board.run(1)
        assert game.level == 0 and (game.ball.x, game.ball.y) == pytest.approx(game.start, abs=0.1)
        player.goal = "G"
        player.play(until=lambda: game.level == 1)


def test_the_pool_table_can_be_cleared_by_tilt_and_a_button():
    with start("pool") as board:
        player = PoolPlayer(board)
        player.play(until=lambda: ended(board), seconds=1200)
        board.run(0.2)
        assert says(board.image(), "TABLE CLEARED!")
        board.tap("b")
        board.run(0.2)
        assert len(player.game.balls) == 15 and says(board.image(), f"BEST {ended(board):02}")


@pytest.mark.parametrize("name", OTHER_BOARDS)
def test_a_pool_ball_can_be_potted(name):
    with start("pool", name) as board:
        player = PoolPlayer(board)
        player.play(until=lambda: len(player.game.balls) < 15, seconds=200)
        assert player.game.shots > 0


def test_b_aims_the_cue_at_the_next_ball():
    with start("pool") as board:
        game = PoolPlayer(board).game
        board.tap("b")
        board.run(0.2)
        assert -5 < (game.angle + 180) % 360 - 180 < -1  # the second row's upper ball


@pytest.mark.parametrize("name", ["pico-oled", *OTHER_BOARDS])
def test_fruit_merge_to_a_score(name):
    with start("fruit", name) as board:
        player = FruitPlayer(board)
        player.play(until=lambda: player.game.score >= 10)
        board.run(0.05)
        assert says(board.image(), f"{player.game.score:04}")


def test_equal_fruit_merge_however_gently_they_meet():
    game = (EXAMPLES / "fruit.py").read_text().split("while True:")[0]
    rolled = """
hits = []
game.world.drag = 0
one, other = game.make(1, 20, 60.25), game.make(1, 29, 60.25)
one.vx = 0.6
game.world.on_hit = lambda body, other, speed: hits.append(other)
while True:
    game.frame()
"""
    with VirtualBoard(files={"code.py": game + rolled}) as board:
        board.run(4)
        assert [ball.kind for ball in board.variables["game"].fruit] == [2]
        assert set(board.variables["hits"]) <= {"bottom"}


@pytest.mark.parametrize("name", ["pico-oled", "pico-tft"])
def test_fruit_that_are_still_falling_do_not_fill_the_jar(name):
    with start("fruit", name) as board:
        for number in range(60):
            board.tilt(number // 5 % 5 / 5 - 0.4, 0)
            board.tap("a")
            board.run(0.15)
        assert len(board.variables["game"].fruit) > 5 and not ended(board)


def test_a_full_jar_ends_the_game_and_keeps_the_best():
    with start("fruit", "feather-oled") as board:
        player = FruitPlayer(board)
        player.carry_to = lambda x: None
        player.play(until=lambda: ended(board), seconds=600)
        board.tap("a")  # too soon
        board.run(1.2)
        assert says(board.image(), "NEW BEST")
        board.tap("b")
        board.run(0.2)
        assert player.game.fruit == [] and says(board.image(), f"{ended(board):04}")


@pytest.mark.parametrize("name", ["pico-oled", "pico-tft", *OTHER_BOARDS])
def test_the_slingshot_knocks_targets_down_to_a_score(name):
    with start("slingshot", name) as board:
        player = SlingshotPlayer(board)
        player.play(until=lambda: player.game.score >= 3 and not player.game.flight)
        board.run(0.05)
        assert says(board.image(), f"{player.game.score:03}")


@pytest.mark.parametrize("lean", [-0.3, 0, 0.3])
def test_a_shake_shoots_where_the_slingshot_was_aimed(lean):
    with start("slingshot") as board:
        game = board.variables["game"]
        board.tilt(lean, 0.5)
        board.run(2)
        shots, aim = [], game.angle
        game.shoot = shots.append
        board.do("shake")
        board.run(1)
        assert shots == [pytest.approx(aim, abs=1)]


def test_new_towers_rise_if_the_last_target_falls_between_shots():
    with start("slingshot") as board:
        game = board.variables["game"]
        for target in game.targets:
            target.fallen_y = 0
        board.run(0.5)
        assert game.score == len(game.targets) == 2


def test_the_last_stone_ends_the_slingshot_and_the_best_is_kept():
    with start("slingshot") as board:
        player = SlingshotPlayer(board)
        player.play(until=lambda: player.game.score)
        board.tilt(-0.6, 0)  # straight up
        while not ended(board):
            assert board.seconds < 90
            if not player.game.flight:
                board.run(1)
                board.tap("a")
            board.run(0.2)
        board.run(0.3)
        assert says(board.image(), "NEW BEST")
        board.tap("b")
        board.run(0.3)
        assert says(board.image(), f"BEST {ended(board):03}") and player.game.stones == 3


@pytest.mark.parametrize("name", ["pico-oled", "pico-tft", *OTHER_BOARDS])
def test_the_cart_climbs_every_hill_and_collects_the_coins(name):
    with start("hill_climb", name) as board:
        player = HillPlayer(board)
        player.play(until=lambda: player.game.score >= 8)
        board.run(0.05)
        assert player.game.cart.x > 850 and says(board.image(), f"$ {player.game.score:02}")


def test_the_hill_climb_ends_when_the_time_is_up_and_a_button_starts_another():
    with start("hill_climb") as board:
        player = HillPlayer(board)
        player.play(until=lambda: player.game.score)
        board.tilt(0, 0)
        board.run(25)
        assert ended(board) == player.game.score and says(board.image(), "TIME UP")
        board.tap("a")
        board.run(0.5)
        assert player.game.score == 0 and player.game.cart.x == pytest.approx(40, abs=1)


# What a player does, each action followed by so many seconds, and a count that it raises.
ON_FIRMWARE = {
    "pinball": ([("hold a 0.4", 1.5), ("tap a", 0.2), ("tap b", 1)], "game.score"),
    "labyrinth": ([("tilt 0.1 0.7", 1), ("tilt 0.7 0.1", 2), ("key r", 0.5)], "game.steps"),
    "pool": ([("tilt 0.05 0", 0.5), ("hold a 0.9", 3)], "game.shots"),
    "fruit": ([("tilt 0 0", 0.3), *[("tap a", 0.9)] * 5], "game.score"),
}


@pytest.mark.parametrize("screen", ["pico-oled", "pico-tft"])
@pytest.mark.parametrize("name", ON_FIRMWARE)
def test_it_runs_deployed_in_its_stated_heap(name, screen, uf2):
    actions, count = ON_FIRMWARE[name]
    source = (EXAMPLES / f"{name}.py").read_text()
    source += f"    if {count} and not game.kit.recall('played'):\n"
    source += "        game.kit.remember('played', 1)\n"
    files = {"code.py": BALLAST.format(HEAPS[name]), "game.py": source}
    with deployed_board(screen, files=files, firmware=uf2) as board:
        for action, seconds in actions:
            board.do(action)
            board.run(seconds)
        assert b"played" in board.nvm


@pytest.mark.parametrize("screen", ["pico-oled", "pico-tft"])
@pytest.mark.parametrize(
    ("name", "actions"),
    [("slingshot", ["tilt 0.3 0", "tap a"] * 4), ("hill_climb", ["tilt 0.25 0"] * 3)],
)
def test_it_scores_on_a_pico(name, actions, screen, uf2):
    source = (EXAMPLES / f"{name}.py").read_text() + "    if game.score:\n        print('scored')\n"
    with VirtualBoard(screen, files={"code.py": source}, firmware=uf2) as board:
        for action in actions:
            board.do(action)
            board.run(2)
            if "scored" in board.console:
                break
        assert "scored" in board.console
