"""Shows a figure that is large or changes shape through displayio, as strips of rows."""

from __future__ import annotations

from bitmaptools import fill_region
from displayio import Bitmap, Group, TileGrid
from micropython import const

from .._loading import need

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .tracing import BitmapCanvas

_ROWS = const(16)  # of a strip
_WORD = const(32)  # px. A row of a bitmap is whole words in any case


class Strips:
    """Each is as wide as its part, so a slanted wall takes little heap, and little is redrawn.

    A strip is allocated anew only when it must be wider than it has ever been.
    """

    def __init__(self) -> None:
        self.group = Group()
        self.canvas: BitmapCanvas = need("tiltball.view.tracing").BitmapCanvas(1, _ROWS)
        self.painted: list[int] = []  # of each strip, the columns: its first, and the one after

    def trace(self, figure: Any, left: int, top: int, right: int, bottom: int) -> None:
        """Shows what it has within that box."""
        group: Any = self.group
        painted = self.painted
        for index in range(len(group)):
            if painted[2 * index + 1]:
                start, stop = painted[2 * index], painted[2 * index + 1]
                fill_region(group[index].bitmap, start, 0, stop, _ROWS, 0)
                painted[2 * index + 1] = 0
        if left >= right or top >= bottom:
            return
        first, end = top // _ROWS, (bottom - 1) // _ROWS + 1
        while len(group) < end - first:
            painted += (0, 0)
            group.append(_strip(_WORD, figure))
        run = figure.right - figure.left - figure.thickness
        rise = figure.bottom - figure.top - figure.thickness
        for number in range(first, end):
            y = number * _ROWS
            start, stop = left, right
            if figure.lean and run > 0 and rise > 0:
                near = max(y - figure.thickness - figure.top, 0) * run // rise
                far = min(y + _ROWS - figure.top, rise) * run // rise + figure.thickness + 1
                start = max(left, figure.left + near if figure.lean > 0 else figure.right - far)
                stop = min(right, figure.left + far if figure.lean > 0 else figure.right - near)
            if start < stop:
                self._trace_strip(number % len(group), figure, start, stop, y)

    def _trace_strip(self, index: int, figure: Any, left: int, right: int, y: int) -> None:
        tiles: Any = self.group[index]
        if tiles.tile_width < right - left:
            tiles = _strip(right - left, figure)
            self.group.pop(index)
            self.group.insert(index, tiles)
        # It slides only when it must, since displayio then redraws all of it.
        x = min(left, max(tiles.x, right - tiles.tile_width))
        if x != tiles.x or y != tiles.y:
            tiles.x = x
            tiles.y = y
        canvas = self.canvas
        canvas.bitmap = tiles.bitmap
        self.painted[2 * index] = canvas.left = left - x
        self.painted[2 * index + 1] = canvas.right = right - x
        figure.paint(canvas, -x, -y)


def _strip(width: int, figure: Any) -> TileGrid:
    return TileGrid(Bitmap(width + -width % _WORD, _ROWS, 2), pixel_shader=figure.look.palette)


def retrace(figure: Any, left: int, top: int, right: int, bottom: int) -> None:
    """As `Figure.show`, for one that has `strips`."""
    strips = Strips() if figure.layer is None else figure.strips
    strips.trace(figure, left, top, right, bottom)
    figure.strips, figure.layer = strips, strips.group
