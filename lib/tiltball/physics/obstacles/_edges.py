"""The arena's edges as surfaces, so that a sweep can answer one together with an obstacle."""

from __future__ import annotations

from .._constants import ONE
from .._fixed import distance, dot, fraction, normalize, scale, square_root, unit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._arena import Rim


class Edge:
    """A flat one, which faces (nx, ny), each of them -1, 0 or 1. Its methods are a Capsule's."""

    elasticity = ONE
    kick = 0
    mover = None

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
        """Only for a move that ends past it."""
        gap = self.gap(x, y, radius)
        return fraction(gap, -dx * self.nx - dy * self.ny) if gap > 0 else 0


class RoundEdge:
    elasticity = ONE
    kick = 0
    mover = None
    handle = "rim"

    def __init__(self, rim: Rim) -> None:
        self.rim = rim

    def gap(self, x: int, y: int, radius: int) -> int:
        return self.rim.radius - radius - distance(self.rim.x - x, self.rim.y - y)

    def touch(self, x: int, y: int, dx: int, dy: int, radius: int) -> int:
        """Only for a move that ends past it."""
        room = self.rim.radius - radius
        length = normalize(dx, dy)
        ahead = dot(self.rim.x - x, self.rim.y - y, unit.x, unit.y)
        miss = abs(dot(y - self.rim.y, self.rim.x - x, unit.x, unit.y))
        if miss < room:
            sine = fraction(miss, room)
            ahead += scale(room, square_root(ONE * ONE - sine * sine))
        gap = self.gap(x, y, radius)
        if ahead <= 0 or not length or (gap <= 0 and dot(dx, dy, unit.x, unit.y) <= 0):
            return 0
        return fraction(ahead, length) if ahead < length and miss < room else ONE * (miss < room)
