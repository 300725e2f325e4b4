"""A square wave from a SAMD's analogue output, with the members of a `PWMOut`."""

from __future__ import annotations

from array import array

from audiocore import RawSample
from audioio import AudioOut

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin

# Unsigned, as the converter takes it. Half of its range is loud enough through an amplifier.
_WAVE = (0xC000,) * 4 + (0x4000,) * 4


class Dac:
    """Making one takes 35 ms, in which the firmware raises the pin to half way."""

    def __init__(self, pin: Pin) -> None:
        self.frequency = 500
        self._wave = RawSample(array("H", _WAVE))
        self._audio = AudioOut(pin)

    @property
    def duty_cycle(self) -> int:
        return 0x8000 if self._audio.playing else 0

    @duty_cycle.setter
    def duty_cycle(self, duty: int) -> None:
        if duty:
            self._wave.sample_rate = len(_WAVE) * self.frequency
            self._audio.play(self._wave, loop=True)
        elif self._audio.playing:
            self._audio.stop()

    def deinit(self) -> None:
        self._audio.deinit()
