"""What audioio and audiopwmio share. A speaker hears a looped sample as a tone of its pitch."""

import math
from typing import Self

from .checks import Native, at_least
from .pins import Peripheral, Pin, given


class Sample(Native):
    def __init__(self, length: int, waves: int, sample_rate: int) -> None:
        self._length = length
        self._waves = waves
        self.sample_rate = sample_rate

    @property
    def sample_rate(self) -> int:
        return self._sample_rate

    @sample_rate.setter
    def sample_rate(self, value: int) -> None:
        self._sample_rate = at_least(value, 1, "sample_rate")

    def deinit(self) -> None:
        pass

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        pass


class Player(Peripheral):
    def __init__(
        self, left_channel: Pin, *, right_channel: Pin | None = None, quiescent_value: int = 0x8000
    ) -> None:
        super().__init__(left_channel=left_channel, **given(right_channel=right_channel))
        self._pin = left_channel._name
        self._ends = self._pitch = 0.0
        self._paused_at: float | None = None

    def play(self, sample: Sample, *, loop: bool = False) -> None:
        self.stop()
        if not isinstance(sample, Sample):
            raise TypeError(f"'{type(sample).__name__}' object does not support 'audiosample'")
        seconds = sample._length / sample.sample_rate
        self._ends = math.inf if loop else self._rig.now + seconds
        self._pitch = sample._waves / seconds if loop and seconds else 0
        self._rig.pulse(self._pin, self._pitch)

    def stop(self) -> None:
        self._check_alive()
        self._ends, self._paused_at = 0, None
        self._rig.pulse(self._pin, 0)

    def pause(self) -> None:
        if not self.playing:
            raise RuntimeError("Not playing")
        if self._paused_at is None:
            self._paused_at = self._rig.now
            self._rig.pulse(self._pin, 0)

    def resume(self) -> None:
        if self._paused_at is not None:
            self._ends += self._rig.now - self._paused_at
            self._paused_at = None
            self._rig.pulse(self._pin, self._pitch)

    @property
    def playing(self) -> bool:
        self._check_alive()
        self._machine.clock.poll()
        return self.paused or self._rig.now < self._ends

    @property
    def paused(self) -> bool:
        return self._paused_at is not None
