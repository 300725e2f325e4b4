"""Left alone, the screen goes off. A touch wakes it, and does nothing else."""

from dataclasses import replace

import pytest

from deployed import deployed_board
from physics.support import polar
from tiltball_sim import VirtualBoard
from tiltball_sim._boards import BOARDS

SOON = {"TILTBALL_SLEEP_MINUTES": 0.025}  # a second and a half

GAME = """
import board
from tiltball import World
from tiltball.kit import Kit
kit = Kit(sleep=True)
world = World(kit.width, kit.height)
world.add_ball(kit.width / 2, kit.height / 2, radius=4, vx=30)
steps, seen = [], []
kit.show(world, each_step=lambda: steps.append(1))
while True:
    if action := kit.update():
        seen.append(action)
    seen += [name for name in kit.buttons if kit.pressed(name) or kit.held(name)]
"""


def game(name="pico-oled", code=GAME, settings=SOON):
    return VirtualBoard(name, files={"code.py": code}, settings=settings)


def lit_after(board, seconds, *actions):
    for action in actions:
        board.do(action)
    board.run(seconds)
    return board.image().getbbox() is not None


def test_the_toy_sleeps_after_ten_minutes_unless_told_never_to():
    for settings, stays_lit in (({}, False), ({"TILTBALL_SLEEP_MINUTES": 0}, True)):
        with VirtualBoard(scene="pit", settings=settings) as board:
            assert lit_after(board, 598, "stall 597")
            assert lit_after(board, 3) == stays_lit
            assert lit_after(board, 0.1, "tilt 0.5 0.8")


def test_a_program_does_not_sleep_unless_it_asks_to():
    with game(code=GAME.replace("sleep=True", "")) as board:
        assert lit_after(board, 3)


@pytest.mark.parametrize("name", BOARDS)
def test_the_panel_and_its_backlight_go_off_and_the_loop_idles(name):
    with game(name) as board:
        panel, steps = board.rig.panel, board.variables["steps"]
        assert lit_after(board, 1.3)
        assert not lit_after(board, 0.5)
        assert not (panel.on or getattr(panel, "backlight", False))
        before = (len(steps), board.pixel_bytes, board.rig.sensor.data_reads + 25)
        board.run(1)
        assert (len(steps), board.pixel_bytes, board.rig.sensor.data_reads) == pytest.approx(
            before, abs=1
        )
        assert lit_after(board, 0.1, "tilt 0.5 0.8")
        assert 0 < len(steps) - before[0] <= 5  # the time asleep is not made up for
        assert "lost" not in board.console


@pytest.mark.parametrize(
    ("name", "action"),
    [
        ("pico-oled", "tap a"),
        ("pico-oled", "tap b"),
        ("pico-oled", "hold b 1"),
        ("pico-oled", "key n"),
        ("pico-oled", "shake"),
        ("pico-oled", "tilt 0.1 0.995"),
        ("feather-tft", "hold a 1"),
        ("pygamer", "hold left 1"),
        ("wio-terminal", "tap up"),
        ("waveshare-round", "shake"),
    ],
)
def test_what_wakes_it_does_nothing_else_and_works_the_next_time(name, action):
    with game(name) as board:
        assert not lit_after(board, 2)
        assert lit_after(board, 1.3, action)
        assert board.variables["seen"] == []
        assert not board.variables["kit"].paused
        assert lit_after(board, 1.3, action) == (not action.startswith("tilt"))
        assert bool(board.variables["seen"]) == (not action.startswith("tilt"))


@pytest.mark.parametrize("degrees", range(0, 91, 15))
def test_a_tip_of_five_degrees_wakes_it_from_any_pose(degrees):
    with game() as board:
        board.tilt(*polar(1, degrees))
        assert not lit_after(board, 2.5)
        board.tilt(*polar(1, degrees + 5))
        assert lit_after(board, 1)


@pytest.mark.parametrize("name", BOARDS)
def test_a_program_that_is_saved_while_it_sleeps_starts_lit(name):
    with game(name) as board:
        assert not lit_after(board, 2)
        board.reload()
        assert lit_after(board, 0.3)


def test_noise_neither_keeps_it_awake_nor_wakes_it():
    with game(settings={"TILTBALL_SLEEP_MINUTES": 0.2}) as board:
        board.do("noise 0.03")
        assert not lit_after(board, 14)
        steps = len(board.variables["steps"])
        board.run(60)
        assert len(board.variables["steps"]) == steps


def test_play_keeps_it_awake_but_a_stuck_button_does_not():
    with game() as board:
        for action in ("tilt 0.2 0.98", "tap b", "key r", "tilt 0 1", "hold b 20"):
            assert lit_after(board, 1.2, action)
        assert not lit_after(board, 1.2)


def test_a_calibration_keeps_it_awake():
    with game() as board:
        assert lit_after(board, 4, "key c")


def test_the_sway_of_a_board_with_no_sensor_is_no_movement():
    with game() as board:
        assert not lit_after(board, 2, "unplug sensor")
        assert lit_after(board, 0.2, "tap a")


def test_a_board_that_nothing_could_wake_stays_awake():
    with game(replace(BOARDS["waveshare-round"], sensor=None)) as board:
        assert lit_after(board, 3)


@pytest.mark.parametrize("name", ["pico-oled", "pico-tft"])
def test_a_panel_that_lost_power_in_its_sleep_wakes_whole(name):
    with game(name, GAME.replace("vx=30", "vx=0")) as board:
        board.run(1)
        picture = board.image()
        assert not lit_after(board, 1)
        board.rig.panel.power_on()
        assert lit_after(board, 0.4, "tap a")
        assert board.image() == picture


def test_a_display_whose_commands_are_unknown_goes_black():
    with game(replace(BOARDS["clue"], board_id="another"), GAME.replace("vx=30", "vx=0")) as board:
        board.run(1)
        picture = board.image()
        board.run(1)
        assert not board.rig.panel.backlight
        board.rig.panel.backlight = True  # as if it had no pin for that
        assert not lit_after(board, 0.1)
        assert lit_after(board, 0.3, "tap a")
        assert board.image() == picture


def test_an_hourglass_stays_awake_while_it_runs_and_its_sleep_is_not_counted():
    settings = SOON | {"TILTBALL_SECONDS": 10}
    with VirtualBoard(scene="hourglass", settings=settings) as board:
        assert lit_after(board, 4, "tilt 1 0")
        assert not lit_after(board, 20, "tilt 0 1")  # on its side
        assert lit_after(board, 7, "tilt 1 0")  # the six seconds that were left, and one more
        assert not lit_after(board, 1.5)


@pytest.mark.parametrize("name", ["pico-oled", "pico-tft"])
def test_on_firmware(uf2, name):
    settings = {"TILTBALL_SLEEP_MINUTES": 0.04}
    with deployed_board(name, scene="pit", settings=settings, firmware=uf2) as board:
        board.do("noise 0.02")
        assert lit_after(board, 0.5)
        assert not lit_after(board, 3)
        assert lit_after(board, 0.2, "hold b 1")
        assert lit_after(board, 1.2)
        assert board.console.count("Scene:") == 1
        assert not lit_after(board, 3)
        board.reload()
        assert lit_after(board, 0.3) and "Traceback" not in board.console
