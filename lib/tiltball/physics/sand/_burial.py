"""Frees the grains that a wall has covered. It is loaded for the first."""

from __future__ import annotations

from ._grid import choose, count_cells

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._bed import Bed


def dig_out(bed: Bed) -> None:
    """Each patch of buried grains takes the nearest free cells that it could have reached."""
    stride = bed.grid.stride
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


def _grown(cells: int, stride: int) -> int:
    """With the four neighbours of each."""
    return cells | cells << 1 | cells >> 1 | cells << stride | cells >> stride
