"""The life of a program on the desktop: boot, time, the console, reloads and faults."""

import sys
import threading
from dataclasses import replace

import pytest

from emulator.programs import FOR_EVER, OLED, SLIDER, SQUARE, TFT, board_with, output_of, printed
from tiltball_sim import ProgramError
from tiltball_sim._boards import BOARDS

PICO = BOARDS["pico-oled"]


def test_boot_runs_first_and_alone_and_prints_to_its_file():
    files = {"boot.py": "import shared; shared.seen = 1; print('hello')", "shared.py": "seen = 0"}
    source = "import shared; print(__name__, shared.seen); print(open('boot_out.txt').read())"
    lines = output_of(source, files=files)
    assert lines[0] == "__main__ 0"
    assert lines[2:5] == ["Board ID:raspberry_pi_pico", "boot.py output:", "hello"]


def test_boot_runs_at_a_reset_but_not_at_a_reload():
    count = "import microcontroller as m; m.nvm[0] = (m.nvm[0] + 1) % 256"
    with board_with("pass", files={"boot.py": count}) as board:
        board.reload()
        assert board.nvm[0] == 0
        board.reset()
        assert board.nvm[0] == 1


def test_a_crash_in_boot_does_not_stop_the_program():
    lines = output_of("print(open('/boot_out.txt').read())", files={"boot.py": "1 / 0"})
    assert any(line.startswith("ZeroDivisionError") for line in lines)


def test_only_boot_can_change_usb_or_make_the_drive_writable():
    boot = "import storage, usb_hid; usb_hid.disable(); storage.remount('/', False)"
    source = """
        import usb_hid
        with open("log.txt", "a") as file:
            file.write("x")
        print(usb_hid.devices, open("/log.txt").read())
    """
    with board_with(source, files={"boot.py": boot}) as board:
        board.reset()
        assert printed(board) == ["() xx"]
        assert board.rig.usb_disabled == {"hid"}
    with pytest.raises(ProgramError, match="Cannot remount"):
        output_of("import storage; storage.remount('/', False)")


def test_paths_stay_on_the_drive():
    assert output_of("import os; print(os.listdir('../..') == os.listdir('/'))") == ["True"]


def test_a_traceback_names_only_the_programs_own_lines():
    files = {"lib/helper.py": "import displayio\ndef draw():\n  displayio.Bitmap(1, 1, 2)[5] = 1"}
    with board_with("import helper\nhelper.draw()", files=files) as board:
        with pytest.raises(ProgramError) as caught:
            board.run(1)
        assert str(caught.value).splitlines() == [
            "Traceback (most recent call last):",
            '  File "code.py", line 2, in <module>',
            '  File "/lib/helper.py", line 3, in draw',
            "IndexError: index must be 0-0",
        ]
        assert str(caught.value) in board.console


@pytest.mark.parametrize("source", [b"x = 1\nif x\n", "x = 1".encode("utf-16"), b"x = '\xe9'"])
def test_a_file_that_does_not_compile_is_a_syntax_error(source):
    with pytest.raises(ProgramError, match=r'File "code.py", line \d\nSyntaxError'):
        output_of(files={"code.py": source})


def test_packages_relative_imports_and_unloading():
    files = {"lib/a/__init__.py": "from . import b", "lib/a/b.py": "from .c import x; print(x)"}
    source = """
        import sys, a.b
        del sys.modules["a.b"], a.b
        from a import b
    """
    assert output_of(source, files={**files, "lib/a/c.py": "x = 7"}) == ["7", "7"]


def test_a_program_leaves_nothing_behind_on_the_desktop():
    threads = threading.active_count()
    with board_with(SLIDER, "") as board:
        board.run(0.1)
        assert not {"board", "displayio", "adafruit_lis3dh"} & sys.modules.keys()
    assert threading.active_count() == threads
    assert not board._folder.exists()
    output_of("import math; math.pi = 3")
    assert output_of("import math; print(math.pi > 3)") == ["True"]


@pytest.mark.parametrize(
    "loop",
    [
        "while True: pass",
        "while time.monotonic() >= 0: pass",
        "while True:\n try: time.sleep(9)\n except: pass",
        "import sys; sys.stdin.read(1)",
    ],
)
def test_an_endless_loop_lets_time_pass_and_can_be_reloaded_and_stopped(loop):
    threads = threading.active_count()
    with board_with(f"import time; print('start')\n{loop}") as board:
        board.run(0.5)
        board.reload()
        assert board.console.count("start") == 2
    assert threading.active_count() == threads


def test_a_loop_that_only_prints_does_not_flood_the_console():
    assert 1000 < len(output_of("while True: print(1)")) < 20_000


