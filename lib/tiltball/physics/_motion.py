"""Gravity, drag, braking and movement."""

from __future__ import annotations

from ._fixed import TOP_SPEED, normalize, unit
from ._walls import confine, meet_floor, meet_side

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._state import Body, Kind, Space

_STOP = 200  # slower than this, rounding would turn the heading by more than a degree


def fly(space: Space, kind: Kind) -> None:
    """The whole step for the common kind: what `accelerate` and `drift` do, in half the time."""
    # A board reaches its first 16 locals fastest, so these are all that this function has.
    cut_x, whole_x, cut_y, whole_y = kind.drag
    # An odd divisor leaves no ties, so that rounding to nearest is alike for both signs.
    # One more on one step and one less on the next keeps the drag exact.
    v = (space.tick & 1) * 2 - 1
    whole_x += v
    whole_y += v
    cut_x = whole_x - cut_x  # now what is kept
    cut_y = whole_y - cut_y
    add_x = space.gx * cut_x + (whole_x >> 1)
    add_y = space.gy * cut_y + (whole_y >> 1)
    left = kind.left
    right = kind.right
    top = kind.top
    bottom = kind.bottom
    body = kind.first
    while body is not None:
        body.vx = v = (body.vx * cut_x + add_x) // whole_x
        body.x = v = body.x + v
        if v < left or v > right:
            meet_side(space, body)
        body.vy = v = (body.vy * cut_y + add_y) // whole_y
        body.y = v = body.y + v
        if v < top or v > bottom:
            meet_floor(space, body)
        body = body.next


def accelerate(space: Space, kind: Kind) -> None:
    """Changes the velocities alone, with any drag and braking."""
    cut_x, whole_x, cut_y, whole_y = kind.drag
    braking = kind.braking
    # Rounding at a point that moves from step to step (by the golden ratio) lets losses of
    # less than one unit add up, so the heading holds and the speed reaches zero.
    dither = space.tick * 5063 & 8191
    dither_x = dither * (whole_x >> 1) >> 12
    dither_y = dither * (whole_y >> 1) >> 12
    gx = space.gx
    gy = space.gy
    stop_x = _STOP if (braking or cut_x) and not space.pull else 1
    stop_y = _STOP if (braking or cut_y) and not space.pull else 1
    body = kind.first
    while body is not None:
        vx = body.vx + gx
        vy = body.vy + gy
        x = vx if vx > 0 else -vx
        y = vy if vy > 0 else -vy
        x -= (x * cut_x + dither_x) // whole_x
        y -= (y * cut_y + dither_y) // whole_y
        if braking:
            # A body that lies on a wall is heading along it, whatever gravity has just added.
            if gx and not body.vx and body.x == (kind.right if gx > 0 else kind.left):
                x = 0
            if gy and not body.vy and body.y == (kind.bottom if gy > 0 else kind.top):
                y = 0
            if normalize(x, y) > braking:
                x = max(0, x - ((braking * (unit.x >> 1) + dither) >> 13))
                y = max(0, y - ((braking * (unit.y >> 1) + dither) >> 13))
            else:
                x = y = 0
        if x < stop_x and y < stop_y:
            x = y = 0
        if x > TOP_SPEED:
            x = TOP_SPEED
        if y > TOP_SPEED:
            y = TOP_SPEED
        body.vx = x if vx > 0 else -x
        body.vy = y if vy > 0 else -y
        body = body.next


def is_gripped(space: Space, body: Body) -> bool:
    """Whether braking holds a still body that lies on a wall against the pull along that wall."""
    kind = body.kind
    cut_x, whole_x, cut_y, whole_y = kind.drag
    gx = abs(space.gx)
    gy = abs(space.gy)
    on_floor = gy > 0 and body.y == (kind.bottom if space.gy > 0 else kind.top)
    on_side = gx > 0 and body.x == (kind.right if space.gx > 0 else kind.left)
    return (on_floor and gx - gx * cut_x // whole_x <= kind.braking) or (
        on_side and gy - gy * cut_y // whole_y <= kind.braking
    )


def drift(space: Space, kind: Kind) -> None:
    body = kind.first
    while body is not None:
        body.x += body.vx
        body.y += body.vy
        confine(space, body)
        body = body.next
