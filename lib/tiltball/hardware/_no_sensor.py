"""Stands in for a sensor: sways the tilt so that the toy moves, and looks for a real one."""

from __future__ import annotations

import math

from micropython import const

from .._clock import TICKS
from ..settings import ONE_G

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ._tilt import Tilt

_SWAY_MS = const(16_000)  # there and back
_SWAY_RADIANS = 1.2  # to each side
_LONGEST_FRAME_MS = const(100)  # so that a stall does not jerk the sway
_SEARCH_MS = const(2000)


class NoSensor:
    """`search` puts a real sensor in this one's place, if it finds one."""

    present = False
    failed = False

    def __init__(self, tilt: Tilt, search: Callable[[], object]) -> None:
        self.reading = [0, 0, 0]
        self.tilt = tilt
        self.search = search
        self.then = -1
        self.phase = self.waited = 0

    def read(self, now: int) -> bool:
        """Sets the tilt itself, as there is nothing to smooth, and so reports no reading."""
        elapsed = min((now - self.then) & TICKS, _LONGEST_FRAME_MS) if self.then >= 0 else 0
        self.then = now
        self.phase = (self.phase + elapsed) % _SWAY_MS
        angle = _SWAY_RADIANS * math.sin(self.phase * (2 * math.pi / _SWAY_MS))
        self.tilt.x = int(ONE_G * math.sin(angle))
        self.tilt.y = int(ONE_G * math.cos(angle))

        self.waited += elapsed
        if self.waited >= _SEARCH_MS:
            self.waited = 0
            self.search()
        return False
