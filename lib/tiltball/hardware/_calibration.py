"""Learns how the sensor is mounted, and its zero error, from three poses."""

from __future__ import annotations

from . import _stored
from ._tilt import facing_up

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from . import Hardware

# Readings are averaged in blocks. Accelerations are in 1024ths of a g.
_BLOCK_MS = 500
_PATIENCE_MS = 30_000
_STILL = 32  # how far the blocks of one pose may differ
_LARGEST_ERROR = 256
_LOWERED = 300  # about 17 degrees

_FLAT = "Calibrate 1/3\nLay it flat, screen\nup, and let go.\nRelaunch cancels"
_RIGHT = "Calibrate 2/3\nLower the RIGHT edge\nand hold it there"
_BOTTOM = "Calibrate 3/3\nLower the BOTTOM edge\nand hold it there"
_AGAIN = "That did not fit.\nLay it flat, screen\nup, and let go"


class Calibration:
    """`prompt` is the text to show. Nothing changes unless all three poses are completed."""

    def __init__(self, hardware: Hardware, now: int) -> None:
        self._hardware = hardware
        self._tilt: Any = hardware.tilt
        self._running = True
        self._then = now
        self._block_ms = self._samples = 0
        self._sums = [0, 0, 0]
        self._begin(_FLAT)
        if not (self._tilt and self._tilt.sensor.present):
            self._end("No sensor to calibrate")
        elif hardware.controls:
            hardware.controls.calibration = self

    def update(self, now: int) -> bool:
        """Call once a frame, after `tilt.read`. False once it is over."""
        if not self._running:
            return False
        elapsed = (now - self._then) & 0x1FFFFFFF
        self._then = now
        self._waited += elapsed
        self._block_ms += elapsed
        sensor = self._tilt.sensor
        if not sensor.failed:
            self._samples += 1
            for axis in range(3):
                self._sums[axis] += sensor.reading[axis]
        if self._waited >= _PATIENCE_MS:
            self._end("Calibration timed out: nothing changed")
        elif self._block_ms >= _BLOCK_MS and self._samples >= 4:
            mean = [round(total / self._samples) for total in self._sums]
            self._block_ms = self._samples = 0
            self._sums = [0, 0, 0]
            if self._poses:
                self._seek_edge(mean)
            else:
                self._seek_flat(mean)
        return self._running

    def cancel(self) -> None:
        self._end("Calibration cancelled")

    def erase(self) -> None:
        erased = _stored.erase()
        self._mount(self._tilt.usual_axes, (0, 0, 0))
        self._end("Calibration erased" if erased else "Calibration could not be erased")

    def _begin(self, prompt: str) -> None:
        self._poses: list[int] = []  # the axis that each pose showed: 1 is +x, -3 is -z
        self._ask(prompt)

    def _ask(self, prompt: str) -> None:
        self.prompt = prompt
        self._waited = self._edge = 0
        self._still: list[list[int]] = []

    def _seek_flat(self, mean: list[int]) -> None:
        if self._still and max(abs(a - b) for a, b in zip(mean, self._still[0])) > _STILL:
            self._still = []
        self._still = self._still[-8:] + [mean]
        flat = [round(sum(column) / len(self._still)) for column in zip(*self._still)]
        up = _strongest(flat)
        level = list(flat)
        level[abs(up) - 1] -= 1024 if up > 0 else -1024
        # Any axis may be the one that points up. If it is not the expected one, the board may
        # only be standing as it was, so its owner gets longer to lay it down.
        blocks = 5 if abs(up) == abs(self._tilt.up) else 9
        if len(self._still) >= blocks and max(abs(error) for error in level) <= _LARGEST_ERROR:
            self._flat, self._level = flat, tuple(level)
            self._poses.append(up)
            self._ask(_RIGHT)

    def _seek_edge(self, mean: list[int]) -> None:
        change = [a - b for a, b in zip(mean, self._flat)]
        change[abs(self._poses[0]) - 1] = 0
        edge = _strongest(change)
        _, other, size = sorted(abs(value) for value in change)
        if size < _LOWERED or size < 2 * other or abs(edge) == abs(self._poses[-1]):
            edge = 0
        held, self._edge = edge and edge == self._edge, edge
        if held:
            self._poses.append(edge)
            if len(self._poses) == 2:
                self._ask(_BOTTOM)
            else:
                self._finish()

    def _finish(self) -> None:
        up, right, down = self._poses
        # Half of all answers describe a mirror image, which no mounting gives: a wrong edge.
        if up != facing_up(right, down):
            self._begin(_AGAIN)
            return
        for _ in range(self._hardware.turns):
            right, down = -down, right
        saved = _stored.save((right, down), self._level)
        self._mount((right, down), self._level)

        axes = ",".join("-+"[axis > 0] + "xyz"[abs(axis) - 1] for axis in (right, down))
        level = ",".join(f"{error / 1024:.3f}" for error in self._level)
        print(f'TILTBALL_AXES = "{axes}"\nTILTBALL_LEVEL = "{level}"')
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


def _strongest(vector: list[int]) -> int:
    """The axis of the largest part: 1 is +x, -3 is -z."""
    size = max(abs(value) for value in vector)
    return vector.index(size) + 1 if size in vector else -1 - vector.index(-size)
