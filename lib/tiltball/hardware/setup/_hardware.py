"""Opens the board's parts."""

from __future__ import annotations

from ..._loading import unload
from ._boards import find_wiring
from ._buses import Buses
from ._buttons import find_controls
from ._screen import find_screen
from ._sensors import find_tilt

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busdisplay import BusDisplay

    from ..._loop import FrameLoop
    from ...settings import Settings
    from .._controls import Controls
    from .._screen import Screen
    from .._sound import Sound
    from .._tilt import Tilt
    from .._types import Accelerometer, Notify


class Hardware:
    """Open the screen first, as its rotation turns the tilt, and the tilt last.

    Faults are told to `notify`. Pass `share_bus=True` if the program uses `board.I2C()` itself.
    Otherwise that bus's pins are taken, to run them faster than its 100 kHz.
    """

    def __init__(self, config: Settings, notify: Notify, share_bus: bool = False) -> None:
        self.config = config
        self.notify = notify
        self.wiring, problems = find_wiring(config)
        for problem in problems:
            notify(problem)
        self.problems = config.problems + problems  # to repeat if no screen can show them
        self.buses = Buses(self.wiring.i2c, config.i2c_khz, share_bus)
        self.turns = 0  # quarter turns of the picture from the board's upright
        self.controls: Controls | None = None

    def open_screen(self, display: BusDisplay | None = None) -> Screen:
        """Takes any displayio display, or finds one. Does not return until there is one."""
        screen = find_screen(self, display)
        self.turns = screen.turns
        if screen.borrowed:
            self.buses.may_take = False  # its display may be on a ready-made bus
        if display is not None:
            self.buses.share = True
        return screen

    def open_controls(self, acting: bool = True) -> Controls:
        """The buttons, the console keys and the shake. Only `acting` buttons bring actions."""
        self.controls = find_controls(self, acting)
        return self.controls

    def open_tilt(self, sensor: Accelerometer | None = None) -> Tilt:
        """Takes any object with `acceleration` in m/s^2, or finds a chip on the buses."""
        tilt = find_tilt(self, sensor)
        if self.controls:
            self.controls.tilt = tilt
        unload("tiltball.hardware.setup")
        return tilt

    def find_sound(self, loop: FrameLoop) -> Sound | None:
        """None for a silent board."""
        pin_name = self.wiring.pins.get("speaker")
        if not pin_name or self.config.sound is False:
            return None
        from .._sound import Sound

        return Sound(loop, pin_name, list(self.buses.opened.values()))
