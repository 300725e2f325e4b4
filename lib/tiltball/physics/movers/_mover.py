"""The motion of one obstacle.

A move takes effect at once. On the next step the obstacle strikes the balls that were in its way,
and carries them as far as it went. That is their lead, which their own move then leaves out.
"""

from __future__ import annotations

from .._constants import GROUND, ONE, TOP_SPEED, TOUCHING, const
from .._fixed import dot, fraction, rough_length, scale, unit
from .._impact import impact
from ..obstacles._capsule import SUNK
from ..obstacles._index import flip
from ..obstacles._legs import MOST_LEVERAGE
from ._chain import Movers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..contacts._solver import Contacts
    from ..obstacles._capsule import Capsule
    from ..obstacles._store import Obstacles


# Past so many steps of gravity, a push is a blow, and throws a ball out of its pile.
_BLOW = const(5)


class Mover:
    turns = False
    is_alone = False  # it is known that no ball is near it in this step

    def __init__(self, obstacles: Obstacles, capsule: Capsule) -> None:
        self.obstacles = obstacles
        self.capsule = capsule
        self.bodies = obstacles.space.bodies
        self.next: Mover | None = None
        self.under_way = False
        self.moved_x = self.moved_y = 0  # since the last step
        self.vx = self.vy = 0  # in this one
        self.speed_gain = 0  # by how much that has changed
        self.nx = self.ny = self.depth = 0  # how a ball is to be carried

    def move_to(self, x: int, y: int) -> None:
        capsule = self.capsule
        dx = x - (capsule.x1 + capsule.x2 >> 1)
        dy = y - (capsule.y1 + capsule.y2 >> 1)
        self.take_over()
        if not (dx or dy):
            return
        self.moved_x += dx
        self.moved_y += dy
        way = max(rough_length(dx, dy), rough_length(self.moved_x, self.moved_y))
        if way > 2 * TOP_SPEED:
            self.obstacles.wake_near(capsule, TOUCHING)
            way = 0
        self.place(capsule.x1 + dx, capsule.y1 + dy, capsule.x2 + dx, capsule.y2 + dy, way)

    def place(self, x1: int, y1: int, x2: int, y2: int, way: int) -> bool:
        """Gives the obstacle new ends. No point of it has gone further than `way`.

        False if no ball was near enough to be struck.
        """
        obstacles = self.obstacles
        capsule = self.capsule
        _, begun_x, lasts_x, begun_y, lasts_y = obstacles.index.block_of(capsule)
        self._reindex(begun_x, lasts_x, capsule.x1, capsule.x2, x1, x2)
        self._reindex(begun_y, lasts_y, capsule.y1, capsule.y2, y1, y2)
        capsule.x1 = x1
        capsule.y1 = y1
        capsule.x2 = x2
        capsule.y2 = y2
        self.set_off()
        for observer in obstacles.space.observers:
            observer.moved(capsule.handle)
        return obstacles.wake_near(capsule, TOUCHING + way)

    def take_over(self) -> None:
        """Until now it has changed nothing in the world, so a refused call leaves no trace."""
        capsule = self.capsule
        earlier = capsule.mover
        if earlier is self:
            return
        obstacles = self.obstacles
        self.movers: Movers = obstacles.space.find_part(Movers.name) or Movers(obstacles)
        capsule.mover = self
        capsule.vx = capsule.vy = 0  # a step must not be the first to store them
        if earlier is not None:
            self.moved_x = earlier.moved_x
            self.moved_y = earlier.moved_y
            self.set_off()
            earlier.leave()

    def set_off(self) -> None:
        if not self.under_way:
            self.under_way = True
            self.next = self.movers.first
            self.movers.first = self

    def leave(self) -> None:
        self.moved_x = self.moved_y = 0

    def is_moving(self) -> bool:
        return False  # it moves only when it is told to

    def begin_step(self) -> bool:
        """Returns whether it moves in this step."""
        self.speed_gain = rough_length(self.moved_x - self.vx, self.moved_y - self.vy)
        self.vx = self.moved_x
        self.vy = self.moved_y
        self.moved_x = self.moved_y = 0
        if abs(self.vx) > TOP_SPEED or abs(self.vy) > TOP_SPEED:
            self.vx = self.vy = 0  # faster than anything moves: it was put there
        return bool(self.vx or self.vy)

    def state(self) -> Iterator[int]:
        yield from (self.capsule.slot, self.moved_x, self.moved_y)

    def aim(self, ball: int, nx: int, ny: int) -> int:
        """Gives the obstacle the velocity of the point that touches the ball.

        Returns the part of that which is along the normal.
        """
        self.capsule.vx = self.vx
        self.capsule.vy = self.vy
        return dot(self.vx, self.vy, nx, ny)

    def see(self, x: int, y: int, time: int) -> None:
        """Leaves in `unit` the place that is to the obstacle now as (x, y) was to it at `time`."""
        unit.x = x + scale(self.vx, ONE - time)
        unit.y = y + scale(self.vy, ONE - time)

    def gap_before(self, ball: int) -> int:
        """The gap to a ball before this step's move, with the normal in `unit`."""
        bodies = self.bodies
        x = bodies.x[ball] + self.vx
        y = bodies.y[ball] + self.vy
        return self.capsule.gap(x, y, bodies.radius[ball])

    def lifts(self, contacts: Contacts, ball: int, moving: bool) -> bool:
        """Adds a contact under a ball that it pushes. False if it acts as a fixed obstacle."""
        self.capsule.vx = self.capsule.vy = 0
        if not (self.under_way and moving):
            return False
        gap = self.gap_before(ball)
        nx = unit.x
        ny = unit.y
        speed = self.aim(ball, nx, ny)
        if speed > 0 and not self._is_blow(ball, nx, ny, speed):
            contacts.support(self.capsule, ball, nx, ny, gap, speed)
        return speed > 0

    def strike_all(self) -> None:
        if self.is_alone and not self.obstacles.leader:
            return
        capsule = self.capsule
        near = capsule.radius + self.way()
        top = min(capsule.y1, capsule.y2) - near
        bottom = max(capsule.y1, capsule.y2) + near
        left = min(capsule.x1, capsule.x2) - near
        right = max(capsule.x1, capsule.x2) + near
        for ball in self.obstacles.space.slots:
            radius = self.bodies.radius[ball]
            if (
                top - radius < self.bodies.y[ball] < bottom + radius
                and left - radius < self.bodies.x[ball] < right + radius
                and self.bodies.kind[ball].collides
                and not (capsule.one_way and capsule.lets_by(self.obstacles.space, ball))
            ):
                self.strike(ball)
                if self.depth:
                    self._carry(ball)

    def way(self) -> int:
        """The furthest that any point of it goes in this step."""
        return rough_length(self.vx, self.vy)

    def strike(self, ball: int) -> None:
        # Seen from the obstacle, it is the ball that moved, the other way.
        dx = self.vx
        dy = self.vy
        time = self.capsule.touch(
            self.bodies.x[ball] + dx, self.bodies.y[ball] + dy, -dx, -dy, self.bodies.radius[ball]
        )
        if time >= 0:
            nx = unit.x
            ny = unit.y
            speed = self.aim(ball, nx, ny)
            self.push(ball, nx, ny, speed, speed - scale(speed, time))

    def push(self, ball: int, nx: int, ny: int, speed: int, depth: int) -> None:
        """The surface, at `speed` along (nx, ny), goes `depth` past where it reaches the ball."""
        if depth <= 0:
            return
        space = self.obstacles.space
        bodies = self.bodies
        space.wake(ball)
        lead = depth
        leaving = dot(bodies.vx[ball], bodies.vy[ball], nx, ny)
        if leaving < depth:  # it would not have got away by itself
            if self._is_blow(ball, nx, ny, speed):
                space.detach(ball)
            impact(space, self.capsule, GROUND, ball, nx, ny, speed - leaving)
            space.note_speed(ball)
            # It ends the step there, as it would at an edge.
            lead = dot(bodies.vx[ball], bodies.vy[ball], nx, ny)
        self.obstacles.leader = self.movers
        self.movers.lead_x[ball] += scale(lead, nx)
        self.movers.lead_y[ball] += scale(lead, ny)
        self.nx = nx
        self.ny = ny
        self.depth = depth

    def _reindex(self, begun: list[int], lasts: list[int], a: int, b: int, c: int, d: int) -> None:
        """Its ends go from a and b to c and d. Only the strips that it enters or leaves change."""
        if a != c or b != d:
            index = self.obstacles.index
            strip = index.strip
            radius = self.capsule.radius
            old = (a if a < b else b) - radius
            new = (c if c < d else d) - radius
            if old // strip != new // strip:
                flip(begun, self.capsule, index.strip_at(old), index.strip_at(new))
            old = (b if a < b else a) + radius
            new = (d if c < d else c) + radius
            if old // strip != new // strip:
                flip(lasts, self.capsule, index.strip_at(old) + 1, index.strip_at(new) + 1)

    def _carry(self, ball: int) -> None:
        """Moves the ball that `push` has met. It is a call of its own to spare a board's stack."""
        nx = self.nx
        ny = self.ny
        depth = self.depth
        self.depth = 0
        x = self.bodies.x[ball]
        y = self.bodies.y[ball]
        self.obstacles.sweep(ball, scale(depth, nx), scale(depth, ny), self.capsule)
        x = self.bodies.x[ball] - x
        y = self.bodies.y[ball] - y
        made = dot(x, y, nx, ny)
        if SUNK < made < depth - SUNK:
            # Another surface has turned it aside, so it must go further that way to get clear.
            times = min((depth - made) // made, MOST_LEVERAGE - 1)
            share = times * ONE + fraction((depth - made) % made, made)
            self.obstacles.sweep(ball, scale(x, share), scale(y, share), self.capsule)

    def _is_blow(self, ball: int, nx: int, ny: int, speed: int) -> bool:
        return (
            speed - dot(self.bodies.vx[ball], self.bodies.vy[ball], nx, ny)
            > _BLOW * self.obstacles.space.pull
        )
