"""For a colour panel, whose picture is far larger than a board's heap.

The panel is cut into bands of rows, and those into cells. Whatever changes marks its cells as
dirty. Each run of dirty cells is then put together in a strip, and sent once.
"""

from __future__ import annotations

from array import array

from bitmaptools import arrayblit, blit, fill_region
from displayio import Bitmap
from micropython import const

from tiltball._loading import kernels, load_now

from ..._heap import has_room
from .._figures import FAR, Box, Figure
from ._compositor import Compositor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ...hardware._screen import Screen
    from .._label import Label
    from ..drawing._drawing import Drawing
    from ..drawing._looks import Image
    from ..drawing._sprites import Sprite
    from . import band_kernels as _kernels
    from ._stamp import Stamp
else:
    _kernels = kernels("tiltball.view.compositor.band_kernels", 19_000, load_now)

_SAND = "tiltball.view.compositor.sand_columns"
_ROWS = const(16)  # of a band, as in band_kernels
_MOST_CELLS = const(30)  # in a band: the bits of a small integer
# For a run of 1 to 8 cells, the cells of its strip. With few bytes free the compositor is lean:
# that saves about 5 KB, and takes a fifth longer.
_STRIPS = (1, 2, 3, 5, 5, 8, 8, 8)
_LEAN_STRIPS = (1, 2, 4, 4)
_AMPLE_BYTES = const(23_000)
_LARGEST_SLICE = const(26 * 26)  # pixels. A well-used heap has no gap for more
_WIDEST_WITH_VIEWS = const(26)  # px. Each row's view takes 36 bytes, and large sprites are few
_MORE_LINKS = const(16)


class Strip:
    """A bitmap's rows lie end to end, so each width of run needs its own."""

    def __init__(self, cells: int, cell: int, last_rows: int) -> None:
        self.cells = cells
        bitmap: Any = Bitmap(cells * cell, _ROWS, 65536)
        self.bitmap = bitmap
        self.words = memoryview(bitmap)
        self.short = self.words[: last_rows * cells * cell]  # for the last band


class Slice:
    """Some rows of a stamp, in a bitmap of even width. `views` begin at its first rows."""

    def __init__(self, rows: list[bytes], inks: list[int], clear: int, lean: bool) -> None:
        self.width = width = len(rows[0]) + 1 & ~1
        self.height = len(rows)
        self.clear = clear
        self.below: Slice | None = None
        bitmap: Any = Bitmap(width, len(rows), 65536)
        self.bitmap = bitmap
        self.bitmap.fill(clear)
        for y, row in enumerate(rows):
            arrayblit(
                self.bitmap, array("H", [inks[value] for value in row]), 0, y, len(row), y + 1
            )
        self.starts = 1 if lean or width > _WIDEST_WITH_VIEWS else len(rows)
        self.views = [memoryview(bitmap)[y * width :] for y in range(self.starts)]


