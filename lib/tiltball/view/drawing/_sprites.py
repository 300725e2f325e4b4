"""Gives each body its sprites: the images of its trail, the oldest first, and then its own."""

from __future__ import annotations

from array import array

from micropython import const

from ..._heap import tidy
from ..._loading import need
from .._figures import FAR
from ._looks import TRAILS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._drawing import Drawing
    from ._looks import Image

_COLORS = (0xFF4030, 0x30A0FF, 0xFFD020, 0x30D050, 0xC050FF, 0xFF8820)
_BATCH = const(8)  # sprites of a first crowd, between collections of the garbage that they leave


class Sprite:
    """An image that follows a slot of the bodies. The rest is noted by whatever draws it."""

    layer: Any = None
    owner: object = None  # the body, if it has a trail, since a slot is used again
    x = y = FAR
    spot = cells = bands = 0

    def __init__(self, slot: int, image: Image) -> None:
        self.slot = slot
        self.image = image


class Sprites:
    def __init__(self) -> None:
        self.all: list[Sprite] = []  # from the bottom up
        self.leaders: list[Sprite] = []  # those with an image behind them, in the same order
        self.frame = 0

    def change(self, drawing: Drawing) -> None:
        """Catches up with the world's bodies, and keeps the sprites that still fit."""
        bodies = drawing.space.bodies
        old = self.all
        ends = array("H", bytes(2 * bodies.rows))  # of each body's sprites, in that list
        for index, sprite in enumerate(old):
            ends[sprite.slot] = index + 1
        sprites: list[Sprite] = []
        gone: list[Sprite] = []
        passed = 0
        for number, body in enumerate(drawing.space.slots):
            if (
                drawing.panel
                and drawing.panel.compositor
                and not (drawing.edits or number % _BATCH)
            ):
                tidy()
            kind = bodies.kind[body]
            usual = _COLORS[0 if kind.emitter else number % len(_COLORS)]
            handle = bodies.handle[body]
            look = drawing.look_of(handle, usual)
            if look:
                drawing.looks[handle] = look  # it keeps its colour as others go
                if kind.is_box and kind.collides and not look.bitmap:
                    continue  # it turns, and so is a figure
                degree = kind.degree if bodies.friction[body] else 0
                key = (look, kind.half_width, kind.half_height, kind.is_box, degree)
                end = ends[body]
                earlier = old[end - 1].image if end and old[end - 1].owner is handle else None
                if end > passed and old[end - 1].image.key == key and (earlier or not look.trail):
                    start = end - 1 - look.trail
                    gone += old[passed:start]
                    sprites += old[start:end]
                    passed = end
                else:
                    sprite = Sprite(body, drawing.cache.body_image(key))
                    if look.trail:
                        sprite.owner = handle
                        sprites += need(TRAILS).sprites_behind(body, sprite.image, earlier)
                    sprites.append(sprite)
        for sprite in gone + old[passed:]:
            drawing.discard(sprite)
        self.leaders = [sprite for sprite in sprites if sprite.image.behind]
        self.all = sprites
