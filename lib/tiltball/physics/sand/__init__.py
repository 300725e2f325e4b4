"""Sand: a grid of grains that all move at once. docs/sand.md says how."""

from __future__ import annotations

from ..._heap import attempt
from .. import _arguments as arguments
from .._constants import LARGEST_SIDE, PIXEL, PIXEL_BITS, const
from .._handles import Thing
from ._bed import Bed
from ._grid import Grid, count_cells

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._space import Space

_LARGEST_CELL = const(16)  # px
_MOST_CELLS = const(65536)
_SETS = const(10)  # of cells: the fewest with which it can take a step
_USEFUL_BYTES = const(100_000)  # past this much, free heap makes it little faster


class Sand(Thing):
    """Grains on a grid, from `World.add_sand`. Balls and sand do not meet.

    A rectangle is a centre (x, y) and a size, in pixels. It holds the cells whose centres it does.
    """

    _noun = "sand"
    _state: Bed

    def __init__(self, space: Space, cell: int) -> None:
        if space.find_part(Bed.name):
            raise ValueError("a world holds one sand, and this one has it already")
        cell = arguments.whole("cell", cell, 1, min(_LARGEST_CELL, int(min(space.size))))
        grid = Grid((space.width >> PIXEL_BITS) // cell, (space.height >> PIXEL_BITS) // cell, cell)
        cure = f"cell={cell} makes {grid.columns} by {grid.rows} cells: use a larger cell"
        if grid.columns * grid.rows > _MOST_CELLS:
            raise ValueError(f"sand has at most {_MOST_CELLS} cells, and {cure}")
        try:
            pins = attempt("sand", _hold_heap_open, grid.size)
            bed = attempt("sand", Bed, space, grid, self)
            bed.pins = pins
        except MemoryError:
            raise MemoryError(f"not enough memory for sand, where {cure}") from None
        super().__init__(space, bed)
        space.add_part(bed)
        space.observers.append(bed.walls)
        space.announce(self, True)

    @property
    def cell(self) -> int:
        """The width of a grain, in pixels."""
        return self._state.grid.cell

    @property
    def positions(self) -> list[tuple[float, float]]:
        """A new list of the grains' centres, in pixels."""
        bed = self._state
        cell, stride = bed.grid.cell, bed.grid.stride
        return [
            ((bit // stride + 0.5) * cell, (bit % stride + 0.5) * cell)
            for bit in bed.grid.bits_of(bed.grains | bed.buried)
        ]

    def add(self, x: float, y: float, width: float, height: float, count: int | None = None) -> int:
        """Fills the free cells of a rectangle, or `count` of them at random. Returns how many."""
        self._home()
        return self._state.add(self._box(x, y, width, height), _limit(count))

    def take(
        self, x: float, y: float, width: float, height: float, count: int | None = None
    ) -> int:
        """Removes the grains in a rectangle, or `count` of them at random. Returns how many."""
        self._home()
        return self._state.take(self._box(x, y, width, height), _limit(count))

    def count(
        self,
        x: float | None = None,
        y: float | None = None,
        width: float | None = None,
        height: float | None = None,
    ) -> int:
        """How many grains there are in a rectangle or, with no arguments, in all."""
        bed = self._state
        if x is None and y is None and width is None and height is None:
            return bed.total
        return count_cells((bed.grains | bed.buried) & self._box(x, y, width, height))  # type: ignore[arg-type]

    def _box(self, x: float, y: float, width: float, height: float) -> int:
        grid = self._state.grid
        left, right = _span("x", x, "width", width, grid.cell)
        top, bottom = _span("y", y, "height", height, grid.cell)
        return grid.box(left, top, right, bottom)

    def _leave(self, space: Space) -> None:
        space.observers.remove(self._state.walls)
        space.remove_part(self._state)


def _hold_heap_open(size: int) -> list[list[int]]:
    """Raises MemoryError unless there is room for sand whose sets have `size` bytes.

    A board collects garbage before it enlarges its heap, and gives back any part that is empty.
    With sand, it would collect several times a step. So this fills the heap once, and returns a
    few words that keep its parts in use.
    """
    words = max(size >> 2, 128)
    needed = _SETS * size
    blocks: list[list[int]] = []
    try:
        while 4 * words * len(blocks) < max(needed, _USEFUL_BYTES):
            blocks.append([0] * words)
    except MemoryError:
        pass
    for block in blocks:
        block.clear()  # it shrinks where it is
    fits = 4 * words * len(blocks) >= needed
    pins = [blocks[len(blocks) * third // 3 - 2] for third in (1, 2, 3) if fits]
    blocks.clear()  # or a stale word on the stack could keep a piece of each
    if not fits:
        raise MemoryError
    return pins


def _span(name: str, centre: float, size_name: str, size: float, cell: int) -> tuple[int, int]:
    """The first cell along one axis, and the one after the last."""
    middle = arguments.length(name, centre, -LARGEST_SIDE, 2 * LARGEST_SIDE)
    half = arguments.length(size_name, size, 0, 2 * LARGEST_SIDE) >> 1
    pitch = cell * PIXEL
    middle += (pitch >> 1) - 1
    return (middle - half) // pitch, (middle + half) // pitch


def _limit(count: int | None) -> int:
    return _MOST_CELLS if count is None else arguments.whole("count", count, 0, 1_000_000)
