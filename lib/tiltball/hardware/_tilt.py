"""From a sensor's readings to a steady downhill direction on the screen, and shakes."""

from __future__ import annotations

from micropython import const

from .._clock import QUIET_MS, TICKS
from ..settings import ONE_G

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._types import Axes, Level, Notify, Sensor

NO_ERROR: Level = (0, 0, 0)

# Accelerations are in 1024ths of a g, and the filter's carry more bits. Each of its three
# tests for a movement is over five deviations of what noise of 0.02 g does to it.
_BITS = const(8)
_JUMP = const(120 << _BITS)  # one sample, from the mean
_DRIFT = const(30 << _BITS)  # the last eight or so, from the mean
_CREEP = const(16 << _BITS)  # the mean, from where it was held
_DRIFT_SAMPLES_BITS = const(3)  # eight
_SETTLED = const(64)  # samples that are averaged before the value is held

# A smaller tilt counts as none. The gap between the two keeps noise from switching it.
_LEAVE_ZERO = const(34)
_RETURN_TO_ZERO = const(26)
_WEAKEST = const(41)  # a weaker pull would keep a ball creeping for minutes
_STRONGEST = const(2048)  # a jolt pulls no harder than this

_HARD = const(1900 * 1900)  # squared; rocking never pulls this hard
_KNOCK_MS = const(60)  # a jolt that is over sooner is a knock, not a shake
_SHAKE_OVER_MS = const(450)  # without a jolt


class Tilt:
    """`x` and `y` point downhill on the screen, and `z` into the glass, 1024 to the g.

    `shaken` is set once for each shake, and `shaking` until the last jolt has died away.
    """

    sensor: Sensor  # set, with `mount`, before the first `read`

    def __init__(self, turns: int, notify: Notify) -> None:
        self.x = self.z = 0
        self.y = ONE_G
        self.usual_axes = (-1, 2)  # without a calibration; this is a breakout that faces its owner
        self.up = 3  # the axis that reads +1 g while the screen faces up
        self.shaken = self.shaking = False
        self.turns = turns
        self.notify = notify
        self.last_failure = self.first_jolt = self.last_jolt = -1

    def mount(self, axes: Axes, level: Level) -> None:
        """`axes` are for the upright screen (1 is +x, -3 is -z); `level` is the zero error."""
        right, down = axes
        self.up = facing_up(right, down)
        for _ in range(self.turns):
            right, down = down, -right
        self.right = _Axis(right, level)
        self.down = _Axis(down, level)
        self.inward = _Axis(self.up, level)

    def read(self, now: int) -> None:
        """Call once a frame. While the sensor fails, the last tilt stays."""
        sensor = self.sensor
        if sensor.read(now):
            reading = sensor.reading
            self.x = self.right.follow(reading)
            self.y = self.down.follow(reading)
            self.z = self.inward.follow(reading)
            x, y, z = reading
            hard = x * x + y * y + z * z > _HARD
            if hard or self.shaking:
                self._follow_shake(hard, now)
        elif sensor.failed:
            if self.last_failure < 0 or (now - self.last_failure) & TICKS > QUIET_MS:
                self.notify("Sensor lost: check its wires")
            self.last_failure = now

    def _follow_shake(self, hard: bool, now: int) -> None:
        if not hard:
            self.shaking = (now - self.last_jolt) & TICKS < _SHAKE_OVER_MS
            return
        if not self.shaking:
            self.first_jolt = now
        elif self.first_jolt >= 0 and (now - self.first_jolt) & TICKS >= _KNOCK_MS:
            self.shaken = True
            self.first_jolt = -1  # one long shake is not two
        self.shaking = True
        self.last_jolt = now


def facing_up(right: int, down: int) -> int:
    """The axis that reads +1 g while the screen faces up: minus the cross product of the two."""
    third = 6 - abs(right) - abs(down)
    in_order = (abs(down) - abs(right)) % 3 == 1
    return third if (right * down < 0) == in_order else -third


class _Axis:
    """Follows a movement at once, averages it for a while, then holds perfectly still."""

    def __init__(self, axis: int, level: Level) -> None:
        self.index = abs(axis) - 1
        self.sign = 1 if axis > 0 else -1
        self.zero = level[self.index]
        self.mean = 1 << 24  # so that the first sample is a movement
        self.drift = self.held = self.count = self.value = 0

    def follow(self, reading: list[int]) -> int:
        mean = self.mean
        step = (reading[self.index] << _BITS) - mean
        drift = self.drift
        drift += (step - drift) >> _DRIFT_SAMPLES_BITS
        if not (-_JUMP < step < _JUMP and -_DRIFT < drift < _DRIFT):
            count = 1
        elif self.count < _SETTLED:
            count = self.count + 1
        elif -_CREEP < mean - self.held < _CREEP:
            self.mean = mean + step // _SETTLED
            self.drift = drift
            return self.value
        else:
            count = 1
        self.count = count
        self.drift = drift if count > 1 else 0
        self.mean = self.held = mean = mean + step // count

        value = (((mean + (1 << _BITS - 1)) >> _BITS) - self.zero) * self.sign
        size = value if value > 0 else -value
        if size < (_RETURN_TO_ZERO if self.value else _LEAVE_ZERO):
            size = 0
        elif size < _WEAKEST:
            size = _WEAKEST
        elif size > _STRONGEST:
            size = _STRONGEST
        self.value = value = size if value > 0 else -size
        return value
