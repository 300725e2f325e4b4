"""Keeps a displayio Group looking like a world."""

from __future__ import annotations

from displayio import Group, Palette

from tiltball._loading import need
from tiltball.physics._arguments import whole
from tiltball.physics._handles import space_of

from ._sprites import TILES, WHITE, Wardrobe
from ._text import Text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tiltball.physics import World

_COLORS = (0xFF4030, 0x30A0FF, 0xFFD020, 0x30D050, 0xC050FF, 0xFF8820)


class View:
    """Show `group`, and call `update` after stepping the world. On `mono`, all is white."""

    def __init__(self, world: World, *, mono: bool = False, background: int = 0) -> None:
        self.group = Group()
        self._space: Any = space_of(world)
        self._mono = mono
        self._background = 0 if mono else whole("background", background, 0, WHITE)
        self._wardrobe = Wardrobe(mono, self._background)
        self._looks: dict[Any, tuple[Any, ...]] = {}  # by handle
        self._worn: dict[Any, tuple[Any, ...]] = {}  # a look and its sprites, by body
        self._sprites: list[list[Any]] = []
        self._trails: list[list[Any]] = []
        self._scenery: Any = None
        self._edits = -1
        self._frame = 0
        self._only_sprites = not self._background
        self._cast = Group()
        if self._background:
            self._add_background(int(world.width), int(world.height))
        self.group.append(self._cast)

    def paint(
        self,
        thing: Any,
        color: int | None = None,
        *,
        hollow: bool = False,
        trail: int = 0,
        bitmap: Any = None,
        palette: Any = None,
    ) -> None:
        """Sets the look of anything in the world. A `bitmap` is drawn centred on it."""
        if space_of(thing) is not self._space:
            raise ValueError(f"{thing!r} is not part of this view's world")
        color = WHITE if color is None else whole("color", color, 0, WHITE)
        if bitmap is not None:
            self._only_sprites = False
            palette = palette or getattr(bitmap, "pixel_shader", None)
        look = (color, bool(hollow), whole("trail", trail, 0, 8), bitmap, palette)
        self._looks[thing] = self._wardrobe.shared(look)
        self._edits = -1

    def add_text(self, text: str, x: float, y: float, color: int = WHITE, scale: int = 1) -> Text:
        """Letters are 6 by 8 pixels, times `scale`."""
        colors = (self._background, WHITE if self._mono else whole("color", color, 0, WHITE))
        label = Text(text, x, y, colors, whole("scale", scale, 1, 8))
        self.group.append(label._group)
        self._only_sprites = False
        return label

    def update(self) -> None:
        """Brings `group` up to date. Only what has moved by a pixel is touched."""
        self._follow()
        self._place()

    def release(self) -> None:
        """Lets go of its pictures, for good, so that their memory can be used again."""
        self._scenery = self._wardrobe = self._cast = self.group = None  # type: ignore[assignment]
        self._looks, self._worn, self._sprites, self._trails = {}, {}, [], []

    def _follow(self) -> None:
        if self._edits != self._space.edits:
            self._recast()
        if self._scenery is not None:
            self._scenery.follow()
        # Trails move up on every third frame, which makes them longer and less costly.
        self._frame = (self._frame + 1) % 3
        if not self._frame:
            for trail in self._trails:
                for age in range(len(trail) - 1, 0, -1):
                    trail[age].x = trail[age - 1].x
                    trail[age].y = trail[age - 1].y

    def _place(self, everything: bool = False) -> int:
        """Returns how many sprites moved."""
        moved = 0
        for sprite in self._sprites:
            anchor, x, y, old_x, old_y, tiles, _ = sprite
            x = (anchor.x + x) >> 15
            y = (anchor.y + y) >> 15
            if x != old_x or y != old_y or everything:
                sprite[3] = tiles.x = x
                sprite[4] = tiles.y = y
                moved += 1
        return moved

    def _recast(self) -> None:
        """Matches the sprites to what is in the world now, and keeps those that still fit."""
        space = self._space
        self._edits = space.edits
        self._looks = {thing: look for thing, look in self._looks.items() if space_of(thing)}
        before, self._worn = self._worn, {}
        self._sprites, self._trails = [], []
        for number, body in enumerate(space.bodies):
            emitter = body.kind.emitter
            worn = before.get(body)
            look = self._looks.get(emitter or body.handle)
            if worn and look in (None, worn[0]):
                del before[body]
            else:
                look = look or (_COLORS[0 if emitter else number % 6], False, 0, None, None)
                worn = tuple([look] + self._wardrobe.for_body(body, look))
                for sprite in reversed(worn[1:]):
                    self._cast.append(sprite[TILES])
            self._worn[body] = worn
            self._sprites += worn[1:]
            if len(worn) > 2:
                self._trails.append([sprite[0] for sprite in worn[1:]])
        for worn in before.values():
            for sprite in worn[1:]:
                self._cast.remove(sprite[TILES])
        if space.solids:
            if self._scenery is None:
                self._scenery = need("tiltball.view.scenery").Scenery(space, self._wardrobe)
                self.group.insert(self.group.index(self._cast), self._scenery.group)
                self._only_sprites = False
            self._scenery.recast(self._looks)

    def _add_background(self, width: int, height: int) -> None:
        from vectorio import Rectangle

        color = Palette(1)
        color[0] = self._background
        self.group.append(Rectangle(pixel_shader=color, width=width, height=height, x=0, y=0))
