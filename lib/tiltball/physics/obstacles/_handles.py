"""Pegs and walls, as a program holds them."""

from __future__ import annotations

from math import atan2, degrees

from tiltball._loading import need

from .. import _arguments as arguments
from .._constants import LARGEST_RADIUS, ONE, PIXEL, TOUCHING, const
from .._fixed import scale
from .._handles import Thing
from ._capsule import Capsule
from ._store import Obstacles

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._arguments import Pair
    from .._space import Space
    from ..turning import Turner
    from .regions import Area

    Finish = tuple[float, float, float]  # a surface's elasticity, friction and kick

_MOST_OBSTACLES = const(512)
_MARGIN = const(64)  # px by which an obstacle may lie outside the arena


class Fixture(Thing):
    """What pegs, walls and regions share."""

    _noun = "obstacle"
    _state: Capsule | Area

    @property
    def x(self) -> float:
        """Of the middle, in pixels from the left."""
        return (self._state.x1 + self._state.x2) / (2 * PIXEL)

    @property
    def y(self) -> float:
        """Of the middle, in pixels from the top."""
        return (self._state.y1 + self._state.y2) / (2 * PIXEL)


class Obstacle(Fixture):
    """What pegs and walls share."""

    _state: Capsule

    def __init__(self, space: Space, capsule: Capsule, finish: Finish) -> None:
        elasticity, friction, kick = finish
        # Most have the usual ones, and are smaller without.
        if elasticity != 1:
            capsule.elasticity = arguments.share("elasticity", elasticity)
        if friction != 1:
            capsule.friction = arguments.share("friction", friction)
        if kick != 0:
            capsule.kick = arguments.speed("kick", kick, space.rate)
        obstacles = with_room(space)
        super().__init__(space, capsule)
        capsule.handle = self
        obstacles.add(capsule)
        space.announce(self, True)

    @property
    def elasticity(self) -> float:
        """From 0 to 1. Of its own and a ball's, the smaller counts."""
        return self._state.elasticity / ONE

    @elasticity.setter
    def elasticity(self, value: float) -> None:
        self._home()
        self._state.elasticity = arguments.share("elasticity", value)

    @property
    def friction(self) -> float:
        """From 0 to 1. Of its own and a ball's, the smaller counts."""
        return self._state.friction / ONE

    @friction.setter
    def friction(self, value: float) -> None:
        obstacles = obstacles_of(self._home())
        self._state.friction = arguments.share("friction", value)
        obstacles.wake_near(self._state, TOUCHING)

    def move_to(self, x: float, y: float) -> None:
        """Moves its middle, in pixels. On the next step it strikes the balls in its way."""
        space = self._home()
        fixed_x = coordinate("x", x, space.size[0])
        fixed_y = coordinate("y", y, space.size[1])
        capsule = self._state
        mover = capsule.mover or need("tiltball.physics.movers").Mover(obstacles_of(space), capsule)
        mover.move_to(fixed_x, fixed_y)

    def _leave(self, space: Space) -> None:
        obstacles_of(space).remove(self._state)


class Peg(Obstacle):
    """A solid circle, from `World.add_peg`."""

    def __init__(self, space: Space, x: float, y: float, radius: float, finish: Finish) -> None:
        size = arguments.length("radius", radius, 0.5, LARGEST_RADIUS)
        super().__init__(space, Capsule(point(space, x, y) * 2, size), finish)

    @property
    def radius(self) -> float:
        """In pixels."""
        return self._state.radius / PIXEL


class Wall(Obstacle):
    """A solid line with round ends, from `World.add_wall`."""

    def __init__(
        self,
        space: Space,
        ends: tuple[float, ...],
        thickness: float,
        pivot: Pair,
        one_way: bool,
        finish: Finish,
    ) -> None:
        x1, y1, x2, y2 = ends
        points = point(space, x1, y1, "1") + point(space, x2, y2, "2")
        radius = arguments.length("thickness", thickness, 0, 2 * LARGEST_RADIUS) >> 1
        make = need("tiltball.physics.obstacles.one_way").OneWay if one_way else Capsule
        capsule = make(points, radius)
        if isinstance(pivot, (tuple, list)) and len(pivot) == 2:
            x, y = point(space, pivot[0], pivot[1], " of the pivot")
            capsule.pivot = (x - capsule.x1, y - capsule.y1)
        elif pivot != 0.5:
            share = arguments.share("pivot", pivot)
            x, y = capsule.x2 - capsule.x1, capsule.y2 - capsule.y1
            capsule.pivot = (scale(x, share), scale(y, share))
        super().__init__(space, capsule, finish)

    @property
    def angle(self) -> float:
        """Degrees from the first end to the second, over -180 and up to 180. -90 is upwards."""
        capsule = self._state
        if capsule.mover and capsule.mover.turns:
            return capsule.mover.degrees()
        return degrees(atan2(capsule.y2 - capsule.y1, capsule.x2 - capsule.x1))

    def turn_to(self, angle: float, speed: float) -> None:
        """Turns the shorter way to `angle` degrees, at `speed` degrees a second, and stops."""
        self._turner().turn_to(angle, speed)

    def spin(self, speed: float) -> None:
        """Turns at `speed` degrees a second until told otherwise. Positive is clockwise."""
        self._turner().spin(speed)

    def _turner(self) -> Turner:
        obstacles = obstacles_of(self._home())
        capsule = self._state
        if capsule.mover and capsule.mover.turns:
            return capsule.mover
        need("tiltball.physics.movers")  # which it builds on
        return need("tiltball.physics.turning").Turner(obstacles, capsule)


def obstacles_of(space: Space) -> Obstacles:
    return space.find_part(Obstacles.name) or Obstacles(space)


def with_room(space: Space) -> Obstacles:
    obstacles = obstacles_of(space)
    if len(obstacles.capsules) + len(obstacles.areas) >= _MOST_OBSTACLES:
        raise ValueError(f"a world holds from 0 to {_MOST_OBSTACLES} pegs, walls and regions")
    return obstacles


def coordinate(name: str, value: float, side: float) -> int:
    return arguments.length(name, value, -_MARGIN, side + _MARGIN)


def point(space: Space, x: float, y: float, suffix: str = "") -> list[int]:
    width, height = space.size
    return [coordinate("x" + suffix, x, width), coordinate("y" + suffix, y, height)]
