"""Any object with `acceleration` in m/s^2, as a source of tilt."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_PER_UNIT = 1024 / 9.80665


class OwnSensor:
    """`reading` is in 1024ths of a g, as a `Chip`'s is."""

    present = True

    def __init__(self, sensor: Any) -> None:
        self.reading = [0, 0, 0]
        self.failed = False
        self.sensor = sensor

    def read(self, now: int) -> bool:
        try:
            x, y, z = self.sensor.acceleration
        except (OSError, RuntimeError):
            self.failed = True
            return False
        self.failed = False
        # Some drivers give None until they have a sample. The limits, 17 g, also catch NaN.
        if x is None or not (-170 < x < 170 and -170 < y < 170 and -170 < z < 170):
            return False
        reading = self.reading
        reading[0] = round(x * _PER_UNIT)
        reading[1] = round(y * _PER_UNIT)
        reading[2] = round(z * _PER_UNIT)
        return True
