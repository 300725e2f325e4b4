"""Puts to sleep the bodies that have stopped. A step does not visit sleepers."""

from __future__ import annotations

from ._constants import PIXEL, const
from ._fixed import normalize, rough_length

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._bodies import Kind
    from ._space import Space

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
    space.until_sleep_check = period = space.sleep_period
    space.drowsy = True
    leeway = _WEIGHTLESS_LEEWAY
    if space.pull:
        leeway = min(space.pull * period * period // (2 * _STILL_SLOPE), _MOST_LEEWAY)
    sleepy = False
    for kind in space.kinds:
        if kind.emitter is None:
            sleepy = _check_kind(space, kind, leeway) or sleepy
    if sleepy:
        _put_to_sleep(space)


def is_resting(space: Space) -> bool:
    for part in space.parts:
        if part.is_moving():
            return False
    return all_are_held(space)


def all_are_held(space: Space) -> bool:
    bodies = space.bodies
    for thorough in (False, True):  # most worlds fail the quick look
        for kind in space.kinds:
            body = kind.first
            while body:
                if bodies.vx[body] or bodies.vy[body]:
                    return False
                if thorough and not _is_held(space, kind, body):
                    return False
                body = bodies.following[body]
    return True


def _check_kind(space: Space, kind: Kind, leeway: int) -> bool:
    """True if any of its bodies is calm enough to sleep."""
    bodies = space.bodies
    vx, vy = bodies.vx, bodies.vy
    calm = bodies.calm
    stop_x = stop_speed(kind.loss_x, kind.divisor_x) if space.pull and not space.gx else 0
    stop_y = stop_speed(kind.loss_y, kind.divisor_y) if space.pull and not space.gy else 0
    brisk = max(space.pull, stop_x, stop_y)
    sleepy = False
    body = kind.first
    while body:
        if -stop_x <= vx[body] <= stop_x:
            vx[body] = 0
        if -stop_y <= vy[body] <= stop_y:
            vy[body] = 0
        slow = -brisk <= vy[body] <= brisk and -brisk <= vx[body] <= brisk
        if kind.turns and space.grip.is_spinning(space, kind, body, brisk):
            calm[body] = bodies.stay[body] = 0
        elif slow or bodies.joined[body]:
            _judge(space, kind, body, leeway)
        else:
            calm[body] = 0
        if space.held and (bodies.bonds[body] or bodies.joined[body]) and _has_stayed(space, body):
            calm[body] = CALM
        sleepy = sleepy or calm[body] >= CALM
        body = bodies.following[body]
    return sleepy


def _is_held(space: Space, kind: Kind, body: int) -> bool:
    """True if it stands still, and gravity has no way to move it."""
    bodies = space.bodies
    if bodies.vx[body] or bodies.vy[body] or bodies.spin[body]:
        return False
    if bodies.touched[body] == space.tick:
        return False
    gx = abs(space.gx)
    gy = abs(space.gy)
    # What is left of gravity after the drag, on each axis that no edge blocks.
    free_x = 0 if _on_side(space, kind, body) else gx - gx * kind.loss_x // kind.divisor_x
    free_y = 0 if _on_floor(space, kind, body) else gy - gy * kind.loss_y // kind.divisor_y
    return normalize(free_x, free_y) <= kind.braking


def _on_side(space: Space, kind: Kind, body: int) -> bool:
    """Whether gravity presses it to the left or the right edge."""
    return space.gx != 0 and space.bodies.x[body] == (kind.right if space.gx > 0 else kind.left)


def _on_floor(space: Space, kind: Kind, body: int) -> bool:
    """Or the ceiling."""
    return space.gy != 0 and space.bodies.y[body] == (kind.bottom if space.gy > 0 else kind.top)


def stop_speed(loss: int, divisor: int) -> int:
    """The speed that rounded drag cannot lower, or that has only the last stretch to go."""
    return loss and max(divisor // (2 * loss) + 1, _LAST_STRETCH * loss // divisor)


def _judge(space: Space, kind: Kind, body: int, leeway: int) -> None:
    bodies = space.bodies
    x = bodies.x[body]
    y = bodies.y[body]
    calm = 0
    if _is_held(space, kind, body):
        calm = CALM
    elif (
        bodies.bonds[body]
        or bodies.touched[body] == space.tick
        or (
            (bodies.friction[body] or (bodies.jostled[body] and kind.has_drag))
            and (_on_side(space, kind, body) or _on_floor(space, kind, body))
        )
    ) and rough_length(x - bodies.calm_x[body], y - bodies.calm_y[body]) < leeway:
        calm = min(bodies.calm[body] + 1, CALM)
    bodies.calm[body] = calm
    bodies.calm_x[body] = x
    bodies.calm_y[body] = y


def _has_stayed(space: Space, body: int) -> bool:
    bodies = space.bodies
    x = bodies.x[body]
    y = bodies.y[body]
    stay = bodies.stay[body]
    near = max(PIXEL, space.pull)
    if not stay or rough_length(x - bodies.stay_x[body], y - bodies.stay_y[body]) > near:
        stay = 0
        bodies.stay_x[body] = x
        bodies.stay_y[body] = y
    bodies.stay[body] = min(stay, _LONG_STAY) + 1
    speed = rough_length(bodies.vx[body], bodies.vy[body])
    return stay >= _LONG_STAY and speed <= 2 * (space.pull + space.strain)


def _put_to_sleep(space: Space) -> None:
    # What is bonded sleeps together or not at all, so that none of it can be left hanging.
    spreading = True
    while spreading:
        spreading = False
        for part in space.parts:
            spreading = part.spread_unrest() or spreading
    bodies = space.bodies
    for kind in space.kinds:
        body = kind.first
        while body:
            if bodies.calm[body] >= CALM:
                bodies.awake[body] = bodies.vx[body] = bodies.vy[body] = bodies.spin[body] = 0
            body = bodies.following[body]
        space.drop_sleepers(kind)
    for part in space.parts:
        part.note_sleepers()
