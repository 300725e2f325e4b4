"""The calibration in the last 16 bytes of nvm. docs/calibration.md gives the format."""

from __future__ import annotations

import struct

import microcontroller

from .._crc import crc16

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._types import Axes, Level

_SIZE = 16
_MARK = b"TILT"
_HEADER = _MARK + b"\x01\0"  # the version and a spare byte
_FIELDS = "<bbhhh"
_FAILURES = (OSError, RuntimeError, MemoryError)  # an ESP32 copies all of nvm into the heap


def read() -> tuple[Axes, Level] | None:
    """None for anything but a whole record of this version."""
    record = _stored()
    if not record.startswith(_HEADER) or record[-2:] != crc16(record[:-2]):
        return None
    right, down, *level = struct.unpack_from(_FIELDS, record, len(_HEADER))
    if abs(right) == abs(down) or not (0 < abs(right) <= 3 and 0 < abs(down) <= 3):
        return None
    return (right, down), tuple(level)


def write(axes: Axes, level: Level) -> bool:
    """False if the board could not keep it."""
    record = _HEADER + struct.pack(_FIELDS, *(axes + level))
    return _store(record + crc16(record))


def erase() -> bool:
    """Another program's bytes are left alone."""
    try:
        ours = _stored().startswith(_MARK)
    except _FAILURES:
        return False
    return not ours or _store(b"\xff" * _SIZE)


def _stored() -> bytes:
    nvm = microcontroller.nvm
    return bytes(nvm[len(nvm) - _SIZE : len(nvm)]) if nvm else b""


def _store(record: bytes) -> bool:
    nvm = microcontroller.nvm
    try:
        # In one piece and only if it differs, since each write may erase a sector of flash.
        if nvm and _stored() != record:
            nvm[len(nvm) - _SIZE : len(nvm)] = record
        return _stored() == record
    except _FAILURES:
        return False
