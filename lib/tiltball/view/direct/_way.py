"""What the direct ways share: where everything is on the panel, and which parts have changed.

A place on the panel is in the controller's own directions, before the display's rotation. The
panel is cut into bands of rows, and those into cells. `dirty` has a bit for each cell to send.
"""

from __future__ import annotations

import gc

from micropython import const

from ...physics._constants import PIXEL, PIXEL_BITS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from displayio import Bitmap, Palette

    from ...hardware._screen import Screen
    from .._drawing import Drawing
    from .._seam import Figure
    from .._sprites import Sprite

    Record = list[Any]

# The slots of a record, which is a list for speed. Each sprite and figure has one.
_X = const(0)  # its box on the panel
_Y = const(1)
_WIDTH = const(2)
_HEIGHT = const(3)
CELLS = const(4)  # a bit for each column of cells that it is in; none if it is off the panel
_FIRST = const(5)  # and the bands
_LAST = const(6)
STAMP = const(7)  # its pixels, ready for the panel. A figure without one is asked to paint
_ITEM = const(8)
_ANCHOR = const(9)  # only a sprite has these: its corner is (dx, dy) from it, in fixed point
_DX = const(10)
_DY = const(11)

MOST_CELLS = const(30)  # the bits of a small integer
ALL_CELLS = const(0x3FFFFFFF)
_RESERVE = const(5_000)  # bytes of heap that are left to the program


def has_room(count: int) -> bool:
    """For so many bytes and the reserve. A collection takes long, so it is tried last."""
    memory: Any = gc
    if memory.mem_free() >= count + _RESERVE:
        return True
    memory.collect()
    return memory.mem_free() >= count + _RESERVE


