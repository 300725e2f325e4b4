"""The lines for displayio: a picture of the world's size, which is made when first wanted.

A vectorio.Polygon would need new tuples for each move.
"""

from __future__ import annotations

from bitmaptools import fill_region
from displayio import Bitmap, Group, Palette, TileGrid
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._figures import Stroke

_ROWS = const(48)  # of a strip. A well-used heap has no gap for the whole picture


class Sheet:
    """A Canvas, whose wanted box is the part that is out of date."""

    strip: Bitmap  # that is being painted, from the row `origin`

    def __init__(self, group: Group, width: int, height: int) -> None:
        self.group = group
        self.width = self.left = width
        self.height = self.top = height
        self.right = self.bottom = 0
        self.strips: list[Bitmap] = []
        self.origin = 0
        self.values: dict[int, int] = {}  # in the strips, of each colour; 0 is clear

    def spoil(self, figure: Stroke) -> None:
        """Its box is out of date."""
        if figure.left < self.left:
            self.left = figure.left if figure.left > 0 else 0
        if figure.top < self.top:
            self.top = figure.top if figure.top > 0 else 0
        if figure.right > self.right:
            self.right = figure.right if figure.right < self.width else self.width
        if figure.bottom > self.bottom:
            self.bottom = figure.bottom if figure.bottom < self.height else self.height

    def mend(self, figures: list[Stroke]) -> None:
        if self.left >= self.right or self.top >= self.bottom:
            return
        for figure in figures:
            if figure.color not in self.values:
                self._renew(figures)
        end = self.bottom if self.strips else 0
        while self.top < end:
            top = self.top
            self.strip = self.strips[top // _ROWS]
            self.origin = origin = top - top % _ROWS
            self.bottom = bottom = origin + _ROWS if origin + _ROWS < end else end
            fill_region(self.strip, self.left, top - origin, self.right, bottom - origin, 0)
            for figure in figures:
                if (
                    figure.top < bottom
                    and figure.bottom > top
                    and figure.left < self.right
                    and figure.right > self.left
                ):
                    figure.paint(self)
            self.top = bottom
        self.left = self.width
        self.top = self.height
        self.right = self.bottom = 0

    def fill(self, left: int, top: int, right: int, bottom: int, color: int) -> None:
        left = left if left > self.left else self.left
        top = (top if top > self.top else self.top) - self.origin
        right = right if right < self.right else self.right
        bottom = (bottom if bottom < self.bottom else self.bottom) - self.origin
        if left < right and top < bottom:
            fill_region(self.strip, left, top, right, bottom, self.values[color])

    def _renew(self, figures: list[Stroke]) -> None:
        """New strips, with as few bits to a pixel as the colours need."""
        while self.strips:
            self.strips.pop()
            self.group.pop()
        colors = {figure.color for figure in figures}
        palette = Palette(len(colors) + 1)
        palette.make_transparent(0)
        self.values = {}
        for value, color in enumerate(colors, 1):
            palette[value] = color
            self.values[color] = value
        for y in range(0, self.height, _ROWS):
            self.strips.append(Bitmap(self.width, min(_ROWS, self.height - y), len(palette)))
            self.group.append(TileGrid(self.strips[-1], pixel_shader=palette, y=y))
        self.left = self.top = 0
        self.right = self.width
        self.bottom = self.height
