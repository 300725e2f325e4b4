"""The 74HC165 that gathers a PyBadge's buttons."""

from collections.abc import Callable


class HC165:
    """Follows its inputs while the latch is low; then each rising clock shifts out the next."""

    def __init__(self, inputs: Callable[[], int]) -> None:
        """Bit 0 of `inputs()` is the first to come out."""
        self._inputs = inputs
        self._bits = 0
        self._latch = self._clock = False

    def drive(self, latch: bool, clock: bool) -> None:
        if not self._latch:
            self._bits = self._inputs()
        elif latch and clock and not self._clock:
            self._bits >>= 1
        self._latch, self._clock = latch, clock

    def output(self) -> bool:
        return bool((self._bits if self._latch else self._inputs()) & 1)
