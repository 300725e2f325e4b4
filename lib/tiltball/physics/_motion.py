"""Gravity, drag, braking and movement."""

from __future__ import annotations

from ._arena import confine, meet_floor, meet_side
from ._constants import TOP_SPEED, const
from ._fixed import normalize, unit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._bodies import Kind
    from ._space import Space

# With no gravity, a body that is slower than this stops: rounding would turn its heading by more
# than a degree.
_STOP = const(200)

# Losses are rounded at a point that moves from step to step, by the golden ratio. Those of less
# than one unit then add up, so the heading holds and the speed reaches zero.
_DITHER_BITS = const(13)
_GOLDEN = const(5063)


def fly(space: Space, kind: Kind) -> None:
    """The whole step for the common kind: what `fall` and `drift` do, in one loop."""
    # A board reaches its first 16 locals fastest, so these are all that this function has.
    keep_x, divisor_x, keep_y, divisor_y = kind.drag  # as yet, the losses
    # An odd divisor leaves no ties, so that rounding to nearest is alike for both signs.
    # One more on one step and one less on the next keeps the drag exact.
    v = (space.tick & 1) * 2 - 1
    divisor_x += v
    divisor_y += v
    keep_x = divisor_x - keep_x
    keep_y = divisor_y - keep_y
    add_x = space.gx * keep_x + (divisor_x >> 1)
    add_y = space.gy * keep_y + (divisor_y >> 1)
    left = kind.left
    right = kind.right
    top = kind.top
    bottom = kind.bottom
    body = kind.first
    while body is not None:
        body.vx = v = (body.vx * keep_x + add_x) // divisor_x
        body.x = v = body.x + v
        if v < left or v > right:
            meet_side(space, body)
        body.vy = v = (body.vy * keep_y + add_y) // divisor_y
        body.y = v = body.y + v
        if v < top or v > bottom:
            meet_floor(space, body)
        body = body.next


def fall(space: Space, kind: Kind) -> None:
    """The first half of `fly`: it changes the velocities alone."""
    keep_x, divisor_x, keep_y, divisor_y = kind.drag
    odd = (space.tick & 1) * 2 - 1
    divisor_x += odd
    divisor_y += odd
    keep_x = divisor_x - keep_x
    keep_y = divisor_y - keep_y
    add_x = space.gx * keep_x + (divisor_x >> 1)
    add_y = space.gy * keep_y + (divisor_y >> 1)
    body = kind.first
    while body is not None:
        body.vx = (body.vx * keep_x + add_x) // divisor_x
        body.vy = (body.vy * keep_y + add_y) // divisor_y
        body = body.next


def accelerate(space: Space, kind: Kind) -> None:
    """Changes the velocities alone, with any drag and braking."""
    loss_x, divisor_x, loss_y, divisor_y = kind.drag
    braking = kind.braking
    dither = space.tick * _GOLDEN & (1 << _DITHER_BITS) - 1
    dither_x = dither * (divisor_x >> 1) >> (_DITHER_BITS - 1)
    dither_y = dither * (divisor_y >> 1) >> (_DITHER_BITS - 1)
    gx = space.gx
    gy = space.gy
    stop_x = _STOP if (braking or loss_x) and not space.pull else 1
    stop_y = _STOP if (braking or loss_y) and not space.pull else 1
    body = kind.first
    while body is not None:
        vx = body.vx + gx
        vy = body.vy + gy
        x = vx if vx > 0 else -vx
        y = vy if vy > 0 else -vy
        x -= (x * loss_x + dither_x) // divisor_x
        y -= (y * loss_y + dither_y) // divisor_y
        if braking:
            # A body that lies on an edge is heading along it, whatever gravity has just added.
            if gx and not body.vx and body.x == (kind.right if gx > 0 else kind.left):
                x = 0
            if gy and not body.vy and body.y == (kind.bottom if gy > 0 else kind.top):
                y = 0
            if normalize(x, y) > braking:
                x = max(0, x - ((braking * (unit.x >> 1) + dither) >> _DITHER_BITS))
                y = max(0, y - ((braking * (unit.y >> 1) + dither) >> _DITHER_BITS))
            else:
                x = y = 0
        if x < stop_x and y < stop_y and not body.joined:
            x = y = 0
        if x > TOP_SPEED:
            x = TOP_SPEED
        if y > TOP_SPEED:
            y = TOP_SPEED
        body.vx = x if vx > 0 else -x
        body.vy = y if vy > 0 else -y
        body = body.next


def drift(space: Space, kind: Kind) -> None:
    body = kind.first
    while body is not None:
        body.x += body.vx
        body.y += body.vy
        confine(space, body)
        body = body.next
