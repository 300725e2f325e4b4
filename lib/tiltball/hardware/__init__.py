"""This board's screen, buttons and sensor. Private: programs use `tiltball.kit`.

`setup` finds the parts and `calibration` learns the sensor's mounting; each is unloaded when it is
done, since a board's heap is small. Of the modules here, a board loads only those that it needs.
"""

from ._controls import BUTTONS, CALIBRATE, NEXT, PAUSE, RELAUNCH
from ._screen import Screen
from ._tilt import Tilt

__all__ = ["BUTTONS", "CALIBRATE", "NEXT", "PAUSE", "RELAUNCH", "Screen", "Tilt"]
