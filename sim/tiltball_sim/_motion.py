"""How the board is held, and what its accelerometer feels."""

import math
import random

from ._errors import UserError
from ._parts import DIRECTIONS, MOUNTINGS
from .chips.accelerometers import Vector

SHAKE_SECONDS = 0.6
_SHAKE_HZ = 5
_SHAKE_G = (2.4, 1.8, 0.0)  # 3 g at its peak, across the screen


class Motion:
    """Vectors are in g and in the screen's frame: x right, y down, z into the glass."""

    def __init__(self, mounting: tuple[str, str]) -> None:
        if tuple(mounting) not in MOUNTINGS:
            raise UserError(f"A mounting is two of {', '.join(DIRECTIONS)}, at right angles.")
        x, y = DIRECTIONS[mounting[0]], DIRECTIONS[mounting[1]]
        z = tuple(x[i - 2] * y[i - 1] - x[i - 1] * y[i - 2] for i in range(3))
        self._axes = (x, y, z)
        self._random = random.Random(1)
        self.gravity: Vector = (0.0, 1.0, 0.0)
        self.noise = 0.0  # standard deviation on each axis
        self.offset: Vector = (0.0, 0.0, 0.0)  # along the sensor's own axes
        self.shaken_at = -math.inf

    def tilt(self, x: float, y: float, z: float | None = None) -> None:
        """Without `z`, the screen faces up and takes whatever is left of 1 g."""
        self.gravity = (x, y, math.sqrt(max(0.0, 1 - x * x - y * y)) if z is None else z)

    def reading(self, now: float) -> Vector:
        """The sensor's reading: at rest, +1 g on the axis that points up."""
        since = now - self.shaken_at
        swing = math.sin(math.tau * _SHAKE_HZ * since) if since < SHAKE_SECONDS else 0.0
        felt = [swing * peak - pull for peak, pull in zip(_SHAKE_G, self.gravity, strict=True)]
        x, y, z = (
            axis[0] * felt[0] + axis[1] * felt[1] + axis[2] * felt[2] + error + self._jitter()
            for axis, error in zip(self._axes, self.offset, strict=True)
        )
        return x, y, z

    def _jitter(self) -> float:
        return self._random.gauss(0, self.noise) if self.noise else 0.0
