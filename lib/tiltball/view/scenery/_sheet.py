"""One bitmap of the world's size, for plain obstacles that stay where they are."""

from __future__ import annotations

from math import sqrt

from bitmaptools import fill_region
from displayio import Bitmap, TileGrid
from micropython import const

from ...physics._constants import PIXEL, PIXEL_BITS
from ._capsules import box_of, outline_of, paint_capsule

TYPE_CHECKING = False
if TYPE_CHECKING:
    from displayio import Palette

    from .._seam import Canvas, Way
    from ._capsules import Outline, Shape

_MOST_ERASED = const(6)  # past that, it is quicker to draw the rest afresh


class BitmapCanvas:
    """Its colours are the bitmap's values."""

    def __init__(self, width: int, height: int) -> None:
        self.bitmap = Bitmap(width, height, 2)
        self.left = self.top = 0
        self.right = width
        self.bottom = height

    def fill(self, left: int, top: int, right: int, bottom: int, color: int) -> None:
        left = left if left > self.left else self.left
        top = top if top > self.top else self.top
        right = right if right < self.right else self.right
        bottom = bottom if bottom < self.bottom else self.bottom
        if left < right and top < bottom:
            fill_region(self.bitmap, left, top, right, bottom, color)


class Sheet:
    """A figure. `outlines` has what is on it, by the physics' capsule."""

    depth = -2
    tiles = None
    solid = True  # sand keeps off its pixels

    def __init__(self, width: int, height: int, palette: Palette) -> None:
        self.outlines: dict[Shape, Outline] = {}
        self._listed: list[Outline] = []  # the same, to go through without hashing or allocating
        self._canvas = BitmapCanvas(width, height)
        self._ink = palette[1] or 0
        self._way: Way | None = None
        self.layer = TileGrid(self._canvas.bitmap, pixel_shader=palette)

    def show_on(self, way: Way | None) -> None:
        self._way = way
        if way:
            way.place(self, 0, 0, self._canvas.right, self._canvas.bottom)

    def add(self, capsule: Shape, outline: Outline) -> None:
        self.outlines[capsule] = outline
        self._listed.append(outline)
        paint_capsule(self._canvas, outline, 1)
        if self._way:
            self._way.touch(*box_of(outline))

    def holds(self, capsule: Shape) -> bool:
        """Whether it is drawn where it is now."""
        return self.outlines[capsule] == outline_of(capsule)

    def erase(self, capsules: list[Shape]) -> None:
        """Then mends those that they crossed."""
        canvas = self._canvas
        gone = [self.outlines.pop(capsule) for capsule in capsules]
        self._listed = list(self.outlines.values())
        if len(gone) > _MOST_ERASED:
            canvas.bitmap.fill(0)
            self._paint(canvas, 1)
            self.show_on(self._way)
            return
        width, height = canvas.right, canvas.bottom
        for outline in gone:
            left, top, right, bottom = box_of(outline)
            canvas.left, canvas.right = max(left, 0), min(right, width)
            canvas.top, canvas.bottom = max(top, 0), min(bottom, height)
            paint_capsule(canvas, outline, 0)
            self._paint(canvas, 1, outline)
            if self._way:
                self._way.touch(left, top, right, bottom)
        canvas.left, canvas.top, canvas.right, canvas.bottom = 0, 0, width, height

    def paint(self, canvas: Canvas) -> None:
        self._paint(canvas, self._ink)

    def _paint(self, canvas: Canvas, color: int, near: Outline | None = None) -> None:
        left = canvas.left << PIXEL_BITS
        top = canvas.top << PIXEL_BITS
        right = canvas.right << PIXEL_BITS
        bottom = canvas.bottom << PIXEL_BITS
        for outline in self._listed:
            x1, y1, x2, y2, radius = outline
            if (
                (y1 + radius > top or y2 + radius > top)
                and (y1 - radius < bottom or y2 - radius < bottom)
                and (x1 + radius > left or x2 + radius > left)
                and (x1 - radius < right or x2 - radius < right)
                and not (near and _is_beside(outline, near))
            ):
                paint_capsule(canvas, outline, color)


def _is_beside(outline: Outline, other: Outline) -> bool:
    """Whether it lies wholly to one side of the other's line, with a pixel to spare."""
    x1, y1, x2, y2, radius = outline
    x, y, end_x, end_y, other_radius = other
    dx = (end_x - x) / PIXEL
    dy = (end_y - y) / PIXEL
    least = (radius + other_radius + PIXEL) * sqrt(dx * dx + dy * dy)
    first = (x1 - x) * dy - (y1 - y) * dx
    second = (x2 - x) * dy - (y2 - y) * dx
    return first > least < second or first < -least > second
