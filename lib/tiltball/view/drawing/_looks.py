"""What things look like. Those that look alike share their bitmaps and palettes."""

from __future__ import annotations

from displayio import Bitmap, Palette
from micropython import const

from ..._loading import need
from ...physics._constants import PIXEL, PIXEL_BITS
from ._shapes import ball, box, make_palette

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from collections.abc import Callable
    from typing import Any, TypeVar

    from ...physics._bodies import Bodies
    from ._drawing import Drawing

    Made = TypeVar("Made")

WHITE = const(0xFFFFFF)
SECTORS = const(24)  # the places of a spot, in a turn
TRAILS = "tiltball.view.trails"
_MOST_SPENT = const(4000)  # bytes, before the cache lets go of what is unused
_ENTRY_BYTES = const(125)  # of anything in it, but for its pixels
_COLOR_BYTES = const(12)


class Look:
    """What `View.paint` was told."""

    bitmap: Bitmap | None = None
    own = False  # it has a bitmap or a palette of the program's, which may change at any time

    def __init__(self, color: int, hollow: bool, trail: int, palette: Palette) -> None:
        self.color = color
        self.hollow = hollow
        self.trail = trail
        self.palette = palette


class Image:
    """A bitmap in its colours. As a sprite's, its corner is (dx, dy) from (xs[slot], ys[slot])."""

    xs: array[int]
    ys: array[int]
    key: tuple[object, ...] = ()  # what a body's was made from
    behind: Image | None = None  # the next of a trail
    # A ball that grips has a spot. It moves on to the next of `places` each time that the ball has
    # rolled a `sector`. A place is x << 8 | y, from the ball's corner.
    spot: Image | None = None
    places: array[int]
    sector = 0
    repeats = (1, 1)  # across and down, in its stamp
    stamp: Any = None  # the compositor's copy

    def __init__(self, bitmap: Bitmap, palette: Palette, own: bool) -> None:
        self.bitmap = bitmap
        self.palette = palette
        self.own = own
        # The extra half pixel rounds to nearest.
        self.dx = (1 - bitmap.width) * PIXEL // 2
        self.dy = (1 - bitmap.height) * PIXEL // 2


class Cache:
    def __init__(self, bodies: Bodies, mono: bool, background: int) -> None:
        self.bodies = bodies
        self.mono = mono
        self.background = self.faded = background  # trails fade to that colour
        self.spent = 0
        self.made: dict[object, Any] = {}

    def once(self, make: Callable[..., Made], *arguments: object) -> Made:
        """What `make(*arguments)` gave before, unless that has gone unused for long."""
        key = (make,) + arguments
        return self.made[key] if key in self.made else self._keep(key, make(*arguments))

    def recent(self, key: object, make: Callable[..., Made], *arguments: object) -> Made:
        """As `once`, where the arguments cannot be the key."""
        return self.made[key] if key in self.made else self._keep(key, make(*arguments))

    def forget_unused(self, drawing: Drawing) -> None:
        """A program can go through endless colours, sizes and pictures."""
        if self.spent > _MOST_SPENT:
            used = set(map(id, drawing.looks.values()))
            for figure in drawing.figures:
                bitmap = getattr(figure.image or figure.layer, "bitmap", None)
                used.update(map(id, (figure.look, figure.image, figure.boxes, bitmap)))
            for sprite in drawing.sprites.all:
                used.update(map(id, (sprite.image, sprite.image.bitmap, sprite.image.palette)))
            self.made = {key: each for key, each in self.made.items() if id(each) in used}
            self.spent = 0

    def _keep(self, key: object, made: Any) -> Any:
        self.made[key] = made
        self.spent += _ENTRY_BYTES
        bitmap = made
        if isinstance(made, Image) and made.own:
            bitmap = made.bitmap
            if isinstance(made.palette, Palette):
                self.spent += _COLOR_BYTES * len(made.palette)
        if isinstance(bitmap, Bitmap):
            self.spent += bitmap.width * bitmap.height * bitmap.bits_per_value >> 3
        return made

    def look(self, color: int, hollow: bool = False, trail: int = 0) -> Look:
        return self.once(Cache._look, self, WHITE if self.mono else color, hollow, trail)

    def body_image(self, key: tuple[Any, ...]) -> Image:
        """`key` is the look, half the width and height, whether it is a box, and its `degree`.

        That is 0 unless it grips.
        """
        return self.once(Cache._body_image, self, key)

    def _look(self, color: int, hollow: bool, trail: int) -> Look:
        return Look(color, hollow, trail, self.once(make_palette, color, not self.mono))

    def _body_image(self, key: tuple[Any, ...]) -> Image:
        look, half_width, half_height, is_box, degree = key
        width, height = _across(half_width), _across(half_height)
        bitmap = look.bitmap
        if bitmap is None and is_box:
            bitmap = self.once(box, width, height, look.hollow)
        elif bitmap is None:
            bitmap = self.once(ball, width, self.mono, look.hollow)
        image = Image(bitmap, look.palette, look.own)
        image.key, image.xs, image.ys = key, self.bodies.x, self.bodies.y
        if degree and width > 3 and not (is_box or look.bitmap):
            need("tiltball.view.spots").add_spot(self, image, look, degree)
        if look.trail:
            need(TRAILS).add_images(self, image, look)
        return image


def _across(half: int) -> int:
    """Twice a fixed-point length, to the nearest pixel, and at least one."""
    return max(1, (2 * half + PIXEL // 2) >> PIXEL_BITS)
