"""A driver's start-up sequence, which is sent again to a panel that may have missed it."""

from __future__ import annotations

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from types import ModuleType

    from .._types import DriverOptions

SEQUENCE = "_INIT_SEQUENCE"  # its name in each of Adafruit's drivers

# In displayio's format a command is followed by the length of its data. This bit of the length
# says that a delay follows the data.
_HAS_DELAY = const(0x80)

# Commands of the OLED chips.
_MULTIPLEX = const(0xA8)  # rows, less one
_OFF = const(0xAE)
_OFFSET = const(0xD3)
_ROW_PINS = const(0xDA)
_ONE_BANK = const(0x02)  # of row pins, for short glass


def commands(module: ModuleType) -> Iterator[tuple[int, bytes]]:
    """Each command in this driver's sequence, with its data."""
    sequence = getattr(module, SEQUENCE, b"")
    at = 0
    while at < len(sequence):
        command, length = sequence[at : at + 2]
        end = at + 2 + (length & ~_HAS_DELAY)
        yield command, bytes(sequence[at + 2 : end])
        at = end + 1 if length & _HAS_DELAY else end


def oled_sequence(chip: str, module: ModuleType, options: DriverOptions) -> bytes:
    """All of it as one I2C write, fitted to the glass as the driver fits it."""
    width, height = options["width"], options["height"]
    fitted = {}
    if chip == "sh1107":
        fitted[_MULTIPLEX] = height - 1
        if "display_offset" in options:
            fitted[_OFFSET] = options["display_offset"]
    elif chip == "ssd1306" and (width, height) != (64, 32):
        fitted[_MULTIPLEX] = height - 1
        if height == 32:
            fitted[_ROW_PINS] = _ONE_BANK
    write = b"\0"  # commands follow, to the end of the write
    for command, data in commands(module):
        if command != _OFF:
            write += bytes((command,)) + (bytes((fitted[command],)) if command in fitted else data)
    return write
