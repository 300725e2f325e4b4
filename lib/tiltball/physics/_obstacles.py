"""What a program holds of a peg or a wall."""

from __future__ import annotations

from . import _arguments as arguments
from ._capsule import Capsule
from ._course import Course
from ._fixed import PIXEL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._state import Space

MOST_OBSTACLES = 512
_MARGIN = 64  # px by which an obstacle may lie outside the arena


def point(space: Space, x: float, y: float, suffix: str = "") -> list[int]:
    return [
        arguments.length("x" + suffix, x, -_MARGIN, space.size[0] + _MARGIN),
        arguments.length("y" + suffix, y, -_MARGIN, space.size[1] + _MARGIN),
    ]


def open_course(space: Space) -> Course:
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
        course = open_course(space)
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
        fixed_x = arguments.length("x", x, -_MARGIN, space.size[0] + _MARGIN)
        fixed_y = arguments.length("y", y, -_MARGIN, space.size[1] + _MARGIN)
        if self._shape.paddle is None:
            from ._paddle import Paddle

            self._shape.paddle = Paddle(space.course, self._shape)
        self._shape.paddle.move_to(fixed_x, fixed_y)

    def _leave(self, space: Space) -> None:
        course: Any = space.course
        course.obstacles.remove(self._shape)
        course.chart.remove(self._shape)
        if self._shape.paddle:
            course.roaming.remove(self._shape.paddle)
        space.wake_all()


class Peg(Obstacle):
    def __init__(self, space: Space, x: float, y: float, radius: float, elasticity: float) -> None:
        size = arguments.length("radius", radius, 0.5, 40)
        super().__init__(space, point(space, x, y) * 2, size, elasticity)

    @property
    def radius(self) -> float:
        return self._shape.radius / PIXEL


class Wall(Obstacle):
    def __init__(
        self, space: Space, ends: tuple[float, ...], thickness: float, elasticity: float
    ) -> None:
        points = point(space, ends[0], ends[1], "1") + point(space, ends[2], ends[3], "2")
        radius = arguments.length("thickness", thickness, 0, 80) >> 1
        super().__init__(space, points, radius, elasticity)
