"""Keeps a body inside a round arena."""

from __future__ import annotations

from tiltball._loading import kernels

from .._constants import GROUND, ONE, PIXEL_BITS, const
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
from .._impact import impact
from .._surfaces import Surface

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._space import Space
    from ..obstacles._sweep import Sweep
    from . import rim_kernels as _kernels
else:
    _kernels = kernels("tiltball.physics.rim.rim_kernels")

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


class Rim(Surface):
    handle = "rim"

    def __init__(self, space: Space) -> None:
        self.kernels = _kernels
        self.space = space
        self.bodies = space.bodies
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

    def confine(self, body: int, may_bounce: bool = True) -> bool:
        """Puts back a body that is past the rim. True if it slides along it."""
        bodies = self.bodies
        depth = self.depth(bodies.x[body], bodies.y[body], bodies.radius[body])
        if depth <= 0:
            return False
        if not bodies.mass[body]:  # a particle goes out
            bodies.life[body] = 0
            return False
        nx = -unit.x
        ny = -unit.y
        pressed = self._slide(body, depth)
        if not pressed:
            if not may_bounce:
                return False
            impact(self.space, self, GROUND, body, nx, ny, depth)
        elif bodies.friction[body] and self.space.grip:
            self.space.grip.roll(self.space, self, body, nx, ny, pressed)
            depth = max(0, self.depth(bodies.x[body], bodies.y[body], bodies.radius[body]))
            nx = -unit.x
            ny = -unit.y
        bodies.touched[body] = self.space.tick
        bodies.x[body] += scale_evenly(depth, nx)
        bodies.y[body] += scale_evenly(depth, ny)
        return pressed > 0

    def slide_among(self, sweep: Sweep, ball: int, dx: int, dy: int) -> bool:
        """Moves a ball that follows the rim, if nothing is in its way. Legs would make it hop."""
        bodies = self.bodies
        x, y = bodies.x[ball], bodies.y[ball]
        vx, vy, spin = bodies.vx[ball], bodies.vy[ball], bodies.spin[ball]
        time = sweep.time
        bodies.x[ball] += dx
        bodies.y[ball] += dy
        slides = self.confine(ball, False)
        dx, dy = bodies.x[ball] - x, bodies.y[ball] - y
        bodies.x[ball], bodies.y[ball] = x, y
        if slides:
            sweep.beside = self
            count = sweep.index.search(x, y, dx, dy, bodies.radius[ball])
            blocker = sweep.first_touch(ball, dx, dy, count)
            sweep.beside = None
            if blocker is None:
                sweep.advance(ball, dx, dy)
                return True
        bodies.vx[ball], bodies.vy[ball], bodies.spin[ball] = vx, vy, spin
        sweep.time = time
        return False

    def bend_leg(self, sweep: Sweep, ball: int) -> None:
        """A straight slide would leave a round arena, so it is aimed at where the rim puts it."""
        bodies = self.bodies
        x = bodies.x[ball]
        y = bodies.y[ball]
        bodies.x[ball] = x + sweep.dx
        bodies.y[ball] = y + sweep.dy
        self.confine(ball)
        sweep.touch.blocked_x += bodies.x[ball] - x - sweep.dx
        sweep.touch.blocked_y += bodies.y[ball] - y - sweep.dy
        sweep.dx = bodies.x[ball] - x
        sweep.dy = bodies.y[ball] - y
        bodies.x[ball] = x
        bodies.y[ball] = y

    def _slide(self, body: int, depth: int) -> int:
        """Steers a body that follows the rim, and returns how hard, or 0. `unit` is outwards.

        Each straight step takes it a little outside. A bounce would take away the speed that
        points there, and drain a swing. Keeping its angular momentum loses nothing.
        """
        space = self.space
        bodies = self.bodies
        if bodies.bonds[body] or not 0 <= space.tick - bodies.touched[body] <= 1:
            return 0
        if bodies.elasticity[body] == ONE and not space.pull:
            return 0  # its bounces are exact
        # Working in one quadrant keeps mirrored worlds exactly mirrored.
        nx = abs(unit.x)
        ny = abs(unit.y)
        flip_x = 1 if bodies.x[body] >= self.x else -1
        flip_y = 1 if bodies.y[body] >= self.y else -1
        vx = bodies.vx[body] * flip_x
        vy = bodies.vy[body] * flip_y
        speed = dot(vx, vy, nx, ny)
        along = dot(vy, -vx, nx, ny)
        room = self.radius - bodies.radius[body]
        if speed <= 0 or not -room < along < room:
            return 0
        turn = fraction(abs(along), room)  # radians a step
        bend = scale(abs(along), turn) >> space.halvings  # the outward speed that comes of that
        pull = dot(space.gx * flip_x, space.gy * flip_y, nx, ny)
        slack = bend // _BEND_ERROR + scale(space.pull, turn + ONE // _PULL_ERROR) + 2
        if speed - bend > max(pull, 0) + slack:
            return 0
        if bodies.elasticity[body] == ONE and speed - bend < min(pull, 0) - slack:
            return 0  # it is hopping, and must keep that energy too
        gain = scale(min(depth, 2 * speed) << _FINE - 1, 2 * turn + 1)  # `turn` was rounded down
        gain = gain if along > 0 else -gain if along else 0
        speed <<= _FINE
        bodies.vx[body] = capped(vx - (dot(speed, gain, nx, ny) + _HALF >> _FINE)) * flip_x
        bodies.vy[body] = capped(vy - (dot(-gain, speed, nx, ny) + _HALF >> _FINE)) * flip_y
        return speed >> _FINE

    def gap(self, x: int, y: int, radius: int) -> int:
        return self.radius - radius - distance(self.x - x, self.y - y)

    def touch(self, x: int, y: int, dx: int, dy: int, radius: int) -> int:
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
