"""The fixed surfaces that an island's balls lie on.

A joint can press a ball to one far harder than gravity does. The move would take that for a hit,
and the ball would bounce for ever; so the surface pushes back before the move.
"""

from __future__ import annotations

from .._constants import ONE, PIXEL, TOUCHING, const
from .._fixed import dot, scale, unit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .._bodies import Body
    from .._space import Space
    from ._link import End

# The list is flat, with these slots for each surface.
_END = const(0)
_NX = const(1)  # the normal, out of the surface
_NY = const(2)
_LEAST = const(3)  # the move that the ball must make along it
_IMPULSE = const(4)
_SLOTS = const(5)

# A ball that comes no faster than this and two steps of gravity lies on a surface, and is no hit.
_CREEP = PIXEL // 16


class Surfaces:
    def __init__(self, space: Space) -> None:
        self.space = space
        self.slots: list[Any] = []
        self.used = 0
        self.end: End | None = None
        self.moving = False

    def reserve(self, balls: int) -> None:
        self.slots.extend([0] * (_SLOTS * (2 * balls + 1) - len(self.slots)))

    def clear(self) -> None:
        self.used = 0

    def find(self, end: End, moving: bool) -> None:
        """Adds those that a ball touches. If it is `moving`, not those that it is about to hit."""
        self.end = end
        self.moving = moving
        space = self.space
        ball = end.body
        kind = ball.kind
        if ball.x - kind.left < TOUCHING:
            self.add(ball, ONE, 0, ball.x - kind.left, 0)
        if kind.right - ball.x < TOUCHING:
            self.add(ball, -ONE, 0, kind.right - ball.x, 0)
        if ball.y - kind.top < TOUCHING:
            self.add(ball, 0, ONE, ball.y - kind.top, 0)
        if kind.bottom - ball.y < TOUCHING:
            self.add(ball, 0, -ONE, kind.bottom - ball.y, 0)
        if space.rim is not None:
            gap = -space.rim.depth(ball.x, ball.y, kind.radius)
            if gap < TOUCHING:
                self.add(ball, -unit.x, -unit.y, gap, 0)
        if space.solids is not None and kind.collides:
            space.solids.find_supports(ball, self)

    def add(self, ball: Body, nx: int, ny: int, gap: int, surface_speed: int) -> None:
        if not self.moving:
            surface_speed = 0
        elif surface_speed - dot(ball.vx, ball.vy, nx, ny) > 2 * self.space.pull + _CREEP:
            return
        slots = self.slots
        used = self.used
        if used < len(slots):  # or else the surface still stops the ball when it moves
            slots[used + _END] = self.end
            slots[used + _NX] = nx
            slots[used + _NY] = ny
            slots[used + _LEAST] = surface_speed - gap if gap > 0 else surface_speed
            slots[used + _IMPULSE] = 0
            self.used = used + _SLOTS

    def press(self, tolerance: int) -> bool:
        """Takes out of the moves what would go into a surface. False if that was very little."""
        slots = self.slots
        pressed = False
        for index in range(0, self.used, _SLOTS):
            end = slots[index + _END]
            nx = slots[index + _NX]
            ny = slots[index + _NY]
            impulse = slots[index + _LEAST] - dot(end.dx, end.dy, nx, ny)
            if impulse < -slots[index + _IMPULSE]:
                impulse = -slots[index + _IMPULSE]  # a surface never pulls
            if impulse:
                slots[index + _IMPULSE] += impulse
                end.dx += scale(impulse, nx)
                end.dy += scale(impulse, ny)
                pressed = pressed or not -tolerance <= impulse <= tolerance
        return pressed
