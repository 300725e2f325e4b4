"""What a program holds of a peg, a wall or a region."""

from __future__ import annotations

from . import _arguments as arguments
from ._capsule import Capsule
from ._course import Course
from ._fixed import PIXEL, TOP_SPEED, dot, fraction, normalize, part, rough_length, unit
from ._surfaces import deflect

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._bodies import Handle
    from ._state import Body, Space

MOST_OBSTACLES = 512
_MARGIN = 64  # px by which an obstacle may lie outside the arena


def _point(space: Space, x: float, y: float, suffix: str = "") -> list[int]:
    return [
        arguments.length("x" + suffix, x, -_MARGIN, space.width / PIXEL + _MARGIN),
        arguments.length("y" + suffix, y, -_MARGIN, space.height / PIXEL + _MARGIN),
    ]


def _course(space: Space) -> Course:
    course = space.course = space.course or Course(space)
    if len(course.obstacles) + len(course.regions) >= MOST_OBSTACLES:
        raise ValueError(f"a world holds from 0 to {MOST_OBSTACLES} pegs, walls and regions")
    space.edits += 1
    return course


class Fixture:
    _space: Any
    _shape: Any

    @property
    def x(self) -> float:
        return (self._shape.x1 + self._shape.x2) / (2 * PIXEL)

    @property
    def y(self) -> float:
        return (self._shape.y1 + self._shape.y2) / (2 * PIXEL)


class Obstacle(Fixture):
    def __init__(self, space: Space, ends: list[int], radius: int, elasticity: float) -> None:
        capsule = Capsule(ends, radius, arguments.share("elasticity", elasticity))
        course = _course(space)
        capsule.handle = self
        self._shape = capsule
        self._space = space
        course.obstacles.append(capsule)
        course.chart.add(capsule)
        space.wake_all()

    def move_to(self, x: float, y: float) -> None:
        """Moves its middle. On the next step it strikes the balls that were in its way."""
        space = self._space
        if space is None:
            raise ValueError("this obstacle was removed from its world")
        capsule = self._shape
        dx = arguments.length("x", x, 0, space.width / PIXEL) - (capsule.x1 + capsule.x2 >> 1)
        dy = arguments.length("y", y, 0, space.height / PIXEL) - (capsule.y1 + capsule.y2 >> 1)
        if not (dx or dy):
            return
        if self not in space.course.roaming:
            self._moved_x = self._moved_y = 0
            space.course.roaming.append(self)
            space.edits += 1
            space.course.chart.remove(capsule)
            space.course.chart.add(capsule, everywhere=True)
        capsule.x1 += dx
        capsule.x2 += dx
        capsule.y1 += dy
        capsule.y2 += dy
        self._moved_x += dx
        self._moved_y += dy
        space.wake_all()

    def _catch_up(self, course: Course) -> None:
        capsule = self._shape
        dx = self._moved_x
        dy = self._moved_y
        self._moved_x = self._moved_y = 0
        if abs(dx) > TOP_SPEED or abs(dy) > TOP_SPEED:
            dx = dy = 0  # faster than anything moves: it was put there
        capsule.vx = dx
        capsule.vy = dy
        if not (dx or dy):
            return
        space = course.space
        for ball in space.bodies:
            if not ball.kind.collides:
                continue
            # Seen from the obstacle, it is the ball that moved, the other way.
            time = capsule.touch(ball.x + dx, ball.y + dy, -dx, -dy, ball.kind.radius)
            if time >= 0:
                nx = unit.x
                ny = unit.y
                own = dot(dx, dy, nx, ny)
                past = max(0, own - part(own, time))
                if space.crowd:
                    space.crowd.pile.unlink(ball)
                deflect(space, ball, self, nx, ny, past, capsule.elasticity, own)
                space.pace = max(space.pace, rough_length(ball.vx, ball.vy))
                course.travel(ball, part(past, nx), part(past, ny), capsule)

    def _leave(self, space: Space) -> None:
        course: Any = space.course
        course.obstacles.remove(self._shape)
        course.chart.remove(self._shape)
        if self in course.roaming:
            course.roaming.remove(self)
        space.wake_all()


class Peg(Obstacle):
    def __init__(self, space: Space, x: float, y: float, radius: float, elasticity: float) -> None:
        size = arguments.length("radius", radius, 0.5, 40)
        super().__init__(space, _point(space, x, y) * 2, size, elasticity)

    @property
    def radius(self) -> float:
        return self._shape.radius / PIXEL


class Wall(Obstacle):
    def __init__(
        self, space: Space, ends: tuple[float, ...], thickness: float, elasticity: float
    ) -> None:
        points = _point(space, ends[0], ends[1], "1") + _point(space, ends[2], ends[3], "2")
        radius = arguments.length("thickness", thickness, 0, 80) >> 1
        super().__init__(space, points, radius, elasticity)


class Region(Fixture):
    def __init__(self, space: Space, x: float, y: float, width: float, height: float) -> None:
        centre_x, centre_y = _point(space, x, y)
        half_width = arguments.length("width", width, 1, 1024) >> 1
        half_height = arguments.length("height", height, 1, 1024) >> 1
        self._shape = Area(self, centre_x, centre_y, half_width, half_height)
        self._space = space
        _course(space).regions.append(self._shape)

    def contains(self, body: Handle) -> bool:
        """Whether the body's centre is inside."""
        return self._shape.contains(body._body.x, body._body.y)

    def _leave(self, space: Space) -> None:
        course: Any = space.course
        course.regions.remove(self._shape)


class Area:
    """The state of a Region."""

    radius = elasticity = 0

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

    def speed_of(self, ball: Body) -> int:
        return normalize(ball.vx, ball.vy)


def _arrival(start: int, move: int, low: int, high: int) -> int:
    """The share of a move at which it is first between `low` and `high`, or -1."""
    if start < low:
        return fraction(low - start, move) if start + move >= low else -1
    if start > high:
        return fraction(start - high, -move) if start + move <= high else -1
    return 0
