"""What the quick ways of drawing sand share.

A way repaints a changed place whole, which for sand would be most of the screen in every frame.
But an open cell shares no pixel with a peg or a wall, so it can be changed by itself. Only cells
that something else covers are left to the way.
"""

from __future__ import annotations

from . import SPECKLES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._seam import Canvas
    from ..direct._way import DirectWay
    from . import SandLayer

    Box = tuple[int, int, int, int]  # left, top, right and bottom, in pixels


class Painter:
    def __init__(self, layer: SandLayer, way: DirectWay) -> None:
        self.layer = layer
        self.grid = layer.grid
        self.way = way
        self.shown = layer.bed.grains
        self._bytes = b""
        walls = layer.bed.walls
        self._open = walls.open
        self._stones = walls.stones.to_bytes(self.grid.size, "little") if walls.stones else b""

    def change(self, cells: int, usable: int) -> None:
        """Turns those cells over. It may paint any that is `usable`, and no other."""
        raise NotImplementedError

    def covers(self) -> list[Box]:
        """What lies over the sand, or is off the screen."""
        way = self.way
        boxes = []
        for figure, record in way.figures.items():
            if figure is not self.layer and not getattr(figure, "solid", False):
                boxes.append(self.on_screen(*record[:4]))
        grid = self.grid
        width, height = (way.height, way.width) if way.turns & 1 else (way.width, way.height)
        right, bottom = grid.columns * grid.cell, grid.rows * grid.cell
        if right > width or bottom > height:
            boxes += [(width, 0, right, bottom), (0, height, right, bottom)]
        return boxes

    def on_screen(self, x: int, y: int, width: int, height: int) -> Box:
        """From a box on the panel."""
        way = self.way
        if way.turns in (1, 2):
            x = way.width - x - width
        if way.turns > 1:
            y = way.height - y - height
        return (y, x, y + height, x + width) if way.turns & 1 else (x, y, x + width, y + height)

    def paint(self, canvas: Canvas) -> None:
        """The slow way, for where something else has changed."""
        layer = self.layer
        self.paint_cells(canvas, self.shown_bytes(), layer.speckles, 0)
        self.paint_cells(canvas, self._stones, b"", 2)

    def paint_cells(self, canvas: Canvas, cells: bytes, speckles: bytes, shade: int) -> None:
        grid = self.grid
        cell = grid.cell
        shades = self.layer.shades
        top = canvas.top // cell
        bottom = min((canvas.bottom - 1) // cell + 1, grid.rows) if cells else 0
        for column in range(canvas.left // cell, (canvas.right - 1) // cell + 1):
            first = column * grid.stride >> 3
            x = column * cell
            row = top
            while row < bottom:
                at = first + (row >> 3)
                bits = cells[at] >> (row & 7)
                after = row + 1 if bits else (row | 7) + 1
                if bits & 1:
                    if speckles:
                        shade = SPECKLES[speckles[at] >> (4 if row & 4 else 2) & 4 | row & 3]
                    else:
                        while bits >> after - row & 1:
                            after += 1
                    canvas.fill(x, row * cell, x + cell, after * cell, shades[shade])
                row = after

    def shown_bytes(self) -> bytes:
        if not self._bytes:
            self._bytes = self.shown.to_bytes(self.grid.size, "little")
        return self._bytes

    def draw(self) -> None:
        bed = self.layer.bed
        if bed.grains is self.shown:
            return
        changed = bed.grains ^ self.shown
        self.shown = bed.grains
        self._bytes = b""
        usable = bed.walls.open
        if usable is not self._open:
            self._open = usable
            self.leave_to_way(changed ^ changed & usable)
            changed &= usable
        cell = self.grid.cell
        for left, top, right, bottom in self.covers():
            if left < right and top < bottom:
                cells = self.grid.box(
                    left // cell, top // cell, -(-right // cell), -(-bottom // cell)
                )
                usable ^= usable & cells
                cells &= changed
                changed ^= cells
                self.leave_to_way(cells)
        if changed:
            self.change(changed, usable)

    def leave_to_way(self, cells: int) -> None:
        if not cells:
            return
        stride, cell = self.grid.stride, self.grid.cell
        left = right = ((cells ^ cells - 1).bit_length() - 1) // stride
        cells >>= left * stride
        column = (1 << stride) - 1
        rows = 0
        while cells:
            rows |= cells & column
            cells >>= stride
            right += 1
        top = (rows ^ rows - 1).bit_length() - 1
        self.way.touch(left * cell, top * cell, right * cell, rows.bit_length() * cell)
