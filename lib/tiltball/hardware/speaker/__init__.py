"""A speaker or a buzzer. It is loaded for the first tone, and gives way if the heap is short."""

from __future__ import annotations

import sys
from time import sleep

import board
import microcontroller
from digitalio import DigitalInOut
from micropython import const
from supervisor import ticks_ms

from ..._clock import TICKS, since

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from busio import I2C

    from ..._loop import FrameLoop

_HALF_DUTY = const(0x8000)


class Speaker:
    amplifier: Any = None  # its `value` switches it on

    def __init__(self, pin_name: str, buses: list[I2C]) -> None:
        pin = getattr(board, pin_name)
        self.sounding = self.powered = False
        self.ends = 0  # the tick at which the last tone does
        self.cued_frequency = self.cued_seconds = 0.0  # of a tone to begin with the next frame
        # That pin of a SAMD has no timer.
        if "SAMD" in sys.platform and pin is microcontroller.pin.PA02:  # type: ignore[attr-defined]
            from ._dac import Dac

            self.output: Any = Dac(pin)
        else:
            from pwmio import PWMOut

            self.output = PWMOut(pin, variable_frequency=True)
        try:
            if pin is getattr(board, "SPEAKER", None):
                self._find_amplifier(buses)
        except Exception:
            self.output.deinit()
            raise

    def play(self, frequency: float, seconds: float) -> None:
        self.stop()
        self.cued_seconds = 0
        if seconds:
            self._power(True)
            self.output.frequency = int(frequency + 0.5)
            self.output.duty_cycle = _HALF_DUTY
            self.ends = ticks_ms() + int(1000 * seconds + 0.5) & TICKS
            self.sounding = True

    def stop(self) -> None:
        self.output.duty_cycle = 0
        self.sounding = False

    def watch(self, loop: FrameLoop) -> None:
        """Ends a tone that is due to end before the next step is."""
        if self.cued_seconds:
            self.play(self.cued_frequency, self.cued_seconds)
        if loop.sleeper and loop.sleeper.asleep:
            self.stop()
            self._power(False)
        elif self.sounding:
            clock = loop.clock
            left = since(ticks_ms(), self.ends)
            if left <= 0 or (
                clock.rate and (left + clock.spent()) * clock.rate + clock.owed <= 1000
            ):
                sleep(max(0, left) / 1000)
                self.stop()

    def deinit(self) -> None:
        self._power(False)
        if self.amplifier:
            self.amplifier.deinit()
        self.output.deinit()

    def _find_amplifier(self, buses: list[I2C]) -> None:
        if hasattr(board, "SPEAKER_ENABLE"):
            self.amplifier = DigitalInOut(board.SPEAKER_ENABLE)
            self.amplifier.switch_to_output()
        elif board.board_id == "adafruit_esp32s3_camera":
            from ._expander import ExpanderPin

            self.amplifier = ExpanderPin(buses)

    def _power(self, on: bool) -> None:
        """The amplifier stays on between tones, or a click could be over before it had started."""
        if self.amplifier and on != self.powered:
            self.amplifier.value = self.powered = on
