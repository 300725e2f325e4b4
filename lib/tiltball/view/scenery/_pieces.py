"""Scenery that has a bitmap of its own: what is painted or moves, and all on a large screen."""

from __future__ import annotations

from displayio import TileGrid

from ...physics._constants import PIXEL, PIXEL_BITS
from ...physics.obstacles import Region
from .._shapes import frame_width
from ._capsules import box_of, outline_of, paint_capsule
from ._sheet import BitmapCanvas

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from displayio import Bitmap, Palette

    from .._seam import Canvas, Way
    from .._sprites import Look
    from ._capsules import Outline, Shape

    Pictures = dict[object, "Picture"]  # by their keys


class Picture:
    """A shape with its corner at (0, 0), and its bitmap for displayio."""

    key: tuple[object, ...]  # the arguments that it was made with
    bitmap: Bitmap

    def paint(self, canvas: Canvas, x: int, y: int, color: int) -> None:
        """With its corner at (x, y). It allocates nothing."""
        raise NotImplementedError

    def make_bitmap(self, width: int, height: int) -> None:
        canvas = BitmapCanvas(width, height)
        self.paint(canvas, 0, 0, 1)
        self.bitmap = canvas.bitmap


class Box(Picture):
    key: tuple[int, int, bool]

    def __init__(self, width: int, height: int, hollow: bool) -> None:
        self.key = (width, height, hollow)
        self.make_bitmap(width, height)

    def paint(self, canvas: Canvas, x: int, y: int, color: int) -> None:
        width, height, hollow = self.key
        right = x + width
        bottom = y + height
        if hollow:
            edge = frame_width(width, height)
            canvas.fill(x, y, right, y + edge, color)
            canvas.fill(x, y, x + edge, bottom, color)
            canvas.fill(right - edge, y, right, bottom, color)
            y = bottom - edge
        canvas.fill(x, y, right, bottom, color)


class Capsule(Picture):
    key: tuple[Outline, bool, bool]

    def __init__(self, outline: Outline, hollow: bool, transposed: bool) -> None:
        self.key = (outline, hollow, False)
        _, _, right, bottom = box_of(outline)
        self.make_bitmap(right, bottom)
        self.key = (outline, hollow, transposed)

    def paint(self, canvas: Canvas, x: int, y: int, color: int) -> None:
        outline, hollow, transposed = self.key
        paint_capsule(canvas, outline, color, x, y, hollow, transposed)


class Piece:
    """A figure with a bitmap to itself, whose corner is (dx, dy) from its shape's middle."""

    depth = -1
    solid = True  # sand keeps off its pixels

    def __init__(self, look: Look, picture: Picture | None, tiles: TileGrid) -> None:
        self.look = look
        self.picture = picture  # None for the program's own bitmap
        self.layer = self.tiles = tiles
        self.dx = self.dy = PIXEL // 2  # which rounds to nearest

    def move(self, shape: Shape, way: Way | None) -> None:
        tiles = self.tiles
        x = ((shape.x1 + shape.x2 >> 1) + self.dx) >> PIXEL_BITS
        y = ((shape.y1 + shape.y2 >> 1) + self.dy) >> PIXEL_BITS
        if x != tiles.x or y != tiles.y:
            tiles.x = x
            tiles.y = y
            self.show_on(way)

    def show_on(self, way: Way | None) -> None:
        tiles = self.tiles
        if way is None:
            return
        if self.look.bitmap or self.look.palette:
            way.give_up()
            return
        width = tiles.tile_height if tiles.transpose_xy else tiles.tile_width
        height = tiles.tile_width if tiles.transpose_xy else tiles.tile_height
        way.place(self, tiles.x, tiles.y, tiles.x + width, tiles.y + height)

    def paint(self, canvas: Canvas) -> None:
        if self.picture:
            tiles = self.tiles
            self.picture.paint(canvas, tiles.x, tiles.y, tiles.pixel_shader[1])  # type: ignore[index, arg-type]


def make_piece(shape: Shape, look: Look, palette: Palette, pictures: Pictures) -> Piece:
    """It takes its picture from `pictures`, or adds it there."""
    width = shape.x2 - shape.x1
    height = shape.y2 - shape.y1
    bitmap = look.bitmap
    picture = None
    centred = bitmap or (isinstance(shape.handle, Region) and not shape.radius)
    # Each row of a bitmap takes four bytes at least, so an upright wall is kept lying down.
    upright = not (centred or width)
    if bitmap is None:
        key: Any = (width >> PIXEL_BITS, height >> PIXEL_BITS, look.hollow)
        if not centred:
            x1, y1, x2, y2, radius = outline_of(shape)
            if isinstance(shape.handle, Region):  # a round one, whose corners are its box's
                x1, y1 = x2, y2 = x1 + radius, y1 + radius
            outline = (x1, y1, x2, y2, radius)
            left, top, _, _ = (side << PIXEL_BITS for side in box_of(outline))
            x1, y1, x2, y2 = x1 - left, y1 - top, x2 - left, y2 - top
            ends = (y1, x1, y2, x2) if upright else (x1, y1, x2, y2)
            key = (ends + (radius,), look.hollow, upright)
        picture = pictures[key] = pictures.get(key) or (Box if centred else Capsule)(*key)
        bitmap = picture.bitmap
    piece = Piece(look, picture, TileGrid(bitmap, pixel_shader=palette))
    if isinstance(shape.handle, Region):
        piece.solid = False
    piece.tiles.transpose_xy = upright
    piece.dx -= (bitmap.width * PIXEL if centred else x1 + x2) >> 1
    piece.dy -= (bitmap.height * PIXEL if centred else y1 + y2) >> 1
    piece.move(shape, None)
    return piece
