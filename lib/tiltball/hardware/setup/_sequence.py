"""A driver's start-up sequence: made quicker, and sent again to a panel that may have missed it."""

from __future__ import annotations

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from types import ModuleType

    from .._types import DriverOptions

_SEQUENCE = "_INIT_SEQUENCE"  # its name in each of Adafruit's drivers

# In displayio's format a command is followed by the length of its data. This bit of the length
# says that a delay follows the data.
_HAS_DELAY = const(0x80)

# Commands of the OLED chips.
_MULTIPLEX = const(0xA8)  # rows, less one
_OFF = const(0xAE)
_OFFSET = const(0xD3)
_ROW_PINS = const(0xDA)
_NOTHING = const(0xE3)
_ONE_BANK = const(0x02)  # of row pins, for short glass


def sequence_of(module: ModuleType) -> bytes:
    """This driver's sequence, in displayio's format."""
    return getattr(module, _SEQUENCE, b"")


def lend(module: ModuleType, sequence: bytes) -> None:
    """A driver takes no argument for its sequence, so this replaces it. Put the usual one back."""
    setattr(module, _SEQUENCE, sequence)


def commands(module: ModuleType) -> Iterator[tuple[int, bytes]]:
    """Each command in this driver's sequence, with its data."""
    sequence = sequence_of(module)
    at = 0
    while at < len(sequence):
        command, length = sequence[at : at + 2]
        end = at + 2 + (length & ~_HAS_DELAY)
        yield command, bytes(sequence[at + 2 : end])
        at = end + 1 if length & _HAS_DELAY else end


def without_pauses(module: ModuleType) -> bytes:
    """An SSD1306's sequence as the data of one command, since displayio waits 10 ms after each.

    A command that does nothing stands in for each length, so that the data stay at the places
    where the driver alters them.
    """
    joined = b"".join(bytes((_NOTHING, command)) + data for command, data in commands(module))
    if not joined.startswith(bytes((_NOTHING, _OFF))):
        return sequence_of(module)
    return bytes((_OFF, len(joined) - 2)) + joined[2:]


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
