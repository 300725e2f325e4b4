"""A bed of sand, and its stones, as one figure."""

from __future__ import annotations

from displayio import Group
from micropython import const

from ..._loading import kernels, load
from .._figures import Figure
from ..drawing._shapes import mix

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ...physics.sand._bed import Bed
    from .._figures import Canvas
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

    def __init__(self, drawing: Drawing, bed: Bed, look: Look) -> None:
        self.drawing = drawing
        self.bed = bed
        self.look = look
        self.grid = grid = bed.grid
        self.set_box(0, 0, grid.columns * grid.cell, grid.rows * grid.cell)
        mono = drawing.cache.mono
        self.shades = [look.color] * 3 if mono else [look.color, mix(look.color, 0, 0.85), _STONE]
        self.speckles = b"" if mono else grid.noise(2)
        self.grains = bed.grains
        self.grain_bytes = self.stone_bytes = b""  # made when first painted
        self.sender: Any = None  # the compositor's way of drawing it

    def follow(self) -> None:
        if self.bed.grains is not self.grains:
            self.grains = self.bed.grains
            self.grain_bytes = b""
            if not (self.drawing.compositor and self.speckles):
                self.drawing.changed(self)

    def release_buffers(self) -> None:
        """Those that only the compositor needs."""
        self.sender = None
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

    def fill_cells(self, canvas: Canvas, cells: int, x: int, y: int, ink: int) -> None:
        _kernels.paint(canvas, self, self.bytes_of(cells), x, y, ink, ink)

    def double(self, words: Any, cells: int) -> None:
        _kernels.double(words, self.grid, self.bytes_of(cells))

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

    def bytes_of(self, cells: int) -> bytes:
        return cells.to_bytes(self.grid.size, "little")
