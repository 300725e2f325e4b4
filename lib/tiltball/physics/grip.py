"""Friction outside the solver, and the end of a spin. It is loaded once a ball can turn."""

from __future__ import annotations

from ._constants import GROUND, ONE, const
from ._fixed import capped, dot, scale, within
from ._impact import portion
from ._sleep import stop_speed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._bodies import Bodies, Kind
    from ._space import Space
    from ._surfaces import Surface
    from .obstacles._legs import Touch

_MOST_WEDGING = const(8)  # times the load that a narrow wedge presses a ball with
_STEADY_BITS = const(4)  # a steady spin under a step of gravity without these bits is rounding


def rub(space: Space, surface: Surface, a: int, b: int, nx: int, ny: int, pressed: int) -> None:
    """Coulomb's friction, where the speed along the normal has just been changed by `pressed`."""
    bodies = space.bodies
    x = bodies.vx[b] - (bodies.vx[a] if a else surface.vx)
    y = bodies.vy[b] - (bodies.vy[a] if a else surface.vy)
    slip = dot(y, -x, nx, ny) - bodies.spin[a] - bodies.spin[b]
    friction = min(bodies.friction[b], bodies.friction[a] if a else surface.friction)
    # A disc that is pushed at its rim gains twice as much spin as speed. So a third ends the slip.
    grip = within((slip + 1) // 3, scale(pressed, friction))
    if not grip:
        return
    if a:
        x = portion(bodies, a, b, grip)
        _push_rim(bodies, a, x, -ny, nx)
        grip -= x
    _push_rim(bodies, b, grip, ny, -nx)
    space.note_speed(b)


def _push_rim(bodies: Bodies, ball: int, change: int, x: int, y: int) -> None:
    bodies.vx[ball] = capped(bodies.vx[ball] + scale(change, x))
    bodies.vy[ball] = capped(bodies.vy[ball] + scale(change, y))
    bodies.spin[ball] = capped(bodies.spin[ball] + 2 * change)


def roll(space: Space, surface: Surface, ball: int, nx: int, ny: int, pressed: int) -> None:
    """As `rub`, for a ball that has lain on a surface all through its move. That changes too."""
    bodies = space.bodies
    vx = bodies.vx[ball]
    vy = bodies.vy[ball]
    rub(space, surface, GROUND, ball, nx, ny, pressed)
    bodies.x[ball] += bodies.vx[ball] - vx >> space.halvings
    bodies.y[ball] += bodies.vy[ball] - vy >> space.halvings


def roll_on_edges(space: Space, ball: int, weight_x: int, weight_y: int) -> None:
    """Call it once both edges of a corner have taken the ball's weight."""
    if weight_x:
        roll(space, space.edges.left, ball, ONE if weight_x < 0 else -ONE, 0, abs(weight_x))
    if weight_y:
        roll(space, space.edges.top, ball, 0, ONE if weight_y < 0 else -ONE, abs(weight_y))
    bodies = space.bodies
    kind = bodies.kind[ball]
    x = bodies.x[ball]
    y = bodies.y[ball]
    bodies.x[ball] = kind.left if x < kind.left else x if x < kind.right else kind.right
    bodies.y[ball] = kind.top if y < kind.top else y if y < kind.bottom else kind.bottom


def rub_corner(
    space: Space, ball: int, first: Touch, second: Touch, into_first: int, into_second: int
) -> None:
    """Two surfaces have stopped a ball that came into each at those speeds. Each bore a part."""
    cosine = dot(first.nx, first.ny, second.nx, second.ny)
    leverage = ONE * ONE // max(ONE - scale(cosine, cosine), ONE // _MOST_WEDGING)
    load = scale(into_first - scale(into_second, cosine), leverage)
    rub(space, first.surface, GROUND, ball, first.nx, first.ny, load)
    load = scale(into_second - scale(into_first, cosine), leverage)
    rub(space, second.surface, GROUND, ball, second.nx, second.ny, load)


def is_spinning(space: Space, kind: Kind, body: int, brisk: int) -> bool:
    """Also stops the last of a spin that drag or braking is ending."""
    bodies = space.bodies
    spin = bodies.spin[body]
    steady = spin == bodies.calm_spin[body]
    bodies.calm_spin[body] = spin
    if abs(spin) <= stop_speed(kind.spin_loss, kind.spin_divisor) + kind.braking:
        if not (bodies.friction[body] and (bodies.vx[body] or bodies.vy[body])):
            bodies.spin[body] = 0
        return False
    if not bodies.friction[body]:
        return True
    # What grips a ball that stays where it is leaves it a little spin, which keeps changing.
    return abs(spin) > (brisk >> _STEADY_BITS if steady else 2 * brisk)
