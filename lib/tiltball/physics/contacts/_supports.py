"""Supports: the contacts between a pile and fixed surfaces. They are found afresh on each step."""

from __future__ import annotations

from .._constants import ONE, TOUCHING, const
from .._fixed import unit
from ._solver import SOLVER_BITS, SUPPORT_IMPULSE, TO_SOLVER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._bodies import Body
    from .._space import Space
    from ._solver import Support

# The slots of a support, around SUPPORT_IMPULSE.
_BALL = const(0)
_NX = const(1)  # the normal, out of the surface
_NY = const(2)
_LEAST_SPEED = const(3)  # at which the ball must leave it
_NEXT = const(5)


class Supports:
    def __init__(self, space: Space) -> None:
        self.space = space
        self.first: Support | None = None
        self.unused: Support | None = None  # the rest of the chain
        self.room = 0

    def reserve(self, balls: int) -> None:
        while self.room < 2 * balls + 2:
            self.first = [None, 0, 0, 0, 0, self.first]
            self.room += 1

    def find(self) -> None:
        space = self.space
        self.unused = self.first
        for kind in space.kinds:
            left = kind.left + TOUCHING
            right = kind.right - TOUCHING
            top = kind.top + TOUCHING
            bottom = kind.bottom - TOUCHING
            ball = kind.first if kind.collides else None
            while ball is not None:
                if ball.bonds:
                    x = ball.x
                    y = ball.y
                    if x < left:
                        self.add(ball, ONE, 0, x - kind.left, 0)
                    if x > right:
                        self.add(ball, -ONE, 0, kind.right - x, 0)
                    if y < top:
                        self.add(ball, 0, ONE, y - kind.top, 0)
                    if y > bottom:
                        self.add(ball, 0, -ONE, kind.bottom - y, 0)
                    if space.rim is not None:
                        gap = -space.rim.depth(x, y, kind.radius)
                        if gap < TOUCHING:
                            self.add(ball, -unit.x, -unit.y, gap, 0)
                    if space.solids is not None:
                        space.solids.find_supports(ball, self)
                ball = ball.next

    def add(self, ball: Body, nx: int, ny: int, gap: int, surface_speed: int) -> None:
        support = self.unused
        if support is None:
            return  # the surface still stops the ball when it moves
        space = self.space
        if gap > 0:
            surface_speed -= gap
        support[_BALL] = ball
        support[_NX] = nx = nx >> TO_SOLVER
        support[_NY] = ny = ny >> TO_SOLVER
        support[_LEAST_SPEED] = surface_speed - (space.gx * nx + space.gy * ny >> SOLVER_BITS)
        support[SUPPORT_IMPULSE] = 0
        self.unused = support[_NEXT]
