"""The figure of a wall, or of a large peg."""

from __future__ import annotations

from array import array
from math import sqrt

from displayio import TileGrid

from ..._loading import kernels, need
from ...physics._constants import ONE, PIXEL, PIXEL_BITS, SHARE_BITS
from .._figures import Figure
from ..drawing._shapes import ring_width
from .capsule_kernels import FINE_BITS, INNER_RADIUS, RADIUS, SLOPE, UNIT_X, UNIT_Y, X1, X2, Y1, Y2

TYPE_CHECKING = False
if TYPE_CHECKING:
    from displayio import Bitmap

    from .._figures import Canvas
    from ..drawing._looks import Cache, Look
    from . import capsule_kernels as _kernels
else:
    _kernels = kernels("tiltball.view.scenery.capsule_kernels", 16_000)

_MOST_WORDS = 300  # of one bitmap for its whole box. Past that, strips take less heap
_TO_FINE = PIXEL_BITS - FINE_BITS


class CapsuleFigure(Figure):
    """The pixels whose centres are within a radius of a line."""

    look: Look
    solid = True
    turns = False

    def __init__(self, look: Look) -> None:
        self.look = look
        self.outline = array("i", [0] * (SLOPE + 1))

    def set_shape(self, x1: int, y1: int, x2: int, y2: int, radius: int) -> None:
        """In the physics' fixed point. A wall with no thickness is drawn one pixel wide."""
        if radius < PIXEL // 2:
            radius = PIXEL // 2
        if y1 > y2:
            x1, x2 = x2, x1
            y1, y2 = y2, y1
        self.left = left = (x1 if x1 < x2 else x2) - radius >> PIXEL_BITS
        self.top = top = y1 - radius >> PIXEL_BITS
        self.right = -(-(x2 if x1 < x2 else x1) - radius >> PIXEL_BITS)
        self.bottom = -(-y2 - radius >> PIXEL_BITS)
        self.thickness = (2 * radius >> PIXEL_BITS) + 3
        if self.turns or (x1 != x2 and y1 != y2):
            self.lean = 1 if x1 < x2 else -1
        # A line on a pixel's edge is nudged, so that it picks one side.
        x = (left << PIXEL_BITS) + (((x1 == x2 and y1 != y2) * 2 - 1) << _TO_FINE - 1)
        y = (top << PIXEL_BITS) + (((y1 == y2 and x1 != x2) * 2 - 1) << _TO_FINE - 1)
        outline = self.outline
        outline[X1] = x1 - x >> _TO_FINE
        outline[Y1] = y1 - y >> _TO_FINE
        outline[X2] = x2 - x >> _TO_FINE
        outline[Y2] = y2 - y >> _TO_FINE
        outline[RADIUS] = radius >> _TO_FINE
        if self.look.hollow and radius > 3 * PIXEL // 2:
            inner = radius / PIXEL - ring_width(2 * radius / PIXEL)
            outline[INNER_RADIUS] = int(inner * (1 << FINE_BITS))
        run = outline[X2] - outline[X1]
        rise = outline[Y2] - outline[Y1]
        outline[SLOPE] = (run << SHARE_BITS) // rise if rise else 0
        length = sqrt(1.0 * run * run + 1.0 * rise * rise)
        outline[UNIT_X] = round(run / length * ONE) if length else ONE
        outline[UNIT_Y] = round(rise / length * ONE) if length else 0

    def paint(self, canvas: Canvas, x: int, y: int) -> None:
        ink = canvas.ink(self.look.color)
        x += self.left
        y += self.top
        boxes = self.boxes
        if boxes is None or self.turns:
            _kernels.paint(canvas, self.outline, x, y, ink)
            return
        fill = canvas.fill
        for at in range(0, len(boxes), 4):
            left = boxes[at] + x
            fill(canvas, left, boxes[at + 1] + y, boxes[at + 2] + x, boxes[at + 3] + y, ink)

    def show(self, cache: Cache) -> None:
        words = (self.right - self.left + 31 >> 5) * (self.bottom - self.top)
        if self.turns or words > _MOST_WORDS:
            need("tiltball.view.strips").retrace(self, self.left, self.top, self.right, self.bottom)
            return
        if self.layer is None:
            bitmap = traced(self, cache)
            self.layer = TileGrid(bitmap, pixel_shader=self.look.palette)
            self.layer.transpose_xy = bitmap.width != self.right - self.left
        self.layer.x = self.left
        self.layer.y = self.top


def traced(figure: CapsuleFigure, cache: Cache) -> Bitmap:
    """Those of one shape share it."""
    return cache.recent(bytes(figure.outline), need("tiltball.view.tracing").bitmap_of, figure)
