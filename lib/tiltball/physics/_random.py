"""Random numbers that are the same on every interpreter."""

from __future__ import annotations

from ._arguments import whole


class Random:
    """Adds two Lehmer generators, each small enough never to leave a board's small integers."""

    def __init__(self, seed: int = 0) -> None:
        seed = whole("seed", seed, 0, 0x3FFFFFFF)
        self._first = seed % 1048572 + 1
        self._second = (seed // 1048572 + seed % 1021 * 977) % 1048570 + 1
        for _ in range(3):  # so that neighbouring seeds part company
            self._next()

    def randint(self, low: int, high: int) -> int:
        """From `low` to `high`, both included and at most 2^24 apart."""
        count = high - low + 1
        if not 0 < count <= 0x1000001:
            raise ValueError(f"high must be from {low} to {low + 0x1000000}, not {high}")
        return low + (self._next() << 15 | self._next()) % count

    def _next(self) -> int:
        self._first = self._first * 1010 % 1048573
        self._second = self._second * 1017 % 1048571
        return (self._first + self._second) & 0x7FFF
