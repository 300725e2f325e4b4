"""Turns buttons, console keys and shakes into actions."""

from __future__ import annotations

import sys

from micropython import const
from supervisor import runtime

from .._clock import since
from . import CALIBRATE, NEXT, PAUSE, RELAUNCH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._tilt import Tilt
    from ._types import KeyEvent, Keys
    from .calibration._session import Calibration

HOLD_MS = const(700)  # a shorter press is a tap
CALIBRATE_MS = const(3000)  # too long to be held by accident

# In lower case only: the arrow keys send capitals.
_KEYS = {"p": PAUSE, "r": RELAUNCH, "n": NEXT, "c": CALIBRATE}


class Controls:
    """`help` names the controls. `countdown` is the seconds until a held pause calibrates."""

    def __init__(
        self, keys: Keys | None, event: KeyEvent | None, pause_key: int, help_text: str
    ) -> None:
        self.help = help_text
        self.countdown = 0
        self.tilt: Tilt | None = None
        self.calibration: Calibration | None = None  # while one is running
        self.keys = keys
        self.events = keys.events if keys else None
        self.event = event
        self.pause_key = pause_key
        self.typed = bytearray(1)
        # When each button went down; -1 once it is up or its hold has acted.
        self.pause_down = self.relaunch_down = -1

    def poll(self, now: int) -> int:
        """The next action, or 0. Actions that come together wait for later calls."""
        events = self.events
        event = self.event
        while events is not None and event is not None and events.get_into(event):
            # The event's own time, so that a slow frame cannot make a hold of a tap.
            if event.key_number == self.pause_key:
                action = self._pause(event.pressed, event.timestamp)
            else:
                action = self._relaunch(event.pressed, event.timestamp)
            if action:
                return action

        if self.relaunch_down >= 0 and since(self.relaunch_down, now) >= HOLD_MS:
            self.relaunch_down = -1
            return NEXT
        if self.pause_down >= 0:
            held = since(self.pause_down, now)
            if held >= CALIBRATE_MS:
                return self._pause(False, now)
            if held >= HOLD_MS:
                self.countdown = (CALIBRATE_MS + 999 - held) // 1000

        while runtime.serial_bytes_available:
            # As bytes, since read(1) waits for the rest of what looks like a longer character.
            sys.stdin.readinto(self.typed)  # type: ignore[union-attr]
            key = chr(self.typed[0])
            if key in _KEYS:
                return _KEYS[key]
            if key == "e" and self.calibration:
                self.calibration.erase()

        tilt = self.tilt
        if tilt and tilt.shaken:
            tilt.shaken = False
            return RELAUNCH
        return 0

    def _pause(self, pressed: bool, time: int) -> int:
        down = self.pause_down
        self.pause_down = time if pressed else -1
        self.countdown = 0
        if pressed:
            return PAUSE
        return self._long_hold() if down >= 0 and since(down, time) >= CALIBRATE_MS else 0

    def _long_hold(self) -> int:
        if self.calibration:
            self.calibration.erase()
            return 0
        return CALIBRATE

    def _relaunch(self, pressed: bool, time: int) -> int:
        down = self.relaunch_down
        self.relaunch_down = time if pressed else -1
        if pressed or down < 0:
            return 0
        return RELAUNCH if since(down, time) < HOLD_MS else NEXT
