"""A ball that touches two surfaces at once: in a corner, a wedge or the seam of two bricks."""

from __future__ import annotations

from .._bounce import bounce
from .._constants import ONE
from .._fixed import dot, normalize, scale, unit
from ._capsule import Capsule

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._bodies import Body
    from .._space import Space
    from ._sweep import Touch


def bounce_together(space: Space, ball: Body, first: Touch, second: Touch) -> int:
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
    ball.vx = vx
    ball.vy = vy
    surface = second.surface
    if into_first <= scale(into_second, cosine):
        return bounce(space, ball, surface.handle, second.nx, second.ny, 0, surface.elasticity)

    # It can slide along neither, so the two act as one that faces it squarely.
    if space.hits is not None:
        pull = dot(space.gx, space.gy, second.nx, second.ny)
        space.hits.judge(ball, surface.handle, into_second, pull)
    elasticity = surface.elasticity
    if into_first > 2 * into_second:
        elasticity = first.surface.elasticity  # the second is only brushed
    elif 2 * into_first >= into_second:
        elasticity = min(elasticity, first.surface.elasticity)
    normalize(-vx, -vy)
    rebound = bounce(space, ball, None, unit.x, unit.y, 0, elasticity)
    if not rebound:
        ball.vx = ball.vy = 0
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
