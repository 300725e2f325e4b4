"""The arena's four walls, and the rule for every bounce off something fixed."""

from __future__ import annotations

from ._fixed import ONE, TOP_SPEED, fraction, part

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._state import Body, Space

STOPPED_X = 1
STOPPED_Y = 2


def confine(space: Space, body: Body) -> bool:
    """Bounces a body that is past the arena's edge. True if it was."""
    if space.rim is not None:
        return space.rim.confine(body)
    kind = body.kind
    outside = False
    if body.x < kind.left or body.x > kind.right:
        meet_side(space, body)
        outside = True
    if body.y < kind.top or body.y > kind.bottom:
        meet_floor(space, body)
        outside = True
    return outside


def meet_side(space: Space, body: Body) -> None:
    kind = body.kind
    if body.x < kind.left:
        body.vx = _bounce(space, body, "left", -body.vx, kind.left - body.x, -space.gx)
        body.x = kind.left
    else:
        body.vx = -_bounce(space, body, "right", body.vx, body.x - kind.right, space.gx)
        body.x = kind.right


def meet_floor(space: Space, body: Body) -> None:
    """Or the ceiling."""
    kind = body.kind
    if body.y < kind.top:
        body.vy = _bounce(space, body, "top", -body.vy, kind.top - body.y, -space.gy)
        body.y = kind.top
    else:
        body.vy = -_bounce(space, body, "bottom", body.vy, body.y - kind.bottom, space.gy)
        body.y = kind.bottom


def _bounce(space: Space, body: Body, wall: str, speed: int, past: int, pull: int) -> int:
    """The speed away from the wall. Both `speed` and `pull` are measured into it."""
    if body.kind.flock is not None:
        body.expires = 0
    elif speed <= pull:
        return 0 if speed > 0 else -speed
    elif space.hits is not None and speed > pull + pull:
        space.hits.add(body, wall, speed)
    if speed <= 0:
        return -speed
    if space.split:
        rest = speed - (speed * space.parts_done >> space.split)
        if pull and body.elasticity == ONE:
            past += rest + rest  # it flies on, so that a hit in this step finds its true energy
        else:
            # It stays against the wall for the rest of the step, as it would in an uncut one.
            body.stopped |= STOPPED_X if wall in ("left", "right") else STOPPED_Y
    return rebound(speed, past, pull, body.elasticity)


def rebound(speed: int, past: int, pull: int, elasticity: int) -> int:
    """The speed that is left to a body which is put back by `past` onto a surface."""
    if elasticity < ONE:
        speed = part(speed, elasticity)
    elif pull and speed > abs(pull):
        speed += _energy_owed(speed, min(past, speed + speed), pull)
        if speed > TOP_SPEED:
            speed = TOP_SPEED
    # Gravity would undo a smaller bounce within a step, and the body would shiver for ever.
    return speed if speed > pull else 0


def _energy_owed(speed: int, past: int, pull: int) -> int:
    """The extra speed that makes a lossless bounce truly lossless.

    Free flight in whole steps conserves (v + g/2)^2 / 2 - g x. To keep that through the bounce,
    extra = 2 g (v - past) / (2 v - g + extra), which three rounds solve well enough.
    """
    short = abs(speed - past)
    extra = 0
    bottom = speed + speed
    for _ in range(3):
        extra = (part(8 * abs(pull), fraction(min(short, bottom >> 1), bottom)) + 2) >> 2
        if (pull < 0) != (past > speed):
            extra = -extra
        bottom = max(1, speed + speed - pull + extra)
    return extra
