"""An OLED on I2C, which is asked now and then whether it is still there and switched on."""

from __future__ import annotations

import time

import displayio
from micropython import const

from .._clock import TICKS
from . import QUIET_MS
from ._i2c import transfer
from ._screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busdisplay import BusDisplay
    from busio import I2C

    from ._types import Driver, DriverOptions, Notify

_CHECK_FRAMES = const(16)  # it is asked once in so many frames
_RETRY_MS = const(100)
_OFF = const(0x40)  # a bit of the status, set while the panel is off, as after a loss of power


class I2CScreen(Screen):
    """Raises ValueError if no panel answers."""

    def __init__(
        self, i2c: I2C, address: int, driver: Driver, options: DriverOptions, notify: Notify
    ) -> None:
        self.i2c = i2c
        self.address = address
        self.driver = driver
        self.options = options
        self.notify = notify
        self.lost = False
        self.frames = self.last_trouble = -1
        super().__init__(self._start(), True)
        self.page_bus = (i2c, address)
        # Not every module gives a status, so only a change of that one bit is believed.
        status = self.status = bytearray(1)
        readable = transfer(i2c, address, b"\0", status)
        self.status_if_off = status[0] | _OFF if readable and not status[0] & _OFF else 0

    def _start(self) -> BusDisplay:
        from i2cdisplaybus import I2CDisplayBus

        bus = I2CDisplayBus(self.i2c, device_address=self.address)
        return self.driver(bus, auto_refresh=False, **self.options)

    def check(self, now: int) -> bool:
        frames = self.frames = (self.frames + 1) % _CHECK_FRAMES
        if frames != _CHECK_FRAMES - 1:
            return False
        if self.status_if_off:
            present = transfer(self.i2c, self.address, b"\0", self.status)
            off = self.status[0] == self.status_if_off and getattr(self.display, "is_awake", True)
        else:
            present = transfer(self.i2c, self.address, b"")
            off = False
        if present and not (off or self.lost):
            return False

        if self.last_trouble < 0 or (now - self.last_trouble) & TICKS > QUIET_MS:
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
                time.sleep(_RETRY_MS / 1000)
        self.display.rotation = rotation
