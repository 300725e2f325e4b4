"""Gives each thing its sprites. Things that look alike share their pictures and palettes.

A sprite is [anchor, dx, dy, x, y, tile_grid, columns]. Its corner belongs at the anchor's
fixed-point position plus (dx, dy), and is now at the pixel (x, y). The columns are for Pages.
"""

from __future__ import annotations

from displayio import TileGrid

from . import _shapes as shapes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

TILES = 5
WHITE = 0xFFFFFF
_KEPT = 0.6  # of the brightness of the one before, by each image of a trail


class Anchor:
    """Where a sprite goes that follows no body: an image in a trail, or an obstacle."""

    def __init__(self, x: int, y: int) -> None:
        self.x = x
        self.y = y


class Wardrobe:
    def __init__(self, mono: bool, background: int) -> None:
        self._mono = mono
        self._background = background
        self._made: dict[Any, Any] = {}

    def for_body(self, body: Any, look: tuple[Any, ...]) -> list[list[Any]]:
        """Its own sprite, and then those of its trail."""
        color, hollow, trail, bitmap, palette = look
        kind = body.kind
        if bitmap is None:
            width = max(1, (kind.half_width + 0x2000) >> 14)
            height = max(1, (kind.half_height + 0x2000) >> 14)
            if kind.is_box:
                bitmap = self._once(shapes.box, width, height, hollow)
            else:
                bitmap = self._once(shapes.ball, width, self._mono, hollow)
        sprites = [self._centred(body, bitmap, palette or self._palette(color, 1))]
        for age in range(1, trail + 1):
            anchor = Anchor(body.x, body.y)
            image = self._once(shapes.faded, bitmap, _KEPT**age * 0.8) if self._mono else bitmap
            sprites.append(self._centred(anchor, image, self._palette(color, _KEPT**age)))
        return sprites

    def for_fixture(self, shape: Any, look: tuple[Any, ...], is_region: bool) -> list[list[Any]]:
        from . import _scenery as scenery

        color, hollow, _, bitmap, palette = look
        anchor = Anchor(shape.x1, shape.y1)
        palette = palette or self._palette(color, 1)
        if bitmap is None and is_region:
            size = ((shape.x2 - shape.x1) >> 15, (shape.y2 - shape.y1) >> 15)
            bitmap = self._once(shapes.box, size[0], size[1], hollow)
        if bitmap is None:
            bitmap = self._once(scenery.picture, scenery.own_outline(shape))
            left, top = scenery.corner(shape)
            sprite = self._centred(anchor, bitmap, palette)
            sprite[1] = (left << 15) - shape.x1 + 0x4000
            sprite[2] = (top << 15) - shape.y1 + 0x4000
        else:
            sprite = self._centred(anchor, bitmap, palette)
            sprite[1] += (shape.x2 - shape.x1) >> 1
            sprite[2] += (shape.y2 - shape.y1) >> 1
        return [sprite]

    def _centred(self, anchor: Any, bitmap: Any, palette: Any) -> list[Any]:
        dx = (1 - bitmap.width) << 14  # the extra half pixel rounds to nearest
        dy = (1 - bitmap.height) << 14
        return [anchor, dx, dy, -9999, 0, TileGrid(bitmap, pixel_shader=palette), None]

    def _palette(self, color: int, strength: float) -> Any:
        if self._mono:
            return self._once(shapes.palette, WHITE, False)
        dimmed = shapes.mix(color, self._background, strength)
        return self._once(shapes.palette, dimmed, strength == 1)

    def _once(self, make: Callable[..., Any], *arguments: Any) -> Any:
        key = (make, arguments)
        if key not in self._made:
            self._made[key] = make(*arguments)
        return self._made[key]
