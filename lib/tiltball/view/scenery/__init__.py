"""Draws pegs, walls and regions. Loaded only for a world that has any."""

from __future__ import annotations

from math import floor

from displayio import Bitmap, Group, TileGrid

from .._shapes import box
from ._capsules import fill_capsule, outline, picture

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .._sprites import Wardrobe

_PLAIN = (0x90A0B0, False, 0, None, None)


class Scenery:
    def __init__(self, space: Any, wardrobe: Wardrobe) -> None:
        self.group = Group()
        self.space = space
        self.wardrobe = wardrobe
        self.worn: dict[Any, tuple[Any, ...]] = {}  # look, tile grid and its offset, by shape
        self.layer: Any = None
        self.fixed: list[Any] = []  # what is drawn on the layer

    def follow(self) -> None:
        for mover in self.space.solids.movers:
            self._put(mover.capsule)

    def recast(self, looks: dict[Any, Any]) -> None:
        space = self.space
        obstacles = space.solids
        # One layer for all is the fastest, but a large screen's takes 7 KB in one piece.
        # There it is worth that only for slanted walls, whose own pictures are as large.
        small = (space.width >> 15) * (space.height >> 15) <= 128 * 128
        before, self.worn = self.worn, {}
        fixed = []
        for shape in obstacles.areas + obstacles.capsules:
            look = looks.get(shape.handle)
            is_region = shape in obstacles.areas
            if not (look or is_region or shape.mover):
                if small or (shape.x1 != shape.x2 and shape.y1 != shape.y2):
                    fixed.append(shape)
                    continue
            elif is_region and not look:
                continue
            if shape in before and before[shape][0] == (look or _PLAIN):
                self.worn[shape] = before.pop(shape)
            else:
                self._dress(shape, look or _PLAIN, is_region)
        for worn in before.values():
            self.group.remove(worn[1])
        if fixed != self.fixed:
            self._draw_layer(fixed)

    def _dress(self, shape: Any, look: tuple[Any, ...], is_region: bool) -> None:
        color, hollow, _, bitmap, palette = look
        width = shape.x2 - shape.x1
        height = shape.y2 - shape.y1
        if bitmap is None and is_region:
            bitmap = self.wardrobe.once(box, width >> 15, height >> 15, hollow)
        upright = bitmap is None and not width
        if bitmap is None:
            x1, y1, x2, y2, radius = outline(shape)
            left = floor(min(x1, x2) - radius)
            top = floor(min(y1, y2) - radius)
            # Each row of a bitmap takes four bytes at least, so an upright wall is kept lying down.
            if upright:
                ends = (y1 - top, x1 - left, y2 - top, x2 - left)
            else:
                ends = (x1 - left, y1 - top, x2 - left, y2 - top)
            bitmap = self.wardrobe.once(picture, ends, radius)
            dx = (left << 15) - shape.x1
            dy = (top << 15) - shape.y1
        else:
            dx = (width >> 1) - (bitmap.width << 14)
            dy = (height >> 1) - (bitmap.height << 14)
        tiles = TileGrid(bitmap, pixel_shader=palette or self.wardrobe.palette(color, 1))
        tiles.transpose_xy = upright
        self.group.append(tiles)
        self.worn[shape] = (look, tiles, dx + 0x4000, dy + 0x4000)
        self._put(shape)

    def _put(self, shape: Any) -> None:
        _, tiles, dx, dy = self.worn[shape]
        tiles.x = (shape.x1 + dx) >> 15
        tiles.y = (shape.y1 + dy) >> 15

    def _draw_layer(self, fixed: list[Any]) -> None:
        if self.layer is None:
            self.layer = Bitmap(self.space.width >> 15, self.space.height >> 15, 2)
            ink = self.wardrobe.palette(_PLAIN[0], 1)
            self.group.insert(0, TileGrid(self.layer, pixel_shader=ink))
        if fixed[: len(self.fixed)] != self.fixed:
            self.layer.fill(0)
            self.fixed = []
        for shape in fixed[len(self.fixed) :]:
            fill_capsule(self.layer, outline(shape))
        self.fixed = fixed
