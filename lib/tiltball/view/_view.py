"""Keeps a displayio Group looking like a world."""

from __future__ import annotations

from displayio import Bitmap, Group, Palette, TileGrid

from tiltball.physics._arguments import whole

from . import _shapes as shapes
from ._sprites import TILES, WHITE, Wardrobe
from ._text import Text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tiltball.physics import World

_COLORS = (0xFF4030, 0x30A0FF, 0xFFD020, 0x30D050, 0xC050FF, 0xFF8820)
_SCENERY = 0x90A0B0


class View:
    """Show `group`, and call `update` after stepping the world. On `mono`, all is white."""

    def __init__(self, world: World, *, mono: bool = False, background: int = 0) -> None:
        self.group = Group()
        self._space = world._space
        self._mono = mono
        self._background = 0 if mono else whole("background", background, 0, WHITE)
        self._wardrobe = Wardrobe(mono, self._background)
        self._looks: dict[Any, tuple[Any, ...]] = {}  # by handle
        self._worn: dict[Any, list[Any]] = {}  # a look and its sprites, by body or shape
        self._sprites: list[list[Any]] = []
        self._trails: list[list[Any]] = []
        self._roaming: list[tuple[Any, Any]] = []
        self._scenery: Any = None
        self._fixed: list[Any] = []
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
        if getattr(thing, "_space", None) is not self._space:
            raise ValueError(f"{thing!r} is not part of this view's world")
        color = WHITE if color is None else whole("color", color, 0, WHITE)
        if bitmap is not None:
            self._only_sprites = False
            palette = palette or getattr(bitmap, "pixel_shader", None)
        self._looks[thing] = (color, bool(hollow), whole("trail", trail, 0, 8), bitmap, palette)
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

    def _follow(self) -> None:
        if self._edits != self._space.edits:
            self._recast()
        for shape, anchor in self._roaming:
            anchor.x = shape.x1
            anchor.y = shape.y1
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
        self._looks = {thing: look for thing, look in self._looks.items() if thing._space}
        before, self._worn = self._worn, {}
        self._sprites, self._trails, self._roaming = [], [], []
        if space.course:
            self._cast_course(space.course, before)
        for number, body in enumerate(space.bodies):
            flock = body.kind.flock
            look = self._looks.get(flock.handle if flock else body.handle)
            if look is None and body not in before:
                look = (_COLORS[0 if flock else number % len(_COLORS)], False, 0, None, None)
            sprites = self._dress(body, look or before[body][0], before)
            if len(sprites) > 1:
                self._trails.append([sprite[0] for sprite in sprites])
        for worn in before.values():
            for sprite in worn[1:]:
                self._cast.remove(sprite[TILES])

    def _cast_course(self, course: Any, before: dict[Any, list[Any]]) -> None:
        """Plain, fixed obstacles share one layer, since every layer slows every refresh."""
        from ._scenery import redraw

        self._only_sprites = False
        fixed = []
        for shape in course.regions + course.obstacles:
            look = self._looks.get(shape.handle)
            if shape.handle in course.roaming:
                look = look or (_SCENERY, False, 0, None, None)
                self._roaming.append((shape, self._dress(shape, look, before)[0][0]))
            elif look:
                self._dress(shape, look, before)
            elif shape not in course.regions:
                fixed.append(shape)
        if fixed and self._scenery is None:
            self._scenery = Bitmap(self._space.width >> 15, self._space.height >> 15, 2)
            ink = shapes.palette(WHITE if self._mono else _SCENERY, False)
            self.group.insert(
                self.group.index(self._cast), TileGrid(self._scenery, pixel_shader=ink)
            )
        if fixed != self._fixed:
            redraw(self._scenery, self._fixed, fixed)
            self._fixed = fixed

    def _dress(self, thing: Any, look: tuple[Any, ...], before: dict[Any, Any]) -> list[list[Any]]:
        if thing in before and before[thing][0] == look:
            worn = before.pop(thing)
        else:
            course: Any = self._space.course
            if hasattr(thing, "kind"):
                worn = [look] + self._wardrobe.for_body(thing, look)
                for sprite in reversed(worn[1:]):
                    self._cast.append(sprite[TILES])
            else:
                worn = [look] + self._wardrobe.for_fixture(thing, look, thing in course.regions)
                self._cast.insert(0, worn[1][TILES])
        self._worn[thing] = worn
        self._sprites += worn[1:]
        return worn[1:]

    def _add_background(self, width: int, height: int) -> None:
        from vectorio import Rectangle

        color = Palette(1)
        color[0] = self._background
        self.group.append(Rectangle(pixel_shader=color, width=width, height=height, x=0, y=0))
