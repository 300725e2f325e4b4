"""Reads an accelerometer's registers into a standing buffer, and keeps the chip running."""

from __future__ import annotations

from array import array

from micropython import const
from supervisor import ticks_ms

from ._buses import transfer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_CHECK_MS = const(500)
_RETRY_MS = const(60)
_TICKS = const(0x1FFFFFFF)


class Chip:
    """`reading` is the last good acceleration on X, Y and Z, 1024 to the g.

    `identity` is a register and the value it holds. `family` is a row from _find_sensor.py.
    """

    present = True

    def __init__(self, i2c: Any, address: int, identity: bytes, family: Any) -> None:
        self.reading = [0, 0, 0]
        self.failed = False  # in the last read
        self.i2c = i2c
        self.address = address
        self.identity = identity
        self.request, self.big_endian, per_g, self.setup = family
        self.scale = (1024 << 12) // per_g
        self.last_register = self.setup[-1][:1]
        self.data = array("h", (0, 0, 0))
        self.byte = bytearray(1)
        self.running = False
        self.checked = self.wait = 0

    def start(self) -> None:
        """Sets the chip up, if it is still the one that was found."""
        i2c, address, identity = self.i2c, self.address, self.identity
        if transfer(i2c, address, identity[:1], self.byte) and self.byte[0] == identity[1]:
            for command in self.setup:
                if not transfer(i2c, address, command):
                    break

    def read(self, now: int) -> bool:
        """False if there is no new reading."""
        if (now - self.checked) & _TICKS >= self.wait:
            self._check(now)
        if not self.running:
            return False
        failed = self.failed = not transfer(self.i2c, self.address, self.request, self.data)
        x, y, z = self.data
        if failed or not (x or y or z):  # zeros: it is asleep, or has not measured yet
            self.wait = _RETRY_MS
            return False
        if self.big_endian:
            x = ((x & 255 ^ 128) << 8 | x >> 8 & 255) - 32768
            y = ((y & 255 ^ 128) << 8 | y >> 8 & 255) - 32768
            z = ((z & 255 ^ 128) << 8 | z >> 8 & 255) - 32768
        reading = self.reading
        scale = self.scale
        reading[0] = x * scale >> 12
        reading[1] = y * scale >> 12
        reading[2] = z * scale >> 12
        return True

    def _check(self, now: int) -> None:
        """A chip that lost power for an instant reports no error, but has lost its set-up.

        The last register of the set-up stands for all, since it is written only after the rest.
        """
        bits = self.setup[-1][1]
        began = ticks_ms()
        answered = transfer(self.i2c, self.address, self.last_register, self.byte)
        self.running = answered and self.byte[0] & bits == bits
        self.checked = now
        self.wait = _CHECK_MS
        if not self.running:
            self.failed = True
            # A jammed bus takes a second to time out, and must leave the toy most of its time.
            self.wait = _RETRY_MS + 8 * ((ticks_ms() - began) & _TICKS)
            if answered:
                self.start()
