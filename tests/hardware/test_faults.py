"""A missing display, driver or pin is named, and never a traceback or a silent dark screen."""

from dataclasses import replace

import pytest

from hardware.support import PICO_BUS, PROBE, Probe
from tiltball_sim._boards import BOARDS
from tiltball_sim._parts import Display

NO_DISPLAY = "No display found."
DRIVER = "adafruit_displayio_ssd1306"


@pytest.mark.parametrize(
    ("name", "pins"), [("pico-oled", "SDA GP4, SCL GP5"), ("feather-oled", "SDA SDA, SCL SCL")]
)
def test_no_display_is_explained_until_one_is_plugged_in(name, pins):
    with Probe(name) as board:
        board.do("unplug display")
        board.run(1)
        assert f"{pins}: 0x18 answered" in board.console
        blinks = board.rig.led_changes
        board.run(2)
        assert board.rig.led_changes >= blinks + 6
        assert board.console.count(NO_DISPLAY) == 1

        for connected in (False, True):
            board.rig.console.connected = connected
            board.run(0.6)
        assert board.console.count(NO_DISPLAY) == 2

        board.do("plug display")
        board.run(2)
        board.assert_steers()


def test_nothing_wired_at_all():
    with Probe(display=None, sensor=None) as board:
        assert "SDA GP4, SCL GP5: No pull up found" in board.console


def test_a_board_without_a_plain_led_blinks_its_neopixel():
    pins = {name: pin for name, pin in BOARDS["feather-oled"].pins.items() if name != "LED"}
    with Probe("feather-oled", display=None, pins=pins) as board:
        board.run(2)
        assert board.rig.led_changes >= 6


@pytest.mark.parametrize(
    ("name", "keys", "cause"),
    [
        ("pico-tft", {"display": "st7798"}, "or gc9a01a, not st7798"),
        ("pico-tft", {"dc_pin": "GP18"}, "RESET GP20, BACKLIGHT GP21: GP18 is used twice"),
        ("pico-tft", {"sck_pin": "GP1"}, "SPI on SCK GP1, MOSI GP19"),
        ("pico-oled", {"address": "0x3D"}, "Looked for an OLED at 0x3D"),
        ("feather-oled", {"display": "st7789"}, "this board needs TILTBALL_DC_PIN"),
        ("pybadge", {"display": "sh1106", "address": "0x3C"}, "sh1106 needs i2cdisplaybus"),
    ],
)
def test_the_report_names_the_cause(name, keys, cause):
    with Probe(name, keys) as board:
        board.run(2)
        _, report = board.console.split(NO_DISPLAY)
        assert cause in report


def test_a_built_in_screen_that_an_earlier_program_released():
    source = "import displayio\ndisplayio.release_displays()\n" + PROBE.read_text()
    with Probe("clue", files={"code.py": source}) as board:
        assert "An earlier program released the built-in screen: press reset" in board.console


@pytest.mark.parametrize(
    ("files", "state"),
    [
        ({f"lib/{DRIVER}.py": None}, "is missing"),
        ({f"lib/{DRIVER}.mpy": b"C\x05\x02\x1f"}, "is an .mpy for another version"),
        ({f"lib/{DRIVER}.py": "from displayio import Display"}, "is too old or damaged"),
        ({f"lib/{DRIVER}.py": "class SSD1306(Bus"}, "is too old or damaged"),
        ({f"lib/{DRIVER}.py": ""}, "is too old or damaged"),
    ],
)
def test_a_bad_display_driver_is_named_with_the_cure(files, state):
    with Probe(files=files) as board:
        board.run(2)
        _, report = board.console.split(NO_DISPLAY)
        assert f"{DRIVER} {state}. Run: tiltball deploy" in report


@pytest.mark.parametrize(
    ("name", "keys", "notice"),
    [
        ("pico-oled", {"sda_pin": "GP40"}, "TILTBALL_SDA_PIN: this board has no pin GP40"),
        ("pico-oled", {"sda_pin": "GP7"}, "TILTBALL_SDA_PIN, TILTBALL_SCL_PIN: Invalid pins"),
        ("pico-tft", {"sda_pin": 16}, "TILTBALL_SDA_PIN, TILTBALL_SCL_PIN: GP16 in use"),
        ("pico-tft", {"dc_pin": "none"}, "TILTBALL_DC_PIN: this board has no pin NONE"),
    ],
)
def test_a_bad_bus_pin_is_named_and_the_usual_ones_serve(name, keys, notice):
    with Probe(name, keys) as board:
        assert board.said("notice") == [notice]
        board.assert_steers()


def test_a_button_on_the_sensors_pin_is_named():
    with Probe("pico-tft", {"pause_pin": "GP4"}) as board:
        assert board.said("notice") == ["No sensor: GP4 in use"]


def test_a_shift_register_that_the_program_has_taken():
    source = "import board, digitalio\npin = digitalio.DigitalInOut(board.BUTTON_OUT)\n"
    with Probe("pybadge", files={"code.py": source + PROBE.read_text()}) as board:
        assert board.said("notice") == ["The buttons' shift register is in use"]
        assert board.after("key p") == ["pause"]


@pytest.mark.parametrize("seconds", [0, 1])
@pytest.mark.parametrize("chip", ["ssd1306", "sh1106", "sh1107"])
def test_an_oled_that_comes_back_is_set_up_again(chip, seconds):
    display = Display(chip, 128, 64, PICO_BUS)
    with Probe(keys={"display": chip, "rotation": 270}, display=display) as board:
        board.run(0.2)
        picture = board.image()
        for _ in range(2):
            board.after("unplug display", seconds)
            board.after("plug display", 0.8)
            assert board.image() == picture
        assert board.said("notice") == ["Display lost: check its wires"]
        board.assert_steers()


def test_an_oled_on_a_loose_wire():
    with Probe() as board:
        board.run(0.2)
        write = board.rig.i2c_write
        # It answers the check, and is gone again for two probes of the new display bus.
        contact = [False, False]

        def loosely(bus, address, data, *rest):
            return contact.pop() if contact and not data else write(bus, address, data, *rest)

        board.rig.panel.power_on()
        board.rig.i2c_write = loosely
        board.run(1)
        assert contact == []
        board.assert_steers()


@pytest.mark.parametrize(
    ("chip", "width", "height", "keys"),
    [
        ("st7789", 240, 240, {}),
        ("st7789", 240, 240, {"bgr": False, "invert": False}),
        ("st7735r", 160, 128, {}),
        ("ili9341", 320, 240, {}),
        ("gc9a01a", 240, 240, {}),
    ],
)
def test_a_tft_that_comes_back_is_revived_at_a_relaunch(chip, width, height, keys):
    display = replace(BOARDS["pico-tft"].display, chip=chip, width=width, height=height)
    with Probe(keys={"display": chip, **keys}, display=display) as board:
        board.run(0.3)
        picture = board.image()
        board.after("unplug display")
        board.after("plug display")
        assert board.image() != picture
        board.after("tap relaunch", 0.5)
        assert board.image() == picture
