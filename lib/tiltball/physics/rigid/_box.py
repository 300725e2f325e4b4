"""A solid box, as a program holds it."""

from __future__ import annotations

from .. import _arguments as arguments
from .._constants import MASS_UNIT, PIXEL, const
from .._fixed import normalize
from .._handles import Ball, BodyHandle
from ._rigid import rigid_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .._bodies import Kind
    from .._space import Space

_LONGEST_DIAGONAL = const(200)  # px, so that the products of two boxes fit
_HEAVIEST = 25_600 * MASS_UNIT  # as the heaviest ball is


class SolidBox(BodyHandle):
    """A rectangle that turns and meets things, from `World.add_box` with `collides`."""

    mass: Any = Ball.mass
    friction: Any = Ball.friction
    angle: Any = Ball.angle
    angular_velocity: Any = Ball.angular_velocity

    @property
    def width(self) -> float:
        """In pixels."""
        return self._kind().half_width * 2 / PIXEL

    @property
    def height(self) -> float:
        """In pixels."""
        return self._kind().half_height * 2 / PIXEL


def shape_of(space: Space, width: float, height: float) -> tuple[int, int, bool, bool]:
    """The first of a Kind's traits."""
    half_width = arguments.length("width", width, 2, space.size[0]) >> 1
    half_height = arguments.length("height", height, 2, space.size[1]) >> 1
    longest = min(space.size + (_LONGEST_DIAGONAL,)) if space.rim else _LONGEST_DIAGONAL
    arguments.checked("diagonal", normalize(half_width, half_height) * 2 / PIXEL, 2, longest)
    return half_width, half_height, True, True


def make(
    space: Space, kind: Kind, density: float, angle: float, mass: float | None, friction: float
) -> tuple[SolidBox, int, int]:
    """The handle of a box that is yet to be admitted, its mass and its friction."""
    arguments.angle(angle)
    grip = arguments.share("friction", friction)
    if mass is None:  # that of a ball of the same area: 113 / 355 is 1 / pi
        weight = (kind.half_width >> 10) * (kind.half_height >> 10) * 113 // 355
        weight = min(weight * round(density * 128) // 128, _HEAVIEST)
    else:
        weight = round(arguments.checked("mass", mass, 1, 2000) * MASS_UNIT)
    rigid_of(space)
    return SolidBox(space), weight, grip
