"""Runs a calibration: averages the readings, times out, and keeps the result."""

from __future__ import annotations

from micropython import const

from ..._clock import TICKS
from ...settings import ONE_G
from .._tilt import NO_ERROR
from . import _record
from ._poses import Poses

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...settings import Settings
    from .._controls import Controls
    from .._tilt import Tilt
    from .._types import Axes, Level

_BLOCK_MS = const(500)  # readings are averaged for this long
_BLOCK_SAMPLES = const(4)  # and for longer, if there were fewer than these
_PATIENCE_MS = const(30_000)  # for each pose


class Calibration:
    """`prompt` is the text to show. Nothing changes unless all three poses are completed."""

    def __init__(self, config: Settings, controls: Controls, tilt: Tilt, now: int) -> None:
        self.config = config
        self.controls = controls
        self.tilt = tilt
        self.poses = Poses(tilt.up)
        self.prompt = self.poses.prompt
        self.running = True
        self.asked = self.block_began = now
        self.samples = 0
        self.sums = [0, 0, 0]
        controls.calibration = self

    def update(self, now: int) -> bool:
        """Call once a frame, after `tilt.read`. False once it is over."""
        if not self.running:
            return False
        sensor, poses = self.tilt.sensor, self.poses
        if not sensor.failed:
            self.samples += 1
            for axis in range(3):
                self.sums[axis] += sensor.reading[axis]
        if (now - self.asked) & TICKS >= _PATIENCE_MS:
            self._end("Calibration timed out: nothing changed")
        elif (now - self.block_began) & TICKS >= _BLOCK_MS and self.samples >= _BLOCK_SAMPLES:
            poses.add([round(total / self.samples) for total in self.sums])
            self.block_began, self.samples, self.sums = now, 0, [0, 0, 0]
            if poses.down:
                self._finish(poses.right, poses.down, poses.level)
            elif poses.prompt != self.prompt:
                self.prompt, self.asked = poses.prompt, now
        return self.running

    def cancel(self) -> None:
        """Ends it with nothing changed."""
        self._end("Calibration cancelled")

    def erase(self) -> None:
        """Ends it, and forgets the stored calibration."""
        erased = _record.erase()
        self._mount(self.tilt.usual_axes, NO_ERROR)
        self._end("Calibration erased" if erased else "Calibration could not be erased")

    def _finish(self, right: int, down: int, level: Level) -> None:
        # The edges were those of the picture, and the record is for the upright screen.
        for _ in range(self.tilt.turns):
            right, down = -down, right
        saved = _record.write((right, down), level)
        self._mount((right, down), level)

        axes = ",".join("-+"[axis > 0] + "xyz"[abs(axis) - 1] for axis in (right, down))
        errors = ",".join(f"{error / ONE_G:.3f}" for error in level)
        print(f'TILTBALL_AXES = "{axes}"\nTILTBALL_LEVEL = "{errors}"')
        config = self.config
        if config.axes or config.level:
            key = "TILTBALL_AXES" if config.axes else "TILTBALL_LEVEL"
            self._end(f"Calibrated, but {key} in settings.toml wins")
        else:
            self._end("Calibrated" if saved else "Calibrated, but not saved: see the console")

    def _mount(self, axes: Axes, level: Level) -> None:
        config = self.config
        self.tilt.mount(config.axes or axes, config.level or level)

    def _end(self, message: str) -> None:
        if self.running:
            self.running = False
            self.controls.calibration = None
            self.tilt.notify(message)
