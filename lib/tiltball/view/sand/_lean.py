"""A way onto an upright OLED for a world that has only sand, of one or two pixels to the grain.

A byte of a set of cells is then one of the panel's, or two. This spares the general way's heap,
and the more is free, the less often sand's garbage is collected.
"""

from __future__ import annotations

from bitmaptools import arrayblit, blit
from displayio import Bitmap
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ...hardware._i2c_screen import I2CScreen
    from .._seam import Figure
    from . import SandLayer

_PIXELS = const(0x40)  # the first byte of a write of pixels; that of commands is 0
_SET_COLUMNS = const(0x21)  # an SSD1306 writes into a window
_SET_PAGES = const(0x22)
_COLUMN_HIGH = const(0x10)  # the other chips are told a page, and a column in two halves
_PAGE = const(0xB0)

_DOUBLED = b"\x00\x03\x0c\x0f\x30\x33\x3c\x3f\xc0\xc3\xcc\xcf\xf0\xf3\xfc\xff"  # each bit of four


class LeanWay:
    """A Way, and the Canvas for its figures. Any change to one paints them all again."""

    left = top = 0

    def __init__(self, screen: I2CScreen, layer: SandLayer) -> None:
        self.screen = screen
        self.bed = layer.bed
        self.grid = grid = layer.grid
        self.right = grid.columns * grid.cell
        self.bottom = grid.rows * grid.cell
        self.able = self.has_sand = True
        self.records: list[Figure] = [layer]  # the sand, and then from the bottom up
        self.shown = -1  # the grains
        # For each page, as integers with a spare byte first: what the panel has, and the pixels
        # that the figures light and darken.
        self.pages = [-1] * (self.bottom >> 3)
        self.lit = [0] * len(self.pages)
        self.dark = [0] * len(self.pages)
        self.stale = True  # the last two are
        self.columns = Bitmap(grid.stride >> 3, grid.columns, 256)
        single: Any = Bitmap(1, grid.columns, 256)
        page: Any = Bitmap(self.right + 1, 1, 256)
        self.single = single
        self.words = memoryview(single).cast("I")  # each of its rows is padded to one
        self.page = page
        self.pixels = memoryview(page)

    def place(self, figure: Figure, left: int, top: int, right: int, bottom: int) -> None:
        records = self.records
        if figure not in records:
            records.insert(len([each for each in records if each.depth <= figure.depth]), figure)
        self.stale = True

    def touch(self, left: int, top: int, right: int, bottom: int) -> None:
        self.stale = True

    def remove(self, item: Figure) -> None:
        if item is self.records[0]:
            self.able = self.has_sand = False  # its last frame wipes the sand off
        self.records = self.records[:1] + [each for each in self.records[1:] if each is not item]
        self.stale = True

    def give_up(self, sprite: object = None) -> None:
        self.able = False

    add_sprite = give_up

    def check_heap(self) -> None:
        """It takes less than displayio would in its place."""

    def release(self) -> None:
        self.able = False
        self.records, self.pages = [], []

    def fill(self, left: int, top: int, right: int, bottom: int, color: int) -> None:
        left = left if left > 0 else 0
        width = (right if right < self.right else self.right) - left
        top = top if top > 0 else 0
        bottom = bottom if bottom < self.bottom else self.bottom
        while top < bottom and width > 0:
            page = top >> 3
            below = page + 1 << 3
            bits = (255 << (top & 7) & 255) & (255 >> below - bottom if below > bottom else 255)
            pixels = int.from_bytes(bytes((bits,)) * width, "little") << 8 * left + 8
            self.lit[page] |= pixels
            if not color:
                self.lit[page] ^= pixels
                self.dark[page] |= pixels
            top = below

    def draw(self, everything: bool) -> None:
        count = len(self.pages)
        if everything:
            self.pages = [-1] * count
        if self.stale:
            self.stale = False
            self.lit, self.dark = [0] * count, [0] * count
            for figure in self.records[1:]:
                figure.paint(self)
        elif self.bed.grains is self.shown and not everything:
            return
        self.shown = -1
        i2c = self.screen.i2c
        if not i2c.try_lock():
            return
        try:
            self.shown = grains = self.bed.grains
            cells = grains | self.bed.walls.stones if self.has_sand else 0
            columns = self.columns
            data = cells.to_bytes(self.grid.size, "little")
            arrayblit(columns, data, 0, 0, columns.width, columns.height)
            for page in range(count):
                self._gather(page)
                self._send(page)
        except OSError:
            pass  # as displayio does; the screen's own check reports a lost panel
        finally:
            i2c.unlock()

    def _gather(self, page: int) -> None:
        """Puts a page of sand into `pixels`."""
        cell = self.grid.cell
        at = page // cell
        # These two copies take a byte from each column far faster than a loop does.
        blit(self.single, self.columns, 0, 0, at, 0, at + 1, self.grid.columns)  # type: ignore[call-arg]
        if cell == 1:
            arrayblit(self.page, self.words, 1, 0, self.right + 1, 1)
        else:
            pixels = self.pixels
            shift = page % 2 * 4
            at = 1
            for bits in self.words:
                pixels[at] = pixels[at + 1] = _DOUBLED[bits >> shift & 15]
                at += 2

    def _send(self, page: int) -> None:
        """From its first changed column to its last."""
        pixels = self.pixels
        pixels[0] = start = 0
        end = self.right
        new = int.from_bytes(pixels, "little")
        if self.lit[page] or self.dark[page]:
            new = new ^ new & self.dark[page] | self.lit[page]
            pixels[:] = new.to_bytes(len(pixels), "little")
        old = self.pages[page]
        if new == old:
            return
        self.pages[page] = new
        if old >= 0:
            old ^= new
            end = old.bit_length() - 1 >> 3
            start = ((old ^ old - 1).bit_length() - 1 >> 3) - 1
        screen = self.screen
        offset = screen.origin[0]  # type: ignore[index]
        column = start + offset
        window: tuple[int, ...] = (0, _COLUMN_HIGH | column >> 4, column & 15, _PAGE | page)
        if screen.windowed:
            window = (0, _SET_COLUMNS, column, end - 1 + offset, _SET_PAGES, page, page)
        screen.i2c.writeto(screen.address, bytes(window))
        pixels[start] = _PIXELS
        screen.i2c.writeto(screen.address, pixels, start=start, end=end + 1)