class DirectWay:
    """A Way, and the Canvas for its figures.

    A subclass has `make_stamp`, `fill_panel` and `send`, and says how large a cell is.
    """

    largest_figure = 0  # in pixels, that is worth a stamp

    def __init__(self, screen: Screen, drawing: Drawing, band_bits: int, cell: int) -> None:
        display = screen.display
        self.turns = display.rotation // 90
        self.column, self.row = screen.origin or (0, 0)
        width, height = display.width, display.height
        space = drawing.space
        covered = space.width >> PIXEL_BITS >= width and space.height >> PIXEL_BITS >= height
        self.able = covered or not drawing.cache.background
        self.width, self.height = (height, width) if self.turns & 1 else (width, height)
        self.band_bits = band_bits
        self.cell = cell
        self.dirty = [0] * ((self.height - 1 >> band_bits) + 1)
        self.every_cell = ALL_CELLS >> MOST_CELLS - 1 - (self.width - 1) // cell
        self.changed = False
        self.records: list[Record] = []  # from the top down
        self.sprites: list[Record] = []
        self.figures: dict[Figure, Record] = {}
        self.stamps: list[tuple[Any, Bitmap, Palette]] = []
        self.left = self.top = self.right = self.bottom = 0  # as a canvas

    def make_stamp(self, rows: list[bytes], palette: Palette) -> Any:
        """A bitmap's values, given by rows of the panel, as `send` wants them."""
        raise NotImplementedError

    def fill_panel(self, left: int, top: int, right: int, bottom: int, color: int) -> None:
        """Paints a box of the panel, within the one that `paint` was given."""
        raise NotImplementedError

    def send(self) -> None:
        """Draws and sends the dirty cells, and cleans them."""
        raise NotImplementedError

    def make_room(self, stamp: Any, count: int) -> None:
        """Allocates what `send` will need for `count` more records, or fewer, with this stamp."""

    def note_figure(self, left: int, top: int, width: int, height: int) -> None:
        """A figure has changed in this box of the panel."""

    def add_sprite(self, sprite: Sprite) -> None:
        image = sprite.image
        if image.look.bitmap or image.look.palette:
            self.give_up()  # the program may change those at any time, and only displayio knows
        width, height, dx, dy = image.bitmap.width, image.bitmap.height, image.dx, image.dy
        turns = self.turns
        if turns & 1:
            width, height, dx, dy = height, width, dy, dx
        # Counted from the far side, a place is rounded the other way.
        if turns in (1, 2):
            dx = (self.width - width + 1) * PIXEL - 1 - dx
        if turns > 1:
            dy = (self.height - height + 1) * PIXEL - 1 - dy
        self._add([-width, 0, width, height, 0, 0, 0, None, sprite, sprite.anchor, dx, dy], 0)

    def place(self, figure: Figure, left: int, top: int, right: int, bottom: int) -> None:
        record = self.figures.get(figure) or self._add(
            [0, 0, 0, 0, 0, 0, 0, None, figure, None, 0, 0], figure.depth
        )
        if record:
            self._mark_figure(record)
            self._locate_figure(record, left, top, right, bottom)
            self._mark_figure(record)

    def touch(self, left: int, top: int, right: int, bottom: int) -> None:
        self._locate_figure(_spare, left, top, right, bottom)
        self._mark_figure(_spare)

    def remove(self, item: Sprite | Figure) -> None:
        for index, record in enumerate(self.records):
            if record[_ITEM] is item:
                del self.records[index]
                stamp = record[STAMP]
                self.make_room(stamp, -1)
                if stamp and not any(other[STAMP] is stamp for other in self.records):
                    self.stamps = [made for made in self.stamps if made[0] is not stamp]
                if record[_ANCHOR]:
                    self.mark(record)
                    self.sprites = [other for other in self.sprites if other is not record]
                else:
                    self._mark_figure(self.figures.pop(record[_ITEM]))
                return

    def give_up(self) -> None:
        self.able = False

    def check_heap(self) -> None:
        if not has_room(0):
            self.release()

    def draw(self, everything: bool) -> None:
        self.follow_sprites()
        if everything:
            self.changed = True
            for band in range(len(self.dirty)):
                self.dirty[band] = self.every_cell
        if self.changed:
            self.changed = False
            self.send()

    def release(self) -> None:
        self.able = False
        self.records, self.sprites, self.stamps, self.figures = [], [], [], {}

    def follow_sprites(self) -> None:
        """Moves each one's record, and marks the cells that it left and entered."""
        bits = PIXEL_BITS
        turns = self.turns
        dirty = self.dirty
        band_bits = self.band_bits
        cell = self.cell
        right = self.width
        bottom = self.height
        for record in self.sprites:
            old_x, old_y, width, height, cells, first, last, _, _, anchor, x, y = record
            if not turns:
                x = x + anchor.x >> bits
                y = y + anchor.y >> bits
            elif turns == 1:
                x = x - anchor.y >> bits
                y = y + anchor.x >> bits
            elif turns == 2:
                x = x - anchor.x >> bits
                y = y - anchor.y >> bits
            else:
                x = x + anchor.y >> bits
                y = y - anchor.x >> bits
            if x == old_x and y == old_y:
                continue
            self.changed = True
            record[_X] = x
            record[_Y] = y
            dirty[first] |= cells
            while last > first:
                dirty[last] |= cells
                last -= 1
            if x < 0 or y < 0 or x + width > right or y + height > bottom:
                self._locate(record)
                self.mark(record)
                continue
            first = x // cell
            record[CELLS] = cells = (
                ALL_CELLS >> MOST_CELLS - 1 - (x + width - 1) // cell + first << first
            )
            record[_FIRST] = first = y >> band_bits
            record[_LAST] = last = y + height - 1 >> band_bits
            dirty[first] |= cells
            while last > first:
                dirty[last] |= cells
                last -= 1

    def mark(self, record: Record) -> None:
        self.changed = True
        for band in range(record[_FIRST], record[_LAST] + 1):
            self.dirty[band] |= record[CELLS]

    def paint(self, record: Record, left: int, top: int, right: int, bottom: int) -> None:
        """Has a figure paint what it has in a box of the panel."""
        x, y, width, height, _, _, _, _, figure, _, _, _ = record
        left = left if left > x else x
        top = top if top > y else y
        right = right if right < x + width else x + width
        bottom = bottom if bottom < y + height else y + height
        if left < right and top < bottom:
            turns = self.turns
            if turns == 1 or turns == 2:
                left, right = self.width - right, self.width - left
            if turns > 1:
                top, bottom = self.height - bottom, self.height - top
            if turns & 1:
                left, top = top, left
                right, bottom = bottom, right
            self.left = left
            self.top = top
            self.right = right
            self.bottom = bottom
            figure.paint(self)

    def fill(self, left: int, top: int, right: int, bottom: int, color: int) -> None:
        if left < self.left:
            left = self.left
        if right > self.right:
            right = self.right
        if top < self.top:
            top = self.top
        if bottom > self.bottom:
            bottom = self.bottom
        if left < right and top < bottom:
            turns = self.turns
            if turns:
                if turns & 1:
                    left, top = top, left
                    right, bottom = bottom, right
                if turns < 3:
                    left, right = self.width - right, self.width - left
                if turns > 1:
                    top, bottom = self.height - bottom, self.height - top
            self.fill_panel(left, top, right, bottom, color)

    def _add(self, record: Record, depth: float) -> Record | None:
        """Puts it over all of its depth, unless the way has given up or must."""
        if not self.able:
            return None
        item = record[_ITEM]
        try:
            index = 0
            for other in self.records:
                if (0 if other[_ANCHOR] else other[_ITEM].depth) <= depth:
                    break
                index += 1
            tiles = item.tiles
            if not depth:
                record[STAMP] = self._stamp(item.image.bitmap, item.image.palette, False)
            elif tiles and tiles.tile_width * tiles.tile_height <= self.largest_figure:
                record[STAMP] = self._stamp(tiles.bitmap, tiles.pixel_shader, tiles.transpose_xy)
            self.make_room(record[STAMP], 1)
            self.records.insert(index, record)
            if depth:
                self.figures[item] = record
            else:
                self.sprites.append(record)
        except MemoryError:
            self.remove(item)
            self.give_up()
            return None
        return record

    def _stamp(self, bitmap: Bitmap, palette: Palette, transposed: bool) -> Any:
        for stamp, its_bitmap, its_palette in self.stamps:
            if its_bitmap is bitmap and its_palette is palette:
                return stamp
        width, height = bitmap.width, bitmap.height
        rows = [bytes([bitmap[y * width + x] for x in range(width)]) for y in range(height)]
        if transposed != bool(self.turns & 1):
            rows = [bytes(column) for column in zip(*rows)]
        if self.turns in (1, 2):
            rows = [bytes(reversed(row)) for row in rows]
        stamp = self.make_stamp(rows[::-1] if self.turns > 1 else rows, palette)
        self.stamps.append((stamp, bitmap, palette))
        return stamp

    def _mark_figure(self, record: Record) -> None:
        self.mark(record)
        if record[CELLS]:
            self.note_figure(record[_X], record[_Y], record[_WIDTH], record[_HEIGHT])

    def _locate_figure(self, record: Record, left: int, top: int, right: int, bottom: int) -> None:
        turns = self.turns
        if turns & 1:
            left, top = top, left
            right, bottom = bottom, right
        record[_X] = self.width - right if turns == 1 or turns == 2 else left
        record[_Y] = self.height - bottom if turns > 1 else top
        record[_WIDTH] = right - left
        record[_HEIGHT] = bottom - top
        self._locate(record)

    def _locate(self, record: Record) -> None:
        """Finds the cells of a box that may reach off the panel."""
        x = record[_X]
        y = record[_Y]
        right = x + record[_WIDTH]
        bottom = y + record[_HEIGHT]
        record[CELLS] = record[_FIRST] = record[_LAST] = 0
        if x < right > 0 and y < bottom > 0 and x < self.width and y < self.height:
            first = max(x, 0) // self.cell
            last = (min(right, self.width) - 1) // self.cell
            record[CELLS] = ALL_CELLS >> MOST_CELLS - 1 - last + first << first
            record[_FIRST] = max(y, 0) >> self.band_bits
            record[_LAST] = min(bottom, self.height) - 1 >> self.band_bits


_spare: Record = [0] * STAMP  # for a box that is nobody's
