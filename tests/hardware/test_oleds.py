"""An I2C OLED is found and lit on every port, whatever its wires do while it is set up."""

from dataclasses import replace

import pytest

from hardware.support import PICO_BUS, Probe
from hardware.test_screens import assert_whole_picture, with_panel
from tiltball_sim._boards import BOARDS
from tiltball_sim._desktop.core.busio import I2C
from tiltball_sim._parts import Display

PANELS = [("ssd1306", 128, 64), ("ssd1306", 128, 32), ("sh1106", 128, 64), ("sh1107", 128, 64)]
NEEDS_RESET = replace(BOARDS["pico-oled"].display, oled_reset="GP20")


def test_an_esp32_lists_who_answered():
    with Probe("qtpy-oled", display=None) as board:
        assert "SDA SDA1, SCL SCL1: 0x18 answered" in board.console


def test_an_esp32_watches_a_module_that_gives_no_status():
    with Probe("qtpy-oled") as board:
        board.rig.panel.read = lambda count: b"\xff" * count
        board.run(1)
        assert board.said("notice") == []
        board.after("unplug display", 0.5)
        board.after("plug display", 1)
        assert board.said("notice") == ["Display lost: check its wires"]
        assert_whole_picture(board)


def test_circuitpython_before_9_2_has_no_probe(monkeypatch):
    monkeypatch.delattr(I2C, "probe")
    with Probe() as board:
        board.assert_steers()


@pytest.mark.parametrize(
    "panel", [*PANELS, ("sh1107", 128, 128), ("ssd1306", 64, 32), ("ssd1306", 64, 48)]
)
def test_the_sequence_that_is_sent_again_is_the_drivers(panel):
    with with_panel(*panel) as board:
        writes, write = [], board.rig.panel.write
        board.rig.panel.write = lambda data: writes.append(data) or write(data)
        board.run(0)
    again = next(data for data in writes if data[:1] == b"\0")
    by_driver = b"".join(data[1::2] for data in writes[: writes.index(again)])
    assert by_driver.replace(b"\xe3", b"").startswith(b"\xae" + again[1:])


@pytest.mark.parametrize("lasts", [0, 1, 4, 1000], ids="{} exchanges".format)
@pytest.mark.parametrize("panel", PANELS[1:], ids=lambda panel: panel[0])
@pytest.mark.sampled
def test_a_loss_of_power_at_any_moment_of_start_up(panel, lasts):
    """It comes before each exchange in turn, up to the first picture, and lasts for some more."""
    for moment in range(24):
        with with_panel(*panel) as board:
            cut_power(board.rig, moment, lasts)
            board.run(0.3)
            del board.rig.i2c_write, board.rig.i2c_read
            board.after("plug display", 1.6)
            assert_whole_picture(board)


def cut_power(rig, moment, lasts):
    count = 0

    def counted(exchange):
        def wrapper(bus, address, *rest):
            nonlocal count
            if address == 0x3C:
                if count == moment:
                    rig.plug("display", False)
                if count == moment + lasts:
                    rig.plug("display", True)
                count += 1
            return exchange(bus, address, *rest)

        return wrapper

    rig.i2c_write, rig.i2c_read = counted(rig.i2c_write), counted(rig.i2c_read)


def test_the_usual_oled_is_set_up_without_pauses_and_its_driver_is_left_as_it_was():
    source = """
import time, adafruit_displayio_ssd1306 as driver
from tiltball import settings
from tiltball.hardware.setup._hardware import Hardware
usual, start = driver._INIT_SEQUENCE, time.monotonic()
Hardware(settings.load(), print).open_screen()
print("took", time.monotonic() - start < 0.03, driver._INIT_SEQUENCE is usual)
"""
    with Probe(files={"code.py": source}) as board:
        assert board.said("took") == ["True True"]


def test_an_oled_that_needs_a_reset_gets_one_whenever_it_starts():
    with Probe(display=NEEDS_RESET) as board:
        board.run(0.2)
        assert board.image().getbbox() is None
    with Probe(keys={"reset_pin": "GP20"}, display=replace(NEEDS_RESET, address=0x3D)) as board:
        assert_whole_picture(board)
        board.reload()
        board.after("unplug display")
        board.after("plug display", 1)
        assert_whole_picture(board)


def test_a_reset_pin_on_firmware(uf2):
    display = replace(NEEDS_RESET, address=0x3D)
    with Probe(keys={"reset_pin": "GP20"}, display=display, firmware=uf2) as board:
        board.assert_steers()
        board.reload()
        board.after("unplug display")
        board.after("plug display", 1)
        assert_whole_picture(board)


def test_a_reset_pin_that_is_in_use():
    with Probe(keys={"reset_pin": "GP4"}, display=Display("ssd1306", 128, 64, PICO_BUS)) as board:
        assert board.said("notice") == ["TILTBALL_RESET_PIN: GP4 is in use"]
        assert_whole_picture(board)
