"""What a body meets that does not yield, and the first of those: the arena's four flat edges."""

from __future__ import annotations

from ._constants import GROUND, ONE
from ._fixed import fraction, unit
from ._impact import impact

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._space import Space


class Surface:
    """To an impact and to the solver, all are the ground: a body of endless mass."""

    handle: Any = None  # what `on_hit` hears of
    elasticity = friction = ONE
    kick = 0  # the least speed at which a ball that hits it leaves
    mover: Any = None  # once the program has moved it
    one_way = False
    lets_by: Any  # a method of those that are
    vx = vy = 0  # at the point of touch, which its mover works out

    def gap(self, x: int, y: int, radius: int) -> int:
        """The distance to a ball, negative if they overlap. `unit` then points at the ball."""
        raise NotImplementedError

    def touch(self, x: int, y: int, dx: int, dy: int, radius: int) -> int:
        """The share of the move (dx, dy) at which a ball touches, with the normal in `unit`.

        0 if it starts in contact and has to be dealt with, and -1 if there is no touch. The arena
        is asked only about a move that ends outside it.
        """
        raise NotImplementedError


class Edge(Surface):
    """A flat side of the arena. It faces (nx, ny), each of them -1, 0 or 1."""

    def __init__(self, name: str, nx: int, ny: int, offset: int) -> None:
        self.handle = name
        self.nx = nx
        self.ny = ny
        self.offset = offset

    def gap(self, x: int, y: int, radius: int) -> int:
        unit.x = self.nx * ONE
        unit.y = self.ny * ONE
        return x * self.nx + y * self.ny + self.offset - radius

    def touch(self, x: int, y: int, dx: int, dy: int, radius: int) -> int:
        gap = self.gap(x, y, radius)
        return fraction(gap, -dx * self.nx - dy * self.ny) if gap > 0 else 0


class Edges:
    def __init__(self, space: Space) -> None:
        self.space = space
        self.bodies = space.bodies
        self.left = Edge("left", 1, 0, 0)
        self.right = Edge("right", -1, 0, space.width)
        self.top = Edge("top", 0, 1, 0)
        self.bottom = Edge("bottom", 0, -1, space.height)
        self.all: list[Surface] = [self.left, self.right, self.top, self.bottom]

    def confine(self, body: int) -> None:
        """Puts a body back against the edges that it is past, and bounces it."""
        bodies = self.bodies
        kind = bodies.kind[body]
        if kind.emitter is not None:
            bodies.life[body] = 0
            return
        # A body that lies on an edge is too common to be worth an impact. This is its weight there.
        weight_x = weight_y = 0
        place = bodies.x[body]
        if place < kind.left or place > kind.right:
            bodies.x[body] = limit = kind.left if place < kind.left else kind.right
            speed = bodies.vx[body]
            if self.space.gx <= speed <= 0 if place < limit else 0 <= speed <= self.space.gx:
                weight_x = speed
                bodies.vx[body] = 0
            else:
                self._bounce(self.left if place < limit else self.right, body, limit - place)
        place = bodies.y[body]
        if place > kind.bottom or place < kind.top:
            bodies.y[body] = limit = kind.top if place < kind.top else kind.bottom
            speed = bodies.vy[body]
            if self.space.gy <= speed <= 0 if place < limit else 0 <= speed <= self.space.gy:
                weight_y = speed
                bodies.vy[body] = 0
            else:
                self._bounce(self.top if place < limit else self.bottom, body, limit - place)
        if kind.turns and (weight_x or weight_y):
            self.space.grip.roll_on_edges(self.space, body, weight_x, weight_y)

    def _bounce(self, edge: Edge, body: int, way_back: int) -> None:
        depth = way_back * (edge.nx + edge.ny)
        impact(self.space, edge, GROUND, body, edge.nx * ONE, edge.ny * ONE, depth)
