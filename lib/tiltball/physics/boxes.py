"""Boxes that are not solid. It is loaded for a world's first."""

from __future__ import annotations

from . import _arguments as arguments
from ._constants import MASS_UNIT, PIXEL
from ._fixed import normalize
from ._handles import BodyHandle

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._bodies import Kind
    from ._space import Space


class Box(BodyHandle):
    """An upright rectangle that meets only the arena's edges, from `World.add_box`."""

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
    half_width = arguments.length("width", width, 1, space.size[0]) >> 1
    half_height = arguments.length("height", height, 1, space.size[1]) >> 1
    if space.rim:
        diagonal = normalize(half_width, half_height) * 2 / PIXEL
        arguments.checked("diagonal", diagonal, 1, min(space.size))
    return half_width, half_height, True, False


def make(
    space: Space, kind: Kind, density: float, angle: float, mass: float | None, friction: float
) -> tuple[Box, int, int]:
    """The handle of a box that is yet to be admitted, its mass and its friction."""
    if angle != 0 or mass is not None or friction != 0.5:
        raise ValueError("angle, mass and friction are only for a box with collides=True")
    return Box(space), MASS_UNIT, 0
