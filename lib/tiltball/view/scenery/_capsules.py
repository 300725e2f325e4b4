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

    def take(self, outline: Outline) -> None:
        x1, y1, x2, y2, radius = outline
        if y1 > y2:
            x1, x2 = x2, x1
            y1, y2 = y2, y1
        self.top_x = x1 / PIXEL
        self.top = y1 / PIXEL
        self.bottom_x = x2 / PIXEL
        self.bottom = y2 / PIXEL
        self.radius = radius / PIXEL
        # For a radius of 1: a side is `half` beside the line, and ends `rise` above or below it.
        self.lean = self.half = self.rise = 0.0
        if y1 != y2:
            self.lean = lean = (x2 - x1) / (y2 - y1)
            self.half = sqrt(1 + lean * lean)
            self.rise = lean / self.half

    def column(self, y: float, reach: float) -> int:
        """The first pixel past the edge. `reach` is the radius, negated for the left edge."""
        along = y + reach * self.rise
        if self.half and self.top <= along <= self.bottom:
            return ceil(self.top_x + (y - self.top) * self.lean + reach * self.half - 0.5)
        # Of a level capsule's two ends, the one on this side.
        upper = along < self.top if self.half else (reach < 0) == (self.top_x < self.bottom_x)
        y -= self.top if upper else self.bottom
        square = reach * reach - y * y
        x = self.top_x if upper else self.bottom_x
        if square > 0:
            x += sqrt(square) if reach > 0 else -sqrt(square)
        return ceil(x - 0.5)


_edges = _Edges()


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
    edges = _edges
    edges.take(outline)
    radius = edges.radius
    top = edges.top
    bottom = edges.bottom
    hole = radius - ring_width(2 * radius) if hollow and radius > 1.5 else 0
    if transposed:
        x, y = y, x
    row = max(floor(top - radius), (canvas.left if transposed else canvas.top) - y)
    end = min(ceil(bottom + radius), (canvas.right if transposed else canvas.bottom) - y)
    upright_end = row if edges.lean else min(end, floor(bottom))  # up to there, rows are alike
    top_x = edges.top_x
    lean = edges.lean
    half = radius * edges.half
    rise = abs(radius * edges.rise)
    is_disc = top == bottom and top_x == edges.bottom_x
    while row < end:
        centre = row + _ROW_CENTRE
        after = upright_end if top < row < upright_end else row + 1
        # The two commonest rows are worked out here, which halves their cost.
        if not (hole or transposed) and (is_disc or (half and top + rise < centre < bottom - rise)):
            centre -= top
            if is_disc:
                half = radius * radius - centre * centre
                half = sqrt(half) if half > 0 else 0
            middle = top_x + centre * lean
            left = ceil(middle - half - 0.5) + x
            canvas.fill(left, row + y, ceil(middle + half - 0.5) + x, after + y, color)
        elif top - radius < centre < bottom + radius:
            left = edges.column(centre, -radius) + x
            right = edges.column(centre, radius) + x
            if hole and top - hole < centre < bottom + hole:
                inner = edges.column(centre, -hole) + x
                _fill(canvas, left, row + y, inner, after + y, color, transposed)
                left = edges.column(centre, hole) + x
            _fill(canvas, left, row + y, right, after + y, color, transposed)
        row = after


def _fill(canvas: Canvas, x1: int, y1: int, x2: int, y2: int, color: int, transposed: bool) -> None:
    if transposed:
        canvas.fill(y1, x1, y2, x2, color)
    else:
        canvas.fill(x1, y1, x2, y2, color)
