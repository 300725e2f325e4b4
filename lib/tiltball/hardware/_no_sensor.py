"""Stands in for a sensor: sways the tilt so that the toy moves, and looks for a real one."""

from __future__ import annotations

import math

from ._faults import bus_report

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from . import Hardware
    from ._tilt import Tilt

_SWAY_MS = 16_000
_SWAY_RADIANS = 1.2
_SEARCH_MS = 2000


class NoSensor:
    """`search` puts a real sensor in this one's place, if it finds one."""

    present = False
    failed = False

    def __init__(
        self, hardware: Hardware, tilt: Tilt, search: Callable[[], bool], strangers: list[str]
    ) -> None:
        self.tilt = tilt
        self.search = search
        self.then = -1
        self.phase = self.waited = 0

        buses = hardware.buses
        busy = [error for error in buses.errors.values() if isinstance(error, ValueError)]
        if strangers:
            hardware.notify(f"No sensor: unknown chip at {strangers[0]}")
        elif busy and not buses.opened:
            hardware.notify(f"No sensor: {busy[0]}")
        else:
            hardware.notify("No sensor found")
        for line in bus_report(buses):
            print(" ", line)

    def read(self, now: int) -> bool:
        """Sets the tilt itself, as there is nothing to smooth, and so reports no reading."""
        elapsed = min((now - self.then) & 0x1FFFFFFF, 100) if self.then >= 0 else 0
        self.then = now
        self.phase = (self.phase + elapsed) % _SWAY_MS
        angle = _SWAY_RADIANS * math.sin(self.phase * (2 * math.pi / _SWAY_MS))
        self.tilt.x = int(1024 * math.sin(angle))
        self.tilt.y = int(1024 * math.cos(angle))

        self.waited += elapsed
        if self.waited >= _SEARCH_MS:
            self.waited = 0
            self.search()
        return False
