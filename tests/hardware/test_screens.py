"""Every board and panel shows the whole picture, the right way up for the tilt."""

from dataclasses import replace

import pytest

from hardware.support import PICO_BUS, PROBE, Probe, sensor_of
from hardware.test_manual import page
from tiltball_sim._boards import BOARDS
from tiltball_sim._parts import Display, I2CPins, SPIPins
from tiltball_sim.chips.tft import Glass

PICO_SPI = BOARDS["pico-tft"].display.pins
PANELS = [
    ("ssd1306", 128, 64),
    ("ssd1306", 128, 32),
    ("sh1106", 128, 64),
    ("sh1107", 128, 64),
    ("sh1107", 128, 128),
    ("st7789", 240, 135),
    ("st7789", 240, 280),
    ("st7789", 320, 240),
    ("st7789", 320, 170),
    ("st7789", 320, 172),
    ("st7735r", 160, 128),
    ("st7735r", 128, 128),
    ("st7735r", 160, 80),
    ("ili9341", 320, 240),
    ("gc9a01a", 240, 240),
]


def assert_whole_picture(board):
    """Exactly the four corner marks and the dot, in their colours."""
    image = board.image()
    colours = {colour: count for count, colour in image.getcolors()}
    del colours[0, 0, 0]
    if "mono" in board.said("screen")[-1]:
        assert colours == {(255, 255, 255): 20}
    elif board.rig.board.display.chip == "gc9a01a":
        assert colours == {(255, 0, 0): 4}
        return
    else:
        assert colours == {(255, 255, 255): 16, (255, 0, 0): 4}
    assert image.getbbox() == (0, 0, *image.size)


def with_panel(chip, width, height, **keys):
    oled = chip.startswith(("ssd", "sh"))
    display = Display(chip, width, height, PICO_BUS if oled else PICO_SPI)
    return Probe(keys={"display": chip, "width": width, "height": height, **keys}, display=display)


@pytest.mark.parametrize("name", BOARDS)
def test_each_board_works_as_it_comes_and_after_reloads(name):
    with Probe(name) as board:
        display = board.rig.board.display
        kind = {"ssd1306": "mono", "gc9a01a": "colour round"}.get(display.chip, "colour")
        board.tilt(0.6, -0.3)
        for _ in range(3):
            board.run(0.1)
            assert board.felt() == pytest.approx((0.6, -0.3), abs=0.01)
            board.reload()
        assert board.said("screen") == [f"{display.width} {display.height} {kind}"] * 4
        assert board.said("notice") == []
        board.assert_steers()
        assert_whole_picture(board)
        assert all(chip.writes == [] for chip in board.rig.other_chips)


@pytest.mark.parametrize("rotation", [None, 90, 180])
@pytest.mark.parametrize(("chip", "width", "height"), PANELS)
def test_each_panel(chip, width, height, rotation):
    with with_panel(chip, width, height, **({"rotation": rotation} if rotation else {})) as board:
        board.assert_steers()
        assert_whole_picture(board)
        assert board.said("notice") == []
        if rotation is None:
            assert board.said("screen")[0].startswith(f"{width} {height} ")
            assert board.felt() == pytest.approx((0, -0.8), abs=0.01)


@pytest.mark.parametrize(
    ("chip", "width", "height"),
    [("sh1106", 128, 64), ("st7735r", 160, 128), ("ili9341", 320, 240)],
)
def test_a_chip_has_a_usual_size(chip, width, height):
    display = Display(chip, width, height, PICO_BUS if chip == "sh1106" else PICO_SPI)
    with Probe(keys={"display": chip}, display=display) as board:
        assert_whole_picture(board)


def test_an_oled_given_as_portrait_is_turned():
    with Probe(keys={"width": 64, "height": 128}) as board:
        assert board.said("screen") == ["64 128 mono"]
        board.assert_steers()


def test_offsets_and_colours_of_an_unusual_module():
    usual = Display("st7789", 240, 240, PICO_SPI)
    glass = replace(BOARDS["gizmo"].display.glass, rotation=0, rowstart=30, inverted=False)
    display = replace(usual, glass=replace(glass, address_mode=0xC8))
    keys = {"row_offset": 30, "invert": False, "bgr": False}
    with Probe("pico-tft", keys, display=display) as board:
        assert_whole_picture(board)


def test_an_oled_at_its_other_address_on_other_pins():
    bus = I2CPins("GP3", "GP2")
    display = Display("ssd1306", 128, 64, bus, address=0x3D)
    keys = {"sda_pin": "GP2", "scl_pin": 3}
    with Probe(keys=keys, display=display, sensor=sensor_of(pins=bus)) as board:
        board.assert_steers()


