"""Sets of cells. A set is one long integer, so that one operation acts on every cell."""

from __future__ import annotations

from .._constants import const
from ..chance import Generator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

LONGEST_MOVE = const(4)  # in cells, on each axis
LONGEST_FALL = const(3)

_NOISE_PERIOD = const(151)  # bytes; a prime, so that no two nearby columns are alike
_IN_NIBBLE = b"\0\1\1\2\1\2\2\3\1\2\2\3\2\3\3\4"  # how many bits are set


class Grid:
    """The cell in `column` and `row` is bit column * stride + row. A cell is `cell` px wide.

    A column is whole bytes, and ends in spare rows, so that no move wraps into the next.
    """

    def __init__(self, columns: int, rows: int, cell: int) -> None:
        self.columns = columns
        self.rows = rows
        self.cell = cell
        self.stride = rows + LONGEST_MOVE + 7 & ~7
        self.size = columns * self.stride >> 3  # of a set, in bytes

    def box(self, left: int, top: int, right: int, bottom: int) -> int:
        """It leaves out its right and bottom, and is cut to fit."""
        left, top = max(left, 0), max(top, 0)
        right, bottom = min(right, self.columns), min(bottom, self.rows)
        if left >= right or top >= bottom:
            return 0
        column = ((1 << bottom) - (1 << top)).to_bytes(self.stride >> 3, "little")
        return int.from_bytes(column * (right - left), "little") << left * self.stride

    def noise(self, seed: int) -> bytes:
        """Random bytes, as many as a set has."""
        generator = Generator(seed)
        period = bytes([generator.next_bits() & 255 for _ in range(_NOISE_PERIOD)])
        return (period * (self.size // _NOISE_PERIOD + 1))[: self.size]

    def bits_of(self, cells: int) -> Iterator[int]:
        whole = _bytes_of(cells)
        rest = whole.lstrip(b"\0")
        first = 8 * (len(whole) - len(rest))
        for byte in rest:
            if byte:
                for bit in range(8):
                    if byte >> bit & 1:
                        yield first + bit
            first += 8


def count_cells(cells: int) -> int:
    total = 0
    for byte in _bytes_of(cells).lstrip(b"\0"):
        if byte:
            total += _IN_NIBBLE[byte & 15] + _IN_NIBBLE[byte >> 4]
    return total


def choose(cells: int, wanted: int, generator: Generator) -> tuple[int, int]:
    """Up to `wanted` of them, and how many that is.

    They are cut, in order, into that many runs of about one length, and one is drawn from each.
    """
    total = count_cells(cells) if wanted else 0
    if total <= wanted:
        return cells if wanted else 0, total
    whole = _bytes_of(cells)
    source = whole.lstrip(b"\0")
    chosen = bytearray(len(source))
    at = -1
    byte = in_byte = skip = spare = 0  # `byte` has what is left of source[at]
    for _ in range(wanted):
        spare += total
        run = spare // wanted
        spare %= wanted
        drawn = generator.next_bits() * run >> 15
        skip += drawn
        while skip >= in_byte:
            skip -= in_byte
            at += 1
            byte = source[at]
            in_byte = _IN_NIBBLE[byte & 15] + _IN_NIBBLE[byte >> 4] if byte else 0
        in_byte -= skip
        for _ in range(skip):
            byte &= byte - 1
        chosen[at] |= byte & -byte
        skip = run - drawn
    return int.from_bytes(chosen, "little") << 8 * (len(whole) - len(source)), wanted


def root(square: int, most: int) -> int:
    """The square root, rounded down, and from 0 to `most`. Newton's method starts there."""
    while most * most > square > 0:
        most = most + square // most >> 1
    return most if square > 0 else 0


def _bytes_of(cells: int) -> bytes:
    return cells.to_bytes(cells.bit_length() + 7 >> 3, "little")
