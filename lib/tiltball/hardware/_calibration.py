"""Runs a calibration: averages the readings, times out, and keeps the result."""

from __future__ import annotations

from . import _stored
from ._calibration_poses import Poses

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from . import Hardware

_BLOCK_MS = 500  # readings are averaged for this long
_PATIENCE_MS = 30_000


class Calibration:
    """`prompt` is the text to show. Nothing changes unless all three poses are completed."""

    def __init__(self, hardware: Hardware, now: int) -> None:
        self.hardware = hardware
        self.tilt: Any = hardware.tilt
        self.poses = Poses(self.tilt.up if self.tilt else 0)
        self.prompt = self.poses.prompt
        self.running = True
        self.asked = self.block_began = now
        self.samples = 0
        self.sums = [0, 0, 0]
        if not (self.tilt and self.tilt.sensor.present):
            self._end("No sensor to calibrate")
        elif hardware.controls:
            hardware.controls.calibration = self

    def update(self, now: int) -> bool:
        """Call once a frame, after `tilt.read`. False once it is over."""
        if not self.running:
            return False
        sensor, poses = self.tilt.sensor, self.poses
        if not sensor.failed:
            self.samples += 1
            for axis in range(3):
                self.sums[axis] += sensor.reading[axis]
        if (now - self.asked) & 0x1FFFFFFF >= _PATIENCE_MS:
            self._end("Calibration timed out: nothing changed")
        elif (now - self.block_began) & 0x1FFFFFFF >= _BLOCK_MS and self.samples >= 4:
            poses.add([round(total / self.samples) for total in self.sums])
            self.block_began, self.samples, self.sums = now, 0, [0, 0, 0]
            if len(poses.axes) == 3:
                self._finish(poses.axes[1], poses.axes[2], poses.level)
            elif poses.prompt != self.prompt:
                self.prompt, self.asked = poses.prompt, now
        return self.running

    def cancel(self) -> None:
        self._end("Calibration cancelled")

    def erase(self) -> None:
        erased = _stored.erase()
        self._mount(self.tilt.usual_axes, (0, 0, 0))
        self._end("Calibration erased" if erased else "Calibration could not be erased")

    def _finish(self, right: int, down: int, level: tuple[int, ...]) -> None:
        # The edges were those of the picture, and the record is for the upright screen.
        for _ in range(self.hardware.turns):
            right, down = -down, right
        saved = _stored.save((right, down), level)
        self._mount((right, down), level)

        axes = ",".join("-+"[axis > 0] + "xyz"[abs(axis) - 1] for axis in (right, down))
        errors = ",".join(f"{error / 1024:.3f}" for error in level)
        print(f'TILTBALL_AXES = "{axes}"\nTILTBALL_LEVEL = "{errors}"')
        config = self.hardware.config
        if config.axes or config.level:
            key = "TILTBALL_AXES" if config.axes else "TILTBALL_LEVEL"
            self._end(f"Calibrated, but {key} in settings.toml wins")
        else:
            self._end("Calibrated" if saved else "Calibrated, but not saved: see the console")

    def _mount(self, axes: tuple[int, int], level: tuple[int, ...]) -> None:
        config = self.hardware.config
        self.tilt.mount(config.axes or axes, config.level or level)

    def _end(self, message: str) -> None:
        if self.running:
            self.running = False
            if self.hardware.controls:
                self.hardware.controls.calibration = None
            self.hardware.notify(message)
