"""Particles: small balls that meet nothing, and go out when they reach an edge or grow old."""

from __future__ import annotations

from . import _arguments as arguments
from ._bodies import Kind
from ._constants import DEGREE, FAR, LARGEST_RADIUS, MOST_BODIES, PIXEL, TOP_PIXELS, const
from ._fixed import capped, cosine, divide, scale, scale_evenly, sine, unit
from ._handles import Thing
from ._part import Part
from .chance import Generator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ._arguments import Pair
    from ._space import Space

# The ranges that a particle is drawn from, each as [low, high].
_VX = const(0)
_VY = const(1)
_SPEED = const(2)
_ANGLE = const(3)
_LIFE = const(4)


class Emitter(Thing):
    """A source of particles, from `World.add_emitter`.

    A particle's velocity is (vx, vy) plus `speed` at `angle`, in px/s and degrees. Each of those,
    and `life` in seconds, is a number or a range (low, high) to draw from. With `repeat`,
    particles start again by themselves; without, `burst` sends them out. With `open_top` they may
    rise above the arena. `radius` is in pixels, and `drag` replaces the world's.
    """

    _noun = "emitter"
    _state: Pool

    def __init__(
        self,
        space: Space,
        x: float,
        y: float,
        count: int,
        *,
        radius: float = 1,
        vx: Pair = 0,
        vy: Pair = 0,
        speed: Pair = 0,
        angle: Pair = (0, 360),
        life: Pair = 2,
        drag: Pair | None = None,
        repeat: bool = True,
        open_top: bool = False,
        seed: int = 0,
    ) -> None:
        count = arguments.whole("count", count, 1, space.room())
        size = arguments.length("radius", radius, 0.5, min(LARGEST_RADIUS, min(space.size) / 2))
        top = TOP_PIXELS * space.rate
        ranges = [
            _range("vx", vx, -top, top, PIXEL, space.rate),
            _range("vy", vy, -top, top, PIXEL, space.rate),
            _range("speed", speed, 0, top, PIXEL, space.rate),
            _range("angle", angle, -36000, 36000, DEGREE, 1),
            _range("life", life, 0.05, 60, space.rate, 1),
        ]
        own_drag = None if drag is None else arguments.drag(drag)
        kind = Kind(space, (size, size, False, False, own_drag, None))
        kind.emitter = self
        pool = Pool(space, kind, ranges, Generator(seed), bool(repeat))
        super().__init__(space, pool)
        if open_top and not space.rim:
            pool.open_top()
        self.move_to(x, y)
        space.bodies.reserve(len(space.slots) + count + 1)  # all, or a MemoryError and none
        pool.particles = [space.add_body(kind, -FAR, -FAR) for _ in range(count)]
        for particle in pool.particles:
            space.bodies.handle[particle] = self
        space.add_part(pool)
        if repeat:
            pool.burst(count)
        space.announce(self, True)

    @property
    def flying(self) -> int:
        """How many particles are out."""
        return self._state.flying

    @property
    def positions(self) -> list[tuple[float, float]]:
        """A new list of where those particles are, in pixels."""
        bodies = self._state.space.bodies
        out = [particle for particle in self._state.particles if bodies.awake[particle]]
        return [(bodies.x[particle] / PIXEL, bodies.y[particle] / PIXEL) for particle in out]

    def move_to(self, x: float, y: float) -> None:
        """Sets where particles start from now on, in pixels."""
        space = self._home()
        pool = self._state
        kind = pool.kind
        fixed_x = arguments.length("x", x, 0, space.size[0])
        fixed_y = arguments.length("y", y, 0, space.size[1])
        depth = space.rim.depth(fixed_x, fixed_y, kind.radius) if space.rim else 0
        if depth > 0:
            fixed_x -= scale(depth, unit.x)
            fixed_y -= scale(depth, unit.y)
        pool.x = max(kind.left, min(fixed_x, kind.right))
        pool.y = max(kind.top, min(fixed_y, kind.bottom))

    def burst(self, count: int = MOST_BODIES) -> None:
        """Sends out the particles that are not out already, or `count` of them."""
        self._home()
        self._state.burst(arguments.whole("count", count, 0, MOST_BODIES))

    def _leave(self, space: Space) -> None:
        pool = self._state
        for particle in pool.particles:
            space.bodies.awake[particle] = 0
        for particle in pool.particles:
            space.remove_body(particle)
        pool.particles = []
        pool.flying = 0
        space.remove_part(pool)


def _range(name: str, value: Pair, low: float, high: float, times: int, per: int) -> list[int]:
    return sorted(divide(round(end * times), per) for end in arguments.pair(name, value, low, high))


class Pool(Part):
    def __init__(
        self, space: Space, kind: Kind, ranges: list[list[int]], random: Generator, repeat: bool
    ) -> None:
        self.space = space
        self.kind = kind
        self.ranges = ranges
        self.random = random
        self.repeat = repeat
        self.particles: list[int] = []
        self.x = self.y = self.flying = 0
        # With an open top: how high a particle may rise and be back in time, for a unit of gravity.
        self.hang = 0

    def open_top(self) -> None:
        _, longest = self.ranges[_LIFE]
        self.kind.top = -FAR
        self.hang = longest * longest // 8 + 1

    def end_step(self) -> None:
        if self.hang:
            gy = self.space.gy
            height = 0 if gy < 0 else gy * self.hang if gy < FAR // self.hang else FAR
            self.kind.top = -self.kind.radius - height
        flying = self.flying
        self.space.motion.age(self.space, self.kind, self)
        if self.flying != flying:
            self.space.drop_sleepers(self.kind)

    def expire(self, particle: int) -> None:
        if self.repeat:
            self._start(particle)
        else:
            bodies = self.space.bodies
            bodies.awake[particle] = 0
            bodies.x[particle] = bodies.y[particle] = -FAR
            self.flying -= 1

    def burst(self, count: int) -> None:
        for particle in self.particles:
            if count and not self.space.bodies.awake[particle]:
                count -= 1
                self._start(particle)
                self.space.enlist(particle)
                self.flying += 1

    def state(self) -> Iterator[int]:
        yield from (self.x, self.y, self.random.first, self.random.second, self.hang)
        for ends in self.ranges:
            yield from ends
        yield int(self.repeat)

    def release(self) -> None:
        self.particles = []

    def _start(self, particle: int) -> None:
        vx = self._draw(_VX)
        vy = self._draw(_VY)
        speed = self._draw(_SPEED)
        if speed:
            angle = self._draw(_ANGLE)
            vx = capped(vx + scale_evenly(speed, cosine(angle)))
            vy = capped(vy + scale_evenly(speed, sine(angle)))
        bodies = self.space.bodies
        bodies.x[particle] = self.x
        bodies.y[particle] = self.y
        bodies.vx[particle] = vx
        bodies.vy[particle] = vy
        bodies.life[particle] = self._draw(_LIFE)
        self.space.note_speed(particle)

    def _draw(self, which: int) -> int:
        """The high end of a range is never drawn."""
        low, high = self.ranges[which]
        return low + self.random.below(high - low) if high > low else low
