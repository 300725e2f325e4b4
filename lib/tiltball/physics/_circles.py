"""Where a moving point first touches a circle. Shared by contacts and obstacles."""

from __future__ import annotations

from ._constants import ONE, SHARE_BITS
from ._fixed import dot, fraction, normalize, scale, unit


def touch_circle(x: int, y: int, dx: int, dy: int, reach: int) -> int:
    """The share of the move (dx, dy) that brings (x, y) within `reach` of the origin, or -1.

    `unit` is then the normal at the moment of touch. The point must start outside.
    """
    distance = normalize(dx, dy)
    along_x = unit.x
    along_y = unit.y
    # The textbook quadratic would overflow. The distance by which the centre is missed does not.
    miss = dot(y, -x, along_x, along_y)
    if not distance or not -reach < miss < reach:
        return -1
    ahead = -dot(x, y, along_x, along_y)
    if ahead <= 0:
        return -1
    sine = fraction(miss, reach) if miss > 0 else -fraction(-miss, reach)
    cosine = _root(ONE * ONE - sine * sine)
    ahead -= scale(reach, cosine)
    if ahead >= distance:
        return -1
    normalize((-cosine * along_x - sine * along_y) >> 8, (sine * along_x - cosine * along_y) >> 8)
    return fraction(ahead, distance) if ahead > 0 else 0


def _root(square: int) -> int:
    """By Newton's method from above, for squares up to ONE * ONE."""
    root = (ONE + (square >> SHARE_BITS) + 1) >> 1
    while square:
        better = (root + square // root) >> 1
        if better >= root:
            return root
        root = better
    return 0
