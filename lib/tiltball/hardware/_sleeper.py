"""Switches the screen off when the board has been left alone, and on again when it is touched."""

from __future__ import annotations

import atexit

from micropython import const

from .._clock import TICKS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._controls import Controls
    from ._screen import Screen
    from ._tilt import Tilt

# A movement parts a quick mean of the readings from a slow one. Noise is too brief to move either,
# and a sensor's drift is slow enough for both to follow.
_BITS = const(8)  # that the means carry below a reading's 1024ths of a g
_QUICK_BITS = const(3)  # a mean of about eight readings
_SLOW_BITS = const(10)  # and of a thousand
_MOVED = const(72 * 72)  # 0.07 g squared, which is a tilt of 4 degrees

_DISPLAY_OFF = const(0x28)  # commands that all the colour chips share
_DISPLAY_ON = const(0x29)


class Sleeper:
    """Set `last_use` to the present tick to keep the screen awake."""

    def __init__(self, minutes: float, screen: Screen, controls: Controls, tilt: Tilt) -> None:
        self.patience = int(minutes * 60_000)
        self.screen = screen
        self.controls = controls
        self.tilt = tilt
        self.tired = False
        self.asleep = False  # it follows `tired` as soon as the bus is free
        self.last_use = -1
        self.held = 0
        self.light: float = 1  # the backlight's brightness, to wake with
        self.picture: Any = None
        self.quick = [0, 0, 0]
        self.slow = [0, 0, 0]
        self.at_exit = self._wake  # the firmware does not light a built-in screen again

    def watch(self, now: int, action: int) -> None:
        """Call once a frame, when the tilt and the controls have been read."""
        controls = self.controls
        tilt = self.tilt
        # A button counts as it goes down or up, so that one which is stuck drains no battery.
        used = self._moved() or action or controls.pressed or controls.held != self.held
        self.held = controls.held
        nothing_could_wake_it = not (controls.names or tilt.sensor.present)
        if used or nothing_could_wake_it or self.last_use < 0:
            self.last_use = now
            self.tired = False
            if self.asleep:  # what wakes it does nothing else, be it a press or a shake
                controls.ignore_presses()
                tilt.shaken, tilt.shaking = False, True
                tilt.first_jolt, tilt.last_jolt = -1, now
        elif (now - self.last_use) & TICKS > self.patience:
            self.tired = True
        if self.tired != self.asleep:
            self._follow()
            atexit.unregister(self.at_exit)
            if self.asleep:
                atexit.register(self.at_exit)

    def _wake(self) -> None:
        self.tired = False
        self._follow()

    def _follow(self) -> None:
        if not self.screen.is_locked():
            self.asleep = self.tired
            (self.screen.switch or self._switch)(not self.asleep)

    def _switch(self, on: bool) -> None:
        """A panel whose commands are not known gets a black picture instead."""
        display = self.screen.display
        if self.screen.origin is not None:
            display.bus.send(_DISPLAY_ON if on else _DISPLAY_OFF, b"")
        elif on:
            display.root_group = self.picture
        else:
            self.picture = display.root_group
            display.root_group = None  # type: ignore[assignment]
            display.refresh()
        if on:
            self.screen.revive()
        try:
            # A backlight that is lit by a low pin reads as 0 when it is full on.
            before = display.brightness or 1
            display.brightness = self.light if on else 0
            self.light = before
        except RuntimeError:  # it has none
            pass

    def _moved(self) -> bool:
        reading = self.tilt.sensor.reading
        quick = self.quick
        slow = self.slow
        moved = 0
        for axis in range(3):
            quick[axis] += (reading[axis] << _BITS) - quick[axis] >> _QUICK_BITS
            gap = quick[axis] - slow[axis]
            slow[axis] += gap >> _SLOW_BITS
            gap = min(abs(gap) >> _BITS, _MOVED)
            moved += gap * gap
        if moved < _MOVED:
            return False
        for axis in range(3):
            slow[axis] = quick[axis] = reading[axis] << _BITS
        return True