def test_a_program_that_reloads_itself_at_once_still_lets_time_pass():
    with board_with("import supervisor; print('start'); supervisor.reload()") as board:
        board.run(1)
        assert board.console.count("start") > 10


@pytest.mark.parametrize(("khz", "milliseconds"), [(100, 90), (400, 22)])
def test_i2c_takes_nine_bits_a_byte(khz, milliseconds):
    source = f"""
        import board, busio, time
        i2c = busio.I2C(board.GP5, board.GP4, frequency={khz}_000)
        i2c.try_lock()
        start = time.monotonic_ns()
        i2c.writeto(0x3C, b"\\x40" * 2000, start=1001)
        print((time.monotonic_ns() - start) // 1_000_000)
    """
    assert output_of(source) == [str(milliseconds)]


def test_spi_runs_at_the_rate_that_an_rp2040_can_divide_down_to():
    timed = """
        start = time.monotonic_ns()
        display.refresh()
        print(spi.frequency, (time.monotonic_ns() - start) // 1_000_000)
    """
    # 240 rows, each of 480 bytes after 11 of addressing.
    assert output_of(TFT, timed, board="pico-tft") == ["20833333 45"]


def test_ticks_wrap_where_a_boards_do_and_floats_lose_their_milliseconds():
    source = """
        import supervisor, time
        before = supervisor.ticks_ms(), time.monotonic()
        time.sleep(0.01)
        print(before[0], supervisor.ticks_ms(), time.monotonic() > before[1])
    """
    assert output_of(source, board=replace(PICO, uptime=65.53)) == [f"{2**29 - 6} 4 True"]
    assert output_of(source, board=replace(PICO, uptime=30 * 86400))[0].endswith("False")


def test_a_stall_holds_the_program_but_loses_no_press():
    with board_with(SLIDER) as board:
        board.stall(1)
        board.tap("relaunch")
        board.run(0.1)
        board.run(0.85)
        assert printed(board) == []
        board.run(0.2)
        assert printed(board) == ["down 1", "up 1"]


def test_ctrl_c_ends_the_program_and_ctrl_d_starts_it_again():
    with board_with(SLIDER) as board:
        board.do("key ctrl-c")
        board.run(0.2)
        assert printed(board)[-1].startswith("KeyboardInterrupt")
        assert not board.rig.running
        board.do("key ctrl-d")
        board.run(0.5)
        assert board.rig.running
        assert printed(board) == []


def test_a_display_keeps_its_pins_through_a_reload_but_not_a_reset():
    forgetful = OLED.replace("displayio.release_displays()", "")
    with board_with(forgetful) as board:
        board.reset()
        with pytest.raises(ProgramError, match="GP5 in use"):
            board.reload()


@pytest.mark.parametrize(("name", "setup"), [("pico-oled", OLED), ("pico-tft", TFT)])
def test_releasing_the_display_frees_its_pins_for_three_starts(name, setup):
    with board_with(setup, SQUARE, FOR_EVER, board=name) as board:
        for _ in range(3):
            board.reload()
            assert board.image().getbbox() == (40, 8, 48, 16)


def test_a_ready_made_bus_outlives_its_display():
    source = """
        import board, busio, displayio, i2cdisplaybus, microcontroller
        displayio.release_displays()
        if microcontroller.nvm[0]:
            microcontroller.nvm[0] = 0
            i2cdisplaybus.I2CDisplayBus(board.STEMMA_I2C(), device_address=0x3C)
        else:
            busio.I2C(board.GP5, board.GP4)
    """
    with board_with(source) as board, pytest.raises(ProgramError, match="GP5 in use"):
        board.reload()


def test_a_released_built_in_display_is_dead_until_reset():
    source = """
        import board, displayio
        print(board.DISPLAY is None, hasattr(board.DISPLAY, "width"))
        displayio.release_displays()
    """
    with board_with(source, board="clue") as board:
        board.reload()
        assert printed(board) == ["False False"]
        board.reset()
        assert printed(board) == ["False True"]


def test_getenv_reads_the_settings():
    source = "import os; print([os.getenv(key, 'none') for key in ('A', 'B', 'C', 'D')])"
    files = {"settings.toml": 'A = "x # y" # note\r\nB=12\r\n[table]\r\nC = 1\r\n'}
    assert output_of(source, files=files, settings={"D": 0.5}) == ["['x # y', '12', 'none', '0.5']"]


def test_random_numbers_repeat_from_run_to_run():
    source = "import os, random; print(random.random(), random.random(), os.urandom(4))"
    first, second = output_of(source), output_of(source)
    assert first == second
    assert len(set(first[0].split()[:2])) == 2
