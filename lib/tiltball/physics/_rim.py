"""The edge of a round arena."""

from __future__ import annotations

from ._fixed import ONE, dot, normalize, part, unit
from ._surfaces import capped, kick

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._state import Body, Kind, Space


class Rim:
    def __init__(self, space: Space) -> None:
        self.space = space
        self.x = space.width >> 1
        self.y = space.height >> 1
        self.radius = min(self.x, self.y)

    def depth(self, x: int, y: int, radius: int) -> int:
        """How far a ball there is past the rim. If above -1 px, `unit` points outwards."""
        x -= self.x
        y -= self.y
        room = self.radius - radius
        # Most are well inside, which squares of quarter pixels show without a root.
        coarse_x = x >> 13
        coarse_y = y >> 13
        inner = (room >> 13) - 6
        if inner > 0 and coarse_x * coarse_x + coarse_y * coarse_y < inner * inner:
            return -room
        return normalize(x, y) - room

    def confine_all(self, kind: Kind) -> None:
        body = kind.first
        while body is not None:
            self.confine(body)
            body = body.next

    def confine(self, body: Body) -> bool:
        past = self.depth(body.x, body.y, body.kind.radius)
        if past <= 0:
            return False
        if body.kind.flock is not None:
            body.expires = 0
            return True
        # Working in one quarter of the circle keeps mirrored worlds exactly mirrored.
        nx = abs(unit.x)
        ny = abs(unit.y)
        flip_x = 1 if body.x >= self.x else -1
        flip_y = 1 if body.y >= self.y else -1
        space = self.space
        speed = dot(body.vx * flip_x, body.vy * flip_y, nx, ny)
        pull = dot(space.gx * flip_x, space.gy * flip_y, nx, ny)
        change = kick(space, body, "rim", speed, past, pull, ONE)
        body.vx = capped(body.vx - part(change, nx) * flip_x)
        body.vy = capped(body.vy - part(change, ny) * flip_y)
        body.x -= part(past, nx) * flip_x
        body.y -= part(past, ny) * flip_y
        return True
