"""Reads a UF2 file, and makes sure that it is CircuitPython 9 or later for the Pico."""

import re
import struct
from dataclasses import dataclass
from pathlib import Path

from tiltball_sim._errors import UserError

CODE_SIZE = 0xFF000  # nvm and then the drive follow it in the flash
_FLASH_START = 0x10000000
_LARGEST_FILE = 32 << 20  # twice the largest flash an RP2040 can address
_BLOCK = struct.Struct("<8s6I476s4s")
_START_MAGIC, _END_MAGIC = b"UF2\nWQ]\x9e", b"0o\xb1\n"
_NOT_FOR_FLASH, _HAS_FAMILY = 0x0001, 0x2000
_RP2040 = 0xE48BFF56
_RP2350 = range(0xE48BFF57, 0xE48BFF5C)
_BANNER = re.compile(rb"Adafruit CircuitPython ((\d+)\.[!-~]+) on [\d-]+; ([ -~]+?) with ")
_BOARD = "Raspberry Pi Pico"
_CURE = (
    "Download CircuitPython 9 or later for the Raspberry Pi Pico from "
    "https://circuitpython.org/board/raspberry_pi_pico/"
)


@dataclass(frozen=True)
class Firmware:
    code: bytes  # the flash, from its start
    version: str


class _UnusableError(Exception):
    """Its text completes a sentence that begins with the file's name."""


def read_firmware(path: Path) -> Firmware:
    try:
        with path.open("rb") as file:
            code = _unpack(file.read(_LARGEST_FILE + 1))
        return Firmware(code, _identify(code))
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}. {_CURE}") from None
    except _UnusableError as error:
        raise UserError(f"{path} {error}. {_CURE}") from None


def _unpack(content: bytes) -> bytes:
    if len(content) > _LARGEST_FILE:
        raise _UnusableError(f"is over {_LARGEST_FILE >> 20} MB, too large to be firmware")
    if not content.startswith(_START_MAGIC):
        raise _UnusableError("is not a UF2 file")
    if len(content) % _BLOCK.size:
        raise _UnusableError("is cut short")
    code = bytearray()
    numbers, total = set(), 0
    for block in _BLOCK.iter_unpack(content):
        start, flags, address, size, number, total, family, data, end = block
        if (start, end) != (_START_MAGIC, _END_MAGIC) or size > len(data):
            raise _UnusableError("is damaged")
        numbers.add(number)
        if flags & _NOT_FOR_FLASH:
            continue
        if not flags & _HAS_FAMILY or family != _RP2040:
            chip = "the RP2350, as on a Pico 2" if family in _RP2350 else "another family of chips"
            raise _UnusableError(f"is for {chip}, and only the RP2040 is emulated")
        offset = address - _FLASH_START
        if not 0 <= offset < _LARGEST_FILE // 2:
            raise _UnusableError("is not CircuitPython")
        code += b"\xff" * (offset - len(code))
        code[offset : offset + size] = data[:size]
    if len(numbers) < total:
        raise _UnusableError(f"is cut short: it has {len(numbers)} of its {total} blocks")
    return bytes(code)


def _identify(code: bytes) -> str:
    banner = _BANNER.search(code)
    if banner is None:
        other = "MicroPython, " if b"MicroPython" in code else ""
        raise _UnusableError(f"is {other}not CircuitPython")
    version, major, board = (part.decode() for part in banner.groups())
    if board != _BOARD:
        raise _UnusableError(f"is for another board, the {board}")
    if int(major) < 9:
        raise _UnusableError(f"is CircuitPython {version}, which is too old")
    if len(code) > CODE_SIZE:
        raise _UnusableError("reaches into the part of the flash that holds nvm and the drive")
    return version
