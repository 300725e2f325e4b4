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
        self._hardware = hardware
        self._tilt: Any = hardware.tilt
        self._poses = Poses(self._tilt.up if self._tilt else 0)
        self.prompt = self._poses.prompt
        self._running = True
        self._asked = self._block_began = now
        self._samples = 0
        self._sums = [0, 0, 0]
        if not (self._tilt and self._tilt.sensor.present):
            self._end("No sensor to calibrate")
        elif hardware.controls:
            hardware.controls.calibration = self

    def update(self, now: int) -> bool:
        """Call once a frame, after `tilt.read`. False once it is over."""
        if not self._running:
            return False
        sensor, poses = self._tilt.sensor, self._poses
        if not sensor.failed:
            self._samples += 1
            for axis in range(3):
                self._sums[axis] += sensor.reading[axis]
        if (now - self._asked) & 0x1FFFFFFF >= _PATIENCE_MS:
            self._end("Calibration timed out: nothing changed")
        elif (now - self._block_began) & 0x1FFFFFFF >= _BLOCK_MS and self._samples >= 4:
            poses.add([round(total / self._samples) for total in self._sums])
            self._block_began, self._samples, self._sums = now, 0, [0, 0, 0]
            if len(poses.axes) == 3:
                self._finish(poses.axes[1], poses.axes[2], poses.level)
            elif poses.prompt != self.prompt:
                self.prompt, self._asked = poses.prompt, now
        return self._running

    def cancel(self) -> None:
        self._end("Calibration cancelled")

    def erase(self) -> None:
        erased = _stored.erase()
        self._mount(self._tilt.usual_axes, (0, 0, 0))
        self._end("Calibration erased" if erased else "Calibration could not be erased")

    def _finish(self, right: int, down: int, level: tuple[int, ...]) -> None:
        # The edges were those of the picture, and the record is for the upright screen.
        for _ in range(self._hardware.turns):
            right, down = -down, right
        saved = _stored.save((right, down), level)
        self._mount((right, down), level)

        axes = ",".join("-+"[axis > 0] + "xyz"[abs(axis) - 1] for axis in (right, down))
        errors = ",".join(f"{error / 1024:.3f}" for error in level)
        print(f'TILTBALL_AXES = "{axes}"\nTILTBALL_LEVEL = "{errors}"')
        config = self._hardware.config
        if config.axes or config.level:
            key = "TILTBALL_AXES" if config.axes else "TILTBALL_LEVEL"
            self._end(f"Calibrated, but {key} in settings.toml wins")
        else:
            self._end("Calibrated" if saved else "Calibrated, but not saved: see the console")

    def _mount(self, axes: tuple[int, int], level: tuple[int, ...]) -> None:
        config = self._hardware.config
        self._tilt.mount(config.axes or axes, config.level or level)

    def _end(self, message: str) -> None:
        if self._running:
            self._running = False
            if self._hardware.controls:
                self._hardware.controls.calibration = None
            self._hardware.notify(message)
