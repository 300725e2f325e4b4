"""Learns how the sensor is mounted, and its zero error, from three poses."""

from __future__ import annotations

from micropython import const

from ...settings import ONE_G
from .._tilt import facing_up

# In 1024ths of a g.
_STILL = const(32)  # how far the readings of one pose may differ
_LARGEST_ERROR = const(256)  # any more, and the board is not lying flat
_LOWERED = const(300)  # about 17 degrees
_CLEARLY = const(2)  # times as far as any other edge

# Means that must agree on the flat pose. Any axis may be the one that points up. If it is not the
# expected one, the board may only be standing as it was, so its owner gets longer to lay it down.
_FLAT_MEANS = const(5)
_DOUBTFUL_MEANS = const(9)

_FLAT = "Calibrate 1/3\nLay it flat, screen\nup, and let go.\nRelaunch cancels"
_RIGHT = "Calibrate 2/3\nLower the RIGHT edge\nand hold it there"
_BOTTOM = "Calibrate 3/3\nLower the BOTTOM edge\nand hold it there"
_AGAIN = "That did not fit.\nLay it flat, screen\nup, and let go"


class Poses:
    """`up`, `right` and `down` are the axes that the poses showed, or 0. 1 is +x, -3 is -z."""

    def __init__(self, expected_up: int) -> None:
        self.up = self.right = self.down = 0
        self.expected_up = expected_up
        self._ask(_FLAT)

    def add(self, mean: list[int]) -> None:
        """Takes the mean of half a second's readings."""
        if self.up:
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
        self.still = self.still[1 - _DOUBTFUL_MEANS :] + [mean]
        flat = [round(sum(column) / len(self.still)) for column in zip(*self.still)]
        up = _strongest(flat)
        level = list(flat)
        level[abs(up) - 1] -= ONE_G if up > 0 else -ONE_G
        needed = _FLAT_MEANS if abs(up) == abs(self.expected_up) else _DOUBTFUL_MEANS
        if len(self.still) >= needed and max(abs(error) for error in level) <= _LARGEST_ERROR:
            self.flat, self.level = flat, tuple(level)
            self.up = up
            self._ask(_RIGHT)

    def _seek_edge(self, mean: list[int]) -> None:
        change = [a - b for a, b in zip(mean, self.flat)]
        change[abs(self.up) - 1] = 0
        edge = _strongest(change)
        _, other, size = sorted(abs(value) for value in change)
        if size < _LOWERED or size < _CLEARLY * other or abs(edge) == abs(self.right or self.up):
            edge = 0
        held, self.edge = edge and edge == self.edge, edge
        if not held:
            return
        if not self.right:
            self.right = edge
            self._ask(_BOTTOM)
        elif self.up == facing_up(self.right, edge):
            self.down = edge
        else:
            # Half of all answers describe a mirror image, which no mounting gives: a wrong edge.
            self.up = self.right = 0
            self._ask(_AGAIN)


def _strongest(vector: list[int]) -> int:
    size = max(abs(value) for value in vector)
    return vector.index(size) + 1 if size in vector else -1 - vector.index(-size)
