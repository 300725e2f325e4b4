"""A bed of sand, and its stones, as one figure."""

from __future__ import annotations

from struct import pack_into

from bitmaptools import arrayblit, blit
from displayio import Bitmap, Group
from micropython import const

from ..._loading import kernels, load, load_now
from .._figures import Figure
from ..drawing._shapes import mix

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ...physics.sand._bed import Bed
    from .._figures import Canvas
    from ..compositor.bands import Bands
    from ..compositor.pages import Pages
    from ..drawing._drawing import Drawing
    from ..drawing._looks import Cache, Look
    from . import sand_kernels as _kernels
else:
    _kernels = kernels("tiltball.view.sand.sand_kernels")

_PLAIN = const(0xE8B458)
_STONE = const(0x78A8C8)


def change(drawing: Drawing) -> None:
    """Gives a drawing the figure for its world's sand, as that comes, goes or is painted."""
    bed: Bed | None = drawing.space.find_part("sand")
    look = drawing.look_of(bed.handle, _PLAIN) if bed else None
    look = look and drawing.cache.look(look.color)
    old = drawing.sand
    if old and not (old.bed is bed and old.look is look):
        drawing.discard(old)
        drawing.sand = None
    if bed and look and not drawing.sand:
        drawing.sand = sand = SandFigure(drawing, bed, look)
        drawing.touch(sand)
        drawing.lively = True


class SandFigure(Figure):
    """Grains have two `shades`, and stones a third.

    Each four cells of a column are shaded 0 1 1 0, or the reverse. `speckles` has a byte for each
    of a set's: bit 4 reverses its low four cells, and bit 6 the others. In one bit it is empty.
    """

    look: Look
    tiles: Any = None  # for displayio
    # The cells that are in `plane`, and where the world was then.
    poured = 0
    poured_at = (0, 0)

    def __init__(self, drawing: Drawing, bed: Bed, look: Look) -> None:
        self.drawing = drawing
        self.bed = bed
        self.look = look
        self.grid = grid = bed.grid
        self.set_box(0, 0, grid.columns * grid.cell, grid.rows * grid.cell)
        mono = drawing.cache.mono
        self.shades = [look.color] * 3 if mono else [look.color, mix(look.color, 0, 0.85), _STONE]
        self.speckles = b"" if mono else grid.noise(2)
        self.grains = self.sent = bed.grains
        self.grain_bytes = self.stone_bytes = b""  # made when first painted
        self.sender: Any = None  # for a colour panel, which has the grains that were `sent`
        self.plane: Any = None  # for an OLED: the sand alone, as its pages
        self.columns: Any = None  # in place of that, for sand that fits the pages exactly

    def follow(self) -> None:
        if self.bed.grains is not self.grains:
            self.grains = self.bed.grains
            self.grain_bytes = b""
            if not (self.drawing.compositor and self.speckles):
                self.drawing.changed(self)

    def send_changes(self, bands: Bands, everything: bool) -> None:
        """For a colour panel, before it sends its dirty cells."""
        if self.sender is None:
            self.sender = load_now("tiltball.view.sand._columns").Columns(self, bands)
        changed = 0 if everything or self.sent is self.grains else self.sent ^ self.grains
        self.sent = self.grains
        if changed and self.sender.table and not self.drawing.backdrop:
            changed = self.sender.send(changed)
        if changed:
            _kernels.paint(bands.damage(), self, self.bytes_of(changed), bands.x, bands.y, 0, 0)

    def release_buffers(self) -> None:
        """Those that only the compositor needs."""
        self.sender = self.plane = self.columns = None
        self.grain_bytes = self.stone_bytes = b""

    def shown_bytes(self) -> bytes:
        if not self.grain_bytes:
            self.grain_bytes = self.bytes_of(self.grains)
        return self.grain_bytes

    def paint(self, canvas: Canvas, x: int, y: int) -> None:
        light, dark, stone = self.shades
        _kernels.paint(canvas, self, self.shown_bytes(), x, y, canvas.ink(light), canvas.ink(dark))
        if self.bed.walls.stones:
            if not self.stone_bytes:
                self.stone_bytes = self.bytes_of(self.bed.walls.stones)
            stone = canvas.ink(stone)
            _kernels.paint(canvas, self, self.stone_bytes, x, y, stone, stone)

    def show(self, cache: Cache) -> None:
        if self.layer is None:
            make = load("tiltball.view.sand._tiles").Tiles
            group = Group(scale=self.grid.cell)
            self.tiles = make(self.grid, self.shades[:2], self.speckles)
            group.append(self.tiles.layer)
            if self.bed.walls.stones:
                stones = make(self.grid, self.shades[2:], b"")
                stones.show(self.bed.walls.stones)
                group.append(stones.layer)
            self.layer = group
        self.tiles.show(self.grains)

    def pour(self, pages: Pages) -> None:
        """Replaces all of an OLED's `plane` with the sand, far faster than `paint` would."""
        cells = self.grains | self.bed.walls.stones
        fits = self.right == pages.pitch and self.bottom == pages.height
        if fits and self.grid.cell <= 2 and not (pages.turns or pages.x or pages.y):
            if self.grid.cell == 1:
                self._copy_columns(cells, pages)
            else:
                words = memoryview(pages.plane).cast("H")[pages.LEAD // 2 :]
                _kernels.double(words, self.grid, self.bytes_of(cells))
            return
        if self.plane is None or self.poured_at != (pages.x, pages.y):
            self.plane = bytearray(len(pages.plane))
            self.poured, self.poured_at = 0, (pages.x, pages.y)
        under, pages.plane = pages.plane, self.plane
        changed = self.bytes_of(cells ^ self.poured)
        _kernels.paint(pages, self, changed, pages.x, pages.y, pages.REVERSE, pages.REVERSE)
        self.poured, pages.plane = cells, under
        pack_into(pages.layout, under, 0, self.plane)

    def _copy_columns(self, cells: int, pages: Pages) -> None:
        """A byte of the set is a byte of the panel. Bitmaps turn columns into rows at C's speed."""
        count = self.grid.columns
        if self.columns is None:
            self.column: Any = Bitmap(1, count, 256)  # each of its rows is padded to a word
            self.page: Any = Bitmap(count, 1, 256)
            self.columns = Bitmap(self.grid.stride >> 3, count, 256)
        words = memoryview(self.column).cast("I")
        arrayblit(self.columns, self.bytes_of(cells))
        for page in range(pages.height >> 3):
            blit(self.column, self.columns, 0, 0, page, 0, page + 1, count)  # type: ignore[call-arg]
            arrayblit(self.page, words)
            start = pages.LEAD + page * count
            pages.plane[start : start + count] = memoryview(self.page)

    def bytes_of(self, cells: int) -> bytes:
        return cells.to_bytes(self.grid.size, "little")
