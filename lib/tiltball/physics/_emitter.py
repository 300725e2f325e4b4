"""Particles: small balls that meet nothing, and go out when they reach a wall or grow old."""

from __future__ import annotations

from . import _arguments as arguments
from ._fixed import PIXEL, divide, part, unit
from ._flock import Flock
from ._random import Random
from ._state import FAR, MOST_BODIES, Body, Kind

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._state import Space

    Range = float | tuple[float, float]


class Emitter:
    """A particle's velocity is (vx, vy) plus `speed` at `angle`.

    Each of those, and `life` in seconds, is a number or a range (low, high) to draw from. With
    `repeat`, particles start again by themselves; without, `burst` sends them out.
    """

    def __init__(
        self,
        space: Space,
        x: float,
        y: float,
        count: int,
        *,
        radius: float = 1,
        vx: Range = 0,
        vy: Range = 0,
        speed: Range = 0,
        angle: Range = (0, 360),
        life: Range = 2,
        drag: Range | None = None,
        repeat: bool = True,
        open_top: bool = False,
        seed: int = 0,
    ) -> None:
        count = arguments.whole("count", count, 1, space.room())
        size = arguments.length("radius", radius, 0.5, min(80, min(space.size)) / 2)
        top = 24 * space.rate
        ranges = (
            _range("vx", vx, -top, top, PIXEL, space.rate),
            _range("vy", vy, -top, top, PIXEL, space.rate),
            _range("speed", speed, 0, top, PIXEL, space.rate),
            _range("angle", angle, -36000, 36000, 64, 1),
            _range("life", life, 0.05, 60, space.rate, 1),
        )
        kind = Kind(space, (size, size, False, False) + arguments.losses(drag, None))
        self._space: Any = space
        self._flock = kind.flock = Flock(self, kind, ranges, Random(seed), bool(repeat))
        if open_top and not space.rim:
            kind.top = -FAR
            self._flock.hang = ranges[4][1] ** 2 // 8 + 1
        self.move_to(x, y)
        self._flock.particles = [Body(kind, -FAR, -FAR, 0, 0) for _ in range(count)]
        for particle in self._flock.particles:
            particle.expires = 0
        space.bodies += self._flock.particles
        space.kinds.append(kind)
        space.flocks.append(self._flock)
        space.edits += 1
        if repeat:
            self.burst()

    @property
    def flying(self) -> int:
        """How many particles are out."""
        return self._flock.flying

    @property
    def positions(self) -> list[tuple[float, float]]:
        """A new list of where those particles are."""
        return [(body.x / PIXEL, body.y / PIXEL) for body in self._flock.particles if body.awake]

    def move_to(self, x: float, y: float) -> None:
        """Where particles start from now on."""
        space = self._home()
        flock = self._flock
        fixed_x = arguments.length("x", x, 0, space.size[0])
        fixed_y = arguments.length("y", y, 0, space.size[1])
        past = space.rim.depth(fixed_x, fixed_y, flock.kind.radius) if space.rim else 0
        if past > 0:
            fixed_x -= part(past, unit.x)
            fixed_y -= part(past, unit.y)
        flock.x = max(flock.kind.left, min(fixed_x, flock.kind.right))
        flock.y = max(flock.kind.top, min(fixed_y, flock.kind.bottom))

    def burst(self, count: int = MOST_BODIES) -> None:
        """Sends out the particles that are not out already, or `count` of them."""
        self._home()
        count = arguments.whole("count", count, 0, MOST_BODIES)
        flock = self._flock
        for particle in flock.particles:
            if count and not particle.awake:
                count -= 1
                flock.start(particle)
                flock.space.enlist(particle)
                flock.flying += 1

    def _home(self) -> Space:
        if self._space is None:
            raise ValueError("this emitter was removed from its world")
        return self._space

    def _leave(self, space: Space) -> None:
        flock = self._flock
        for particle in flock.particles:
            particle.awake = False
        space.drop_sleepers(flock.kind)
        flock.flying = 0
        space.bodies = [body for body in space.bodies if body.kind is not flock.kind]
        space.flocks.remove(flock)


def _range(name: str, value: Any, low: float, high: float, times: int, per: int) -> list[int]:
    return sorted(divide(round(end * times), per) for end in arguments.pair(name, value, low, high))
