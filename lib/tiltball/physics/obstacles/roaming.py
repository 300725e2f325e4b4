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
    """It reports for those that have moved. Past the top speed, a move meets nothing on its way."""

    name = "roaming"
    rank = 40  # after all that moves a body

    def __init__(self, space: Space) -> None:
        self.space = space
        self.areas: list[Area] = space.find_part("obstacles").areas
        self.start_x = space.bodies.column("i")
        self.start_y = space.bodies.column("i")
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
        bodies = self.space.bodies
        for body in self.space.slots:
            self.start_x[body] = bodies.x[body]
            self.start_y[body] = bodies.y[body]

    def end_step(self) -> None:
        for area in self.areas:
            dx, dy = area.moved_x, area.moved_y
            area.moved_x = area.moved_y = 0
            if (dx or dy) and self.space.hits:
                self._report(area, dx, dy)

    def state(self) -> Iterator[int]:
        for area in self.areas:
            yield from (area.moved_x, area.moved_y)

    def _report(self, area: Area, dx: int, dy: int) -> None:
        space = self.space
        bodies = space.bodies
        is_jump = capped(dx) != dx or capped(dy) != dy
        for ball in space.slots:
            # Seen from the region, the ball has made its own move, less the region's.
            x = self.start_x[ball] + dx
            y = self.start_y[ball] + dy
            if not bodies.kind[ball].collides or area.contains(x, y):
                continue
            if area.contains(bodies.x[ball], bodies.y[ball]) or (
                not is_jump and area.is_entered(x, y, bodies.x[ball] - x, bodies.y[ball] - y)
            ):
                speed = normalize(capped(bodies.vx[ball] - dx), capped(bodies.vy[ball] - dy))
                space.hits.add(ball, area.handle, speed)
