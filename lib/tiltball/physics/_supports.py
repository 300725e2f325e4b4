"""The fixed surfaces that hold a pile up.

A support is [ball, nx, ny, least speed, push, next], and is found afresh on each step. Its
normal has 9 fraction bits, as in the solver.
"""

from __future__ import annotations

from ._fixed import PIXEL, unit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._state import Body, Space


_NEAR = PIXEL // 2


def press_supports(support: Any, end: Any) -> None:
    while support is not end:
        ball, nx, ny, least, total, after = support
        push = least - (ball.vx * nx + ball.vy * ny >> 9)
        if push < -total:
            push = -total
        if push:
            support[4] = total + push
            if nx:
                ball.vx += push * nx >> 9
            if ny:
                ball.vy += push * ny >> 9
        support = after


def find_supports(space: Space, free: Any) -> Any:
    """Fills records with the surfaces that piled balls lie on. Returns the first unused one."""
    for kind in space.kinds:
        left = kind.left + _NEAR
        right = kind.right - _NEAR
        top = kind.top + _NEAR
        bottom = kind.bottom - _NEAR
        ball = kind.first if kind.collides else None
        while ball is not None:
            if ball.linked:
                x = ball.x
                y = ball.y
                if x < left:
                    free = support(space, free, ball, 512, 0, x - kind.left)
                if x > right:
                    free = support(space, free, ball, -512, 0, kind.right - x)
                if y < top:
                    free = support(space, free, ball, 0, 512, y - kind.top)
                if y > bottom:
                    free = support(space, free, ball, 0, -512, kind.bottom - y)
                if space.rim is not None:
                    gap = -space.rim.depth(x, y, kind.radius)
                    if gap < _NEAR:
                        free = support(space, free, ball, -unit.x >> 5, -unit.y >> 5, gap)
                if space.course is not None:
                    free = space.course.find_supports(ball, free, support)
            ball = ball.next
    return free


def support(space: Space, free: Any, ball: Body, nx: int, ny: int, gap: int, own: int = 0) -> Any:
    """`own` is the speed of the surface, along its normal."""
    if free is None:
        return None  # the surface still stops the ball when it moves
    free[0] = ball
    free[1] = nx
    free[2] = ny
    free[3] = own - (gap if gap > 0 else 0) - (space.gx * nx + space.gy * ny >> 9)
    free[4] = 0
    return free[5]