def test_a_tft_on_other_pins():
    display = Display("st7789", 240, 240, SPIPins("GP10", "GP11", "GP9", "GP8"))
    pins = {"sck": 10, "mosi": 11, "cs": 9, "dc": 8, "reset": "none", "backlight": "none"}
    keys = {f"{role}_pin": pin for role, pin in pins.items()}
    with Probe("pico-tft", keys, display=display) as board:
        assert_whole_picture(board)


@pytest.mark.parametrize(
    ("name", "keys", "bytes_a_second"),
    [
        ("pico-oled", {}, 400_000 / 9),
        ("pico-oled", {"i2c_khz": 100}, 100_000 / 9),
        ("feather-oled", {"i2c_khz": 1000}, 1_000_000 / 9),
        ("pico-tft", {"spi_mhz": 2.5}, 2_500_000 / 8),
    ],
)
def test_bus_speed(name, keys, bytes_a_second):
    source = """
import displayio
from tiltball import settings
from tiltball.hardware.setup._hardware import Hardware
display = Hardware(settings.load(), print).open_screen().display
while True:
    display.root_group = displayio.Group()
    display.refresh()
"""
    with Probe(name, keys, files={"code.py": source}) as board:
        board.run(0.5)
        before = board.bus_bytes
        board.run(1)
        assert board.bus_bytes - before == pytest.approx(bytes_a_second, rel=0.1)


@pytest.mark.parametrize("name", ["pico-oled", "feather-oled", "feather-tft"])
def test_an_unknown_board(name):
    with Probe(name, board_id="someone_s_new_board") as board:
        board.assert_steers()
        assert board.said("notice") == []


@pytest.mark.parametrize("name", ["pico-oled", "feather-oled"])
def test_a_bus_that_an_earlier_programs_display_kept(name):
    earlier = """
import board, microcontroller, supervisor
if microcontroller.nvm[0]:
    from adafruit_displayio_ssd1306 import SSD1306
    from i2cdisplaybus import I2CDisplayBus
    microcontroller.nvm[0] = 0
    SSD1306(I2CDisplayBus(board.STEMMA_I2C(), device_address=0x3C), width=128, height=64)
    supervisor.reload()
import probe
"""
    with Probe(name, files={"code.py": earlier, "probe.py": PROBE.read_text()}) as board:
        board.run(2)
        board.assert_steers()
        assert board.said("notice") == []


def test_a_program_can_share_the_ready_made_bus():
    source = """
import board
from tiltball import settings
from tiltball.hardware.setup._hardware import Hardware
parts = Hardware(settings.load(), print, share_bus=True)
parts.open_screen()
parts.open_tilt()
i2c = board.I2C()
i2c.try_lock()
print("scan", i2c.scan())
"""
    with Probe("feather-oled", files={"code.py": source}) as board:
        board.run(1)
        assert board.said("scan") == [str([0x18, 0x3C])]


def test_the_bus_of_a_display_that_is_already_running_is_left_alone():
    source = """
import board
from adafruit_displayio_ssd1306 import SSD1306
from i2cdisplaybus import I2CDisplayBus
board.DISPLAY = SSD1306(I2CDisplayBus(board.I2C(), device_address=0x3C), width=128, height=32)
import probe
"""
    files = {"code.py": source, "probe.py": PROBE.read_text()}
    with Probe("feather-oled", files=files) as board:
        board.run(0.5)
        board.assert_steers()
        assert board.said("screen") == ["128 32 mono"]


@pytest.mark.parametrize(
    ("keys", "notice"),
    [
        ({"width": 240}, "TILTBALL_WIDTH, TILTBALL_HEIGHT: ssd1306 is at most 128x64"),
        ({"height": 60}, "TILTBALL_WIDTH, TILTBALL_HEIGHT: an OLED needs multiples of 8"),
        ({"column_offset": 2}, "TILTBALL_COLUMN_OFFSET: an ssd1306 has none. Is it an sh1106?"),
    ],
)
def test_a_setting_that_the_chip_cannot_take(keys, notice):
    with Probe(keys=keys) as board:
        assert board.said("notice") == [notice]
        assert_whole_picture(board)


def test_a_built_in_screen_wins_over_a_needless_setting():
    with Probe("clue", {"display": "st7789"}) as board:
        assert board.said("notice") == ["TILTBALL_DISPLAY is not needed: this board has a screen"]
        assert_whole_picture(board)


