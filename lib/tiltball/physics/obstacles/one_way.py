"""A wall that is solid from one side only. It is loaded for a world's first."""

from __future__ import annotations

from .._constants import FAR, TOUCHING
from .._fixed import dot, unit
from ._capsule import Capsule

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._space import Space


class OneWay(Capsule):
    """It is there for a ball that is on its solid side, and has come clear of it.

    That side is to the left, as one goes from its first end to its second on the screen.
    """

    one_way = True

    def __init__(self, ends: list[int], radius: int) -> None:
        if ends[:2] == ends[2:]:
            raise ValueError("a one-way wall needs two different ends, which say how it faces")
        super().__init__(ends, radius)

    def lets_by(self, space: Space, body: int) -> bool:
        """The core of a box may be clear while the rest of it is not."""
        if not space.bodies.kind[body].is_box:
            return False
        rigid = space.find_part("rigid")
        return not rigid.surfaces.has_row(rigid.key, rigid.count, body, self)

    def gap(self, x: int, y: int, radius: int) -> int:
        gap = Capsule.gap(self, x, y, radius)
        is_outside = dot(y - self.y1, self.x1 - x, self.along_x, self.along_y) < 0
        return gap if is_outside and gap >= -TOUCHING else FAR

    def touch(self, x: int, y: int, dx: int, dy: int, radius: int) -> int:
        if self.gap(x, y, radius) == FAR:
            return -1
        time = Capsule.touch(self, x, y, dx, dy, radius)
        # Neither the underside of an end, nor a push for a ball that is just coming clear.
        faces_out = time >= 0 and dot(unit.y, -unit.x, self.along_x, self.along_y) < 0
        return time if faces_out and dot(dx, dy, unit.x, unit.y) < 0 else -1
