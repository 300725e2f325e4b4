"""Shows a figure that is large or changes shape through displayio, as strips of rows."""

from __future__ import annotations

from displayio import Group, TileGrid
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
        self.strips: list[BitmapCanvas] = []

    def trace(self, figure: Any, left: int, top: int, right: int, bottom: int) -> None:
        """Shows what it has within that box."""
        for strip in self.strips:
            strip.fill(strip, strip.left, strip.top, strip.right, strip.bottom, 0)
            strip.right = 0
        if left >= right or top >= bottom:
            return
        first, end = top // _ROWS, (bottom - 1) // _ROWS + 1
        count = max(len(self.strips), end - first)
        while len(self.strips) < count:
            self._renew(len(self.strips), _WORD, figure)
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
                self._trace_strip(number % count, figure, start, stop, y)

    def _trace_strip(self, index: int, figure: Any, left: int, right: int, y: int) -> None:
        if self.strips[index].bitmap.width < right - left:
            self._renew(index, right - left, figure)
        strip = self.strips[index]
        tiles = self.group[index]
        # It slides only when it must, since displayio then redraws all of it.
        x = min(left, max(tiles.x, right - strip.bitmap.width))
        if x != tiles.x or y != tiles.y:
            tiles.x = x
            tiles.y = y
        strip.left = left - x
        strip.right = right - x
        figure.paint(strip, -x, -y)

    def _renew(self, index: int, width: int, figure: Any) -> None:
        strip = need("tiltball.view.tracing").BitmapCanvas(width + -width % _WORD, _ROWS)
        tiles = TileGrid(strip.bitmap, pixel_shader=figure.look.palette)
        if index < len(self.group):
            self.group.pop(index)
        self.group.insert(index, tiles)
        self.strips[index : index + 1] = [strip]


def retrace(figure: Any, left: int, top: int, right: int, bottom: int) -> None:
    """As `Figure.show`, for one that has `strips`."""
    strips = Strips() if figure.layer is None else figure.strips
    strips.trace(figure, left, top, right, bottom)
    figure.strips, figure.layer = strips, strips.group
