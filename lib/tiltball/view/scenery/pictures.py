"""The figures of pegs, regions and the program's bitmaps. A level of walls does without them."""

from __future__ import annotations

from displayio import Group, TileGrid

from ...physics._constants import PIXEL, PIXEL_BITS
from .._figures import Box, Figure
from ..drawing._looks import Image
from ..drawing._shapes import frame_width
from ._capsule import CapsuleFigure, traced

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .._figures import Canvas
    from ..drawing._looks import Cache, Look
    from ._scenery import Shape

_LARGEST_PEG = 13 * PIXEL  # that is worth keeping as a picture
_LEAST_PEG = 3 * PIXEL // 4  # that is sure to cover the centre of some pixel
_HALF = PIXEL // 2


def make_figure(shape: Shape, look: Look, cache: Cache) -> Figure:
    x, y = shape.x1 + shape.x2 >> 1, shape.y1 + shape.y2 >> 1
    if look.bitmap:
        image = cache.recent(look, Image, look.bitmap, look.palette, True)
        return Picture(look, image, x + image.dx >> PIXEL_BITS, y + image.dy >> PIXEL_BITS)
    if shape.is_area and not shape.radius:
        width, height = shape.x2 - shape.x1 >> PIXEL_BITS, shape.y2 - shape.y1 >> PIXEL_BITS
        left, top = x + (1 - width) * _HALF >> PIXEL_BITS, y + (1 - height) * _HALF >> PIXEL_BITS
        box = Box(look, left, top, left + width, top + height)
        return Frame(box) if look.hollow else box
    if shape.radius < _LEAST_PEG:
        x, y = x & -PIXEL | _HALF, y & -PIXEL | _HALF
    figure = CapsuleFigure(look)
    figure.set_shape(x, y, x, y, shape.radius)
    figure.is_small_peg = shape.radius <= _LARGEST_PEG
    return figure


def picture_of(figure: CapsuleFigure, cache: Cache) -> Picture:
    look = figure.look
    bitmap = traced(figure, cache)
    image = cache.recent((id(bitmap), look), Image, bitmap, look.palette, look.own)
    return Picture(look, image, figure.left, figure.top)


class Picture(Figure):
    """An image that a small peg shares with its like, or the program's own."""

    image: Image
    solid = True

    def __init__(self, look: Look, image: Image, left: int, top: int) -> None:
        self.look = look
        self.image = image
        self.set_box(left, top, left + image.bitmap.width, top + image.bitmap.height)

    def paint(self, canvas: Any, x: int, y: int) -> None:
        canvas.put(self.image, self.left + x, self.top + y)

    def show(self, cache: Cache) -> None:
        if self.layer is None:
            self.layer = TileGrid(self.image.bitmap, pixel_shader=self.image.palette)
        self.layer.x = self.left
        self.layer.y = self.top


class Frame(Figure):
    """The outline of a region's box."""

    def __init__(self, box: Box) -> None:
        self.look = box.look
        self.set_box(box.left, box.top, box.right, box.bottom)
        self.thickness = frame_width(box.right - box.left, box.bottom - box.top)
        box.set_box(0, 0, box.right - box.left, box.bottom - box.top)
        self.sides = box.outline(self.thickness)

    def paint(self, canvas: Canvas, x: int, y: int) -> None:
        for side in self.sides:
            side.paint(canvas, x + self.left, y + self.top)

    def show(self, cache: Cache) -> None:
        if self.layer is None:
            group = Group()
            for side in self.sides:
                side.show(cache)
                group.append(side.layer)
                side.layer = None
            self.layer = group
        self.layer.x = self.left
        self.layer.y = self.top
