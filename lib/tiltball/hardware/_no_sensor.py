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
    present = False
    failed = False

    def __init__(
        self,
        hardware: Hardware,
        tilt: Tilt,
        search: Callable[[Hardware, Tilt, list[str]], bool],
        strangers: list[str],
    ) -> None:
        self.reading = [0, 0, 0]
        self._hardware = hardware
        self._tilt = tilt
        self._search = search
        self._phase = self._waited = 0

        busy = [
            str(error)
            for source, error in hardware.buses.errors.items()
            if " " in source and isinstance(error, ValueError) and not hardware.buses.opened
        ]
        if strangers:
            hardware.notify(f"No sensor: unknown chip at {strangers[0]}")
        else:
            hardware.notify(f"No sensor: {busy[0]}" if busy else "No sensor found")
        for line in bus_report(hardware.buses):
            print(" ", line)

    def read(self) -> bool:
        """Sets the tilt itself, as there is nothing to smooth, and so reports no reading."""
        tilt = self._tilt
        self._phase = (self._phase + tilt.elapsed) % _SWAY_MS
        angle = _SWAY_RADIANS * math.sin(self._phase * (2 * math.pi / _SWAY_MS))
        across = int(1024 * math.sin(angle))
        tilt.x = across if abs(across) >= 41 else 0
        tilt.y = int(1024 * math.cos(angle))

        self._waited += tilt.elapsed
        if self._waited >= _SEARCH_MS:
            self._waited = 0
            self._search(self._hardware, tilt, [])
        return False
