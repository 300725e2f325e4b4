"""The moves that gravity allows. A move is the difference between two cells' bit numbers."""

from __future__ import annotations

from .._constants import ONE, PIXEL_BITS, SHARE_BITS, const
from .._fixed import fraction, normalize, unit
from ._grid import LONGEST_FALL, root

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._grid import Grid

_BEATS = const(30)  # a second, at most: whatever the world's rate, sand moves so often
_FALL_CELLS = const(32)  # a grain's one speed is what a free fall of so many cells gives

# A slide goes at least this far down for each 100 across, which is 29 degrees. That sets the slope
# of a heap.
_LEAST_DROP = const(55)

LONG_SLIDES = const(2)  # the first so many

# Slides as (across, down), where down is the axis nearest to gravity, and gravity leans towards
# positive across. Of each row, the first that is steep enough is used.
_SLIDES = (
    ((3, -1), (4, -1), (4, 0), (4, 1), (3, 1), (4, 2), (3, 2)),
    ((-3, 2), (-3, 3), (-2, 3), (-2, 4), (-1, 3), (-1, 4)),
    ((2, 0), (2, 1)),
    ((-1, 2),),
    ((1, 1),),
    ((-1, 1), (1, 0)),
    ((0, 1),),
)


class Moves:
    """`slides` has a long one to each side, and then the short ones.

    A long slide is two short moves, of which the first is in `halves`.
    """

    def __init__(self, grid: Grid, rate: int) -> None:
        self.grid = grid
        self.rate = rate
        self.gx = self.gy = 0
        self.beats = min(_BEATS, rate)
        self.slides: list[int] = []
        self.halves: list[int] = []
        self.down = self.across = 0  # the moves of one cell
        self.lean = 0  # the share of a cell across for each one down
        self.plunge = 0  # the share of cells that a long fall goes down
        # What rounding to whole cells has left over, as shares.
        self.owed_down = self.owed_long = self.owed_short = ONE >> 1

    def aim(self, gx: int, gy: int) -> None:
        self.gx = gx
        self.gy = gy
        self.slides = []
        self.halves = []
        if not (gx or gy):
            return
        pull = normalize(gx, gy)
        down, across = abs(unit.y), abs(unit.x)
        self.down = 1 if gy > 0 else -1
        self.across = self.grid.stride if gx > 0 else -self.grid.stride
        if across > down:
            down, across = across, down
            self.down, self.across = self.across, self.down
        self.lean = fraction(across, down)
        for row in _SLIDES:
            for x, y in row:
                if 100 * (x * across + y * down) >= _LEAST_DROP * abs(x * down - y * across):
                    self.slides.append(x * self.across + y * self.down)
                    if len(self.slides) <= LONG_SLIDES:
                        half_x = (x + (x < 0)) // 2
                        self.halves.append(half_x * self.across + (y + 1) // 2 * self.down)
                    break

        pull = (pull * self.rate * self.rate >> PIXEL_BITS) // self.grid.cell  # in cells/s^2
        speed = root(2 * pull * _FALL_CELLS, 2 * (LONGEST_FALL + 1) * _BEATS)
        # One cell of each beat's fall is short, and a quarter of the grains miss the long one.
        plunge = (speed * down // self.beats - ONE) * 4 // 3
        self.plunge = max(0, min(plunge, LONGEST_FALL * ONE))

    def long_fall(self) -> int:
        """This beat's, or 0. The mean of many follows gravity."""
        owed = self.owed_down + self.plunge
        cells = owed >> SHARE_BITS
        self.owed_down = owed % ONE
        owed = self.owed_long + cells * self.lean
        self.owed_long = owed % ONE
        return cells * self.down + (owed >> SHARE_BITS) * self.across

    def short_fall(self) -> int:
        owed = self.owed_short + self.lean
        self.owed_short = owed % ONE
        return self.down + (owed >> SHARE_BITS) * self.across
