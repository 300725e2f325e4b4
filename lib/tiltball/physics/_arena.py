"""Keeps bodies inside the arena: its four flat edges, or its round rim."""

from __future__ import annotations

from ._bounce import bounce
from ._constants import ONE, PIXEL_BITS, const
from ._fixed import capped, dot, normalize, scale, unit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._bodies import Body, Kind
    from ._space import Space

# Bits of Body.stopped.
STOPPED_X = const(1)
STOPPED_Y = const(2)

# Most bodies are well inside the rim, which squares of quarter pixels show without a root.
_TO_QUARTERS = PIXEL_BITS - 2
_WELL_INSIDE = const(6)  # quarters: a pixel, and the rounding


def confine(space: Space, body: Body) -> bool:
    """Bounces a body that is past the arena's edge. True if it was."""
    if space.rim is not None:
        return space.rim.confine(body)
    kind = body.kind
    outside = False
    if body.x < kind.left or body.x > kind.right:
        meet_side(space, body)
        outside = True
    if body.y < kind.top or body.y > kind.bottom:
        meet_floor(space, body)
        outside = True
    return outside


def meet_side(space: Space, body: Body) -> None:
    kind = body.kind
    if body.x < kind.left:
        body.vx += _meet(space, body, "left", -body.vx, kind.left - body.x, -space.gx)
        body.x = kind.left
    else:
        body.vx -= _meet(space, body, "right", body.vx, body.x - kind.right, space.gx)
        body.x = kind.right


def meet_floor(space: Space, body: Body) -> None:
    """Or the ceiling."""
    kind = body.kind
    if body.y < kind.top:
        body.vy += _meet(space, body, "top", -body.vy, kind.top - body.y, -space.gy)
        body.y = kind.top
    else:
        body.vy -= _meet(space, body, "bottom", body.vy, body.y - kind.bottom, space.gy)
        body.y = kind.bottom


def _meet(space: Space, body: Body, edge: str, speed: int, depth: int, pull: int) -> int:
    if body.kind.emitter is not None:
        body.expires = 0
    elif speed <= pull:  # it lies there, which is too common to be worth a call
        return speed if speed > 0 else 0
    elif space.halvings and speed > 0 and not (pull and body.elasticity == ONE):
        # It stays against the edge for the rest of the step, as it would in an uncut one. A
        # lossless one flies on, so that a hit in this step finds its true energy.
        body.stopped |= STOPPED_X if edge in ("left", "right") else STOPPED_Y
    return bounce(space, body, edge, speed, depth, pull, ONE)


class Rim:
    """The edge of a round arena."""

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
        shift = _TO_QUARTERS
        coarse_x = x >> shift
        coarse_y = y >> shift
        inner = (room >> shift) - _WELL_INSIDE
        if inner > 0 and coarse_x * coarse_x + coarse_y * coarse_y < inner * inner:
            return -room
        return normalize(x, y) - room

    def confine_all(self, kind: Kind) -> None:
        body = kind.first
        while body is not None:
            self.confine(body)
            body = body.next

    def confine(self, body: Body) -> bool:
        depth = self.depth(body.x, body.y, body.kind.radius)
        if depth <= 0:
            return False
        if body.kind.emitter is not None:
            body.expires = 0
            return True
        # Working in one quarter of the circle keeps mirrored worlds exactly mirrored.
        nx = abs(unit.x)
        ny = abs(unit.y)
        flip_x = 1 if body.x >= self.x else -1
        flip_y = 1 if body.y >= self.y else -1
        space = self.space
        body.touched = space.tick
        speed = dot(body.vx * flip_x, body.vy * flip_y, nx, ny)
        pull = dot(space.gx * flip_x, space.gy * flip_y, nx, ny)
        change = bounce(space, body, "rim", speed, depth, pull, ONE)
        body.vx = capped(body.vx - scale(change, nx) * flip_x)
        body.vy = capped(body.vy - scale(change, ny) * flip_y)
        body.x -= scale(depth, nx) * flip_x
        body.y -= scale(depth, ny) * flip_y
        return True
