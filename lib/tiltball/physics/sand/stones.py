"""What the toy's scenes need of sand, and programs do not."""

from __future__ import annotations

from ..._heap import free_bytes
from .._constants import PIXEL, const
from .._handles import state_of
from ._walls import CELL, HALF, HALF_DIAGONAL, LEAST_REACH, capsule_cells

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._world import World
    from . import Sand
    from ._walls import Walls

_BRISK_SETS = const(54)  # with room for fewer, collecting garbage takes most of each frame
_DRAWING_BYTES = const(20_000)  # that the compositor will take


def finest_sand(world: World, most_cells: int) -> Sand:
    """Adds sand of the smallest cell that fits."""
    cell = 1
    while (world.width // cell) * (world.height // cell) > most_cells:
        cell += 1
    spare = free_bytes() - _DRAWING_BYTES
    if _BRISK_SETS * world.width * world.height > 8 * cell * cell * spare:
        cell += 1 if spare > _DRAWING_BYTES else 1 + cell // 2
    for finer in (cell, cell + 1):
        try:
            return world.add_sand(finer)
        except MemoryError:
            pass
    return world.add_sand(2 * cell + 1)


def add_stone(sand: Sand, ends: tuple[float, ...], radius: float, outlined: bool) -> None:
    """A peg or a wall, in pixels, that only sand meets.

    It is drawn with the sand, in whole cells. That spares the code for obstacles, whose heap a
    small board needs for the sand. Add stones before the first frame. If `outlined`, a dark line
    parts it from the sand.
    """
    walls: Walls = state_of(sand).walls
    lengths = [round(length * PIXEL) for length in ends + (radius,)]
    grid = walls.grid
    x1, y1, x2, y2, size = (walls.coarse(length) for length in lengths)
    size = max(size, HALF if outlined else HALF_DIAGONAL)
    cells = capsule_cells(grid, x1, y1, x2, y2, size)
    if outlined and size > 3 * CELL:
        cells ^= capsule_cells(grid, x1, y1, x2, y2, size - 2 * CELL)
    walls.stones |= cells
    reach = max(size + outlined * CELL, LEAST_REACH)
    if reach > size:
        cells = capsule_cells(grid, x1, y1, x2, y2, reach)
    walls.under_stones |= cells
    walls.fixed = None
    walls.stale = True
