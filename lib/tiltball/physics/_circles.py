"""Where a moving point first touches a circle. Shared by contacts and obstacles."""

from __future__ import annotations

from ._constants import ONE
from ._fixed import dot, fraction, normalize, scale, square_root, unit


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
