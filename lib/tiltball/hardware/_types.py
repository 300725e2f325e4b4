"""What the hardware asks of its parts. For type checkers: a board never imports this."""

from collections.abc import Callable
from typing import Protocol, TypedDict

from busdisplay import BusDisplay

Notify = Callable[[str], object]
Axes = tuple[int, int]  # the readings for downhill right and down: 1 is +x, -3 is -z
Level = tuple[int, ...]  # a sensor's zero error on X, Y and Z, 1024 to the g
Driver = Callable[..., BusDisplay]  # Adafruit's class for a panel's chip


class DriverOptions(TypedDict, total=False):
    """What a panel's driver is told."""

    width: int
    height: int
    rotation: int
    colstart: int
    rowstart: int
    display_offset: int
    bgr: bool
    invert: bool


class Sensor(Protocol):
    """A source of tilt."""

    present: bool  # False for the stand-in that sways
    failed: bool  # in the last read
    reading: list[int]  # the last good acceleration on X, Y and Z, 1024 to the g

    def read(self, now: int) -> bool:
        """False if there is no new reading. `now` is in ticks."""


class Accelerometer(Protocol):
    """A sensor's driver, as Adafruit writes them."""

    @property
    def acceleration(self) -> tuple[float, float, float]:
        """On X, Y and Z, in m/s^2."""


class KeyEvent(Protocol):
    """As `keypad.Event`."""

    key_number: int
    pressed: bool
    timestamp: int


class KeyEvents(Protocol):
    """As `keypad.EventQueue`."""

    overflowed: bool

    def get_into(self, event: KeyEvent) -> bool:
        """False if no key has changed."""

    def clear(self) -> None:
        """Forgets the changes so far."""


class Keys(Protocol):
    """As `keypad.Keys`."""

    key_count: int
    events: KeyEvents

    def reset(self) -> None:
        """Takes every key to be up, so that those which are down are reported again."""
