"""Keeps a figure on each solid box."""

from __future__ import annotations

from array import array
from math import cos, radians, sin

from displayio import TileGrid
from micropython import const

from ..._loading import kernels, need
from ...physics._constants import PIXEL, PIXEL_BITS
from .._figures import FAR, Figure
from ..drawing._shapes import frame_width
from .box_kernels import COSINE, EDGE, FINE_BITS, HALF_HEIGHT, HALF_WIDTH, SINE, UNIT, X, Y

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ...physics._bodies import Kind
    from .._figures import Canvas
    from ..drawing._drawing import Drawing
    from ..drawing._looks import Cache, Look
    from . import box_kernels as _kernels
else:
    _kernels = kernels("tiltball.view.boxes.box_kernels", 4_000)

_TO_FINE = PIXEL_BITS - FINE_BITS
# Each side is drawn this far in, which leaves a dark seam between boxes that touch.
_INSET = 5 * PIXEL // 8
_UNSEEN = PIXEL // 8  # a smaller move is not drawn
_UPRIGHT = PIXEL // 3  # nor is a lean that takes a corner no further
_LARGEST_TILE = const(64)  # px. For a longer box, displayio is given strips


class Boxes:
    def __init__(self, drawing: Drawing) -> None:
        self.drawing = drawing
        self.figures: list[BoxFigure] = []

    def change(self) -> list[Any]:
        """Catches up with the world. Returns the figures, oldest first."""
        drawing = self.drawing
        bodies = drawing.space.bodies
        old = {figure.handle: figure for figure in self.figures}
        figures = []
        for body in drawing.space.slots:
            kind = bodies.kind[body]
            handle = bodies.handle[body]
            look = drawing.looks.get(handle)
            if kind.is_box and kind.collides and look and not look.bitmap:
                if handle in old and old[handle].look is look:
                    figures.append(old.pop(handle))
                else:
                    figures.append(BoxFigure(handle, body, kind, look))
                    drawing.lively = True
        for figure in old.values():
            drawing.discard(figure)
        self.figures = figures
        self.follow()
        return figures

    def follow(self) -> None:
        drawing = self.drawing
        bodies = drawing.space.bodies
        for figure in self.figures:
            x = bodies.x[figure.body]
            y = bodies.y[figure.body]
            rolled = bodies.rolled[figure.body]
            if not (
                -_UNSEEN < x - figure.x < _UNSEEN
                and -_UNSEEN < y - figure.y < _UNSEEN
                and -_UNSEEN < rolled - figure.rolled < _UNSEEN
            ):
                drawing.touch(figure)
                figure.place(x, y, rolled)
                drawing.changed(figure)


class BoxFigure(Figure):
    """The pixels whose centres are within a rectangle at any angle."""

    look: Look

    def __init__(self, handle: object, body: int, kind: Kind, look: Look) -> None:
        self.handle = handle
        self.body = body
        self.kind = kind
        self.look = look
        self.x = self.y = self.rolled = -FAR  # of the body, when it was last placed
        self.set_box(0, 0, 0, 0)
        self.tile: Any = None
        self.outline = array("i", [0] * (EDGE + 1))
        if look.hollow:
            edge = frame_width(
                kind.half_width >> PIXEL_BITS - 1, kind.half_height >> PIXEL_BITS - 1
            )
            self.outline[EDGE] = (edge << FINE_BITS) * UNIT

    def place(self, x: int, y: int, rolled: int) -> None:
        self.x = x
        self.y = y
        self.rolled = rolled
        kind = self.kind
        half_width = max(kind.half_width - _INSET, PIXEL // 2) >> _TO_FINE
        half_height = max(kind.half_height - _INSET, PIXEL // 2) >> _TO_FINE
        # A quarter turn only swaps its sides.
        quarter = 90 * kind.degree
        rolled += _UPRIGHT
        if rolled // quarter & 1:
            half_width, half_height = half_height, half_width
        rolled = rolled % quarter - _UPRIGHT
        angle = radians(rolled / kind.degree) if rolled > _UPRIGHT else 0
        outline = self.outline
        outline[COSINE] = cosine = int(cos(angle) * UNIT)
        outline[SINE] = sine = int(sin(angle) * UNIT)
        outline[HALF_WIDTH] = half_width * UNIT
        outline[HALF_HEIGHT] = half_height * UNIT
        # Places are counted from a pixel's centre. So all is drawn half a pixel to the right and
        # down, and a box whose sides are on whole pixels loses only its first row and column.
        outline[X] = x = x >> _TO_FINE
        outline[Y] = y = y >> _TO_FINE
        across = (half_width * cosine + half_height * sine) // UNIT
        down = (half_width * sine + half_height * cosine) // UNIT
        self.left = (x - across >> FINE_BITS) + 1
        self.top = (y - down >> FINE_BITS) + 1
        self.right = (x + across >> FINE_BITS) + 1
        self.bottom = (y + down >> FINE_BITS) + 1

    def paint(self, canvas: Canvas, x: int, y: int) -> None:
        _kernels.paint(canvas, self, x, y, canvas.ink(self.look.color))

    def show(self, cache: Cache) -> None:
        size = (self.kind.reach >> PIXEL_BITS - 1) + 1
        if size > _LARGEST_TILE:
            need("tiltball.view.strips").retrace(self, self.left, self.top, self.right, self.bottom)
            return
        if self.layer is None:
            self.tile = need("tiltball.view.tracing").BitmapCanvas(size, size)
            self.layer = TileGrid(self.tile.bitmap, pixel_shader=self.look.palette)
        self.tile.bitmap.fill(0)
        self.paint(self.tile, -self.left, -self.top)
        self.layer.x = self.left
        self.layer.y = self.top
