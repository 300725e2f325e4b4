"""A ball that touches two surfaces at once: in a corner, a wedge or the seam of two bricks."""

from __future__ import annotations

from .._constants import GROUND, ONE
from .._fixed import dot, normalize, scale, unit
from .._impact import impact, report
from .._surfaces import Surface
from ._capsule import Capsule

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._space import Space
    from ._legs import Touch

_corner = Surface()  # two that act as one. No program hears of it
_corner.elasticity = _corner.friction = 0


def bounce_together(space: Space, ball: int, first: Touch, second: Touch) -> int:
    """Answers both, from the velocity that the ball had before the first. Returns its rebound.

    Answering one after the other would favour one, and in a wedge would never end.
    """
    vx = first.vx
    vy = first.vy
    into_first = -dot(vx, vy, first.nx, first.ny)
    into_second = -dot(vx, vy, second.nx, second.ny)
    cosine = dot(first.nx, first.ny, second.nx, second.ny)
    if into_second <= scale(into_first, cosine):
        return first.rebound  # sliding along the first takes it away from the second
    bodies = space.bodies
    bodies.vx[ball] = vx
    bodies.vy[ball] = vy
    bodies.spin[ball] = first.spin
    surface = second.surface
    if into_first <= scale(into_second, cosine):
        return impact(space, surface, GROUND, ball, second.nx, second.ny, 0)

    # It can slide along neither, so the two act as one that faces it squarely.
    if space.hits is not None:
        pull = dot(space.gx, space.gy, second.nx, second.ny)
        report(space, surface, GROUND, ball, into_second, pull)
    _corner.elasticity = surface.elasticity
    if into_first > 2 * into_second:
        _corner.elasticity = first.surface.elasticity  # the second is only brushed
    elif 2 * into_first >= into_second:
        _corner.elasticity = min(surface.elasticity, first.surface.elasticity)
    normalize(-vx, -vy)
    rebound = impact(space, _corner, GROUND, ball, unit.x, unit.y, 0)
    if not rebound:
        bodies.vx[ball] = bodies.vy[ball] = 0
    if bodies.friction[ball] and space.grip:
        space.grip.rub_corner(space, ball, first, second, into_first, into_second)
    return rebound


def sine_between_sides(first: Touch, second: Touch) -> int:
    """Between two surfaces that nearly face each other, taking a wall's end for its flat side."""
    x1 = first.ny
    y1 = -first.nx
    x2 = second.ny
    y2 = -second.nx
    one = first.surface
    if isinstance(one, Capsule) and one.length:
        x1 = one.along_x
        y1 = one.along_y
    other = second.surface
    if isinstance(other, Capsule) and other.length:
        x2 = other.along_x
        y2 = other.along_y
    # Two walls that point at each other, end to end, make no corridor.
    return dot(y1, -x1, x2, y2) if abs(dot(x1, y1, first.nx, first.ny)) < ONE // 2 else ONE
