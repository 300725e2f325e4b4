"""Learns how the sensor is mounted, and its zero error, from three poses."""

from __future__ import annotations

from ._tilt import facing_up

# In 1024ths of a g.
_STILL = 32  # how far the readings of one pose may differ
_LARGEST_ERROR = 256
_LOWERED = 300  # about 17 degrees

_FLAT = "Calibrate 1/3\nLay it flat, screen\nup, and let go.\nRelaunch cancels"
_RIGHT = "Calibrate 2/3\nLower the RIGHT edge\nand hold it there"
_BOTTOM = "Calibrate 3/3\nLower the BOTTOM edge\nand hold it there"
_AGAIN = "That did not fit.\nLay it flat, screen\nup, and let go"


class Poses:
    """`axes` has the axis that each pose showed so far: up, right, down. 1 is +x, -3 is -z."""

    def __init__(self, expected_up: int) -> None:
        self.axes: list[int] = []
        self.expected_up = expected_up
        self._ask(_FLAT)

    def add(self, mean: list[int]) -> None:
        """Takes the mean of half a second's readings."""
        if self.axes:
            self._seek_edge(mean)
        else:
            self._seek_flat(mean)

    def _ask(self, prompt: str) -> None:
        self.prompt = prompt
        self.edge = 0
        self.still: list[list[int]] = []

    def _seek_flat(self, mean: list[int]) -> None:
        if self.still and max(abs(a - b) for a, b in zip(mean, self.still[0])) > _STILL:
            self.still = []
        self.still = self.still[-8:] + [mean]
        flat = [round(sum(column) / len(self.still)) for column in zip(*self.still)]
        up = _strongest(flat)
        level = list(flat)
        level[abs(up) - 1] -= 1024 if up > 0 else -1024
        # Any axis may be the one that points up. If it is not the expected one, the board may
        # only be standing as it was, so its owner gets longer to lay it down.
        needed = 5 if abs(up) == abs(self.expected_up) else 9
        if len(self.still) >= needed and max(abs(error) for error in level) <= _LARGEST_ERROR:
            self.flat, self.level = flat, tuple(level)
            self.axes.append(up)
            self._ask(_RIGHT)

    def _seek_edge(self, mean: list[int]) -> None:
        axes = self.axes
        change = [a - b for a, b in zip(mean, self.flat)]
        change[abs(axes[0]) - 1] = 0
        edge = _strongest(change)
        _, other, size = sorted(abs(value) for value in change)
        if size < _LOWERED or size < 2 * other or abs(edge) == abs(axes[-1]):
            edge = 0
        held, self.edge = edge and edge == self.edge, edge
        if not held:
            return
        axes.append(edge)
        if len(axes) == 2:
            self._ask(_BOTTOM)
        elif axes[0] != facing_up(axes[1], axes[2]):
            # Half of all answers describe a mirror image, which no mounting gives: a wrong edge.
            axes.clear()
            self._ask(_AGAIN)


def _strongest(vector: list[int]) -> int:
    size = max(abs(value) for value in vector)
    return vector.index(size) + 1 if size in vector else -1 - vector.index(-size)
