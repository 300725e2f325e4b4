"""Sends each run of changed cells in a column straight to a colour panel.

Falling sand dirties most of the panel's cells, but few of its own. An open cell shares no pixel
with a peg or a wall, so unless something else covers it, it can be sent by itself.
"""

from __future__ import annotations

from struct import pack, pack_into

from micropython import const

from ..._heap import tidy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..sand._figure import SandFigure
    from .bands import Bands

_LARGEST_CELL = const(5)  # px. The table for larger ones is large, and there are few of them
_SET_COLUMNS = const(0x2A)
_SET_ROWS = const(0x2B)
_WRITE = const(0x2C)

# For each byte: its lowest set bit, and the one after its highest.
_LOWEST = bytes((byte & -byte or 1).bit_length() - 1 for byte in range(256))
_PAST = bytes(byte.bit_length() for byte in range(256))


class Columns:
    def __init__(self, sand: SandFigure, bands: Bands) -> None:
        self.sand = sand
        self.bands = bands
        self.sent = sand.grains
        self.grid = grid = sand.grid
        cell = grid.cell
        self.backwards = bands.turns in (1, 2)  # the panel counts a column's cells from its end
        self.lying = bands.turns & 1  # a column lies along the panel's rows, which are all alike
        self.unit = 2 * cell * (1 if self.lying else cell)  # bytes for a cell
        self.table: list[bytes] = []  # the pixels for four cells, by their bits and their speckle
        if cell > _LARGEST_CELL:
            return
        tidy()
        self.layout = f"{4 * self.unit}s" * 2
        self.buffer = memoryview(bytearray((grid.rows + 7 & ~7) * 2 * cell * cell + 16 * cell))
        inks = [bands.ink(color) for color in sand.shades[:2]] + [bands.background]
        pixels = [pack("<H", ink) * (self.unit // 2) for ink in inks]
        rows = (3, 2, 1, 0) if self.backwards else (0, 1, 2, 3)
        for tile in range(32):
            shades = [(row + 1 >> 1 ^ tile >> 4) & 1 if tile >> row & 1 else 2 for row in rows]
            self.table.append(b"".join([pixels[shade] for shade in shades]))

    def send_changes(self, everything: bool) -> None:
        """Call it before the panel's dirty cells are sent."""
        sand, bands = self.sand, self.bands
        changed = 0 if everything or self.sent is sand.grains else self.sent ^ sand.grains
        self.sent = sand.grains
        if changed and self.table and not sand.drawing.backdrop:
            changed = self._send(changed)
        if changed:
            sand.fill_cells(bands.damage(), changed, bands.x, bands.y, 0)

    def _send(self, changed: int) -> int:
        """Returns the cells that it leaves to the compositor.

        A run ends at a cell that is not usable, and at eight that have not changed.
        """
        usable = self._usable()
        cells = changed & usable
        usable_bytes = self.sand.bytes_of(usable)
        start = -1
        at = end = 0
        for bits in self.sand.bytes_of(cells):
            if not bits:
                if start >= 0:
                    self._send_run(start, end)
                    start = -1
            elif usable_bytes[at] == 255:
                if start < 0:
                    start = (at << 3) + _LOWEST[bits]
                end = (at << 3) + _PAST[bits]
            else:
                free = usable_bytes[at]
                for bit in range(at << 3, at + 1 << 3):
                    if bits & 1:
                        if start < 0:
                            start = bit
                        end = bit + 1
                    elif start >= 0 and not free & 1:
                        self._send_run(start, end)
                        start = -1
                    bits >>= 1
                    free >>= 1
            at += 1  # noqa: SIM113 - enumerate takes twice as long
        return changed ^ cells if cells != changed else 0

    def _usable(self) -> int:
        """The open cells that are wholly on the screen, and that nothing covers."""
        bands = self.bands
        grid = self.grid
        cell = grid.cell
        usable = self.sand.bed.walls.open
        bands.aim(0, 0, bands.width, bands.height)
        x, y = bands.x, bands.y
        if (
            x < 0
            or y < 0
            or self.sand.right + x > bands.right
            or self.sand.bottom + y > bands.bottom
        ):
            right, bottom = (bands.right - x) // cell, (bands.bottom - y) // cell
            usable &= grid.box(-(x // cell), -(y // cell), right, bottom)
        for item in bands.items[len(bands.margins) :]:
            if item is self.sand or not item.cells or (not item.slot and item.solid):
                continue
            if item.slot:
                stamp = item.image.stamp
                bands.aim(item.x, item.y, item.x + stamp.width, item.y + stamp.height)
            else:
                bands.aim(*bands.locate(item, item.left, item.top, item.right, item.bottom))
            right, bottom = -((x - bands.right) // cell), -((y - bands.bottom) // cell)
            usable ^= usable & grid.box(
                (bands.left - x) // cell, (bands.top - y) // cell, right, bottom
            )
        return usable

    def _send_run(self, start: int, end: int) -> None:
        """From one bit of a set up to another, in one column."""
        bands = self.bands
        grains = self.sand.grain_bytes or self.sand.shown_bytes()
        speckles = self.sand.speckles
        table, layout, buffer = self.table, self.layout, self.buffer
        unit = self.unit
        backwards = self.backwards
        to = (end - 1 >> 3) - (start >> 3) << 3 if backwards else 0
        for at in range(start >> 3, end + 7 >> 3):
            bits = grains[at]
            low = table[bits & 15 | speckles[at] & 16]
            high = table[bits >> 4 | speckles[at] >> 2 & 16]
            if backwards:
                pack_into(layout, buffer, to * unit, high, low)
                to -= 8
            else:
                pack_into(layout, buffer, to * unit, low, high)
                to += 8
        first = ((-end if backwards else start) & 7) * unit
        size = (end - start) * unit
        pixels = buffer[first : first + size]
        cell = self.grid.cell
        if self.lying:
            rows = buffer[first : first + cell * size]
            for at in range(size, cell * size, size):
                rows[at : at + size] = pixels
            pixels = rows
        left = start // self.grid.stride * cell + bands.x
        top = start % self.grid.stride * cell + bands.y
        right = left + cell
        bottom = top + (end - start) * cell
        if bands.rotation:
            left, top, right, bottom = bands.on_panel(left, top, right, bottom)
        pack_into(">HH", bands.columns, 0, left + bands.column, right + bands.column - 1)
        pack_into(">HH", bands.rows, 0, top + bands.row, bottom + bands.row - 1)
        send = bands.send_command
        send(_SET_COLUMNS, bands.columns)
        send(_SET_ROWS, bands.rows)
        send(_WRITE, pixels)
