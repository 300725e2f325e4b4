"""The state of an Emitter: its particles, and how they start."""

from __future__ import annotations

from ._bodies import scaled
from ._fixed import TOP_SPEED, rough_length, sine
from ._state import FAR

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._emitter import Emitter
    from ._random import Random
    from ._state import Body, Kind, Space


class Flock:
    def __init__(
        self, handle: Emitter, kind: Kind, ranges: tuple[Any, ...], random: Random, repeat: bool
    ) -> None:
        self.handle = handle
        self.space: Space = handle._space
        self.kind = kind
        self.ranges = ranges
        self.random = random
        self.repeat = repeat
        self.particles: list[Body] = []
        self.x = self.y = self.flying = 0
        # With an open top: how high a particle may rise and be back in time, for a unit of gravity.
        self.hang = 0

    def update(self) -> None:
        if self.hang:
            gy = self.space.gy
            height = 0 if gy < 0 else gy * self.hang if gy < FAR // self.hang else FAR
            self.kind.top = -self.kind.radius - height
        flying = self.flying
        particle = self.kind.first
        while particle is not None:
            particle.expires = left = particle.expires - 1
            if left <= 0:
                if self.repeat:
                    self.start(particle)
                else:
                    particle.awake = False
                    particle.x = particle.y = -FAR
                    self.flying -= 1
            particle = particle.next
        if self.flying != flying:
            self.space.drop_sleepers(self.kind)

    def start(self, particle: Body) -> None:
        vx = self._draw(0)
        vy = self._draw(1)
        speed = self._draw(2)
        if speed:
            angle = self._draw(3)
            vx = max(-TOP_SPEED, min(vx + scaled(speed, sine(angle + 90 * 64)), TOP_SPEED))
            vy = max(-TOP_SPEED, min(vy + scaled(speed, sine(angle)), TOP_SPEED))
        particle.x = self.x
        particle.y = self.y
        particle.vx = vx
        particle.vy = vy
        particle.expires = self._draw(4)
        self.space.pace = max(self.space.pace, rough_length(vx, vy))

    def numbers(self) -> list[int]:
        """Its share of the checksum."""
        own = [self.x, self.y, self.random._first, self.random._second, self.hang]
        own += [end for ends in self.ranges for end in ends] + [int(self.repeat)]
        return own + [particle.expires for particle in self.particles]

    def _draw(self, which: int) -> int:
        """The high end of a range is never drawn."""
        low, high = self.ranges[which]
        return low + self.random._below(high - low) if high > low else low
