"""Turns real time into a whole number of fixed steps."""

from __future__ import annotations

from time import sleep

from supervisor import ticks_ms

TICKS = 0x1FFFFFFF  # ticks_ms() wraps here, for the first time a minute after power-up
_SLOWEST_MS = 130  # a longer frame slows the world down
_STALL_MS = 300  # and a longer one still is not made up for at all


class Clock:
    def __init__(self) -> None:
        self.restart(50)

    def restart(self, rate: int) -> None:
        self.rate = rate
        self.now = ticks_ms()
        self.elapsed = 0
        self.owed = 1000  # in thousandths of a step

    def wait(self) -> int:
        """Sleeps until a step is due, and returns how many are."""
        rate = self.rate
        while True:
            now = ticks_ms()
            elapsed = (now - self.now) & TICKS
            lacking = 1000 - self.owed - min(elapsed, _SLOWEST_MS) * rate
            if lacking <= 0:
                break
            sleep((lacking + rate - 1) // rate / 1000)
        self.now = now
        self.elapsed = min(elapsed, _SLOWEST_MS)
        owed = 1000 if elapsed > _STALL_MS else 1000 - lacking
        self.owed = owed % 1000
        return owed // 1000

    def spent(self) -> int:
        """Milliseconds since this frame began."""
        return (ticks_ms() - self.now) & TICKS
