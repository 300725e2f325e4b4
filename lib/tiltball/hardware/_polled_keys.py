"""As much of `keypad` as the controls need, for firmware built without it.

The pins are read when asked, a frame apart, which is longer than a contact bounces.
"""

from __future__ import annotations

from digitalio import DigitalInOut, Pull
from supervisor import ticks_ms

from .._clock import TICKS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin

_BOUNCE_MS = 15  # a change that follows another sooner is the contact's bounce


class Event:
    key_number = 0
    pressed = False
    timestamp = 0


class Keys:
    overflowed = False  # there is no queue

    def __init__(self, pins: list[Pin], value_when_pressed: bool, pull: bool) -> None:
        self.events = self
        self.key_count = len(pins)
        self.pressed_level = value_when_pressed
        self.inputs: list[DigitalInOut] = []
        try:
            for pin in pins:
                self.inputs.append(DigitalInOut(pin))
        except ValueError:
            for taken in self.inputs:
                taken.deinit()
            raise
        for each in self.inputs:
            each.switch_to_input(Pull.DOWN if value_when_pressed else Pull.UP)
        self.levels = [not value_when_pressed] * self.key_count
        self.changed = [ticks_ms() - _BOUNCE_MS] * self.key_count

    def get_into(self, event: Event) -> bool:
        now = ticks_ms()
        for number in range(self.key_count):
            level = self.inputs[number].value
            if level != self.levels[number] and (now - self.changed[number]) & TICKS >= _BOUNCE_MS:
                self.levels[number] = level
                self.changed[number] = now
                event.key_number = number
                event.pressed = level == self.pressed_level
                event.timestamp = now
                return True
        return False
