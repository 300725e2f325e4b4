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

_ROWS = const(24)  # of a strip. A well-used heap has no gap for the whole picture
_CLEAR = const(-1)  # in place of a colour
_SPARE_BYTES = const(3200)  # a picture that would leave fewer is made at half the resolution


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
        self.coarse = 0  # 1 if a pixel of the strips stands for two by two
        self.values: dict[int, int] = {}  # in the strips, of each colour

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
        if self.coarse:
            self.left &= ~1
            self.top &= ~1
            self.right = min(self.right + 1 & ~1, self.width)
            self.bottom = min(self.bottom + 1 & ~1, self.height)
        end = self.bottom if self.strips else 0
        while self.top < end:
            top = self.top
            self.strip = self.strips[top // _ROWS]
            self.origin = origin = top - top % _ROWS
            self.bottom = bottom = origin + _ROWS if origin + _ROWS < end else end
            self.fill(self.left, top, self.right, bottom, _CLEAR)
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
            if self.coarse:
                left >>= 1
                top >>= 1
                right = right + 1 >> 1
                bottom = bottom + 1 >> 1
            fill_region(self.strip, left, top, right, bottom, self.values[color])

    def _renew(self, figures: list[Stroke]) -> None:
        """New strips, with as few bits to a pixel as the colours need."""
        self._drop_strips()
        colors = {figure.color for figure in figures}
        palette = Palette(len(colors) + 1)
        palette.make_transparent(0)
        self.values = {_CLEAR: 0}
        for value, color in enumerate(colors, 1):
            palette[value] = color
            self.values[color] = value
        try:
            self._make_strips(palette, 0)
            [bytearray(_SPARE_BYTES // 8) for _ in range(8)]
        except MemoryError:
            self._drop_strips()
            self._make_strips(palette, 1)
        self.left = self.top = 0
        self.right = self.width
        self.bottom = self.height

    def _make_strips(self, palette: Palette, coarse: int) -> None:
        self.coarse = coarse
        self.group.scale = 1 + coarse
        for y in range(0, self.height, _ROWS):
            rows = min(_ROWS, self.height - y) + coarse >> coarse
            self.strips.append(Bitmap(self.width + coarse >> coarse, rows, len(palette)))
            self.group.append(TileGrid(self.strips[-1], pixel_shader=palette, y=y >> coarse))

    def _drop_strips(self) -> None:
        self.strips.clear()
        while len(self.group):
            self.group.pop()
