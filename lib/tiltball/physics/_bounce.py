"""The one bounce off anything fixed: an edge, the rim, a peg, a wall or a corner between two."""

from __future__ import annotations

from ._constants import ONE, TOP_SPEED, const
from ._fixed import capped, dot, fraction, scale, shortfall
from ._hits import is_hit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._bodies import Body
    from ._space import Space

# Rounding may show a body that lies on a slant as faster than gravity, by what is left of the pull
# and of its speed without these bits. A lossless one must not start to hop for that.
_PULL_BITS = const(4)
_SPEED_BITS = const(10)


def bounce(
    space: Space,
    body: Body,
    surface: object,
    nx: int,
    ny: int,
    depth: int,
    elasticity: int = ONE,
    surface_speed: int = 0,
    kick: int = 0,
) -> int:
    """Changes the velocity of a body that is put back by `depth` onto a surface facing (nx, ny).

    Returns the speed at which it leaves. `on_hit` hears of `surface`, unless that is None. After
    a hit it leaves at `kick` or more.
    """
    # Working in one quadrant keeps mirrored worlds exactly mirrored.
    flip_x = flip_y = 1
    if nx < 0:
        nx = -nx
        flip_x = -1
    if ny < 0:
        ny = -ny
        flip_y = -1
    # The body's speed and gravity's pull, both into the surface.
    if not nx:
        speed = surface_speed - body.vy * flip_y
        pull = -space.gy * flip_y
    elif not ny:
        speed = surface_speed - body.vx * flip_x
        pull = -space.gx * flip_x
    else:
        speed = surface_speed - dot(body.vx * flip_x, body.vy * flip_y, nx, ny)
        pull = -dot(space.gx * flip_x, space.gy * flip_y, nx, ny)
    if speed <= 0:
        return 0

    rebound = 0
    if speed > pull:
        if space.hits is not None and surface is not None:
            space.hits.judge(body, surface, speed, pull)
        if elasticity > body.elasticity:
            elasticity = body.elasticity
        if elasticity < ONE:
            rebound = scale(speed, elasticity)
        elif pull <= 0 or speed - pull > (pull >> _PULL_BITS) + (
            abs(body.vx) + abs(body.vy) >> _SPEED_BITS
        ):
            rebound = _lossless(space, speed, depth, pull)
        # Gravity would undo a smaller bounce within a step, and the body would shiver for ever.
        if rebound <= pull:
            rebound = 0
        if rebound < kick and is_hit(space, speed, pull):
            rebound = kick
    speed += rebound

    if not nx:
        body.vy = capped(body.vy + speed * flip_y)
    elif not ny:
        body.vx = capped(body.vx + speed * flip_x)
    else:
        if rebound:
            speed += shortfall(speed, nx, ny)
        body.vx = capped(body.vx + scale(speed, nx) * flip_x)
        body.vy = capped(body.vy + scale(speed, ny) * flip_y)
    return rebound


def _lossless(space: Space, speed: int, depth: int, pull: int) -> int:
    """The rebound that leaves a body with all its energy, although it has been put back.

    Free flight in whole steps conserves (v + g/2)^2 / 2 - g x. To keep that through the bounce,
    extra = 2 g (v - depth) / (2 v - g + extra), which three rounds solve well enough.
    """
    if not pull or speed <= abs(pull):
        return speed
    if space.halvings:
        # The rest of the step will take it outwards and not inwards.
        depth += 2 * (speed - (speed * space.substep >> space.halvings))
    short = min(abs(speed - depth), speed)
    extra = 0
    bottom = speed + speed
    for _ in range(3):
        extra = (scale(8 * abs(pull), fraction(min(short, bottom >> 1), bottom)) + 2) >> 2
        if (pull < 0) != (depth > speed):
            extra = -extra
        bottom = max(1, speed + speed - pull + extra)
    return min(speed + extra, TOP_SPEED)
