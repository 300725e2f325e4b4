"""The board table. A new board is one row."""

from __future__ import annotations

import board

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from tiltball.settings import Settings

# What a row leaves out. Pins that a board lacks are passed over.
_ANY_BOARD = {
    "i2c": "IMU_SCL IMU_SDA,SCL SDA,SCL1 SDA1",  # buses, as clock and data
    "display": "ssd1306",
    "spi": "SCK MOSI - - - -",  # clock, data, chip select, command, reset, backlight
    "upright": None,  # the rotation at which the board's own screen reads upright
    "sensor": None,  # the chip on the board itself
    "axes": (-1, 2),  # its readings for downhill right and down: 1 is +x, -3 is -z
    # Pause and relaunch.
    "buttons": "BUTTON_A BUTTON_B" if hasattr(board, "BUTTON_A") else "BUTTON -",
    "labels": None,  # what is printed beside the buttons, if not the ends of their pins' names
    "pressed": "low",
}

# The start of a board_id, and how that board differs.
# fmt: off
_BOARDS: tuple[tuple[str, dict[str, Any]], ...] = (
    ("raspberry_pi_pico", {"i2c": "GP5 GP4", "spi": "GP18 GP19 GP17 GP16 GP20 GP21",
        "buttons": "GP14 GP15"}),
    ("clue_nrf52840_express", {"upright": 0, "sensor": "LSM6DS", "axes": (1, 2)}),
    ("pybadge pygamer", {"upright": 0, "sensor": "LIS3DH", "axes": (1, 2),
        "buttons": "- -", "labels": "A B", "shift_register": True}),
    ("circuitplayground_bluefruit", {"i2c": "ACCELEROMETER_SCL ACCELEROMETER_SDA,SCL SDA",
        "spi": "SCL SDA RX TX - A3", "upright": 180, "sensor": "LIS3DH", "axes": (1, 2),
        "pressed": "high"}),
    ("waveshare_rp2040_lcd_1_28 waveshare_rp2040_touch_lcd_1_28 "
     "waveshare_rp2350_lcd_1_28 waveshare_rp2350_touch_lcd_1_28", {"display": "gc9a01a",
        "spi": "LCD_CLK LCD_DIN LCD_CS LCD_DC LCD_RST LCD_BL", "sensor": "QMI8658",
        "axes": (2, -1)}),
    ("adafruit_feather_esp32s2_tft adafruit_feather_esp32s3_tft", {"upright": 0,
        "labels": "BOOT -"}),
    ("adafruit_feather_esp32s2_reverse adafruit_feather_esp32s3_reverse", {"upright": 0,
        "buttons": "D1 D2", "pressed": "high"}),
    ("adafruit_feather_rp2040", {"buttons": "D9 D6", "labels": "A B"}),
    ("adafruit_macropad_rp2040", {"upright": 0, "buttons": "KEY1 KEY2"}),
    ("adafruit_esp32s3_camera", {"upright": 0, "sensor": "LIS3DH", "axes": (-1, -2)}),
    ("matrixportal_m4 adafruit_matrixportal_s3", {"sensor": "LIS3DH", "axes": (1, 2),
        "buttons": "BUTTON_UP BUTTON_DOWN"}),
    ("hallowing_m4_express", {"upright": 180, "sensor": "MSA301", "axes": (1, 2)}),
    ("m5stack_atoms3", {"upright": 0, "buttons": "BTN -"}),
    ("m5stack_stick_c_plus", {"i2c": "SYS_SCL SYS_SDA", "buttons": "BTN_A BTN_B"}),
)
# fmt: on


def _differences() -> dict[str, Any]:
    for ids, differences in _BOARDS:
        for start in ids.split():
            if board.board_id.startswith(start):
                return differences
    # The Pico's many clones have its pins, and like it no pins named for a bus.
    like_a_pico = hasattr(board, "GP15") and not (
        hasattr(board, "SCL") or hasattr(board, "DISPLAY")
    )
    return _BOARDS[0][1] if like_a_pico else {}


def wiring(config: Settings, notify: Callable[[str], object]) -> dict[str, Any]:
    """This board's row, with its pins in lists, and the owner's pins in their places."""
    row: dict[str, Any] = dict(_ANY_BOARD)
    row.update(_differences())
    row["i2c"] = [pair for pair in row["i2c"].split(",") if hasattr(board, pair.split()[0])]
    for part in ("spi", "buttons"):
        row[part] = [name if hasattr(board, name) else None for name in row[part].split()]
    if config.pins:
        from ._boards_pins import rewire

        rewire(row, config, notify)
    return row
