"""Frozen descriptions of a board and what is wired to it. Vary them with `dataclasses.replace`.

Pins are named as the `board` module names them, such as "GP4" or "SCL".
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from .chips.bystander import CLOCK_REGISTERS
from .chips.tft import Glass

# Unit vectors in the screen's frame: x right, y down, z into the glass.
DIRECTIONS = {
    "right": (1, 0, 0),
    "left": (-1, 0, 0),
    "down": (0, 1, 0),
    "up": (0, -1, 0),
    "in": (0, 0, 1),
    "out": (0, 0, -1),
}
MOUNTINGS = tuple(
    (x, y)
    for x, along in DIRECTIONS.items()
    for y, across in DIRECTIONS.items()
    if not any(a * b for a, b in zip(along, across, strict=True))
)

# What the toy does with a button is a second name for it.
BUTTON_ROLES = {"pause": "a", "relaunch": "b"}


class I2CPins(NamedTuple):
    scl: str
    sda: str


class SPIPins(NamedTuple):
    sck: str
    mosi: str
    cs: str
    dc: str
    reset: str | None = None
    backlight: str | None = None


class ShiftPins(NamedTuple):
    clock: str
    data: str
    latch: str


@dataclass(frozen=True)
class Display:
    """A panel, with its size as the owner holds it. OLEDs are on I2C and TFTs on SPI."""

    chip: str
    width: int
    height: int
    pins: I2CPins | SPIPins
    address: int = 0x3C
    glass: Glass | None = None  # None: the usual module of this chip and size
    built_in: bool = False  # the firmware sets it up, as board.DISPLAY
    baudrate: int = 24_000_000  # of a built-in display
    on_board_spi: bool = False  # a built-in display shares board.SPI() with the program
    oled_reset: str | None = None  # the pin of an OLED that obeys nothing until it is reset


@dataclass(frozen=True)
class Sensor:
    """An accelerometer. `mounting` is where its X and Y axes point, as seen on the screen."""

    chip: str
    pins: I2CPins
    address: int | None = None  # None: the chip's usual one
    identity: int | None = None
    mounting: tuple[str, str] = ("right", "up")


@dataclass(frozen=True)
class OtherChip:
    """Another chip on a bus, which records what is written to it. By default, a clock."""

    pins: I2CPins
    address: int = 0x68
    registers: bytes = CLOCK_REGISTERS


@dataclass(frozen=True)
class Button:
    """A switch that ties a pin to a level, or input number `key` of the shift register.

    With `stick` it is one direction of an analogue stick, whose pin rests half way.
    """

    pin: str | None = None
    pressed_level: bool = False
    key: int | None = None
    stick: bool = False


@dataclass(frozen=True)
class Board:
    name: str
    description: str
    board_id: str
    mcu: str  # "rp2040", "nrf52840", "samd51" or "esp32s3"
    pins: Mapping[str, str]  # name in `board` -> name in `microcontroller.pin`
    display: Display | None
    sensor: Sensor | None
    buttons: Mapping[str, Button] = field(default_factory=dict)
    shift_register: ShiftPins | None = None
    speaker: str | None = None  # its pin
    amplifier: str | None = None  # the pin that must be high for the speaker to be heard
    other_chips: tuple[OtherChip, ...] = ()
    i2c: Mapping[str, I2CPins] = field(default_factory=dict)  # board.I2C, board.STEMMA_I2C
    missing_modules: frozenset[str] = frozenset()
    settings: Mapping[str, object] = field(default_factory=dict)
    nvm_size: int = 4096
    free_heap: int = 163_000  # what gc.mem_free() reports on the desktop
    uptime: float = 0  # seconds already on the clocks at power-up, on the desktop

    def __post_init__(self) -> None:
        named = {BUTTON_ROLES.get(name, name): button for name, button in self.buttons.items()}
        object.__setattr__(self, "buttons", named)
