"""From a sensor's readings to a steady downhill direction on the screen, and shakes."""

from __future__ import annotations

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# In 1024ths of a g, sized for noise of 20. Means carry 8 more bits.
_JUMP = const(104 << 8)  # a sample this far from the recent mean is a movement: 5 deviations
_DRIFT = const(27 << 8)  # and so is a recent mean this far from the long one
_CREEP = const(12 << 8)  # or a long mean this far from where it was held
_SMALLEST = const(41)  # a weaker pull would keep a ball creeping for minutes
_LEAVE_ZERO = const(34)
_RETURN_TO_ZERO = const(26)
_SETTLE_MS = const(1500)
_HARD = const(1900 * 1900)  # squared; rocking never pulls this hard


class Tilt:
    """`x` and `y` point downhill on the screen, 1024 to the g."""

    def __init__(self, turns: int, notify: Callable[[str], object]) -> None:
        self.x = 0
        self.y = 1024
        self.sensor: Any = None
        self.usual_axes = (-1, 2)
        self.shaken = False
        self.shaking = 0  # ms until the present shake is over
        self.elapsed = 0
        self._turns = turns
        self._notify = notify
        self._then = -1
        self._quiet = 0
        self._jolt_age = 0

    def mount(self, axes: tuple[int, int], level: tuple[int, ...]) -> None:
        """`axes` are for the upright screen (1 is +x, -3 is -z); `level` is the zero error."""
        right, down = axes
        for _ in range(self._turns):
            right, down = down, -right
        self._right = _Axis(right, level)
        self._down = _Axis(down, level)
        self.normal = 5 - abs(right) - abs(down)  # index of the axis through the screen

    def read(self, now: int) -> None:
        """Call once a frame. While the sensor fails, the last tilt stays."""
        elapsed = (now - self._then) & 0x1FFFFFFF if self._then >= 0 else 0
        self.elapsed = elapsed = elapsed if elapsed < 100 else 100
        self._then = now
        sensor = self.sensor
        if not sensor.read():
            if sensor.failed:
                if self._quiet <= 0:
                    self._notify("Sensor lost: check its wires")
                self._quiet = 60_000  # ms without trouble before it is said again
            return
        if self._quiet > 0:
            self._quiet -= elapsed

        reading = sensor.reading
        self.x = self._right.follow(reading, elapsed)
        self.y = self._down.follow(reading, elapsed)

        x, y, z = reading
        hard = not -4096 < x < 4096 or not -4096 < y < 4096 or not -4096 < z < 4096
        if hard or x * x + y * y + z * z > _HARD:
            # One knock is not a shake, and one long shake is not two.
            if not self.shaking:
                self._jolt_age = 0
            elif self._jolt_age >= 60:
                self.shaken = True
                self._jolt_age = -1
            self.shaking = 450
        if self.shaking:
            self.shaking = max(0, self.shaking - elapsed)
            if self._jolt_age >= 0:
                self._jolt_age += elapsed or 1


class _Axis:
    """Follows a movement at once, averages it for a while, then holds perfectly still."""

    def __init__(self, axis: int, level: tuple[int, ...]) -> None:
        self._index = abs(axis) - 1
        self._scale = 256 if axis > 0 else -256
        self._zero = level[self._index]
        self._recent = self._mean = self._held = 1 << 24  # so the first sample is a movement
        self._count = self._settling = self._value = 0

    def follow(self, reading: list[int], elapsed: int) -> int:
        sample = (reading[self._index] - self._zero) * self._scale
        count = self._count
        if count < 256:
            count += 1
        step = sample - self._recent
        recent = self._recent + step // (count if count < 8 else 8)
        mean = self._mean + (sample - self._mean) // count
        if not (
            -_JUMP < step < _JUMP
            and -_DRIFT < recent - mean < _DRIFT
            and (self._settling > 0 or -_CREEP < mean - self._held < _CREEP)
        ):
            recent = mean = sample
            count = 1
            self._settling = _SETTLE_MS
        self._recent, self._mean, self._count = recent, mean, count

        if self._settling > 0:
            self._settling -= elapsed
            self._held = mean
            value = (mean + 128) >> 8
            size = abs(value)
            if size < (_RETURN_TO_ZERO if self._value else _LEAVE_ZERO):
                size = 0
            elif size < _SMALLEST:
                size = _SMALLEST
            elif size > 2048:
                size = 2048
            self._value = size if value > 0 else -size
        return self._value
