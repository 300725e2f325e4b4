"""An OLED on I2C, which is asked now and then whether it is still there and switched on."""

from __future__ import annotations

import time

import displayio

from ._buses import transfer
from ._screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class I2CScreen(Screen):
    def __init__(
        self,
        bus: tuple[Any, int],
        driver: Any,
        options: dict[str, Any],
        notify: Callable[[str], object],
    ) -> None:
        self.i2c, self.address = bus
        self.driver = driver
        self.options = options
        self.notify = notify
        self.lost = False
        self.frames = self.last_trouble = -1
        super().__init__(self._start(), True)
        # Bit 6 of the status is set while the panel is off, as it is after a loss of power.
        # Not every module gives a status, so only that one change is believed.
        status = self.status = bytearray(1)
        readable = transfer(self.i2c, self.address, b"\0", status)
        self.status_if_off = status[0] | 0x40 if readable and not status[0] & 0x40 else 0

    def _start(self) -> Any:
        from i2cdisplaybus import I2CDisplayBus

        return self.driver(I2CDisplayBus(self.i2c, device_address=self.address), **self.options)

    def check(self, now: int) -> bool:
        frames = self.frames = (self.frames + 1) & 15
        if frames != 15:
            return False
        if self.status_if_off:
            present = transfer(self.i2c, self.address, b"\0", self.status)
            off = self.status[0] == self.status_if_off and self.display.is_awake
        else:
            present = transfer(self.i2c, self.address, b"")
            off = False
        if present and not (off or self.lost):
            return False

        # Said again only after a minute without trouble.
        if self.last_trouble < 0 or (now - self.last_trouble) & 0x1FFFFFFF > 60_000:
            self.notify("Display lost: check its wires")
        self.last_trouble = now
        self.lost = not present
        if present:
            self._restart()
        return present

    def _restart(self) -> None:
        rotation = self.display.rotation
        while True:
            displayio.release_displays()
            try:
                self.display = self._start()
                break
            except ValueError:  # gone again, and the old display cannot be had back
                time.sleep(0.1)
        self.display.rotation = rotation
