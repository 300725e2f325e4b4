"""The motion of one obstacle. A move takes effect at once, and gives the next step a velocity."""

from __future__ import annotations

from .._constants import ONE, TOP_SPEED, TOUCHING
from .._fixed import rough_length, scale, unit
from ..obstacles._index import flip
from ._chain import Movers
from ._striker import Striker

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..obstacles._capsule import Capsule
    from ..obstacles._store import Obstacles


class Mover(Striker):
    turns = False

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
        self.movers = obstacles.space.find_part(Movers.name) or Movers(obstacles)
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
        if self.under_way:
            self.under_way = False
            self.movers.unlink(self)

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

    def see(self, x: int, y: int, time: int) -> None:
        """Leaves in `unit` the place that is to the obstacle now as (x, y) was to it at `time`."""
        unit.x = x + scale(self.vx, ONE - time)
        unit.y = y + scale(self.vy, ONE - time)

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
