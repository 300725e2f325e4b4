"""Regions, which report a ball and do not deflect it. They are loaded for a world's first."""

from __future__ import annotations

from tiltball._loading import need

from .. import _arguments as arguments
from .._constants import LARGEST_SIDE
from .._fixed import distance, dot, fraction, normalize, scale, unit
from .._handles import slot_of, state_of
from ._handles import Fixture, coordinate, obstacles_of, point, with_room

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .._handles import BodyHandle, Thing
    from .._space import Space


class Region(Fixture):
    """A rectangle or a disc that reports balls and deflects nothing, from `World.add_region`."""

    _state: Area

    def __init__(
        self, space: Space, x: float, y: float, width: Any, height: Any, radius: float | None
    ) -> None:
        centre_x, centre_y = point(space, x, y)
        if radius is None:
            half_width = arguments.length("width", width, 1, LARGEST_SIDE) >> 1
            half_height = arguments.length("height", height, 1, LARGEST_SIDE) >> 1
        elif width is None and height is None:
            half_width = half_height = arguments.length("radius", radius, 0.5, LARGEST_SIDE // 2)
        else:
            raise ValueError("a region takes a radius, or a width and a height, but not both")
        super().__init__(space, Area(self, centre_x, centre_y, half_width, half_height))
        if radius is not None:
            self._state.radius = half_width
        with_room(space).areas.append(self._state)
        space.announce(self, True)

    def contains(self, body: BodyHandle) -> bool:
        """Whether the body's centre is inside."""
        bodies = state_of(body)
        return self._state.contains(bodies.x[slot_of(body)], bodies.y[slot_of(body)])

    def move_to(self, x: float, y: float) -> None:
        """Moves its middle, in pixels. The next step reports the balls that it has come over."""
        space = self._home()
        fixed_x = coordinate("x", x, space.size[0])
        fixed_y = coordinate("y", y, space.size[1])
        area = self._state
        mover = area.mover or need("tiltball.physics.obstacles.roaming").roaming_of(space)
        mover.move_to(area, fixed_x, fixed_y)

    def _leave(self, space: Space) -> None:
        obstacles_of(space).areas.remove(self._state)


class Area:
    radius = 0  # of a disc, which fills the rectangle
    is_area = True
    mover: Any = None  # once the program has moved it
    moved_x = moved_y = 0  # since the last step

    def __init__(self, handle: Thing, x: int, y: int, half_width: int, half_height: int) -> None:
        self.handle = handle
        self.x1 = x - half_width
        self.y1 = y - half_height
        self.x2 = x + half_width
        self.y2 = y + half_height

    def contains(self, x: int, y: int) -> bool:
        radius = self.radius
        if not (self.x1 <= x <= self.x2 and self.y1 <= y <= self.y2):
            return False
        return not radius or distance(x - self.x1 - radius, y - self.y1 - radius) <= radius

    def is_entered(self, x: int, y: int, dx: int, dy: int) -> bool:
        """Whether a move from outside gets in, even if it gets out again. Not while it moves."""
        if (x < self.x1 and x + dx < self.x1) or (x > self.x2 and x + dx > self.x2):
            return False  # as most are, without a call
        time = _arrival(x, dx, self.x1, self.x2)
        other = _arrival(y, dy, self.y1, self.y2)
        if other < 0 or self.moved_x or self.moved_y or self.contains(x, y):
            return False
        if self.contains(x + dx, y + dy):
            return True
        radius = self.radius
        if radius:
            # Both ends are outside, so it must pass the centre within this move.
            length = normalize(dx, dy)
            x = self.x1 + radius - x
            y = self.y1 + radius - y
            miss = abs(dot(y, -x, unit.x, unit.y))
            return 0 < dot(x, y, unit.x, unit.y) < length and miss < radius
        if time > other:
            return self.y1 <= y + scale(dy, time) <= self.y2
        return self.x1 <= x + scale(dx, other) <= self.x2


def _arrival(start: int, move: int, low: int, high: int) -> int:
    """The share of a move at which it is first between `low` and `high`, or -1."""
    if start < low:
        return fraction(low - start, move) if start + move >= low else -1
    if start > high:
        return fraction(start - high, -move) if start + move <= high else -1
    return 0
