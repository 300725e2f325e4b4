"""A display, with what the view must know about it."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from busdisplay import BusDisplay
    from busio import I2C, SPI


class Screen:
    """`display` has auto_refresh off.

    `origin` is the column and row of the chip's memory at which the glass begins, if they are
    known. The view may then send pixels itself.
    """

    switch: Any = None  # a method, if it has its own way to go on and off

    def __init__(self, display: BusDisplay, mono: bool) -> None:
        self.display = display
        self.mono = mono
        self.round = False
        self.origin: tuple[int, int] | None = None
        self.turns = 0  # quarter turns of the picture from the board's upright
        self.borrowed = False  # the program or the firmware made the display
        self.shared_bus: I2C | SPI | None = None  # the display's, if the program may use it too

    def check(self, now: int) -> bool:
        """Call once a frame. True when `display` was set up afresh and must be redrawn."""
        return False

    def revive(self) -> None:
        """Sets up again a panel whose loss cannot be seen. Redraw everything afterwards."""

    def is_locked(self) -> bool:
        """Whether the program holds the bus. `display.bus.send` would then wait for ever."""
        bus = self.shared_bus
        if bus is None:
            return False
        if not bus.try_lock():
            return True
        bus.unlock()
        return False
