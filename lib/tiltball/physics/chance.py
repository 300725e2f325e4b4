"""Random numbers that are the same on every interpreter."""

from __future__ import annotations

from ._arguments import whole


class Random:
    """Whole numbers that depend on nothing but `seed`, from 0 to 2^30 - 1."""

    def __init__(self, seed: int = 0) -> None:
        self._generator = Generator(seed)

    def randint(self, low: int, high: int) -> int:
        """From `low` to `high`, both included and at most 2^24 apart."""
        low = whole("low", low, -0x20000000, 0x20000000)
        return low + self._generator.below(whole("high", high, low, low + 0x1000000) - low + 1)


class Generator:
    """Adds two Lehmer generators, each small enough never to leave a board's small integers."""

    def __init__(self, seed: int) -> None:
        seed = whole("seed", seed, 0, 0x3FFFFFFF)
        # A Feistel network: neighbouring seeds part company, and no two give one state.
        left, right = seed >> 15, seed & 0x7FFF
        for key in (9973, 20011, 3121, 28657, 15013):
            left, right = right, left ^ ((right * (right ^ key) >> 7) + key) & 0x7FFF
        self.first = left * 31 + 1
        self.second = right * 31 + 1

    def below(self, count: int) -> int:
        return (self.next_bits() << 15 | self.next_bits()) % count

    def next_bits(self) -> int:
        """Fifteen of them."""
        self.first = self.first * 1007 % 1048573
        self.second = self.second * 1014 % 1048571
        return (self.first + self.second) & 0x7FFF
