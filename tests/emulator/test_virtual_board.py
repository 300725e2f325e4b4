"""Driving a board from Python."""

import re
from contextlib import suppress
from pathlib import Path

import pytest

from emulator.programs import OLED, SLIDER, TFT, board_with, output_of, printed
from tiltball_sim import ProgramError, VirtualBoard


def play(board):
    board.tilt(1, 0)
    board.tap("pause")
    board.tap("pause")
    board.run(0.5)
    board.do("key x")
    board.run(0.5)
    assert board.image().getbbox()[::2] == (120, 128)
    assert printed(board) == ["down 0", "up 0", "down 0", "up 0", "key x"]
    assert board.seconds == 1


def test_tilt_buttons_and_keys_reach_the_program():
    with board_with(SLIDER) as board:
        board.run(0)
        play(board)


def test_they_reach_it_on_real_firmware_too(uf2):
    with board_with(SLIDER, firmware=uf2) as board:
        board.run(0)
        play(board)


def test_time_counts_from_the_first_frame():
    with board_with("import time; time.sleep(1.5)", SLIDER) as board:
        before = board.frames
        board.run(0.2)
        assert board.frames - before == pytest.approx(9, abs=1)


def test_runs_repeat_however_they_are_cut_up_and_whatever_runs_beside_them():
    with board_with(SLIDER) as whole, board_with(SLIDER) as pieces:
        for board in (whole, pieces):
            board.tilt(0, 0)
            board.do("noise 0.5")
        pieces.run(0.125)
        whole.run(2)
        for _ in range(120):
            pieces.run(1 / 64)
            pieces.image()
        assert whole.image().getbbox() != (40, 8, 48, 16)
        assert (whole.image(), whole.bus_bytes) == (pieces.image(), pieces.bus_bytes)


def test_a_picture_is_never_half_sent():
    with board_with(SLIDER) as board:
        board.tilt(1, 0)
        for _ in range(400):
            board.run(0.0005)
            assert board.image().convert("1").histogram()[255] == 64


def test_a_reload_reads_the_saved_file(tmp_path):
    program = tmp_path / "mine.py"
    program.write_text("print('old')")
    with VirtualBoard(program=program) as board:
        assert printed(board) == ["old"]
        program.write_text("print('new')")
        board.reload()
        assert printed(board) == ["new"]


def test_a_closed_board_can_be_read_but_not_run():
    with board_with(SLIDER) as board:
        board.run(1)
    assert board.image().getbbox() == (40, 56, 48, 64)
    with pytest.raises(ValueError, match="closed"):
        board.run(1)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda board: board.run(-1), "seconds"),
        (lambda board: board.run(float("nan")), "seconds"),
        (lambda board: board.tilt(0, 99), "-16 to 16"),
        (lambda board: board.tap("fire"), "pause, relaunch"),
        (lambda board: board.do("jump"), "tilt, tap"),
        (lambda board: VirtualBoard("pico"), "pico-oled"),
        (lambda board: VirtualBoard(settings={"A B": 1}), "settings key"),
        (lambda board: VirtualBoard(files={"../x": ""}), "inside the drive"),
    ],
)
def test_a_bad_argument_is_named(call, message):
    with board_with("pass") as board, pytest.raises(ValueError, match=message):
        call(board)


def test_settings_win_over_the_file_which_wins_over_the_board():
    source = "import os; print(*map(os.getenv, ('TILTBALL_DISPLAY', 'TILTBALL_SCENE', 'WIFI')))"
    own = {"settings.toml": 'TILTBALL_SCENE = "drop"\nTILTBALL_DISPLAY = "ili9341"\nWIFI = "x"'}
    assert output_of(source, board="pico-tft") == ["st7789 None None"]
    assert output_of(source, board="pico-tft", files=own, scene="pit") == ["ili9341 pit x"]


GAME = """
    import time, microcontroller
    from tiltball import World
    world = World(100, 100)
    ball = world.add_ball(50, 10, vx=50)
    def count(limit):
        while limit:
            limit -= 1
        return limit
    steps = 0
    while steps < 30:
        world.step()
        steps += 1
        time.sleep(0.2)
"""


def test_a_test_reads_its_programs_variables():
    with board_with(GAME) as board:
        steps, x = board.variables["steps"], board.variables["ball"].x
        board.run(1)
        assert board.variables["steps"] == steps + 5
        assert board.variables["ball"].x > x > 50
        assert "__builtins__" not in board.variables
        with pytest.raises(TypeError):
            board.variables["steps"] = 0
        board.reload()
        assert board.variables["steps"] == steps
        board.run(9)
    assert board.variables["steps"] == 30


def test_a_test_may_call_its_program_but_not_the_hardware():
    with board_with(GAME) as board:
        assert board.variables["count"](200_000) == 0
        with pytest.raises(RuntimeError, match="Only the board's own program"):
            board.variables["time"].sleep(1)
        board.run(9)
        assert board.variables["steps"] == 30


def test_variables_cannot_be_read_on_firmware(uf2):
    with VirtualBoard(firmware=uf2) as board, pytest.raises(ValueError, match="on firmware"):
        board.variables["kit"]


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("clue", "pass"),
        ("pybadge", "1 / 0"),
        ("clue", "import board, time\nboard.DISPLAY.auto_refresh = False\ntime.sleep(9)"),
        ("pico-tft", TFT),
        ("pico-oled", OLED + "1 / 0"),
    ],
)
def test_a_screen_that_was_never_drawn_on_is_black(name, source):
    with board_with(source, board=name) as board:
        with suppress(ProgramError):
            board.run(0.1)
        assert board.image().getbbox() is None


@pytest.mark.parametrize("last_act", ["i2c.deinit()", "i2c.try_lock()", "bus.reset()"])
def test_a_program_may_end_with_its_bus_in_any_state(last_act):
    source = f"try:\n  {last_act}\nexcept RuntimeError:\n  pass\nprint('end')"
    assert output_of(OLED, source, seconds=0.1) == ["end"]


def test_the_manuals_example_runs():
    manual = (Path(__file__).parents[2] / "docs" / "emulator.md").read_text(encoding="utf-8")
    (example,) = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    exec(example, {})
