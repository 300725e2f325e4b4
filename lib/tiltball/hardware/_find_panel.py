"""The panels that settings.toml can name, and what their drivers must be told."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from . import Hardware

# Chip: its usual size, its largest (long side first), and the rotation that makes it landscape.
_CHIPS = {
    "ssd1306": ((128, 64), (128, 64), 0),
    "sh1106": ((128, 64), (132, 64), 0),
    "sh1107": ((128, 64), (128, 128), 90),
    "st7789": ((240, 240), (320, 240), 90),
    "st7735r": ((160, 128), (162, 132), 90),
    "ili9341": ((320, 240), (320, 240), 0),
    "gc9a01a": ((240, 240), (240, 240), 0),
}

# Common modules whose glass covers only part of the chip's memory, or is wired another way.
_MODULES: dict[tuple[str, int, int], dict[str, Any]] = {
    ("sh1106", 128, 64): {"colstart": 2},
    ("sh1107", 128, 128): {"display_offset": 0},
    ("st7789", 240, 240): {"rowstart": 80, "rotation": 0},
    ("st7789", 240, 135): {"rowstart": 40, "colstart": 53, "rotation": 270},
    ("st7789", 280, 240): {"rowstart": 20},
    ("st7789", 320, 170): {"colstart": 35},
    ("st7789", 320, 172): {"colstart": 34},
    ("st7735r", 160, 128): {"bgr": True},
    ("st7735r", 128, 128): {"colstart": 2, "rowstart": 3, "rotation": 0},
    ("st7735r", 160, 80): {"colstart": 24, "bgr": True, "rotation": 270},
}


def panel_options(hardware: Hardware, chip: str) -> tuple[dict[str, Any], int]:
    """The driver's arguments for the upright panel, and the rotation to show it at."""
    config = hardware.config
    usual, largest, landscape = _CHIPS[chip]
    oled = chip in ("ssd1306", "sh1106", "sh1107")
    width, height = config.width or usual[0], config.height or usual[1]
    if max(width, height) > largest[0] or min(width, height) > largest[1]:
        limit = f"{largest[0]}x{largest[1]}"
        hardware.notify(f"TILTBALL_WIDTH, TILTBALL_HEIGHT: {chip} is at most {limit}")
        width, height = usual
    elif oled and (width % 8 or height % 8):
        hardware.notify("TILTBALL_WIDTH, TILTBALL_HEIGHT: an OLED needs multiples of 8")
        width, height = usual

    long, short = max(width, height), min(width, height)
    options: dict[str, Any] = {"width": long, "height": short, "rotation": landscape}
    options.update(_MODULES.get((chip, long, short), {}))
    if chip == "st7789" and long == short and hardware.wiring["upright"] == 180:
        options["rotation"] = 180
    rotation = options["rotation"]
    if width < height:
        rotation = 0 if rotation else 90
        # An OLED module has a top, and shows portrait by turning. A TFT is mounted either way.
        if not oled:
            options.update(width=width, height=height, rotation=rotation)

    chosen = {}
    if chip == "sh1107":
        chosen["display_offset"] = config.column_offset
    elif chip != "ssd1306":
        chosen.update(colstart=config.column_offset, rowstart=config.row_offset)
    elif config.column_offset:
        hardware.notify("TILTBALL_COLUMN_OFFSET: an ssd1306 has none. Is it an sh1106?")
    if chip in ("st7789", "st7735r", "ili9341"):
        chosen.update(bgr=config.bgr, invert=config.invert)
    for name, value in chosen.items():
        if value is not None:
            options[name] = value
    return options, rotation
