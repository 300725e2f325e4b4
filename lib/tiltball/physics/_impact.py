"""The one answer to a knock, whatever was hit.

The normal (nx, ny) points from body `a` to body `b`. If `a` is the ground, `surface` says what
it is like there; between two balls, `surface` is not read.
"""

from __future__ import annotations

from ._constants import MOST_MASS_RATIO, ONE, PIXEL, TOP_SPEED, const
from ._fixed import capped, dot, fraction, scale, shortfall

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._bodies import Bodies
    from ._space import Space
    from ._surfaces import Surface

# What lies or rolls on something meets it with one step of gravity. A hit takes more than this.
_STEPS_OF_GRAVITY = const(2)
_MOST_GAIN = const(3)  # such steps

# Rounding may show a body that lies on a slant as faster than gravity, by what is left of the pull
# and of its speed without these bits. A lossless one must not start to hop for that.
_PULL_BITS = const(4)
_SPEED_BITS = const(10)

_LARGEST_DIVISOR = const(0x7FFF)  # whose remainder, times as much again, is a small integer


def impact(space: Space, surface: Surface, a: int, b: int, nx: int, ny: int, depth: int) -> int:
    """Bounces `b` off `a`, and returns the speed at which they part.

    `depth` is how far a surface puts the body back, which changes its energy under gravity.
    """
    bodies = space.bodies
    vx = bodies.vx
    vy = bodies.vy
    # Working in one quadrant keeps mirrored worlds exactly mirrored.
    flip_x = 1 if nx >= 0 else -1
    flip_y = 1 if ny >= 0 else -1
    nx *= flip_x
    ny *= flip_y
    x = (vx[a] if a else surface.vx) - vx[b]
    y = (vy[a] if a else surface.vy) - vy[b]
    speed = y * flip_y if not nx else dot(x * flip_x, y * flip_y, nx, ny) if ny else x * flip_x
    if speed <= 0:
        return 0
    pull = 0  # of gravity, along the normal
    if space.pull and (space.hits is not None or not a):
        pull = -dot(space.gx * flip_x, space.gy * flip_y, nx, ny)
    if space.hits is not None:
        report(space, surface, a, b, speed, pull)
    if a:
        pull = 0  # gravity acts on two balls alike

    rebound = 0
    if speed > pull:
        elasticity = bodies.elasticity[a] if a else surface.elasticity
        if elasticity > bodies.elasticity[b]:
            elasticity = bodies.elasticity[b]
        if elasticity < ONE:
            rebound = scale(speed, elasticity)
        elif pull <= 0 or speed - pull > (pull >> _PULL_BITS) + (abs(x) + abs(y) >> _SPEED_BITS):
            rebound = _lossless(space, speed, depth, pull)
        # Gravity or a spring would undo a smaller bounce in a step, and it would shiver for ever.
        if rebound <= pull or (space.strain and 2 * rebound <= bodies.strain[a] + bodies.strain[b]):
            rebound = 0
        if not a and rebound < surface.kick and is_hit(space, speed, pull):
            rebound = surface.kick

    speed += rebound
    if not (a or nx):  # most surfaces are level or upright
        vy[b] = capped(vy[b] + speed * flip_y)
    elif not (a or ny):
        vx[b] = capped(vx[b] + speed * flip_x)
    else:
        if rebound:
            speed += shortfall(speed, nx, ny)
        exchange(bodies, a, b, scale(speed, nx) * flip_x, scale(speed, ny) * flip_y)
    if bodies.friction[b] and space.grip:
        space.grip.rub(space, surface, a, b, nx * flip_x, ny * flip_y, speed)
    return rebound


def is_hit(space: Space, speed: int, pull: int) -> bool:
    """The one rule, for every pair of things. `pull` is gravity along the normal."""
    return speed > _STEPS_OF_GRAVITY * abs(pull) and speed >= PIXEL // space.rate


def report(space: Space, surface: Surface, a: int, b: int, speed: int, pull: int) -> None:
    """Queues a knock for `on_hit`, if it is a hit. Call it only if a program listens."""
    # What lies on a lift also meets it with the speed that the lift gains in a step.
    gain = 0 if a or not surface.mover else min(surface.mover.speed_gain, _MOST_GAIN * abs(pull))
    if is_hit(space, speed - gain, pull):
        bodies = space.bodies
        bonds = bodies.bonds
        other = bodies.handle[a] if a else surface.handle
        # Within a pile, less than a step of gravity is the solver's noise.
        if other and not (bonds[a] and bonds[b] and speed <= space.pull):
            space.hits.add(b, other, speed)


def portion(bodies: Bodies, a: int, b: int, change: int) -> int:
    """Of a change between two balls, the part that falls to `a` by their masses, to nearest."""
    masses = bodies.mass
    top = masses[b]
    bottom = masses[a]
    if top == bottom:
        return change >> 1
    top = min(top, MOST_MASS_RATIO * bottom)
    bottom = top + min(bottom, MOST_MASS_RATIO * top)
    # change * top would overflow, so the masses drop some bits, which are then made up for.
    shift = 0
    while bottom >> shift > _LARGEST_DIVISOR:
        shift += 1
    divisor = bottom >> shift
    result = change // divisor * (top >> shift)
    result += (change % divisor * (top >> shift) + (divisor >> 1)) // divisor
    if shift:
        low = (1 << shift) - 1
        dropped = (change >> 3) * (top & low) - (result >> 3) * (bottom & low)
        result += (dropped + (bottom >> 4)) // (bottom >> 3)
    return result


def exchange(bodies: Bodies, a: int, b: int, x: int, y: int) -> None:
    """Changes the velocity of `b` as `a` sees it by (x, y), and keeps their momentum."""
    vx = bodies.vx
    vy = bodies.vy
    if a:
        own = portion(bodies, a, b, x)
        vx[a] = capped(vx[a] - own)
        x -= own
        own = portion(bodies, a, b, y)
        vy[a] = capped(vy[a] - own)
        y -= own
    vx[b] = capped(vx[b] + x)
    vy[b] = capped(vy[b] + y)


def _lossless(space: Space, speed: int, depth: int, pull: int) -> int:
    """The rebound that leaves a body with all its energy, although it has been put back.

    Free flight in whole steps conserves (v + g/2)^2 / 2 - g x. To keep that through the bounce,
    extra = 2 g (v - depth) / (2 v - g + extra), which three rounds solve well enough.
    """
    if not pull or speed <= abs(pull):
        return speed
    # The rest of a step that is cut into substeps will take it outwards, and not inwards.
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
