"""Fading images behind a body. Loaded only for a view that has any."""

from __future__ import annotations

from array import array

from displayio import Bitmap, Palette
from micropython import const

from .drawing._looks import WHITE, Image
from .drawing._shapes import make_palette, mix
from .drawing._sprites import Sprite

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .drawing._looks import Cache, Look
    from .drawing._sprites import Sprites

_KEPT = 0.6  # of the brightness of the one before, by each image
_FRAMES = const(3)  # a trail moves up once in so many, which makes it longer and cheaper
_DITHER = (0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5)  # 4 by 4


def add_images(cache: Cache, image: Image, look: Look) -> None:
    outline = _silhouette(image, 1) if look.own and not cache.mono else image.bitmap
    for age in range(1, look.trail + 1):
        share = _KEPT**age
        color = WHITE if cache.mono else mix(look.color, cache.faded, share)
        faint = _silhouette(image, share * 0.8) if cache.mono else outline
        past = Image(faint, cache.once(make_palette, color, False), False)
        past.xs, past.ys = array("i"), array("i")  # its own record of where bodies were
        image.behind = past
        image = past


def sprites_behind(slot: int, image: Image, earlier: Image | None) -> list[Sprite]:
    """The oldest first. They start on the trail of the body's `earlier` image, or on the body."""
    sprites: list[Sprite] = []
    while image.behind:
        for places in (image.behind.xs, image.behind.ys):
            while len(places) <= slot:
                places.append(0)
        earlier = earlier and earlier.behind
        source = earlier or image
        image = image.behind
        image.xs[slot], image.ys[slot] = source.xs[slot], source.ys[slot]
        sprites.insert(0, Sprite(slot, image))
    return sprites


def move_up(sprites: Sprites) -> None:
    """Call it once a frame."""
    sprites.frame = (sprites.frame + 1) % _FRAMES
    if not sprites.frame:
        for sprite in sprites.leaders:
            image = sprite.image
            behind: Any = image.behind
            behind.xs[sprite.slot] = image.xs[sprite.slot]
            behind.ys[sprite.slot] = image.ys[sprite.slot]


def _silhouette(image: Image, strength: float) -> Bitmap:
    """That share of its pixels, all in one colour. A screen with no grey fades them so."""
    bitmap, palette = image.bitmap, image.palette
    width, height = bitmap.width, bitmap.height
    is_indexed = isinstance(bitmap, Bitmap) and isinstance(palette, Palette)
    copy = Bitmap(width, height, 4)
    for cell, threshold in enumerate(_DITHER):
        if threshold < 16 * strength:
            for y in range((cell >> 2) - 1 & 3, height, 4):
                for at in range(y * width + (cell - 1 & 3), (y + 1) * width, 4):
                    if not is_indexed or _shows(palette, bitmap[at]):
                        copy[at] = 1
    return copy


def _shows(palette: Palette, value: int) -> bool:
    return value < len(palette) and not palette.is_transparent(value)
