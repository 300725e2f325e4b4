"""Puts sand into an OLED's plane of figures."""

from __future__ import annotations

from struct import pack_into

from bitmaptools import arrayblit, blit
from displayio import Bitmap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..sand._figure import SandFigure
    from .pages import Pages


class Pourer:
    def __init__(self, sand: SandFigure, pages: Pages) -> None:
        self.sand = sand
        self.pages = pages
        self.plane: Any = None  # the sand alone, as pages
        self.poured = 0  # the cells that are in it
        self.poured_at = (0, 0)  # and where the world was then
        self.columns: Any = None  # in place of that, for sand that fits the pages exactly

    def pour(self) -> None:
        """Replaces all of an OLED's `plane` with the sand, far faster than `paint` would."""
        sand, pages = self.sand, self.pages
        cells = sand.grains | sand.bed.walls.stones
        fits = sand.right == pages.pitch and sand.bottom == pages.height
        if fits and sand.grid.cell <= 2 and not (pages.turns or pages.x or pages.y):
            if sand.grid.cell == 1:
                self._copy_columns(cells)
            else:
                words = memoryview(pages.plane).cast("H")[pages.LEAD // 2 :]
                sand.double(words, cells)
            return
        if self.plane is None or self.poured_at != (pages.x, pages.y):
            self.plane = bytearray(len(pages.plane))
            self.poured, self.poured_at = 0, (pages.x, pages.y)
        under, pages.plane = pages.plane, self.plane
        sand.fill_cells(pages, cells ^ self.poured, pages.x, pages.y, pages.REVERSE)
        self.poured, pages.plane = cells, under
        pack_into(pages.layout, under, 0, self.plane)

    def _copy_columns(self, cells: int) -> None:
        """A byte of the set is a byte of the panel. Bitmaps turn columns into rows at C's speed."""
        sand, pages = self.sand, self.pages
        count = sand.grid.columns
        if self.columns is None:
            self.column: Any = Bitmap(1, count, 256)  # each of its rows is padded to a word
            self.page: Any = Bitmap(count, 1, 256)
            self.columns = Bitmap(sand.grid.stride >> 3, count, 256)
        words = memoryview(self.column).cast("I")
        # CircuitPython 9 has no defaults for the corners.
        arrayblit(self.columns, sand.bytes_of(cells), 0, 0, self.columns.width, count)
        for page in range(pages.height >> 3):
            blit(self.column, self.columns, 0, 0, page, 0, page + 1, count)  # type: ignore[call-arg]
            arrayblit(self.page, words, 0, 0, count, 1)
            start = pages.LEAD + page * count
            pages.plane[start : start + count] = memoryview(self.page)
