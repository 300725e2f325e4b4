"""Reads an accelerometer's registers into a standing buffer, and keeps the chip running."""

from __future__ import annotations

from array import array

from micropython import const
from supervisor import ticks_ms

from .._clock import TICKS
from ..settings import ONE_G
from ._i2c import transfer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busio import I2C

    from .setup._sensors import Family

_CHECK_MS = const(500)  # between looks at whether the chip still has its set-up
_RETRY_MS = const(60)  # the same, after a failure
# A jammed bus takes a second to time out. So many times as long is then left to the toy.
_BACK_OFF = const(8)
_SCALE_BITS = const(12)  # of the factor that turns counts into 1024ths of a g


class Chip:
    """A `Sensor` on I2C. `identity` is the byte in its identity register."""

    present = True

    def __init__(self, i2c: I2C, address: int, identity: bytes, family: Family) -> None:
        self.reading = [0, 0, 0]
        self.failed = False
        self.i2c = i2c
        self.address = address
        self.identity = identity
        # The family is not kept, since it would hold the table's code in the heap.
        self.writes = family.writes
        self.big_endian = family.big_endian
        self.scale = (ONE_G << _SCALE_BITS) // family.per_g
        self.request = bytes((family.data_register,))
        self.identity_request = bytes((family.identity_register,))
        register, self.check_bits = family.writes[-1]
        self.check_request = bytes((register,))
        self.data = array("h", (0, 0, 0))
        self.byte = bytearray(1)
        self.running = False
        self.checked = self.wait = 0

    def start(self) -> None:
        """Sets the chip up, if it is still the one that was found."""
        i2c, address = self.i2c, self.address
        if transfer(i2c, address, self.identity_request, self.byte) and self.byte == self.identity:
            for write in self.writes:
                if not transfer(i2c, address, write):
                    break

    def read(self, now: int) -> bool:
        """False if there is no new reading."""
        if (now - self.checked) & TICKS >= self.wait:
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
        reading[0] = x * scale >> _SCALE_BITS
        reading[1] = y * scale >> _SCALE_BITS
        reading[2] = z * scale >> _SCALE_BITS
        return True

    def _check(self, now: int) -> None:
        """A chip that lost power for an instant reports no error, but has lost its set-up."""
        bits = self.check_bits
        began = ticks_ms()
        answered = transfer(self.i2c, self.address, self.check_request, self.byte)
        self.running = answered and self.byte[0] & bits == bits
        self.checked = now
        self.wait = _CHECK_MS
        if not self.running:
            self.failed = True
            self.wait = _RETRY_MS + _BACK_OFF * ((ticks_ms() - began) & TICKS)
            if answered:
                self.start()
