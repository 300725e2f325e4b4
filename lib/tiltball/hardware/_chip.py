"""Reads an accelerometer's registers into a standing buffer, and keeps the chip running."""

from __future__ import annotations

from ._buses import transfer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Chip:
    """`reading` is the last good acceleration on X, Y and Z, 1024 to the g."""

    present = True

    def __init__(self, i2c: Any, address: int, register: int, identity: int, layout: Any) -> None:
        self.reading = [0, 0, 0]
        self.failed = False  # in the last read
        self._i2c = i2c
        self._address = address
        self._identity = (bytes((register,)), identity)
        data, self._high, self._per_g, setup = layout
        self._request = bytes((data,))
        self._setup = [(setup[at : at + 1], setup[at : at + 2]) for at in range(0, len(setup), 2)]
        self._data = bytearray(6)
        self._byte = bytearray(1)
        self._reads = 0

    def start(self) -> None:
        """Sets the chip up, if it is still the one that was found."""
        register, identity = self._identity
        if transfer(self._i2c, self._address, register, self._byte) and self._byte[0] == identity:
            for _, command in self._setup:
                transfer(self._i2c, self._address, command)

    def read(self) -> bool:
        """False if there is no new reading."""
        reads = self._reads = (self._reads + 1) & 1023
        if self.failed:
            # Not every frame: a jammed bus takes long to time out.
            if reads & 3:
                return False
            for index in range(len(self._setup)):
                if not self._holds(index):
                    return False
        # A chip that lost power for an instant reports no error, but has lost its set-up.
        elif not reads & 7 and not self._holds((reads >> 3) % len(self._setup)):
            return False

        data = self._data
        self.failed = not transfer(self._i2c, self._address, self._request, data)
        if self.failed or data == b"\0\0\0\0\0\0":  # zeros: it has not measured yet
            return False
        reading, high, per_g = self.reading, self._high, self._per_g
        for axis in range(3):
            at = axis + axis
            counts = ((data[at + high] ^ 128) << 8 | data[at + 1 - high]) - 32768
            reading[axis] = ((counts << 11) // per_g + 1) >> 1
        return True

    def _holds(self, index: int) -> bool:
        register, command = self._setup[index]
        if transfer(self._i2c, self._address, register, self._byte):
            if self._byte[0] & command[1] == command[1]:
                return True
            self.start()
        self.failed = True
        return False
