"""Bounces at any angle: off obstacles and off a round arena's rim."""

from __future__ import annotations

from ._fixed import TOP_SPEED, dot, part
from ._walls import rebound

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._state import Body, Space


def kick(
    space: Space, body: Body, other: object, speed: int, past: int, pull: int, elasticity: int
) -> int:
    """The change of speed, out of the surface, for a body that comes into it at `speed`."""
    body.touched = space.tick
    if speed <= 0:
        return 0
    if space.hits is not None and speed > pull + pull:
        space.hits.add(body, other, speed)
    if space.split:
        # The rest of the step will take it outwards and not inwards.
        past += 2 * (speed - (speed * space.parts_done >> space.split))
    return speed + rebound(speed, past, pull, min(elasticity, body.elasticity))


def deflect(
    space: Space, body: Body, other: object, nx: int, ny: int, past: int, elasticity: int, own: int
) -> None:
    """Bounces a body off a surface that faces (nx, ny) and moves that way at the speed `own`."""
    speed = own - dot(body.vx, body.vy, nx, ny)
    change = kick(space, body, other, speed, past, -dot(space.gx, space.gy, nx, ny), elasticity)
    if change:
        body.vx = capped(body.vx + part(change, nx))
        body.vy = capped(body.vy + part(change, ny))


def capped(speed: int) -> int:
    return TOP_SPEED if speed > TOP_SPEED else speed if speed > -TOP_SPEED else -TOP_SPEED
