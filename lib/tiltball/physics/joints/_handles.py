"""Rods, ropes and springs, as a program holds them."""

from __future__ import annotations

from tiltball._loading import need

from .. import _arguments as arguments
from .._constants import GROUND, LARGEST_SIDE, PIXEL, const
from .._fixed import distance
from .._handles import BodyHandle, Thing, slot_of, space_of
from ._islands import SPRINGS, joints_of
from ._link import Link

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._bodies import Bodies
    from .._space import Space

    Target = BodyHandle | tuple[float, float]

_MARGIN = const(64)  # px by which a fixed point may lie outside the arena
_LONGEST = 2 * LARGEST_SIDE
_SLOWEST_SPRING = 0.25  # swings a second; a slower one's pull would be lost in rounding


class Joint(Thing):
    """A rod, a rope or a spring, from `World.add_rod`, `add_rope` or `add_spring`."""

    _noun = "joint"
    _state: Link

    def __init__(self, space: Space, link: Link) -> None:
        super().__init__(space, link)
        link.handle = self
        joints_of(space).add(link)
        space.announce(self, True)

    @property
    def length(self) -> float:
        """In pixels: what a rod holds, the most that a rope allows, or a spring's at rest."""
        return self._state.length / PIXEL

    def _leave(self, space: Space) -> None:
        joints_of(space).remove(self._state)


def rod(space: Space, a: BodyHandle, b: Target, length: float | None, slackens: bool) -> Joint:
    """Or a rope, if it `slackens`."""
    link = Link(*_checked(space, a, b, length, 1))
    link.slackens = slackens
    return Joint(space, link)


def spring(
    space: Space, a: BodyHandle, b: Target, length: float | None, frequency: float, damping: float
) -> Joint:
    coil = need(SPRINGS).Coil(*_checked(space, a, b, length, 0))
    swings = arguments.length("frequency", frequency, _SLOWEST_SPRING, space.rate / 4)
    coil.tune(swings, arguments.share("damping", damping), space.rate)
    return Joint(space, coil)


def _checked(
    space: Space, a: BodyHandle, b: Target, length: float | None, shortest: int
) -> tuple[Bodies, int, int, tuple[int, int], int]:
    if not _is_solid(space, a):
        raise ValueError(f"a must be a ball or a solid box of this world, not {a!r}")
    bodies = space.bodies
    first = slot_of(a)
    second = GROUND
    point = (0, 0)
    if isinstance(b, (tuple, list)) and len(b) == 2:
        width, height = space.size
        point = (
            arguments.length("b's x", b[0], -_MARGIN, width + _MARGIN),
            arguments.length("b's y", b[1], -_MARGIN, height + _MARGIN),
        )
    elif _is_solid(space, b) and b is not a:
        second = slot_of(b)
    else:
        raise ValueError(f"b must be another such body or a point (x, y), not {b!r}")
    if length is None:
        x = bodies.x[second] + point[0] - bodies.x[first]
        y = bodies.y[second] + point[1] - bodies.y[first]
        fixed = distance(x, y)
        if fixed < shortest * PIXEL:
            raise ValueError(f"a and b are under {shortest} px apart, so length must be given")
    else:
        fixed = arguments.length("length", length, shortest, _LONGEST)
    return bodies, first, second, point, fixed


def _is_solid(space: Space, thing: object) -> bool:
    return isinstance(thing, BodyHandle) and space_of(thing) is space and hasattr(thing, "mass")
