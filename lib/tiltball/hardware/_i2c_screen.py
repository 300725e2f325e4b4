"""An OLED on I2C, which is asked now and then whether it is still there and switched on."""

from __future__ import annotations

import time

import displayio
from micropython import const

from .._clock import QUIET_MS, TICKS
from ._i2c import answers, transfer
from ._screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busdisplay import BusDisplay
    from busio import I2C
    from microcontroller import Pin

    from ._types import Driver, DriverOptions, Notify

_CHECK_FRAMES = const(16)  # it is asked once in so many frames
_RETRY_MS = const(100)
_OFF = const(0x40)  # a bit of the status, set while the panel is off, as after a loss of power
# A panel that does not say it is on has just lost power again, or else never gives a status.
_STATUS_TRIES = const(2)


class I2CScreen(Screen):
    """`sequence` is what the driver sends at start-up, as one write.

    Raises ValueError if no panel answers.
    """

    def __init__(
        self,
        i2c: I2C,
        address: int,
        driver: Driver,
        options: DriverOptions,
        sequence: bytes,
        reset: Pin | None,
        notify: Notify,
    ) -> None:
        self.i2c = i2c
        self.address = address
        self.driver = driver
        self.options = options
        self.sequence = sequence
        self.reset = reset
        self.notify = notify
        self.lost = False
        self.frames = self.last_trouble = -1
        self.status = bytearray(1)
        self.status_if_off = 0  # 0 for a module that gives no status
        super().__init__(self._start(), True)
        self.shared_bus = i2c
        self.windowed = driver.__name__ == "SSD1306"  # the others are written a page at a time

    def _start(self) -> BusDisplay:
        from i2cdisplaybus import I2CDisplayBus

        i2c, address, status = self.i2c, self.address, self.status
        bus = I2CDisplayBus(i2c, device_address=address, reset=self.reset)
        display = self.driver(bus, auto_refresh=False, **self.options)
        # The driver hears of no failure, so a loose wire may have cost any of its commands.
        # One write that is acknowledged leaves no doubt.
        for _ in range(_STATUS_TRIES):
            if not transfer(i2c, address, self.sequence):
                displayio.release_displays()
                raise ValueError
            if transfer(i2c, address, b"\0", status) and not status[0] & _OFF:
                self.status_if_off = status[0] | _OFF
                break
        return display

    def check(self, now: int) -> bool:
        frames = self.frames = (self.frames + 1) % _CHECK_FRAMES
        if frames != _CHECK_FRAMES - 1:
            return False
        if self.status_if_off:
            present = transfer(self.i2c, self.address, b"\0", self.status)
            off = self.status[0] == self.status_if_off and getattr(self.display, "is_awake", True)
        else:
            present = answers(self.i2c, self.address)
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

    def switch(self, on: bool) -> None:
        # All of the set-up, since a loss of power could not be told from being switched off.
        transfer(self.i2c, self.address, self.sequence if on else b"\0\xae")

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
