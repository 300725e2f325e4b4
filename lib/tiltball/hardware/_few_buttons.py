"""Ways to reach every action on a board with one button, or none."""

from __future__ import annotations

from . import CALIBRATE, NEXT, PAUSE, RELAUNCH
from ._controls import Controls, _since

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_DOUBLE_TAP_MS = 400
_LONG_MS = 700
_CALIBRATE_MS = 3000
# Of 1024 to the g, along the axis through the screen: 45 and 10 degrees past upright.
_OVER = 720
_BACK = 180
_PUT_AWAY_MS = 10_000  # after so long, the other face is the usual one
_SLIDE_SHOW_MS = 30_000


class OneButton(Controls):
    """A press always pauses or resumes. What it turns out to be undoes that, then acts."""

    def __init__(self, keys: Any, event: Any, label: str) -> None:
        lines = (f"{label}: pause", " twice: relaunch", " hold 1s: next scene", " 3s: calibrate")
        super().__init__(keys, event, 0, "\n".join(lines))
        self.tapped = -1  # when a tap ended that may be the first of two
        self.second_tap = False
        self.owed = 0  # an action for the next poll

    def poll(self, now: int) -> int:
        action, self.owed = self.owed, 0
        action = action or Controls.poll(self, now)
        if not action and self.tapped >= 0 and _since(self.tapped, now) > _DOUBLE_TAP_MS:
            self.tapped = -1
        return action

    def _pause(self, pressed: bool, time: int) -> int:
        down = self.pause_down
        action = Controls._pause(self, pressed, time)
        if pressed:
            self.second_tap = self.tapped >= 0 and _since(self.tapped, time) <= _DOUBLE_TAP_MS
            self.tapped = -1
        elif down >= 0 and _since(down, time) < _LONG_MS:
            if self.second_tap:
                return RELAUNCH
            self.tapped = time
        elif down >= 0 and _since(down, time) < _CALIBRATE_MS:
            self.owed = NEXT
            return PAUSE
        return action


class NoButtons(Controls):
    """The board is turned over and back; how long it stayed over chooses the action."""

    def __init__(self) -> None:
        lines = ("Shake: relaunch", "Flip and back: next", " after 2s: pause", " 5s: calibrate")
        super().__init__(None, None, 0, "\n".join(lines))
        self.usual_face = 0  # 1 or -1, once it is known
        self.turned = -1  # when it was turned over
        self.shown = -1  # when the scene last changed, without a sensor

    def poll(self, now: int) -> int:
        action = Controls.poll(self, now)
        if action or self.shown < 0:
            self.shown = now
        if action or not self.tilt:
            return action
        if self.tilt.sensor.present:
            self.shown = now
            return self._flip(now)
        # Nothing on the board can ask for the next scene, so it comes by itself.
        if _since(self.shown, now) < _SLIDE_SHOW_MS:
            return 0
        self.shown = now
        return NEXT

    def _flip(self, now: int) -> int:
        tilt = self.tilt
        upness = tilt.sensor.reading[abs(tilt.up) - 1] * (1 if tilt.up > 0 else -1)
        if self.calibration:
            self.usual_face, self.turned = 0, -1
        elif not self.usual_face:
            # The mounting may be a wrong guess, so how the board lies at first has the last word.
            self.usual_face = -1 if upness < -_OVER else 1
        elif tilt.shaking:
            self.turned = -1
        elif self.turned < 0:
            if upness * self.usual_face < -_OVER:
                self.turned = now
        elif _since(self.turned, now) > _PUT_AWAY_MS:
            self.usual_face, self.turned = -self.usual_face, -1
        elif upness * self.usual_face > -_BACK:
            over = _since(self.turned, now)
            self.turned = -1
            if over >= 200:
                return NEXT if over < 2000 else PAUSE if over < 5000 else CALIBRATE
        return 0
