"""A speaker or a buzzer, which keeps a list of what it has played."""

from typing import NamedTuple


class Tone(NamedTuple):
    start: float
    frequency: float
    seconds: float


class Speaker:
    """Times are the board's seconds."""

    def __init__(self) -> None:
        self.ended: list[Tone] = []
        self.frequency = 0.0  # that is sounding, or 0
        self._since = 0.0

    def sound(self, frequency: float, now: float) -> None:
        if frequency != self.frequency:
            if self.frequency and now > self._since:
                self.ended.append(Tone(self._since, self.frequency, now - self._since))
            self.frequency, self._since = frequency, now

    def tones(self, now: float) -> list[Tone]:
        """The last may still be sounding."""
        unfinished = [Tone(self._since, self.frequency, now - self._since)]
        return self.ended + (unfinished if self.frequency else [])
