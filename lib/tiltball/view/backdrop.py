"""A picture that is repeated under all else. Loaded only for a view that has one."""

from __future__ import annotations

from displayio import Bitmap, Palette, TileGrid
from micropython import const

from ._figures import Box, Figure
from .drawing._looks import Image, Look
from .drawing._shapes import make_palette

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .drawing._drawing import Drawing
    from .drawing._looks import Cache

_LEAST_STAMP = const(16)  # px each way. A smaller tile is painted several at a time


def replace(drawing: Drawing, bitmap: Bitmap | None, palette: Palette | None) -> None:
    backdrop = None
    if bitmap is not None:
        if palette is None:
            raise ValueError("a backdrop needs a palette")
        backdrop = Backdrop(drawing, bitmap, palette)
    for figure in drawing.backdrop.figures if drawing.backdrop else ():
        drawing.discard(figure)
    drawing.backdrop = backdrop
    for figure in backdrop.figures if backdrop else ():
        drawing.touch(figure)
    drawing.edited = True
    cache = drawing.cache
    faded = _main_color(bitmap, palette, cache.background)
    if faded != cache.faded:
        cache.faded = faded
        for sprite in drawing.sprites.leaders:
            sprite.owner = None  # so that its trail is made again
        cache.made = {key: each for key, each in cache.made.items() if isinstance(each, Look)}


def _main_color(bitmap: Bitmap | None, palette: Palette | None, background: int) -> int:
    """The commonest in a sample of its pixels."""
    if not (isinstance(bitmap, Bitmap) and isinstance(palette, Palette)):
        return background
    values = [
        bitmap[n * bitmap.width // 16, (5 * n + 2) % 16 * bitmap.height // 16] for n in range(16)
    ]
    value = max(values, key=values.count)
    is_clear = value >= len(palette) or palette.is_transparent(value)
    return background if is_clear else palette[value] or 0


class Backdrop(Figure):
    image: Image
    # displayio shows a change to the bitmap in the first tile only, so that is watched for.
    pixels: Any = None
    shown: Any = None

    def __init__(self, drawing: Drawing, bitmap: Bitmap, palette: Palette) -> None:
        self.drawing = drawing
        self.image = Image(bitmap, palette, True)
        across, down = -(-_LEAST_STAMP // bitmap.width), -(-_LEAST_STAMP // bitmap.height)
        self.image.repeats = (across, down)
        self.step_x, self.step_y = across * bitmap.width, down * bitmap.height
        self.right = right = drawing.width + -drawing.width % self.step_x
        self.bottom = bottom = drawing.height + -drawing.height % self.step_y
        # The last tiles reach past the world, and are trimmed with black.
        black = Look(0, False, 0, make_palette(0, False))
        trims = (
            Box(black, drawing.width, 0, right, bottom),
            Box(black, 0, drawing.height, right, bottom),
        )
        self.figures: list[Figure] = [self]
        self.figures += trims

    def paint(self, canvas: Any, x: int, y: int) -> None:
        top = max(y, canvas.top - (canvas.top - y) % self.step_y)
        first = max(x, canvas.left - (canvas.left - x) % self.step_x)
        right = min(canvas.right, self.right + x)
        while top < canvas.bottom and top < self.bottom + y:
            left = first
            while left < right:
                canvas.put(self.image, left, top)
                left += self.step_x
            top += self.step_y

    def show(self, cache: Cache) -> None:
        """Each tile takes a byte, so there are only enough for the window."""
        drawing = self.drawing
        bitmap = self.image.bitmap
        width, height = drawing.size if drawing.culls else (self.right, self.bottom)
        self.culled = drawing.culls
        tiles = TileGrid(
            bitmap,
            pixel_shader=self.image.palette,
            width=min(self.right // bitmap.width, width // bitmap.width + 2),
            height=min(self.bottom // bitmap.height, height // bitmap.height + 2),
        )
        if isinstance(bitmap, Bitmap) and tiles.width * tiles.height > 1:
            self.pixels = memoryview(bitmap).cast("B")  # type: ignore[arg-type]
            self.shown = bytearray(self.pixels)
        self.layer = tiles
        self.follow()

    def follow(self) -> None:
        """Keeps displayio's tiles under the window."""
        drawing = self.drawing
        tiles = self.layer
        if tiles is None:
            self.shown = None
            return
        if self.culled != drawing.culls:
            drawing.discard(self)
        if self.shown and self.pixels != self.shown:
            self.shown[:] = self.pixels
            tiles.pixel_shader = self.image.palette  # which has all of it drawn again
        left = _first(drawing.camera_x - drawing.slide_x, tiles.tile_width, tiles.width, self.right)
        top = _first(
            drawing.camera_y - drawing.slide_y, tiles.tile_height, tiles.height, self.bottom
        )
        if left != tiles.x or top != tiles.y:
            tiles.x = left
            tiles.y = top


def _first(edge: int, tile: int, count: int, end: int) -> int:
    """Where so many tiles begin, if they are to cover the window's edge and not pass the end."""
    return max(0, min(edge - edge % tile, end - count * tile))
