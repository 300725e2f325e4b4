"""Regions that the program moves. It is loaded for a world's first such move."""

from __future__ import annotations

from .._fixed import capped, normalize
from .._part import Part

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .._space import Space
    from .regions import Area


def roaming_of(space: Space) -> Roaming:
    return space.find_part(Roaming.name) or Roaming(space)


class Roaming(Part):
    """A move is a jump: it reports the balls that it ends over, and none on the way."""

    name = "roaming"

    def __init__(self, space: Space) -> None:
        self.space = space
        self.areas: list[Area] = space.find_part("obstacles").areas
        space.add_part(self)

    def move_to(self, area: Area, x: int, y: int) -> None:
        dx = x - (area.x1 + area.x2 >> 1)
        dy = y - (area.y1 + area.y2 >> 1)
        area.mover = self
        area.moved_x += dx
        area.moved_y += dy
        area.x1 += dx
        area.y1 += dy
        area.x2 += dx
        area.y2 += dy
        for observer in self.space.observers:
            observer.moved(area.handle)

    def begin_step(self) -> None:
        for area in self.areas:
            if area.moved_x or area.moved_y:
                if self.space.hits:
                    self._report(area, area.moved_x, area.moved_y)
                area.moved_x = area.moved_y = 0

    def state(self) -> Iterator[int]:
        for area in self.areas:
            yield from (area.moved_x, area.moved_y)

    def _report(self, area: Area, dx: int, dy: int) -> None:
        space = self.space
        bodies = space.bodies
        for ball in space.slots:
            x = bodies.x[ball]
            y = bodies.y[ball]
            is_covered = bodies.kind[ball].collides and area.contains(x, y)
            if is_covered and not area.contains(x + dx, y + dy):
                speed = normalize(capped(bodies.vx[ball] - dx), capped(bodies.vy[ball] - dy))
                space.hits.add(ball, area.handle, speed)
