"""A ball's way past something round: where it touches, and the energy that it leaves with.

Contacts and obstacles share it.
"""

from __future__ import annotations

from ._constants import ONE, SHARE_BITS
from ._fixed import capped, dot, fraction, normalize, rough_length, scale, square_root, unit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._space import Space


def touch_circle(x: int, y: int, dx: int, dy: int, reach: int, graze: int = 0) -> int:
    """The share of the move (dx, dy) that brings (x, y) within `reach` of the origin, or -1.

    `unit` is then the normal at the moment of touch. The point must start outside. A path that
    cuts no deeper than `graze` misses.
    """
    distance = normalize(dx, dy)
    along_x = unit.x
    along_y = unit.y
    # The textbook quadratic would overflow. The distance by which the centre is missed does not.
    miss = dot(y, -x, along_x, along_y)
    if not distance or not graze - reach < miss < reach - graze:
        return -1
    ahead = -dot(x, y, along_x, along_y)
    if ahead <= 0:
        return -1
    sine = fraction(miss, reach) if miss > 0 else -fraction(-miss, reach)
    cosine = square_root(ONE * ONE - sine * sine)
    ahead -= scale(reach, cosine)
    if ahead >= distance:
        return -1
    normalize((-cosine * along_x - sine * along_y) >> 8, (sine * along_x - cosine * along_y) >> 8)
    return fraction(ahead, distance) if ahead > 0 else 0


def restore_energy(space: Space, ball: int, vx: int, vy: int, dx: int, dy: int) -> None:
    """Gives a lossless ball the speed that it is due, after surfaces have turned its move aside.

    It came in at (vx, vy), and is (dx, dy) from where the move would have ended.
    """
    bodies = space.bodies
    if bodies.elasticity[ball] < ONE or bodies.friction[ball]:
        return
    left = (1 << space.halvings) - space.substep  # substeps that it will take at its new velocity
    dx += (bodies.vx[ball] - vx) * left >> space.halvings
    dy += (bodies.vy[ball] - vy) * left >> space.halvings
    # Free flight conserves (v + g/2)^2 / 2 - g x.
    half_x = space.gx >> 1
    half_y = space.gy >> 1
    x = bodies.vx[ball] + half_x
    y = bodies.vy[ball] + half_y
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
        bodies.vx[ball] = capped(bodies.vx[ball] + scale(x, gain))
        bodies.vy[ball] = capped(bodies.vy[ball] + scale(y, gain))
        space.note_speed(ball)
