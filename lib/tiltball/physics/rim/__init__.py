"""The edge of a round arena. It is loaded for a world that has one."""

from __future__ import annotations

from .._bounce import bounce
from .._constants import ONE, PIXEL_BITS, const
from .._fixed import (
    capped,
    distance,
    dot,
    fraction,
    normalize,
    scale,
    scale_evenly,
    square_root,
    unit,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._bodies import Body, Kind
    from .._space import Space

# Most bodies are well inside the rim, which squares of quarter pixels show without a root.
_TO_QUARTERS = PIXEL_BITS - 2
_WELL_INSIDE = const(6)  # quarters: a pixel, and the rounding

# The outward speed of a body that slides along the rim is foreseen to within these parts of what
# the bend and gravity add to it.
_BEND_ERROR = const(2)
_PULL_ERROR = const(16)

# What a slide would lose in a step may be less than one unit, so it is found with more bits.
_FINE = const(5)
_HALF = const(1 << _FINE - 1)


class Rim:
    handle = "rim"
    elasticity = ONE
    kick = 0
    mover = None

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
        return distance(x, y) - room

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
        nx = -unit.x
        ny = -unit.y
        if not self._slides(body, depth):
            bounce(self.space, body, "rim", nx, ny, depth)
        self._put_back(body, depth, nx, ny)
        return True

    def steer(self, body: Body) -> bool:
        """As `confine`, but it leaves alone a body that would bounce. True if this one slides."""
        depth = self.depth(body.x, body.y, body.kind.radius)
        if not self._slides(body, depth):
            return False
        self._put_back(body, depth, -unit.x, -unit.y)
        return True

    def _put_back(self, body: Body, depth: int, nx: int, ny: int) -> None:
        body.touched = self.space.tick
        body.x += scale_evenly(depth, nx)
        body.y += scale_evenly(depth, ny)

    def _slides(self, body: Body, depth: int) -> bool:
        """Steers a body that follows the rim, and returns whether it does. `unit` is outwards.

        Each straight step takes it a little outside. A bounce would take away the speed that
        points there, and drain a swing. Keeping its angular momentum loses nothing.
        """
        space = self.space
        if body.bonds or not 0 <= space.tick - body.touched <= 1:
            return False
        if body.elasticity == ONE and not space.pull:
            return False  # its bounces are exact
        # Working in one quadrant keeps mirrored worlds exactly mirrored.
        nx = abs(unit.x)
        ny = abs(unit.y)
        flip_x = 1 if body.x >= self.x else -1
        flip_y = 1 if body.y >= self.y else -1
        vx = body.vx * flip_x
        vy = body.vy * flip_y
        speed = dot(vx, vy, nx, ny)
        along = dot(vy, -vx, nx, ny)
        room = self.radius - body.kind.radius
        if speed <= 0 or not -room < along < room:
            return False
        turn = fraction(abs(along), room)  # radians a step
        bend = scale(abs(along), turn) >> space.halvings  # the outward speed that comes of that
        pull = dot(space.gx * flip_x, space.gy * flip_y, nx, ny)
        slack = bend // _BEND_ERROR + scale(space.pull, turn + ONE // _PULL_ERROR) + 2
        if speed - bend > max(pull, 0) + slack:
            return False
        if body.elasticity == ONE and speed - bend < min(pull, 0) - slack:
            return False  # it is hopping, and must keep that energy too
        gain = scale(min(depth, 2 * speed) << _FINE - 1, 2 * turn + 1)  # `turn` was rounded down
        gain = gain if along > 0 else -gain if along else 0
        speed <<= _FINE
        body.vx = capped(vx - (dot(speed, gain, nx, ny) + _HALF >> _FINE)) * flip_x
        body.vy = capped(vy - (dot(-gain, speed, nx, ny) + _HALF >> _FINE)) * flip_y
        return True

    def gap(self, x: int, y: int, radius: int) -> int:
        """This and `touch` are as a Capsule's, for a sweep among obstacles."""
        return self.radius - radius - distance(self.x - x, self.y - y)

    def touch(self, x: int, y: int, dx: int, dy: int, radius: int) -> int:
        """Only for a move that ends past it."""
        room = self.radius - radius
        length = normalize(dx, dy)
        ahead = dot(self.x - x, self.y - y, unit.x, unit.y)
        miss = abs(dot(y - self.y, self.x - x, unit.x, unit.y))
        if miss < room:
            sine = fraction(miss, room)
            ahead += scale(room, square_root(ONE * ONE - sine * sine))
        gap = self.gap(x, y, radius)
        if ahead <= 0 or not length or (gap <= 0 and dot(dx, dy, unit.x, unit.y) <= 0):
            return 0
        return fraction(ahead, length) if ahead < length and miss < room else ONE * (miss < room)
