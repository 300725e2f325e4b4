"""The panel table: the chips that settings.toml can name, and what their drivers must be told."""

from __future__ import annotations

from . import OLEDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._types import DriverOptions
    from ._hardware import Hardware

_PAGE_ROWS = 8  # an OLED's memory is written a page at a time


class Controller:
    """A panel's chip. Sizes are in pixels, with the long side first.

    `landscape` is the rotation that lays the long side across, and `spi_mhz` a clock within its
    rating. If the driver takes `bgr` and `invert`, `address_mode` is what it sends without `bgr`,
    and `bgr_and_invert` its default for both. `wake_ms` replaces the driver's delays of half a
    second, where the chip is known to need less.
    """

    def __init__(
        self,
        usual: tuple[int, int],
        largest: tuple[int, int],
        *,
        landscape: int = 0,
        spi_mhz: int = 4,
        address_mode: int = 0,
        bgr_and_invert: bool = False,
        wake_ms: int = 0,
    ) -> None:
        self.usual = usual
        self.largest = largest
        self.landscape = landscape
        self.spi_mhz = spi_mhz
        self.address_mode = address_mode
        self.bgr_and_invert = bgr_and_invert
        self.wake_ms = wake_ms


CONTROLLERS = {
    "ssd1306": Controller((128, 64), (128, 64)),
    "sh1106": Controller((128, 64), (132, 64)),
    "sh1107": Controller((128, 64), (128, 128), landscape=90),
    "st7789": Controller(
        (240, 240),
        (320, 240),
        landscape=90,
        spi_mhz=32,
        address_mode=0xC8,
        bgr_and_invert=True,
        wake_ms=10,  # as in Adafruit's Arduino library
    ),
    "st7735r": Controller((160, 128), (162, 132), landscape=90, spi_mhz=15, address_mode=0xC8),
    "ili9341": Controller((320, 240), (320, 240), spi_mhz=10, address_mode=0x38),
    "gc9a01a": Controller((240, 240), (240, 240), spi_mhz=32),
}

# Common modules whose glass covers only part of the chip's memory, or is wired another way.
_MODULES: dict[tuple[str, int, int], DriverOptions] = {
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


def panel_options(hardware: Hardware, chip: str) -> tuple[DriverOptions, int]:
    """The driver's arguments for the upright panel, and the rotation to show it at."""
    width, height = _size(hardware, chip)
    long, short = max(width, height), min(width, height)
    options: DriverOptions = {"width": long, "height": short}
    options["rotation"] = CONTROLLERS[chip].landscape
    options.update(_MODULES.get((chip, long, short), {}))
    if chip == "st7789" and long == short and hardware.wiring.upright == 180:
        options["rotation"] = 180
    rotation = options["rotation"]
    if width < height:
        rotation = 0 if rotation else 90
        # An OLED module has a top, and shows portrait by turning. A TFT is mounted either way.
        if chip not in OLEDS:
            options.update({"width": width, "height": height, "rotation": rotation})
    options.update(_owners_options(hardware, chip))
    return options, rotation


def _size(hardware: Hardware, chip: str) -> tuple[int, int]:
    """The size in the settings, if the chip can have it."""
    usual_width, usual_height = CONTROLLERS[chip].usual
    long, short = CONTROLLERS[chip].largest
    width, height = hardware.config.width or usual_width, hardware.config.height or usual_height
    if max(width, height) > long or min(width, height) > short:
        hardware.notify(f"TILTBALL_WIDTH, TILTBALL_HEIGHT: {chip} is at most {long}x{short}")
    elif chip in OLEDS and (width % _PAGE_ROWS or height % _PAGE_ROWS):
        hardware.notify("TILTBALL_WIDTH, TILTBALL_HEIGHT: an OLED needs multiples of 8")
    else:
        return width, height
    return usual_width, usual_height


def _owners_options(hardware: Hardware, chip: str) -> DriverOptions:
    """The offsets and colours in the settings, as far as this chip's driver takes them."""
    config = hardware.config
    options: DriverOptions = {}
    if chip == "ssd1306":
        if config.column_offset:
            hardware.notify("TILTBALL_COLUMN_OFFSET: an ssd1306 has none. Is it an sh1106?")
        return options
    if config.column_offset is not None:
        options["display_offset" if chip == "sh1107" else "colstart"] = config.column_offset
    if config.row_offset is not None and chip != "sh1107":
        options["rowstart"] = config.row_offset
    if CONTROLLERS[chip].address_mode:
        if config.bgr is not None:
            options["bgr"] = config.bgr
        if config.invert is not None:
            options["invert"] = config.invert
    return options
