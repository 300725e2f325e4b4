"""Puts to sleep the bodies that have stopped. A step does not visit sleepers."""

from __future__ import annotations

from ._fixed import PIXEL, normalize, rough_length
from ._motion import is_gripped

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._state import Body, Space

CALM = 2  # checks in a row; one alone could fall on the turn of a slow roll


def check(space: Space) -> None:
    """Runs about three times a second."""
    space.until_check = period = space.rate // 3
    # A supported ball is still if it moves less than it would down a slope of one degree.
    leeway = min(space.pull * period * period >> 7, PIXEL // 4) if space.pull else PIXEL // 8
    sleepy = False
    for kind in space.kinds:
        if kind.flock is not None:
            continue
        cut_x, whole_x, cut_y, whole_y = kind.drag
        stop_x = _stop_speed(cut_x, whole_x) if space.pull and not space.gx else 0
        stop_y = _stop_speed(cut_y, whole_y) if space.pull and not space.gy else 0
        brisk = max(space.pull, stop_x, stop_y)
        body = kind.first
        while body is not None:
            if -stop_x <= body.vx <= stop_x:
                body.vx = 0
            if -stop_y <= body.vy <= stop_y:
                body.vy = 0
            if -brisk <= body.vx <= brisk and -brisk <= body.vy <= brisk:
                _judge(space, body, leeway)
                sleepy = sleepy or body.calm >= CALM
            else:
                body.calm = 0
            body = body.next
    if sleepy:
        _sleep(space)


def is_held(space: Space, body: Body) -> bool:
    """True if it stands still, and gravity has no way to move it."""
    if body.vx or body.vy or body.touched == space.tick:
        return False
    if _against(space, body, True) or is_gripped(space, body):
        return True
    cut_x, whole_x, cut_y, whole_y = body.kind.drag
    gx = abs(space.gx)
    gy = abs(space.gy)
    return normalize(gx - gx * cut_x // whole_x, gy - gy * cut_y // whole_y) <= body.kind.braking


def _stop_speed(cut: int, whole: int) -> int:
    """The speed that rounded drag cannot lower, or that has only a quarter pixel left to go."""
    return cut and max(whole // (2 * cut) + 1, PIXEL // 4 * cut // whole)


def _against(space: Space, body: Body, cornered: bool) -> bool:
    """Whether gravity presses it to a wall; if `cornered`, on every axis that has any."""
    kind = body.kind
    side = space.gx != 0 and body.x == (kind.right if space.gx > 0 else kind.left)
    floor = space.gy != 0 and body.y == (kind.bottom if space.gy > 0 else kind.top)
    return (side or not space.gx) and (floor or not space.gy) if cornered else side or floor


def _judge(space: Space, body: Body, leeway: int) -> None:
    if is_held(space, body):
        body.calm = CALM
    elif (
        body.linked
        or body.touched == space.tick
        or (body.jostled and body.kind.has_drag and _against(space, body, False))
    ):
        moved = rough_length(body.x - body.calm_x, body.y - body.calm_y)
        body.calm = min(body.calm + 1, CALM) if moved < leeway else 0
    else:
        body.calm = 0
    body.calm_x = body.x
    body.calm_y = body.y


def _sleep(space: Space) -> None:
    if space.crowd:
        space.crowd.pile.share_unrest()
    for kind in space.kinds:
        body = kind.first
        while body is not None:
            if body.calm >= CALM:
                body.awake = False
                body.vx = body.vy = 0
            body = body.next
        space.drop_sleepers(kind)
    if space.crowd:
        space.crowd.pile.shelve_sleepers()
