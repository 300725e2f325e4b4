"""The board table. A new board is one row."""

from __future__ import annotations

import board

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...settings import Settings
    from .._types import Axes

SPI_ROLES = ("sck", "mosi", "cs", "dc", "reset", "backlight")
BUTTON_ROLES = ("pause", "relaunch")


class Wiring:
    """A row of the board table. The defaults suit any board, and pins that it lacks are left out.

    `i2c` has the buses, as clock and data, with commas between. `spi` and `buttons` have a pin, or
    a dash, for each of the roles above. `labels` is what is printed beside the buttons, if not the
    ends of their pins' names, and `pad` has further buttons, each as name:pin. `upright` is the
    rotation at which the screen reads upright. `sensor` is the chip on the board itself, and `axes`
    its mounting.

    `glass` is for a 16-bit TFT that the firmware starts: its width and height at rotation 0, and
    its column and row offset. `on_board_spi` says that it is on `board.SPI()`.
    """

    def __init__(
        self,
        *,
        i2c: str = "IMU_SCL IMU_SDA,SCL SDA,SCL1 SDA1",
        spi: str = "SCK MOSI - - - -",
        display: str = "ssd1306",
        upright: int | None = None,
        glass: tuple[int, int, int, int] | None = None,
        on_board_spi: bool = False,
        sensor: str = "",
        axes: Axes | None = None,
        buttons: str = "",
        labels: str = "",
        pad: str = "",
        pressed: str = "low",
        shift_register: bool = False,
    ) -> None:
        self.i2c = i2c.split(",")
        self.own_i2c = ""  # the bus that the settings name
        self.oled_reset = ""  # an I2C panel has a reset pin only if the settings name one
        self.pins = dict(zip(SPI_ROLES + BUTTON_ROLES, (spi + " " + buttons).split()))
        self.usual_pins: dict[str, str] = {}  # those that the settings replaced
        self.display = display
        self.upright = upright
        self.glass = glass
        self.on_board_spi = on_board_spi
        self.sensor = sensor
        self.axes = axes
        self.labels = labels
        self.pad = pad
        self.pressed = pressed
        self.shift_register = shift_register


_PICO = Wiring(i2c="GP5 GP4", spi="GP18 GP19 GP17 GP16 GP20 GP21", buttons="GP14 GP15")

_OLED_WING = Wiring(buttons="D9 D6", labels="A B")

# Each `board.board_id`, and how those boards differ from any other.
# fmt: off
_BOARDS = (
    ("raspberry_pi_pico raspberry_pi_pico_w raspberry_pi_pico2 raspberry_pi_pico2_w", _PICO),
    ("clue_nrf52840_express", Wiring(upright=0, glass=(240, 240, 80, 0), sensor="LSM6DS",
        axes=(1, 2))),
    ("pybadge pygamer", Wiring(upright=0, glass=(160, 128, 0, 0), sensor="LIS3DH", axes=(1, 2),
        buttons="- -", labels="A B", shift_register=True)),
    ("seeeduino_wio_terminal", Wiring(i2c="GYROSCOPE_SCL GYROSCOPE_SDA,SCL SDA", upright=0,
        glass=(320, 240, 0, 0), sensor="LIS3DH", axes=(-2, 1), buttons="BUTTON_1 BUTTON_2",
        labels="TOP-RIGHT TOP-MIDDLE", pad="start:BUTTON_3 select:SWITCH_PRESS up:SWITCH_UP "
        "down:SWITCH_DOWN left:SWITCH_LEFT right:SWITCH_RIGHT")),
    ("circuitplayground_bluefruit", Wiring(i2c="ACCELEROMETER_SCL ACCELEROMETER_SDA,SCL SDA",
        spi="SCL SDA RX TX - A3", upright=180, sensor="LIS3DH", axes=(1, 2), pressed="high")),
    ("waveshare_rp2040_lcd_1_28 waveshare_rp2040_touch_lcd_1_28 "
     "waveshare_rp2350_lcd_1_28 waveshare_rp2350_touch_lcd_1_28", Wiring(display="gc9a01a",
        spi="LCD_CLK LCD_DIN LCD_CS LCD_DC LCD_RST LCD_BL", sensor="QMI8658", axes=(2, -1))),
    ("waveshare_esp32_s3_lcd_1_28", Wiring(display="gc9a01a", upright=0, glass=(240, 240, 0, 0),
        sensor="QMI8658", axes=(2, -1), buttons="BOOT -")),
    ("adafruit_feather_esp32s2_tft adafruit_feather_esp32s3_tft", Wiring(upright=0,
        glass=(240, 135, 40, 53), on_board_spi=True, labels="BOOT -")),
    ("adafruit_feather_esp32s2_reverse_tft adafruit_feather_esp32s3_reverse_tft", Wiring(upright=0,
        glass=(240, 135, 40, 53), on_board_spi=True, buttons="D1 D2", pressed="high")),
    ("adafruit_feather_rp2040", _OLED_WING),
    ("adafruit_macropad_rp2040", Wiring(upright=0, buttons="KEY1 KEY2")),
    ("adafruit_esp32s3_camera", Wiring(upright=0, glass=(240, 240, 80, 0), on_board_spi=True,
        sensor="LIS3DH", axes=(-1, -2))),
    ("matrixportal_m4 adafruit_matrixportal_s3", Wiring(sensor="LIS3DH", axes=(1, 2),
        buttons="BUTTON_UP BUTTON_DOWN")),
    ("hallowing_m4_express", Wiring(upright=180, glass=(240, 240, 0, 0), sensor="MSA301",
        axes=(1, 2))),
    ("m5stack_atoms3 m5stack_atoms3_lite m5stack_atoms3u", Wiring(upright=0, glass=(128, 128, 2, 1),
        buttons="BTN -")),
    ("m5stack_stick_c_plus m5stack_stick_c_plus2", Wiring(i2c="SYS_SCL SYS_SDA",
        buttons="BTN_A BTN_B")),
)
# fmt: on


def find_wiring(config: Settings) -> tuple[Wiring, list[str]]:
    """This board's row with the owner's pins in it, and words for any that cannot be used."""
    wiring = _row(config)
    pins = wiring.pins
    if "pause" not in pins:
        pins["pause"] = "BUTTON_A" if hasattr(board, "BUTTON_A") else "BUTTON"
        pins["relaunch"] = "BUTTON_B" if hasattr(board, "BUTTON_A") else "-"
    pins["speaker"] = "SPEAKER" if hasattr(board, "SPEAKER") else "BUZZER"
    wiring.pins = {role: name for role, name in pins.items() if hasattr(board, name)}
    wiring.i2c = [pair for pair in wiring.i2c if hasattr(board, pair.split()[0])]
    if not config.pins:
        return wiring, []
    from ._pins import rewire

    return wiring, rewire(wiring, config.pins)


def _row(config: Settings) -> Wiring:
    for ids, wiring in _BOARDS:
        if board.board_id in ids.split():
            return wiring
    # The other RP2040 Feathers have a button of their own, but take a wing as well.
    wing = config.height == 32 or config.display == "sh1107"
    if wing and board.board_id.startswith("adafruit_feather_rp2040"):
        return _OLED_WING
    # The Pico's many clones have its pins, and like it no pins named for a bus.
    like_a_pico = hasattr(board, "GP15") and not (
        hasattr(board, "SCL") or hasattr(board, "DISPLAY")
    )
    return _PICO if like_a_pico else Wiring()
