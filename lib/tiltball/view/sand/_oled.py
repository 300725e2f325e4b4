"""Turns changed cells over in an OLED's backdrop. Its way then sends them, under the sprites."""

from __future__ import annotations

from ._painter import Painter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..direct._pages import Pages


class SandPainter(Painter):
    way: Pages

    def change(self, cells: int, usable: int) -> None:
        way = self.way
        backdrop, dirty, width, across, turns = (
            way.backdrop,
            way.dirty,
            way.width,
            way.cell,
            way.turns,
        )
        cell, height = self.grid.cell, self.grid.stride >> 3
        corners = [(x, y) for x in range(cell) for y in range(cell)]
        # On the panel: the first cell's corner, and the steps to the next column and the next row.
        left = width - cell if turns in (1, 2) else 0
        top = way.height - cell if turns > 1 else 0
        column_x, column_y = ((cell, 0), (0, cell), (-cell, 0), (0, -cell))[turns]
        row_x, row_y = -column_y, column_x
        at = 0
        for bits in cells.to_bytes(self.grid.size, "little"):
            if bits:
                column = at // height
                row = at % height << 3
                x = left + column * column_x + row * row_x
                y = top + column * column_y + row * row_y
                while bits:
                    if bits & 1:
                        for dx, dy in corners:
                            dx += x
                            dy += y
                            page = dy >> 3
                            backdrop[page * width + dx + 1] ^= 1 << (dy & 7)
                            dirty[page] |= 1 << dx // across
                    bits >>= 1
                    x += row_x
                    y += row_y
            at += 1  # noqa: SIM113 - enumerate takes twice as long
