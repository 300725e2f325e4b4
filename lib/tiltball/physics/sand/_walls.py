"""Which cells the arena and the obstacles leave open to sand."""

from __future__ import annotations

from .._constants import PIXEL_BITS, const
from .._fixed import normalize, scale, unit
from .._handles import state_of
from ._grid import LONGEST_FALL, root

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._handles import Thing
    from .._space import Space
    from ..obstacles._capsule import Capsule
    from ._grid import Grid

# Lengths here are in 64ths of a cell.
_BITS = const(6)
CELL = const(1 << _BITS)
HALF = const(CELL // 2)
HALF_DIAGONAL = const(46)
# The thinnest wall closes the cells within this of its line. A short move, of at most two cells
# by one, is less than twice as long, and so cannot cross it.
LEAST_REACH = const(80)
_BLOCK = const(8)  # cells
_CLEAR_OF_A_FALL = LONGEST_FALL + 1  # cells from a wall: those that it closes, and a fall


class Walls:
    """An observer of the world. While `stale`, its sets are behind the obstacles.

    `open` has the cells that a grain may be in. `sieve` has a random three quarters of those from
    which a long fall can cross no obstacle. `stones` has the cells that show a stone.
    """

    def __init__(self, space: Space, grid: Grid) -> None:
        self.space = space
        self.grid = grid
        self.stones = self.sieve = self.under_stones = 0
        self.open = self._arena()
        self.stale = True
        self._moving: list[Capsule] = []
        self._slow_boxes: list[list[int]] | None = None  # around those
        self.fixed: tuple[int, int] | None = None  # `open` and `sieve`, but for those

    def added(self, thing: Thing) -> None:
        if hasattr(state_of(thing), "x1"):
            self.stale = True
            self.fixed = None

    removed = added

    def moved(self, thing: Thing) -> None:
        shape = state_of(thing)
        if not shape.is_area:
            self.stale = True
            if shape not in self._moving:
                self._moving.append(shape)
                self.fixed = None

    def refresh(self) -> None:
        """What stands still is worked out once, as a wall that moves brings this at every step."""
        self.stale = False
        grid = self.grid
        if self.fixed is None:
            capsules = getattr(self.space.solids, "capsules", ())
            self._moving = [capsule for capsule in self._moving if capsule in capsules]
            closed = self._closed_by([each for each in capsules if each not in self._moving])
            closed |= self.under_stones
            arena = self._arena()
            arena ^= arena & closed
            for shift in (1, grid.stride):
                for _ in range(LONGEST_FALL - 1):
                    closed |= closed << shift | closed >> shift
            noise = int.from_bytes(grid.noise(1), "little")
            noise |= noise >> 5 * grid.stride + 3
            self.fixed = arena, noise ^ noise & closed
            self._slow_boxes = None
        self.open = self.fixed[0]
        if self._moving:
            self.open ^= self.open & self._closed_by(self._moving)
        boxes = [self._box_around(capsule) for capsule in self._moving]
        if boxes != self._slow_boxes:
            self._slow_boxes = boxes
            self.sieve = self.fixed[1]
            for box in boxes:
                self.sieve ^= self.sieve & grid.box(*box)

    def _box_around(self, capsule: Capsule) -> list[int]:
        """The cells from which a fall could reach it, rounded out so that they seldom change."""
        pitch = self.grid.cell << PIXEL_BITS
        near = capsule.radius + _CLEAR_OF_A_FALL * pitch
        left, right = sorted((capsule.x1, capsule.x2))
        top, bottom = sorted((capsule.y1, capsule.y2))
        starts = [(side - near) // pitch & -_BLOCK for side in (left, top)]
        return starts + [((side + near) // pitch | _BLOCK - 1) + 1 for side in (right, bottom)]

    def _arena(self) -> int:
        grid = self.grid
        rim = self.space.rim
        if not rim:
            return grid.box(0, 0, grid.columns, grid.rows)
        x, y, radius = (self.coarse(length) for length in (rim.x, rim.y, rim.radius))
        return capsule_cells(grid, x, y, x, y, radius - HALF)

    def _closed_by(self, capsules: list[Capsule]) -> int:
        grid = self.grid
        # A closed cell is one with a pixel within a pixel of the obstacle. That leaves a dark line
        # between sand and obstacle, and no open cell shares a pixel with one.
        margin = HALF_DIAGONAL + (CELL - HALF_DIAGONAL) // grid.cell
        closed = 0
        for capsule in capsules:
            x1, y1, x2, y2, radius = (
                self.coarse(length)
                for length in (capsule.x1, capsule.y1, capsule.x2, capsule.y2, capsule.radius)
            )
            reach = max(max(radius, HALF // grid.cell) + margin, LEAST_REACH)
            cells = capsule_cells(grid, x1, y1, x2, y2, reach)
            closed = closed | cells if closed else cells  # which spares a copy
        return closed

    def coarse(self, length: int) -> int:
        return (length >> PIXEL_BITS - _BITS) // self.grid.cell


def capsule_cells(grid: Grid, x1: int, y1: int, x2: int, y2: int, reach: int) -> int:
    """Those whose centres are within `reach` of the line. Each column has one run of them."""
    if x1 > x2:
        x1, y1, x2, y2 = x2, y2, x1, y1
    normalize(x2 - x1, y2 - y1)
    # From the line to its lower side.
    side_x = -scale(reach, unit.y)
    side_y = scale(reach, unit.x)
    first = max(x1 - reach + HALF - 1 >> _BITS, 0)
    count = max(min(x2 + reach - HALF >> _BITS, grid.columns - 1) + 1 - first, 0)
    height = grid.stride >> 3
    columns = bytearray(count * height)
    for column in range(count):
        x = (first + column << _BITS) + HALF
        top = _edge(x - x1, x2 - x1, y2 - y1, -side_x, -side_y, -reach) + y1
        bottom = _edge(x - x1, x2 - x1, y2 - y1, side_x, side_y, reach) + y1
        top = max(top + HALF - 1 >> _BITS, 0)
        bottom = min(bottom + HALF >> _BITS, grid.rows)
        while top < bottom:  # by bytes, as a long integer for each column would fill the heap
            below = min((top | 7) + 1, bottom)
            columns[column * height + (top >> 3)] = (1 << below - top) - 1 << (top & 7)
            top = below
    return int.from_bytes(columns, "little") << first * grid.stride


def _edge(x: int, dx: int, dy: int, side_x: int, side_y: int, reach: int) -> int:
    """The y of a capsule's lower edge or, with the last three negated, of its upper.

    Its line is from (0, 0) to (dx, dy).
    """
    along = x - side_x
    if 0 < along < dx:
        return side_y + along * dy // dx
    y = 0
    if (along > 0) if dx else (dy > 0) == (reach > 0):
        x -= dx
        y = dy
    rise = root(reach * reach - x * x, abs(reach))
    return y + rise if reach > 0 else y - rise
