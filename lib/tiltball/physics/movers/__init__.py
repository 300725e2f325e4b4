"""Obstacles that the program moves. It is loaded for a world's first move.

A move takes effect at once. On the next step the obstacle strikes the balls that were in its way,
and carries them as far as it went. That is their lead, which their own move then leaves out.
"""

from __future__ import annotations

from .._bounce import bounce
from .._constants import ONE, TOP_SPEED, TOUCHING, const
from .._fixed import dot, fraction, rough_length, scale, unit
from ..obstacles._capsule import SUNK
from ..obstacles._sweep import MOST_LEVERAGE
from ._chain import Movers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .._bodies import Body
    from .._part import SupportList
    from ..obstacles._capsule import Capsule
    from ..obstacles._store import Obstacles

# Past so many steps of gravity, a push is a blow, and throws a ball out of its pile.
_BLOW = const(4)


class Mover:
    """The motion of one obstacle."""

    turns = False

    def __init__(self, obstacles: Obstacles, capsule: Capsule) -> None:
        self.obstacles = obstacles
        self.capsule = capsule
        self.movers: Movers = obstacles.space.find_part(Movers.name) or Movers(obstacles)  # type: ignore[assignment]
        self.next: Mover | None = None
        self.under_way = False
        self.moved_x = self.moved_y = 0  # since the last step
        self.vx = self.vy = 0  # in this one
        self.nx = self.ny = self.depth = 0  # how a ball is to be carried
        capsule.mover = self

    def move_to(self, x: int, y: int) -> None:
        capsule = self.capsule
        dx = x - (capsule.x1 + capsule.x2 >> 1)
        dy = y - (capsule.y1 + capsule.y2 >> 1)
        if not (dx or dy):
            return
        self.moved_x += dx
        self.moved_y += dy
        way = max(rough_length(dx, dy), rough_length(self.moved_x, self.moved_y))
        if way > 2 * TOP_SPEED:
            self.obstacles.wake_near(capsule, TOUCHING)
            way = 0
        self.place(capsule.x1 + dx, capsule.y1 + dy, capsule.x2 + dx, capsule.y2 + dy, way)

    def place(self, x1: int, y1: int, x2: int, y2: int, way: int) -> None:
        """Gives the obstacle new ends. No point of it has gone further than `way`."""
        obstacles = self.obstacles
        obstacles.index.move(self.capsule, x1, y1, x2, y2)
        obstacles.wake_near(self.capsule, TOUCHING + way)
        self.set_off()
        for observer in obstacles.space.observers:
            observer.moved(self.capsule.handle)

    def set_off(self) -> None:
        if not self.under_way:
            self.under_way = True
            self.next = self.movers.first
            self.movers.first = self

    def leave(self) -> None:
        self.moved_x = self.moved_y = 0

    def is_resting(self) -> bool:
        return True  # it moves only when it is told to

    def begin_step(self) -> bool:
        """Returns whether it moves in this step."""
        self.vx = self.moved_x
        self.vy = self.moved_y
        self.moved_x = self.moved_y = 0
        if abs(self.vx) > TOP_SPEED or abs(self.vy) > TOP_SPEED:
            self.vx = self.vy = 0  # faster than anything moves: it was put there
        return bool(self.vx or self.vy)

    def state(self) -> Iterator[int]:
        yield from (self.capsule.slot, self.moved_x, self.moved_y)

    def speed_at(self, ball: Body, nx: int, ny: int) -> int:
        """Of the point that touches the ball, along the normal."""
        return dot(self.vx, self.vy, nx, ny) if self.under_way else 0

    def gap_before(self, ball: Body) -> int:
        """The gap to a ball before this step's move, with the normal in `unit`."""
        return self.capsule.gap(ball.x + self.vx, ball.y + self.vy, ball.kind.radius)

    def supports(self, ball: Body, supports: SupportList) -> bool:
        """Adds itself under a pile that it pushes. False if it acts as a fixed obstacle."""
        if not self.under_way:
            return False
        gap = self.gap_before(ball)
        nx = unit.x
        ny = unit.y
        speed = self.speed_at(ball, nx, ny)
        if speed > 0 and gap < TOUCHING and not self._is_blow(ball, nx, ny, speed):
            supports.add(ball, nx, ny, gap, speed)
        return speed > 0

    def strike_all(self) -> None:
        capsule = self.capsule
        near = capsule.radius + self.way()
        top = min(capsule.y1, capsule.y2) - near
        bottom = max(capsule.y1, capsule.y2) + near
        left = min(capsule.x1, capsule.x2) - near
        right = max(capsule.x1, capsule.x2) + near
        for ball in self.obstacles.space.bodies:
            radius = ball.kind.radius
            if (
                top - radius < ball.y < bottom + radius
                and left - radius < ball.x < right + radius
                and ball.kind.collides
            ):
                self.strike(ball)
                if self.depth:
                    self._carry(ball)

    def way(self) -> int:
        """The furthest that any point of it goes in this step."""
        return rough_length(self.vx, self.vy)

    def strike(self, ball: Body) -> None:
        # Seen from the obstacle, it is the ball that moved, the other way.
        dx = self.vx
        dy = self.vy
        time = self.capsule.touch(ball.x + dx, ball.y + dy, -dx, -dy, ball.kind.radius)
        if time >= 0:
            nx = unit.x
            ny = unit.y
            speed = dot(dx, dy, nx, ny)
            self.push(ball, nx, ny, speed, speed - scale(speed, time))

    def push(self, ball: Body, nx: int, ny: int, speed: int, depth: int) -> None:
        """The surface, at `speed` along (nx, ny), goes `depth` past where it reaches the ball."""
        if depth <= 0:
            return
        space = self.obstacles.space
        capsule = self.capsule
        space.wake(ball)
        lead = depth
        if dot(ball.vx, ball.vy, nx, ny) < depth:  # it would not have got away by itself
            if self._is_blow(ball, nx, ny, speed):
                space.detach(ball)
            closing = speed - dot(ball.vx, ball.vy, nx, ny)
            bounce(
                space,
                ball,
                capsule.handle,
                nx,
                ny,
                closing,
                capsule.elasticity,
                speed,
                capsule.kick,
            )
            space.note_speed(ball)
            lead = dot(ball.vx, ball.vy, nx, ny)  # it ends the step there, as it would at an edge
        self.obstacles.leading = True
        ball.lead_x += scale(lead, nx)
        ball.lead_y += scale(lead, ny)
        self.nx = nx
        self.ny = ny
        self.depth = depth

    def _carry(self, ball: Body) -> None:
        """Moves the ball that `push` has met. It is a call of its own to spare a board's stack."""
        nx = self.nx
        ny = self.ny
        depth = self.depth
        self.depth = 0
        x = ball.x
        y = ball.y
        self.obstacles.sweep(ball, scale(depth, nx), scale(depth, ny), self.capsule)
        x = ball.x - x
        y = ball.y - y
        made = dot(x, y, nx, ny)
        if SUNK < made < depth - SUNK:
            # Another surface has turned it aside, so it must go further that way to get clear.
            times = min((depth - made) // made, MOST_LEVERAGE - 1)
            share = times * ONE + fraction((depth - made) % made, made)
            self.obstacles.sweep(ball, scale(x, share), scale(y, share), self.capsule)

    def _is_blow(self, ball: Body, nx: int, ny: int, speed: int) -> bool:
        return speed - dot(ball.vx, ball.vy, nx, ny) > _BLOW * self.obstacles.space.pull
