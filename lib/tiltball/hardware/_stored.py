"""Whole numbers by name, in nvm. docs/storage.md gives the format, and what a power cut can lose.

They are a log of records, of which the last for each name counts. An RP2040 writes to blank
bytes without erasing, so a change is appended, and only a full log is rewritten.
"""

from __future__ import annotations

import struct

from micropython import const

from ._crc import crc16

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from nvm import ByteArray

    from ._types import Notify

# Within the first 4 KB: an nRF52840 erases that much at a time, and the calibration is in the next.
_START = const(2048)
_SIZE = const(32)  # of a record
_LOG = const(63 * _SIZE)
_PIECE = const(7 * _SIZE)  # a game's heap may have no larger gap
_LEAST_NVM = const(4096)

_HEADER = b"V\x01"  # the mark and the version
_FIELDS = "<24si"
_NAME_AT = const(2)
_NAME_BYTES = const(24)
_BLANK = b"\xff" * _SIZE

_MOST_NAMES = const(16)
_NUMBER = (int, float)  # made once, since a frame may call `remember`
_LARGEST = 0x7FFFFFFF
_SMALLEST = -0x80000000
# An ESP32 copies all of its nvm into the heap, in one piece, for each read and each write.
_FAILURES = (OSError, RuntimeError, MemoryError)


class Store:
    """Reads nvm once. A number that cannot be saved lasts as long as this object."""

    def __init__(self, nvm: ByteArray | None, notify: Notify) -> None:
        self.nvm = nvm if nvm and len(nvm) >= _LEAST_NVM else None
        self.notify = notify
        self.numbers: dict[str, int] = {}
        self.overflow: dict[str, int] = {}  # the names for which there was no room
        self.unread = False  # then nothing is written, as a lower score might replace the best
        try:
            self.numbers = self._read()
        except _FAILURES:
            self.unread = True
            notify("Stored numbers could not be read")

    def recall(self, name: str, default: int) -> int:
        self._check(name)
        return self.numbers.get(name, self.overflow.get(name, default))

    def remember(self, name: str, number: int) -> None:
        self._check(name)
        numbers = self.numbers
        if not (isinstance(number, _NUMBER) and _SMALLEST <= number <= _LARGEST) or number % 1:
            raise ValueError(
                f"number must be a whole number from {_SMALLEST} to {_LARGEST}, not {number!r}"
            )
        if name not in numbers and len(numbers) >= _MOST_NAMES:
            if name not in self.overflow:
                self.notify(f"Not saved: {name}. All {_MOST_NAMES} names are in use")
                print("  kit.forget(name) frees one of:", ", ".join(sorted(numbers)))
            self.overflow[name] = int(number)
        elif numbers.get(name) != number:
            self.overflow.pop(name, None)
            numbers[name] = int(number)
            if self.nvm and (self.unread or not self._save(self.nvm, name)):
                self.notify(f"Not saved: {name}")

    def forget(self, name: str) -> None:
        self._check(name)
        self.overflow.pop(name, None)
        known = self.numbers.pop(name, None) is not None
        if self.nvm and (self.unread or (known and not self._erase(self.nvm, name))):
            self.notify(f"Not forgotten: {name}")

    def _check(self, name: str) -> None:
        # A known name is not encoded again, so that a frame which asks for one allocates nothing.
        if not (
            isinstance(name, str)
            and (
                name in self.numbers or (0 < len(name.encode()) <= _NAME_BYTES and "\0" not in name)
            )
        ):
            raise ValueError(f"name must be a string of 1 to {_NAME_BYTES} bytes, not {name!r}")

    def _read(self) -> dict[str, int]:
        numbers = {}
        seen = []
        for _, record in self._places():
            name = record[_NAME_AT : _NAME_AT + _NAME_BYTES].rstrip(b"\0")
            # The checksum is slow, so it is the last test.
            if (
                record.startswith(_HEADER)
                and name not in seen
                and record[-2:] == crc16(record[:-2])
            ):
                seen.append(name)
                try:
                    numbers[name.decode()] = struct.unpack_from(_FIELDS, record, _NAME_AT)[1]
                except UnicodeError:
                    pass
        return numbers

    def _save(self, nvm: ByteArray, name: str) -> bool:
        try:
            record = self._record(name)
            start = self._next_place()
            if start is None:
                start = _START
                self._rewrite(nvm, [name] + sorted(set(self.numbers) - {name}))
            else:
                nvm[start : start + _SIZE] = record
            return bytes(nvm[start : start + _SIZE]) == record
        except _FAILURES:
            return False

    def _erase(self, nvm: ByteArray, name: str) -> bool:
        """No record can say that a name is gone, so the log is written anew without it."""
        try:
            self._rewrite(nvm, sorted(self.numbers))
            return name not in self._read()
        except _FAILURES:
            return False

    def _rewrite(self, nvm: ByteArray, names: list[str]) -> None:
        """In one write if the heap has a gap for that, since each write erases."""
        try:
            data = bytearray(_LOG)
        except MemoryError:
            data = bytearray(_PIECE)
        # From the front, so that what is left of the old log still ends in its latest records.
        for start in range(_START, _START + _LOG, len(data)):
            for at in range(0, len(data), _SIZE):
                data[at : at + _SIZE] = self._record(names.pop(0)) if names else _BLANK
            nvm[start : start + len(data)] = data

    def _record(self, name: str) -> bytes:
        record = _HEADER + struct.pack(_FIELDS, name.encode(), self.numbers[name])
        return record + crc16(record)

    def _next_place(self) -> int | None:
        """The first blank place after the last record. Other programs' bytes are stepped over."""
        found = None
        for start, record in self._places():
            if record.startswith(_HEADER):
                break
            if record == _BLANK:
                found = start
        return found

    def _places(self) -> Iterator[tuple[int, bytes]]:
        """Where each starts and what it holds, from the last to the first."""
        if self.nvm:
            for start in range(_START + _LOG - _PIECE, _START - 1, -_PIECE):
                piece = bytes(self.nvm[start : start + _PIECE])
                for at in range(_PIECE - _SIZE, -1, -_SIZE):
                    yield start + at, piece[at : at + _SIZE]
