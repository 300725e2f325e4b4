"""Rectangles that report a ball and do not deflect it."""

from __future__ import annotations

from . import _arguments as arguments
from ._fixed import fraction, part
from ._obstacles import Fixture, open_course, point

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._bodies import Handle
    from ._state import Space


class Region(Fixture):
    def __init__(self, space: Space, x: float, y: float, width: float, height: float) -> None:
        centre_x, centre_y = point(space, x, y)
        half_width = arguments.length("width", width, 1, 1024) >> 1
        half_height = arguments.length("height", height, 1, 1024) >> 1
        self._shape = Area(self, centre_x, centre_y, half_width, half_height)
        self._space = space
        open_course(space).regions.append(self._shape)

    def contains(self, body: Handle) -> bool:
        """Whether the body's centre is inside."""
        return self._shape.contains(body._body.x, body._body.y)

    def _leave(self, space: Space) -> None:
        course: Any = space.course
        course.regions.remove(self._shape)


class Area:
    """The state of a Region."""

    radius = elasticity = 0
    paddle = None

    def __init__(self, handle: Region, x: int, y: int, half_width: int, half_height: int) -> None:
        self.handle = handle
        self.x1 = x - half_width
        self.y1 = y - half_height
        self.x2 = x + half_width
        self.y2 = y + half_height

    def contains(self, x: int, y: int) -> bool:
        return self.x1 <= x <= self.x2 and self.y1 <= y <= self.y2

    def is_entered(self, x: int, y: int, dx: int, dy: int) -> bool:
        """Whether a move from outside gets in, even if it also gets out again."""
        time = _arrival(x, dx, self.x1, self.x2)
        if time < 0:
            return False
        other = _arrival(y, dy, self.y1, self.y2)
        if other < 0 or self.contains(x, y):
            return False
        if self.contains(x + dx, y + dy):
            return True
        if time > other:
            return self.y1 <= y + part(dy, time) <= self.y2
        return self.x1 <= x + part(dx, other) <= self.x2


def _arrival(start: int, move: int, low: int, high: int) -> int:
    """The share of a move at which it is first between `low` and `high`, or -1."""
    if start < low:
        return fraction(low - start, move) if start + move >= low else -1
    if start > high:
        return fraction(start - high, -move) if start + move <= high else -1
    return 0