def test_an_st7789_starts_promptly_and_gets_the_time_that_it_needs():
    with Probe("pico-tft") as board:
        rig, sent = board.rig, {}
        receive = rig.panel.receive

        def note(data, is_data):
            if not is_data:
                sent.setdefault(data[0], rig.now)
            receive(data, is_data)

        rig.panel.receive = note
        assert_whole_picture(board)
    reset, sleep_out, pixel_format, pixels = (sent[command] for command in (0x01, 0x11, 0x3A, 0x2C))
    assert sleep_out - reset >= 0.12
    assert pixel_format - sleep_out >= 0.005
    assert pixels - reset < 0.3


def test_the_manuals_settings_for_a_160x80_of_revision_b():
    glass = Glass((132, 162), 0xC8, colstart=26, rowstart=1, rotation=270, inverted=True)
    display = Display("st7735r", 160, 80, PICO_SPI, glass=glass)
    text = page("boards.md").split("revision B")[1].split("```")[1].removeprefix("toml")
    with Probe(display=display, files={"settings.toml": text}) as board:
        assert_whole_picture(board)


def test_circuitpython_9_0_needs_a_chip_select():
    source = """
import fourwire
def as_in_9_0(spi, *, chip_select, **others):
    raise TypeError("chip_select must be of type Pin, not NoneType")
fourwire.FourWire = as_in_9_0
import probe
"""
    files = {"code.py": source, "probe.py": PROBE.read_text()}
    with Probe("pico-tft", {"cs_pin": "none"}, files=files) as board:
        board.run(1.5)
        assert board.console.count("no CS pin needs CircuitPython 9.1 or later") == 1
        assert "in use" not in board.console


def test_a_built_in_screen_whose_rotation_is_no_quarter_turn_is_left_alone():
    source = """
import board
from tiltball import settings
from tiltball.hardware.setup._hardware import Hardware
class StickCPlus:
    width, height, auto_refresh = 135, 240, True
    rotation = property(lambda self: 1)
board.DISPLAY = StickCPlus()
print("turns", Hardware(settings.load(), print).open_screen().turns)
"""
    changes = {"files": {"code.py": source}, "board_id": "m5stack_stick_c_plus"}
    with Probe("feather-tft", {"rotation": 90}, **changes) as board:
        assert "TILTBALL_ROTATION: this board's screen cannot be turned" in board.console
        assert board.said("turns") == ["0"]


@pytest.mark.parametrize(
    ("name", "key", "value", "panel"),
    [
        ("pico-oled", "invert", False, "the ssd1306"),
        ("pico-oled", "bgr", True, "the ssd1306"),
        ("pico-oled", "row_offset", 2, "the ssd1306"),
        ("pico-oled", "spi_mhz", 8, "a screen on I2C"),
        ("pico-oled", "backlight_pin", "GP21", "a screen on I2C"),
        ("pico-tft", "address", "0x3C", "a screen on SPI"),
        ("waveshare-round", "invert", True, "the gc9a01a"),
        ("clue", "width", 128, "the built-in screen"),
        ("clue", "column_offset", 0, "the built-in screen"),
        ("pybadge", "spi_mhz", 8, "the built-in screen"),
        ("feather-tft", "cs_pin", "D5", "the built-in screen"),
    ],
)
def test_a_setting_that_does_not_apply_is_named(name, key, value, panel):
    with Probe(name, {key: value}) as board:
        assert board.said("notice") == [f"TILTBALL_{key.upper()} does not apply to {panel}"]
        assert_whole_picture(board)


def test_a_setting_that_the_programs_own_display_ignores_is_named_on_the_console():
    source = "import board\nfrom tiltball.kit import Kit\nKit(board.DISPLAY).update()"
    with Probe("clue", {"rotation": 90}, files={"code.py": source}) as board:
        assert "TILTBALL_ROTATION does not apply to the program's own display" in board.console
        assert board.image().getbbox() is None


@pytest.mark.parametrize("chip", ["st7789", "st7735r"])
def test_an_esp32_is_asked_for_a_clock_that_it_can_make(chip):
    source = """
from tiltball import settings
from tiltball.hardware.setup._hardware import Hardware
display = Hardware(settings.load(), print).open_screen().display
"""
    keys = {"display": chip, "cs_pin": "A0", "dc_pin": "A1"}
    with Probe("qtpy-oled", keys, files={"code.py": source}) as board:
        asked = board.variables["display"].bus._baudrate
    assert asked == {"st7789": 80_000_000 // 3, "st7735r": 80_000_000 // 5}[chip]
