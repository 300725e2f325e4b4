"""As much of `keypad` as the controls need, for firmware built without it.

The pins are read when asked, a frame apart, which is longer than a contact bounces.
"""

from __future__ import annotations

from digitalio import DigitalInOut, Pull
from supervisor import ticks_ms

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin


class Event:
    key_number = 0
    pressed = False
    timestamp = 0


class Keys:
    def __init__(self, pins: list[Pin], value_when_pressed: bool, pull: bool) -> None:
        self.events = self
        self.key_count = len(pins)
        self._pressed_level = value_when_pressed
        self._inputs: list[DigitalInOut] = []
        try:
            for pin in pins:
                self._inputs.append(DigitalInOut(pin))
        except ValueError:
            for taken in self._inputs:
                taken.deinit()
            raise
        for each in self._inputs:
            each.switch_to_input(Pull.DOWN if value_when_pressed else Pull.UP)
        self.clear()

    def clear(self) -> None:
        self._levels = [each.value for each in self._inputs]
        self._changed = [0] * self.key_count

    def get_into(self, event: Event) -> bool:
        now = ticks_ms()
        for number in range(self.key_count):
            level = self._inputs[number].value
            if level != self._levels[number] and (now - self._changed[number]) & 0x1FFFFFFF >= 15:
                self._levels[number] = level
                self._changed[number] = now
                event.key_number = number
                event.pressed = level == self._pressed_level
                event.timestamp = now
                return True
        return False
