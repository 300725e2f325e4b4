"""Any object with `acceleration` in m/s^2, as a source of tilt."""

from __future__ import annotations

from ..settings import ONE_G

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._types import Accelerometer

_PER_UNIT = ONE_G / 9.80665
_LIMIT = 170  # m/s^2, which is past any of these sensors' ranges


class OwnSensor:
    """Makes a `Sensor` of the program's driver."""

    present = True

    def __init__(self, sensor: Accelerometer) -> None:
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
        # Some drivers give None until they have a sample. The limits also catch NaN.
        if x is None or not (abs(x) < _LIMIT and abs(y) < _LIMIT and abs(z) < _LIMIT):
            return False
        reading = self.reading
        reading[0] = round(x * _PER_UNIT)
        reading[1] = round(y * _PER_UNIT)
        reading[2] = round(z * _PER_UNIT)
        return True
