"""Moves a ball among obstacles. The whole path is searched, so nothing can be jumped over."""

from __future__ import annotations

from .._circles import restore_energy
from .._constants import ONE, const
from .._fixed import dot, unit
from ._capsule import SUNK
from ._legs import Legs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._space import Space
    from .._surfaces import Surface
    from ._capsule import Capsule
    from ._index import Index
    from .regions import Area

_MOST_LEGS = const(6)


class Sweep(Legs):
    def __init__(self, space: Space, index: Index, areas: list[Area]) -> None:
        super().__init__(space, areas)
        self.index = index
        self.pusher: Capsule | None = None  # it is pushing the ball, so no leg looks for it

    def move(self, ball: int, dx: int, dy: int, pusher: Capsule | None = None) -> None:
        bodies = self.bodies
        x = bodies.x[ball]
        y = bodies.y[ball]
        kind = bodies.kind[ball]
        count = self.index.search(x, y, dx, dy, kind.radius)
        rim = self.rim
        if count or rim or (self.areas and self.space.hits):
            self.pusher = pusher
            surface = self.first_touch(ball, dx, dy, count)
            if surface is None:
                self.advance(ball, dx, dy)
            elif not (
                self.rim and self.rim is surface and self.rim.slide_among(self, ball, dx, dy)
            ):
                self._take_legs(ball, dx, dy, surface, count)
            return
        # Nothing is near, and a flat edge can only shorten the move.
        bodies.x[ball] = x = x + dx
        bodies.y[ball] = y = y + dy
        if x < kind.left or x > kind.right or y < kind.top or y > kind.bottom:
            self.arena.confine(ball)

    def first_touch(self, ball: int, dx: int, dy: int, count: int) -> Surface | None:
        """Of the `count` obstacles that the index has found, and the edges. It sets `time`."""
        bodies = self.bodies
        kind = bodies.kind[ball]
        radius = kind.radius
        found = self.index.found
        x = bodies.x[ball]
        y = bodies.y[ball]
        if self.rim is not None:
            if self.rim.depth(x + dx, y + dy, radius) > 0:
                found[count] = self.rim
                count += 1
        else:
            if not kind.left <= x + dx <= kind.right:
                found[count] = self.edges.left if x + dx < kind.left else self.edges.right
                count += 1
            if not kind.top <= y + dy <= kind.bottom:
                found[count] = self.edges.top if y + dy < kind.top else self.edges.bottom
                count += 1
        first = None
        hardest = 0
        while count:
            count -= 1
            surface = found[count]
            if surface is self.held or surface is self.beside or surface is self.pusher:
                continue
            time = surface.touch(x, y, dx, dy, radius)
            if time < 0 or (first is not None and time > self.time):
                continue
            if surface.one_way and surface.lets_by(self.space, ball):
                continue
            closing = -dot(dx, dy, unit.x, unit.y)
            # Only the first leg pushes a ball out of what it overlaps. Of two touches at once, the
            # harder goes first, so that the order of the obstacles does not count.
            if (closing > 0 or self.held is None) and (
                first is None or time < self.time or closing > hardest
            ):
                first = surface
                hardest = closing
                self.time = time
        return first

    def _take_legs(self, ball: int, dx: int, dy: int, surface: Surface | None, count: int) -> None:
        bodies = self.bodies
        target_x = bodies.x[ball] + dx
        target_y = bodies.y[ball] + dy
        vx = bodies.vx[ball]
        vy = bodies.vy[ball]
        self.dx = dx
        self.dy = dy
        lossless = True
        rebounds = 0
        for _ in range(_MOST_LEGS):
            if surface is None:
                self.advance(ball, self.dx, self.dy)
                break
            going = self._reach(ball, surface)
            if going:
                self._answer(ball)
                going = not self.cornered or self._leave_corner(ball)
            if going and self.rim and self.rim is surface:
                self.rim.bend_leg(self, ball)
            touch = self.touch
            self.touch = self.last_touch
            self.last_touch = touch
            self.held = surface
            rebounds += touch.rebound
            lossless = lossless and touch.surface.elasticity == ONE and touch.is_passive()
            if not going:
                break
            # A slide along a level or upright surface stays within the box that was searched.
            aside = self.together or self.dragged or touch.gap < -SUNK or surface is self.rim
            if aside or touch.nx * touch.ny:
                count = self.index.search(
                    bodies.x[ball], bodies.y[ball], self.dx, self.dy, bodies.radius[ball]
                )
            surface = self.first_touch(ball, self.dx, self.dy, count)
        self.held = self.beside = None
        self.arena.confine(ball)
        if rebounds and lossless and self.space.pull:
            restore_energy(
                self.space, ball, vx, vy, bodies.x[ball] - target_x, bodies.y[ball] - target_y
            )
