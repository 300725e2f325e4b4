"""Frees the grains that a wall has covered. It is loaded for the first."""

from __future__ import annotations

from ..._heap import attempt
from ._grid import choose, count_cells

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._bed import Bed


def dig_out(bed: Bed) -> None:
    """Buried grains take the nearest free cells that they could have reached, patch by patch."""
    stride = bed.grid.stride
    attempt("sand", _go_straight, bed)
    waiting = bed.buried
    while waiting:
        patch = 0
        reached = 1 << waiting.bit_length() - 1
        while reached != patch:
            patch = reached
            reached = _grown(patch, stride) & waiting
        waiting ^= patch
        free = bed.walls.open ^ bed.grains
        count = lacking = count_cells(patch)
        searched = 0
        while lacking and reached != searched:
            searched = reached
            reached = _grown(searched, stride) & bed.escapes
            found, number = choose(reached & free, lacking, bed.generator)
            if number:
                bed.grains |= found
                free ^= found
                lacking -= number
        bed.buried ^= choose(patch, count - lacking, bed.generator)[0]


def _go_straight(bed: Bed) -> None:
    """Most have a free cell in their own row or column, which is far quicker to find."""
    size, stride = bed.grid.size, bed.grid.stride
    # A board has few gaps of a set's size, so at most three are in use here at once.
    starts = list(bed.grid.bits_of(bed.buried))
    free = bytearray((bed.walls.open ^ bed.grains).to_bytes(size, "little"))
    escapes = bed.escapes.to_bytes(size, "little")
    buried = 0
    ways = (-1, 1, -stride, stride)
    for start in starts:
        nearest = -1
        most = size  # steps, to beat that
        for step in ways:
            cell = start
            for steps in range(most):
                cell += step
                if not (0 <= cell >> 3 < size and escapes[cell >> 3] >> (cell & 7) & 1):
                    break
                if free[cell >> 3] >> (cell & 7) & 1:
                    nearest, most = cell, steps
                    break
        if nearest < 0:
            buried |= 1 << start
        else:
            free[nearest >> 3] ^= 1 << (nearest & 7)
    del escapes
    cells = int.from_bytes(free, "little")
    del free
    bed.grains = bed.walls.open ^ cells
    bed.buried = buried


def _grown(cells: int, stride: int) -> int:
    """With the four neighbours of each."""
    return cells | cells << 1 | cells >> 1 | cells << stride | cells >> stride
