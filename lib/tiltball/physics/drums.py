"""Seals the joints of walls that turn about a point off their own line, as a drum's do.

Each wall strikes a ball by itself. At a sharp joint, one can so push it out past the other's end.
"""

from __future__ import annotations

from ._constants import TOUCHING
from ._fixed import dot, fraction, scale, unit
from ._part import Part

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._space import Space
    from .turning import Turner


class Drums(Part):
    name = "drums"
    rank = 31  # after the walls have struck

    def __init__(self, space: Space) -> None:
        self.space = space
        self.start_x = space.bodies.column("i")
        self.start_y = space.bodies.column("i")
        space.add_part(self)

    def begin_step(self) -> None:
        bodies = self.space.bodies
        for body in self.space.slots:
            self.start_x[body] = bodies.x[body]
            self.start_y[body] = bodies.y[body]

    def constrain(self) -> None:
        solids: Any = self.space.solids
        movers = solids.leader
        for ball in self.space.slots if movers else ():
            wall = (movers.lead_x[ball] or movers.lead_y[ball]) and movers.first
            while wall and not (wall.turns and self._brings_back(wall, ball)):
                wall = wall.next

    def _brings_back(self, wall: Turner, ball: int) -> bool:
        """A ball that has crossed the wall goes where it would be had it turned with it."""
        bodies = self.space.bodies
        capsule = wall.capsule
        x = bodies.x[ball] - capsule.x1
        y = bodies.y[ball] - capsule.y1
        across = dot(y, -x, capsule.along_x, capsule.along_y)
        if across ^ wall.aside >= 0 or abs(wall.aside) <= TOUCHING:
            return False  # it is on the pivot's side, or the wall is no drum's
        wall.see(self.start_x[ball], self.start_y[ball], 0)
        from_x = unit.x - capsule.x1
        from_y = unit.y - capsule.y1
        before = dot(from_y, -from_x, capsule.along_x, capsule.along_y)
        if before ^ across >= 0:
            return False
        share = fraction(abs(before), abs(before - across))
        x = from_x + scale(x - from_x, share)
        y = from_y + scale(y - from_y, share)
        if (
            not -bodies.radius[ball]
            < dot(x, y, capsule.along_x, capsule.along_y)
            < (capsule.length + bodies.radius[ball])
        ):
            return False
        bodies.x[ball] = unit.x
        bodies.y[ball] = unit.y
        wall.movers.lead_x[ball] = unit.x - self.start_x[ball]
        wall.movers.lead_y[ball] = unit.y - self.start_y[ball]
        return True
