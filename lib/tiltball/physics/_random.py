"""Random numbers that are the same on every interpreter."""

from __future__ import annotations

from ._arguments import whole


class Random:
    """Adds two Lehmer generators, each small enough never to leave a board's small integers."""

    def __init__(self, seed: int = 0) -> None:
        seed = whole("seed", seed, 0, 0x3FFFFFFF)
        # A Feistel network: neighbouring seeds part company, and no two give one state.
        left, right = seed >> 15, seed & 0x7FFF
        for key in (9973, 20011, 3121, 28657, 15013):
            left, right = right, left ^ ((right * (right ^ key) >> 7) + key) & 0x7FFF
        self._first = left * 31 + 1
        self._second = right * 31 + 1

    def randint(self, low: int, high: int) -> int:
        """From `low` to `high`, both included and at most 2^24 apart."""
        low = whole("low", low, -0x20000000, 0x20000000)
        return low + self._below(whole("high", high, low, low + 0x1000000) - low + 1)

    def _below(self, count: int) -> int:
        return (self._next() << 15 | self._next()) % count

    def _next(self) -> int:
        self._first = self._first * 1007 % 1048573
        self._second = self._second * 1014 % 1048571
        return (self._first + self._second) & 0x7FFF
