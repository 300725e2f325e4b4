"""Any object with `acceleration` in m/s^2, as a source of tilt."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class OwnSensor:
    present = True

    def __init__(self, sensor: Any) -> None:
        self.reading = [0, 0, 0]
        self.failed = False
        self._sensor = sensor

    def read(self) -> bool:
        try:
            x, y, z = self._sensor.acceleration
        except (OSError, RuntimeError):
            self.failed = True
            return False
        # Some drivers give None until they have a sample. The limits also catch NaN.
        self.failed = False
        if x is None or not (-400 < x < 400 and -400 < y < 400 and -400 < z < 400):
            return False
        reading = self.reading
        reading[0] = round(x * 104.42)
        reading[1] = round(y * 104.42)
        reading[2] = round(z * 104.42)
        return True
