"""Keeps a lossless ball's energy exact. Shared by contacts and obstacles."""

from __future__ import annotations

from ._constants import ONE, SHARE_BITS
from ._fixed import capped, rough_length, scale, square_root

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._bodies import Body
    from ._space import Space


def restore_energy(space: Space, ball: Body, vx: int, vy: int, dx: int, dy: int) -> None:
    """Gives a ball the speed that it is due, after surfaces have turned its move aside.

    It came in at (vx, vy), and is (dx, dy) from where the move would have ended.
    """
    left = (1 << space.halvings) - space.substep  # substeps that it will take at its new velocity
    dx += (ball.vx - vx) * left >> space.halvings
    dy += (ball.vy - vy) * left >> space.halvings
    # Free flight conserves (v + g/2)^2 / 2 - g x.
    half_x = space.gx >> 1
    half_y = space.gy >> 1
    x = ball.vx + half_x
    y = ball.vy + half_y
    largest = rough_length(vx, vy) | rough_length(x, y) | rough_length(dx, dy) | 2 * space.pull
    shift = 0
    while largest >> shift >= ONE // 2:
        shift += 1
    vx = vx + half_x >> shift
    vy = vy + half_y >> shift
    work = (space.gx >> shift) * (dx >> shift) + (space.gy >> shift) * (dy >> shift)
    due = square_root(max(0, vx * vx + vy * vy + 2 * work))
    speed = square_root((x >> shift) ** 2 + (y >> shift) ** 2)
    if speed and due < 2 * speed:
        gain = (due - speed << SHARE_BITS) // speed
        ball.vx = capped(ball.vx + scale(x, gain))
        ball.vy = capped(ball.vy + scale(y, gain))
        space.note_speed(ball)
