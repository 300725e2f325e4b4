"""Turns a peg or a wall into rows of pixels, without allocating."""

from __future__ import annotations

from math import ceil, floor, sqrt

from ...physics._constants import PIXEL, PIXEL_BITS
from .._shapes import ring_width

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...physics.obstacles._area import Area
    from ...physics.obstacles._capsule import Capsule
    from .._seam import Canvas

    Shape = Capsule | Area
    Outline = tuple[int, int, int, int, int]  # x1, y1, x2, y2 and the radius, in fixed point

_ROW_CENTRE = 0.515625  # just off it, so that a line on a pixel's edge picks one side


def outline_of(shape: Shape) -> Outline:
    """A wall with no thickness is drawn one pixel wide."""
    return (shape.x1, shape.y1, shape.x2, shape.y2, max(shape.radius, PIXEL // 2))


def box_of(outline: Outline) -> tuple[int, int, int, int]:
    """Left, top, right and bottom, in pixels."""
    x1, y1, x2, y2, radius = outline
    return (
        min(x1, x2) - radius >> PIXEL_BITS,
        min(y1, y2) - radius >> PIXEL_BITS,
        -(-max(x1, x2) - radius >> PIXEL_BITS),
        -(-max(y1, y2) - radius >> PIXEL_BITS),
    )


class _Edges:
    """Where a capsule's edge crosses a row. It is convex, so there is one place on each side."""

    left = right = 0  # the first pixel of the row that was crossed last, and the one after its last

    def take(self, outline: Outline, inset: float) -> None:
        x1, y1, x2, y2, fixed_radius = outline
        if y1 > y2:
            x1, x2 = x2, x1
            y1, y2 = y2, y1
        # A pixel counts if its centre is inside.
        self.top_x = x1 / PIXEL - 0.5
        self.bottom_x = x2 / PIXEL - 0.5
        self.top = y1 / PIXEL
        self.height = (y2 - y1) / PIXEL
        self.radius = radius = fixed_radius / PIXEL - inset
        # The left side is `half` beside the line, and ends `drop` below it. The right mirrors it.
        self.lean = self.half = 0.0
        self.drop = radius if x1 <= x2 else -radius
        if y1 != y2:
            self.lean = lean = (x2 - x1) / (y2 - y1)
            slant = sqrt(1 + lean * lean)
            self.half = radius * slant
            self.drop = radius * (lean / slant)

    def cross(self, row: int) -> bool:
        """Sets `left` and `right`, unless the row misses it."""
        down = row + _ROW_CENTRE - self.top
        past = down - self.height
        drop = self.drop
        ends = drop if drop > 0 else -drop
        if down > ends and past < -ends:
            middle = self.top_x + down * self.lean
            self.left = ceil(middle - self.half)
            self.right = ceil(middle + self.half)
            return True
        radius = self.radius
        if down <= -radius or past >= radius:
            return False
        # Half the width of each round end, in this row.
        upper = lower = 0.0
        if down < ends:
            upper = sqrt((radius - down) * (radius + down))
        if past == down:
            lower = upper
        elif past > -ends:
            lower = sqrt((radius - past) * (radius + past))
        if down < drop:
            self.left = ceil(self.top_x - upper)
        elif past > drop:
            self.left = ceil(self.bottom_x - lower)
        else:
            self.left = ceil(self.top_x + down * self.lean - self.half)
        drop = -drop
        if down < drop:
            self.right = ceil(self.top_x + upper)
        elif past > drop:
            self.right = ceil(self.bottom_x + lower)
        else:
            self.right = ceil(self.top_x + down * self.lean + self.half)
        return True


_outer = _Edges()
_inner = _Edges()


def paint_capsule(
    canvas: Canvas,
    outline: Outline,
    color: int,
    x: int = 0,
    y: int = 0,
    hollow: bool = False,
    transposed: bool = False,
) -> None:
    """Moved by (x, y) pixels. If `transposed`, its rows become the canvas's columns."""
    outer = _outer
    outer.take(outline, 0)
    top = outer.top
    bottom = top + outer.height
    hollow = hollow and outer.radius > 1.5
    if hollow:
        _inner.take(outline, ring_width(2 * outer.radius))
    if transposed:
        x, y = y, x
    row = max(floor(top - outer.radius), (canvas.left if transposed else canvas.top) - y)
    end = min(ceil(bottom + outer.radius), (canvas.right if transposed else canvas.bottom) - y)
    upright_end = row if outer.lean else min(end, floor(bottom))  # up to there, rows are alike
    while row < end:
        after = upright_end if row < upright_end and row > top else row + 1
        if outer.cross(row):
            left = outer.left + x
            if hollow and _inner.cross(row):
                if transposed:
                    canvas.fill(row + y, left, after + y, _inner.left + x, color)
                else:
                    canvas.fill(left, row + y, _inner.left + x, after + y, color)
                left = _inner.right + x
            if transposed:
                canvas.fill(row + y, left, after + y, outer.right + x, color)
            else:
                canvas.fill(left, row + y, outer.right + x, after + y, color)
        row = after
