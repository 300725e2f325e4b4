"""Puts to sleep the bodies that have stopped. A step does not visit sleepers."""

from __future__ import annotations

from ._constants import PIXEL, const
from ._fixed import normalize, rough_length

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._bodies import Body
    from ._space import Space

_CHECKS_A_SECOND = const(3)

# A body sleeps after so many checks in a row. One alone could fall on the turn of a slow roll.
CALM = const(2)

# Between two checks, a supported ball is still if it moves less than it would down a slope of one
# in this many, about a degree; and in any case less than the most, or the least with no gravity.
_STILL_SLOPE = const(64)
_MOST_LEEWAY = PIXEL // 4
_WEIGHTLESS_LEEWAY = PIXEL // 8

# A soft pile can rock on the spot for ever. So a bonded ball is also still once it has stayed near
# one place for so many checks: within a pixel, or what gravity adds in a step if that is more.
_LONG_STAY = const(7)

# Drag alone never stops a body, so it is stopped when it has only this far left to go.
_LAST_STRETCH = PIXEL // 4


def check_sleep(space: Space) -> None:
    space.until_sleep_check = period = space.rate // _CHECKS_A_SECOND
    leeway = _WEIGHTLESS_LEEWAY
    if space.pull:
        leeway = min(space.pull * period * period // (2 * _STILL_SLOPE), _MOST_LEEWAY)
    sleepy = False
    for kind in space.kinds:
        if kind.emitter is not None:
            continue
        loss_x, divisor_x, loss_y, divisor_y = kind.drag
        stop_x = _stop_speed(loss_x, divisor_x) if space.pull and not space.gx else 0
        stop_y = _stop_speed(loss_y, divisor_y) if space.pull and not space.gy else 0
        brisk = max(space.pull, stop_x, stop_y)
        body = kind.first
        while body is not None:
            if -stop_x <= body.vx <= stop_x:
                body.vx = 0
            if -stop_y <= body.vy <= stop_y:
                body.vy = 0
            if (-brisk <= body.vx <= brisk and -brisk <= body.vy <= brisk) or body.joined:
                _judge(space, body, leeway)
            else:
                body.calm = 0
            if (body.bonds or body.joined) and _has_stayed(space, body):
                body.calm = CALM
            sleepy = sleepy or body.calm >= CALM
            body = body.next
    if sleepy:
        _put_to_sleep(space)


def is_resting(space: Space) -> bool:
    for part in space.parts:
        if not part.is_resting():
            return False
    return all_are_held(space)


def all_are_held(space: Space) -> bool:
    for thorough in (False, True):  # most worlds fail the quick look
        for kind in space.kinds:
            body = kind.first
            while body is not None:
                if body.vx or body.vy or (thorough and not _is_held(space, body)):
                    return False
                body = body.next
    return True


def _is_held(space: Space, body: Body) -> bool:
    """True if it stands still, and gravity has no way to move it."""
    if body.vx or body.vy or body.touched == space.tick:
        return False
    loss_x, divisor_x, loss_y, divisor_y = body.kind.drag
    gx = abs(space.gx)
    gy = abs(space.gy)
    # What is left of gravity after the drag, on each axis that no edge blocks.
    free_x = 0 if _on_side(space, body) else gx - gx * loss_x // divisor_x
    free_y = 0 if _on_floor(space, body) else gy - gy * loss_y // divisor_y
    return normalize(free_x, free_y) <= body.kind.braking


def _on_side(space: Space, body: Body) -> bool:
    """Whether gravity presses it to the left or the right edge."""
    return space.gx != 0 and body.x == (body.kind.right if space.gx > 0 else body.kind.left)


def _on_floor(space: Space, body: Body) -> bool:
    """Or the ceiling."""
    return space.gy != 0 and body.y == (body.kind.bottom if space.gy > 0 else body.kind.top)


def _stop_speed(loss: int, divisor: int) -> int:
    """The speed that rounded drag cannot lower, or that has only the last stretch to go."""
    return loss and max(divisor // (2 * loss) + 1, _LAST_STRETCH * loss // divisor)


def _judge(space: Space, body: Body, leeway: int) -> None:
    if _is_held(space, body):
        body.calm = CALM
    elif (
        body.bonds
        or body.touched == space.tick
        or (
            body.jostled
            and body.kind.has_drag
            and (_on_side(space, body) or _on_floor(space, body))
        )
    ):
        moved = rough_length(body.x - body.calm_x, body.y - body.calm_y)
        body.calm = min(body.calm + 1, CALM) if moved < leeway else 0
    else:
        body.calm = 0
    body.calm_x = body.x
    body.calm_y = body.y


def _has_stayed(space: Space, body: Body) -> bool:
    near = max(PIXEL, space.pull)
    if rough_length(body.x - body.stay_x, body.y - body.stay_y) > near:
        body.stay = 0
    if not body.stay:
        body.stay_x = body.x
        body.stay_y = body.y
    body.stay = min(body.stay, _LONG_STAY) + 1
    return body.stay > _LONG_STAY and rough_length(body.vx, body.vy) <= 2 * space.pull


def _put_to_sleep(space: Space) -> None:
    # What is bonded sleeps together or not at all, so that none of it can be left hanging.
    spreading = True
    while spreading:
        spreading = False
        for part in space.parts:
            spreading = part.spread_unrest() or spreading
    for kind in space.kinds:
        body = kind.first
        while body is not None:
            if body.calm >= CALM:
                body.awake = False
                body.vx = body.vy = 0
            body = body.next
        space.drop_sleepers(kind)
    for part in space.parts:
        part.note_sleepers()
