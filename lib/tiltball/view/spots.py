"""Gives a ball that grips a spot, so that one sees it turn."""

from __future__ import annotations

from array import array
from math import cos, radians, sin

from .drawing._looks import SECTORS, Image
from .drawing._shapes import ball, make_palette, mix

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .drawing._looks import Cache, Look


def add_spot(cache: Cache, image: Image, look: Look, degree: int) -> None:
    """`degree` is the length of one along the ball's rim."""
    width = image.bitmap.width
    size = (width + 2) // 5
    color = look.color if look.hollow else 0 if cache.mono else mix(look.color, 0, 0.25)
    image.spot = cache.once(_spot, size, color)
    image.places = cache.once(_places, width, size)
    image.sector = degree * (360 // SECTORS)


def _spot(size: int, color: int) -> Image:
    return Image(ball(size, True, False), make_palette(color, False), False)


def _places(size: int, spot_size: int) -> array[int]:
    middle = (size - spot_size) / 2 + 0.499
    reach = size * 0.23
    places = array("H")
    for angle in range(0, 360, 360 // SECTORS):
        x, y = middle + reach * cos(radians(angle)), middle + reach * sin(radians(angle))
        places.append(int(x) << 8 | int(y))
    return places
