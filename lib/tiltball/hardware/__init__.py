"""Finds this board's screen, buttons and sensor. Private: programs use `tiltball.kit`.

Modules load when they are needed, and those that only set things up are unloaded again, since
a board compiles each one into its small heap.
"""

from __future__ import annotations

from tiltball.settings import _unload

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from tiltball.settings import Settings

    from ._calibration import Calibration
    from ._controls import Controls
    from ._screen import Screen
    from ._tilt import Tilt

PAUSE = 1
RELAUNCH = 2
NEXT = 3
CALIBRATE = 4


class Hardware:
    """Open the screen first, as its rotation turns the tilt. Faults are told to `notify`.

    Pass `share_bus=True` if the program uses `board.I2C()` itself. Otherwise that bus's pins
    are taken, to run them faster than its 100 kHz.
    """

    def __init__(
        self, config: Settings, notify: Callable[[str], object], share_bus: bool = False
    ) -> None:
        from ._boards import wiring
        from ._buses import Buses

        self.config = config
        self.notify = notify
        self.wiring = wiring(config, notify)
        self.buses = Buses(self.wiring["i2c"], config.i2c_khz or 400, share_bus)
        self.turns = 0  # quarter turns of the picture from the board's upright
        self.controls: Controls | None = None
        self.tilt: Tilt | None = None
        _unload("tiltball.hardware._boards")

    def open_screen(self, display: Any = None) -> Screen:
        """Takes any displayio display, or finds one. Does not return until there is one."""
        from ._find_screen import find_screen

        screen = find_screen(self, display)
        _unload("tiltball.hardware._find_")
        return screen

    def open_controls(self) -> Controls:
        """The buttons, the console keys and, once the tilt is open, the shake."""
        from ._find_buttons import find_controls

        self.controls = find_controls(self)
        self.controls.tilt = self.tilt
        _unload("tiltball.hardware._find_")
        return self.controls

    def open_tilt(self, sensor: Any = None) -> Tilt:
        """Takes any object with `acceleration` in m/s^2, or finds a chip on the buses."""
        from ._find_sensor import find_tilt

        self.tilt = find_tilt(self, sensor)
        if self.controls:
            self.controls.tilt = self.tilt
        _unload("tiltball.hardware._find_")
        return self.tilt

    def calibrate(self, now: int) -> Calibration | None:
        """Starts a calibration, if there is room. Call its `update` once a frame until False."""
        try:
            from ._calibration import Calibration

            calibration = Calibration(self, now)
        except MemoryError:
            calibration = None
        _unload("tiltball.hardware._calibration")
        _unload("tiltball.hardware._stored")
        if calibration is None:
            self.notify("No memory to calibrate: try another scene")
        return calibration
