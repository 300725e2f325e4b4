"""A display, and the watch on one that may be unplugged."""

from __future__ import annotations

import displayio

from ._buses import transfer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class Screen:
    """`display` has auto_refresh off. `page_bus` is an SSD1306's (i2c, address), or None."""

    def __init__(self, display: Any, mono: bool) -> None:
        self.display = display
        self.mono = mono
        self.round = False
        self.page_bus: tuple[Any, int] | None = None

    def check(self, now: int) -> bool:
        """Call once a frame. True when `display` was set up afresh and must be redrawn."""
        return False

    def revive(self) -> None:
        """Wakes a panel whose loss cannot be seen. Redraw everything afterwards."""


class I2CScreen(Screen):
    def __init__(
        self,
        bus: tuple[Any, int],
        driver: Any,
        options: dict[str, Any],
        notify: Callable[[str], object],
    ) -> None:
        self._i2c, self._address = bus
        self._driver = driver
        self._options = options
        self._notify = notify
        self._status = bytearray(1)
        self._wait = 4  # out of step with the sensor's check, so that no frame pays for both
        self._lost = False
        self._quiet = 0
        super().__init__(self._start(), True)

    def _start(self) -> Any:
        from i2cdisplaybus import I2CDisplayBus

        bus = I2CDisplayBus(self._i2c, device_address=self._address)
        display = self._driver(bus, **self._options)
        # Bit 6 of the status is set while the panel is off, as it is after a loss of power.
        # Not every module gives a status, so only that one change is believed.
        readable = transfer(self._i2c, self._address, b"\0", self._status)
        self._off = self._status[0] | 0x40 if readable and not self._status[0] & 0x40 else 0
        return display

    def check(self, now: int) -> bool:
        self._wait -= 1
        if self._wait:
            return False
        self._wait = 8
        if self._off:
            present = transfer(self._i2c, self._address, b"\0", self._status)
        else:
            present = transfer(self._i2c, self._address, b"")
        if present and not self._lost and not (self._off and self._status[0] == self._off):
            if self._quiet:
                self._quiet -= 1
            return False

        if not self._quiet:
            self._notify("Display lost: check its wires")
        self._quiet = 400  # about a minute without trouble, before it is said again
        self._lost = True
        if present:
            rotation = self.display.rotation
            displayio.release_displays()
            self.display = self._start()
            self.display.rotation = rotation
            self._lost = False
        return present
