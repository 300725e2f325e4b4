"""Gives each thing its sprites. Things that look alike share their pictures and palettes.

A sprite is [anchor, dx, dy, x, y, tile_grid, columns]. Its corner belongs at the anchor's
fixed-point position plus (dx, dy), and is now at the pixel (x, y). The columns are for Pages.
"""

from __future__ import annotations

from displayio import TileGrid

from ._shapes import ball, box, faded, make_palette, mix

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

TILES = 5
WHITE = 0xFFFFFF
_KEPT = 0.6  # of the brightness of the one before, by each image of a trail


class Anchor:
    """Where an image in a trail goes."""

    def __init__(self, x: int, y: int) -> None:
        self.x = x
        self.y = y


class Wardrobe:
    def __init__(self, mono: bool, background: int) -> None:
        self.mono = mono
        self.background = background
        self.made: dict[Any, Any] = {}

    def for_body(self, body: Any, look: tuple[Any, ...]) -> list[list[Any]]:
        """Its own sprite, and then those of its trail."""
        color, hollow, trail, bitmap, palette = look
        kind = body.kind
        if bitmap is None:
            width = max(1, (kind.half_width + 0x2000) >> 14)
            height = max(1, (kind.half_height + 0x2000) >> 14)
            if kind.is_box:
                bitmap = self.once(box, width, height, hollow)
            else:
                bitmap = self.once(ball, width, self.mono, hollow)
        sprites = [self.centred(body, bitmap, palette or self.palette(color, 1))]
        for age in range(1, trail + 1):
            anchor = Anchor(body.x, body.y)
            image = self.once(faded, bitmap, _KEPT**age * 0.8) if self.mono else bitmap
            sprites.append(self.centred(anchor, image, self.palette(color, _KEPT**age)))
        return sprites

    def shared(self, look: tuple[Any, ...]) -> tuple[Any, ...]:
        """One tuple for all equal looks, unless the look holds somebody's picture."""
        return look if look[3] or look[4] else self.once(tuple, look)

    def centred(self, anchor: Any, bitmap: Any, palette: Any) -> list[Any]:
        dx = (1 - bitmap.width) << 14  # the extra half pixel rounds to nearest
        dy = (1 - bitmap.height) << 14
        return [anchor, dx, dy, -9999, 0, TileGrid(bitmap, pixel_shader=palette), None]

    def palette(self, color: int, strength: float) -> Any:
        if self.mono:
            return self.once(make_palette, WHITE, False)
        dimmed = mix(color, self.background, strength)
        return self.once(make_palette, dimmed, strength == 1)

    def once(self, make: Callable[..., Any], *arguments: Any) -> Any:
        key = (make, arguments)
        if key not in self.made:
            self.made[key] = make(*arguments)
        return self.made[key]
