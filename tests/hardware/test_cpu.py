"""TILTBALL_CPU_MHZ sets an RP2040's clock, and leaves no bus at a wrong speed."""

import pytest

from hardware.support import Probe

# Prints the clock in MHz, the ms that a fixed loop takes, and the screen's bus in kbit/s.
MEASURE = """
import time, microcontroller
from tiltball import settings
from tiltball.hardware.setup._hardware import Hardware
parts = Hardware(settings.load(), lambda text: print("notice", text))
screen = parts.open_screen()
parts.open_tilt()
time.sleep(0.1)
def milliseconds(work):
    start = time.monotonic_ns()
    work()
    return (time.monotonic_ns() - start) / 1e6
def count():
    for _ in range(10_000):
        pass
block = b"\\x40" * 8000
if screen.mono:
    i2c, address = screen.i2c, screen.address
    i2c.try_lock()
    kbits = 9 * 1000 / milliseconds(lambda: i2c.writeto(address, block, end=1000))
    i2c.unlock()
else:
    kbits = 8 * 8000 / milliseconds(lambda: screen.display.bus.send(0, block))
print("measured", microcontroller.cpu.frequency // 1_000_000, milliseconds(count), kbits)
"""
FAST = "TILTBALL_CPU_MHZ = 200\n"


def measured(board):
    """Of the run that has just begun."""
    runs = board.console.count("code.py output:")
    while len(board.said("measured")) < runs or not board.console.endswith("\n"):
        assert board.seconds < 60
        board.run(0.1)
    return tuple(map(float, board.said("measured")[-1].split()))


def through_a_life(tmp_path, name, firmware=None):
    """Unset, then set, reloaded, removed, and reset."""
    path = tmp_path / "settings.toml"
    path.write_text("")
    with Probe(name, files={"code.py": MEASURE, "settings.toml": path}, firmware=firmware) as board:
        results = [measured(board)]
        for text, restart in ((FAST, "reload"), (FAST, "reload"), ("", "reload"), ("", "reset")):
            path.write_text(text)
            getattr(board, restart)()
            results.append(measured(board))
        assert board.said("notice") == []
    clocks, loops, kbits = zip(*results, strict=True)
    assert clocks == (125, 200, 200, 200, 125)
    expected = (400,) * 5 if name == "pico-oled" else (31_250, 24_000, 24_000, 24_000, 31_250)
    assert kbits == pytest.approx(expected, rel=0.06)
    return loops


@pytest.mark.parametrize("name", ["pico-oled", "pico-tft"])
def test_the_buses_keep_their_speed(tmp_path, name):
    through_a_life(tmp_path, name)


@pytest.mark.parametrize("name", ["pico-oled", "pico-tft"])
def test_on_firmware_code_runs_faster_and_the_buses_do_not(tmp_path, name, uf2):
    stock, *others = through_a_life(tmp_path, name, uf2)
    assert [stock / each for each in others] == pytest.approx([1.6, 1.6, 1.6, 1], rel=0.03)


EARLIER_BUSES = """
import board, busio, microcontroller, time
i2c, spi = busio.I2C(board.GP5, board.GP4, frequency=400_000), busio.SPI(board.GP18, board.GP19)
i2c.try_lock(), spi.try_lock()
spi.configure(baudrate=32_000_000)
time.sleep(0.1)
try:
    microcontroller.cpu.frequency = 199_000_000
except ValueError:
    microcontroller.cpu.frequency = 200_000_000
block = b"\\x40" * 8000
start = time.monotonic_ns()
i2c.writeto(0x3C, block, end=1000)
middle = time.monotonic_ns()
spi.write(block)
print("measured", 9e9 / (middle - start), 64e9 / (time.monotonic_ns() - middle), spi.frequency)
"""


def assert_earlier_buses_are_upset(firmware):
    with Probe(files={"code.py": EARLIER_BUSES}, firmware=firmware) as board:
        assert measured(board) == pytest.approx((640, 12_000, 31_250_000), rel=0.06)


def test_a_change_of_clock_upsets_earlier_buses():
    assert_earlier_buses_are_upset(None)


def test_a_change_of_clock_upsets_earlier_buses_on_firmware(uf2):
    assert_earlier_buses_are_upset(uf2)


OWN_BUS = "import board, busio\nspi = busio.SPI(board.GP10, board.GP11)\n"
BUILT_IN = """
import board
from adafruit_displayio_ssd1306 import SSD1306
from i2cdisplaybus import I2CDisplayBus
bus = I2CDisplayBus(board.STEMMA_I2C(), device_address=0x3C)
board.DISPLAY = SSD1306(bus, width=128, height=64)
"""
REFUSED = """
import microcontroller
from tiltball import settings
from tiltball.hardware.setup._hardware import Hardware
before = microcontroller.cpu.frequency
Hardware(settings.load(), lambda text: print("notice", text)).open_screen()
print("unchanged", microcontroller.cpu.frequency == before)
"""


@pytest.mark.parametrize(
    ("name", "mhz", "start", "files", "reason"),
    [
        ("clue", 200, "", {}, "only an RP2040's clock can be set"),
        ("qtpy-oled", 160, "", {}, "only an RP2040's clock can be set"),
        ("pico-oled", 200, "", {"cyw43.py": ""}, "it would upset this board's radio"),
        ("pico-oled", 200, BUILT_IN, {}, "it would upset a screen that is already running"),
        ("pico-oled", 200, OWN_BUS, {}, "it would upset what is already on GP10"),
        ("pico-oled", 199, "", {}, "the RP2040 cannot make 199 MHz"),
    ],
    ids=["nrf", "esp32", "radio", "built-in screen", "own bus", "no such clock"],
)
def test_it_is_refused_with_the_reason(name, mhz, start, files, reason):
    with Probe(name, {"cpu_mhz": mhz}, files={"code.py": start + REFUSED, **files}) as board:
        assert board.said("notice") == [f"TILTBALL_CPU_MHZ is not used: {reason}"]
        assert board.said("unchanged") == ["True"]


def test_a_programs_own_bus_is_seen_on_firmware(uf2):
    with Probe(keys={"cpu_mhz": 200}, files={"code.py": OWN_BUS + REFUSED}, firmware=uf2) as board:
        board.run(1)
        assert board.said("notice")[0].endswith("it would upset what is already on GP10")
        assert board.said("unchanged") == ["True"]


def test_a_clock_past_the_rating_is_refused():
    with Probe(keys={"cpu_mhz": 201}, files={"code.py": REFUSED}) as board:
        assert "TILTBALL_CPU_MHZ must be 100 to 200, not 201" in board.console
        assert board.said("unchanged") == ["True"]


@pytest.mark.parametrize("name", ["waveshare-round", "feather-oled"])
def test_other_rp2040_boards_take_it(name):
    with Probe(name, {"cpu_mhz": 200}, files={"code.py": REFUSED}) as board:
        assert (board.said("notice"), board.said("unchanged")) == ([], ["False"])