class Bands(Compositor):
    def __init__(self, screen: Screen, drawing: Drawing, fixed: list[Label]) -> None:
        super().__init__(screen, drawing, fixed)
        self.cell = max(8, -(-self.width // (2 * _MOST_CELLS)) * 2)
        self.background = self.ink(drawing.cache.background)
        self.send_command = screen.display.bus.send
        self.fill_region, self.arrayblit = fill_region, arrayblit  # a kernel can import neither
        self.columns, self.rows = bytearray(4), bytearray(4)  # the panel's window
        self.lean = bool(drawing.space.find_part("sand")) or not has_room(_AMPLE_BYTES)
        widths = [
            min(cells, self.width // self.cell)
            for cells in (_LEAN_STRIPS if self.lean else _STRIPS)
        ]
        last_rows = (self.height - 1) % _ROWS + 1
        strips = {cells: Strip(cells, self.cell, last_rows) for cells in set(widths)}
        self.strips = [strips[cells] for cells in widths]
        self.bitmap = self.strips[0].bitmap  # that is being painted
        self.words = self.strips[0].words
        self.aimed = False  # whether the screen's box has been worked out for it
        count = (self.height - 1) // _ROWS + 1
        self.dirty = array("i", [0] * count)  # a bit for each cell
        # For each band a chain of the items in it, from the bottom up. Link 0 ends a chain.
        self.heads = array("H", [0] * count)
        self.following, self.linked, self.linked_cells = array("H"), array("H"), array("i")
        self._add_links(2 * len(drawing.sprites.all) + len(drawing.figures))
        self.items: list[Any] = []
        self.first_sprite = 0  # among those
        self.spare = Figure()  # for a box that is nobody's
        self.margins: list[Figure] = []  # where the world's background does not reach
        if self.background:
            black = drawing.cache.look(0)
            for box in (
                (-FAR, -FAR, FAR, 0),
                (-FAR, 0, 0, FAR),
                (drawing.width, 0, FAR, FAR),
                (0, drawing.height, FAR, FAR),
            ):
                self.margins.append(Box(black, *box))

    def ink(self, color: int) -> int:
        """RGB565, with its bytes in the order that the bus sends them."""
        return color >> 16 & 0xF8 | color >> 13 & 7 | color << 3 & 0xE000 | color << 5 & 0x1F00

    def convert(self, stamp: Stamp, rows: list[bytes], inks: dict[int, int]) -> None:
        clear = 0
        while clear in inks.values():
            clear += 1
        table = [inks.get(value, clear) for value in range(max(max(row) for row in rows) + 1)]
        tallest = max(1, _LARGEST_SLICE // stamp.width)
        below = None
        for top in reversed(range(0, len(rows), tallest)):
            stamp.pixels = Slice(rows[top : top + tallest], table, clear, self.lean)
            stamp.pixels.below = below
            below = stamp.pixels

    def put(self, image: Image, x: int, y: int) -> None:
        stamp = image.stamp
        if self.turns:
            x, y, _, _ = self.corner_of(stamp, x, y)
        clip = self.clip
        _kernels.put(self, stamp.pixels, x - clip[0], y - clip[1], clip[2] - clip[0])

    def put_cut(self, part: Slice, x: int, y: int, skipped: int, right: int, bottom: int) -> None:
        """Slower than arrayblit, but it can cut rows short."""
        cut = -x if x < 0 else 0
        blit(  # type: ignore[call-arg]
            self.bitmap, part.bitmap, x + cut, y, cut, skipped, right - x, skipped + bottom - y,
            skip_source_index=part.clear,
        )  # fmt: skip

    def paint(self, figure: Figure) -> None:
        """On the strip."""
        if not self.aimed:
            self.aimed = True
            clip = self.clip
            self.aim(clip[0], clip[1], clip[2], clip[3])
            if not self.turns:
                self.strip = self.bitmap
            if self.drawing.lines:
                self.aim_words(clip[0], clip[1], clip[2] - clip[0])
        if figure.is_text:
            self.paint_text(figure)
        else:
            figure.paint(self, self.x, self.y)

    def refresh(self) -> bool:
        grown = super().refresh()
        figures = self.margins + self.drawing.figures
        self.first_sprite = len(figures)
        self.items = figures + self.sprites + self.labels
        return grown

    def release(self) -> None:
        super().release()
        self.bitmap = self.strip = self.words = None
        self.strips.clear()
        self.items.clear()

    def touch(self, figure: Figure) -> None:
        left, top, right, bottom = self.locate(
            figure, figure.left, figure.top, figure.right, figure.bottom
        )
        _kernels.locate(self, figure, left, top, right, bottom)
        thickness = figure.thickness
        if figure.cells and figure.lean and right - left > thickness < bottom - top:
            lean = -figure.lean if self.turns & 1 else figure.lean
            _kernels.mark_slant(self, left, top, right, bottom, thickness, lean)
        else:
            _kernels.mark(self.dirty, figure)

    def touch_part(self, figure: Figure, left: int, top: int, right: int, bottom: int) -> None:
        left, top, right, bottom = self.locate(figure, left, top, right, bottom)
        _kernels.mark_box(self, left, top, right, bottom, 0)

    def erase(self, item: Figure | Sprite) -> None:
        _kernels.mark(self.dirty, item)

    def damage(self) -> Bands:
        """As a canvas of the whole screen, on which to paint is to touch."""
        self.aim(0, 0, self.width, self.height)
        self.use(_kernels.mark_box)
        return self

    def scroll(self, x: int, y: int) -> None:
        dx, dy = x - self.x, y - self.y
        for label in self.drawing.labels:
            self.erase(label)
        for index in range(self.first_sprite):
            figure = self.items[index]
            if figure.lean and figure.cells:
                self.touch(figure)
        self.x, self.y = x, y
        for label in self.drawing.labels:
            self.touch(label)
        if self.turns & 1:
            dx, dy = dy, dx
        for index in range(self.first_sprite):
            figure = self.items[index]
            if figure.lean:
                self.touch(figure)
            else:
                self._touch_ends(figure, dx * self.sign_x, dy * self.sign_y)

    def send(self, everything: bool) -> None:
        if everything:
            for sprite in self.sprites:
                sprite.x = FAR  # it may have been displayio's
            _kernels.mark_box(self, 0, 0, self.width, self.height, 0)
            for label in self.fixed:
                self.touch(label)
        _kernels.follow_sprites(self)
        sand = self.drawing.sand
        if sand:
            sand.sender = sand.sender or load_now(_SAND).Columns(sand, self)
            sand.sender.send_changes(everything)
        if self.drawing.water:
            self.drawing.water.send_changes(self, everything)
        if any(self.dirty):
            while not _kernels.link(self):
                self._add_links(_MORE_LINKS)
            self.use(_kernels.fill)
            for band in range(len(self.dirty)):
                if self.dirty[band]:
                    _kernels.send_band(self, band)

    def _touch_ends(self, figure: Figure, dx: int, dy: int) -> None:
        """It has slid by so much on the panel. Where it is alike all along, nothing has changed."""
        left, top, right, bottom = self.locate(
            figure, figure.left, figure.top, figure.right, figure.bottom
        )
        was_seen = figure.cells
        _kernels.locate(self, figure, left, top, right, bottom)
        if not (was_seen or figure.cells):
            return
        # Around both of its places.
        if dx > 0:
            left -= dx
        else:
            right -= dx
        if dy > 0:
            top -= dy
        else:
            bottom -= dy
        if dx:
            end = min(abs(dx) + figure.thickness, right - left)
            _kernels.mark_box(self, left, top, left + end, bottom, 0)
            _kernels.mark_box(self, right - end, top, right, bottom, 0)
        if dy:
            end = min(abs(dy) + figure.thickness, bottom - top)
            _kernels.mark_box(self, left, top, right, top + end, 0)
            _kernels.mark_box(self, left, bottom - end, right, bottom, 0)

    def _add_links(self, count: int) -> None:
        for column in (self.linked, self.linked_cells, self.following):
            column.extend(array("i" if column is self.linked_cells else "H", [0] * (count + 1)))
