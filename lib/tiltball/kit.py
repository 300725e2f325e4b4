"""The screen, the tilt and the buttons, ready to go around a loop of your own."""

from __future__ import annotations

from ._loading import load, unload
from ._loop import FrameLoop
from .hardware import NEXT, PAUSE, RELAUNCH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from busdisplay import BusDisplay
    from displayio import Group

    from ._game_tools import GameTools
    from .hardware._types import Accelerometer
    from .physics import World
    from .view import View
else:
    GameTools = object  # its members come through __getattr__, to cost the toy no heap

_ACTIONS = {PAUSE: "pause", RELAUNCH: "relaunch", NEXT: "next"}


class Kit(GameTools):
    """Finds the board's parts, as settings.toml describes them, unless you bring your own.

    `display` is any displayio display, and `sensor` any object with `acceleration` in m/s^2.
    Pass `share_bus=True` if your program uses `board.I2C()` itself. With `controls=False` the
    buttons are the program's alone: they do not pause, relaunch or calibrate.

    `width` and `height` are the screen's, in pixels; `mono` is true if it has one bit a pixel,
    and `round` if it is round.
    """

    def __init__(
        self,
        display: BusDisplay | None = None,
        sensor: Accelerometer | None = None,
        *,
        share_bus: bool = False,
        controls: bool = True,
    ) -> None:
        if display is not None or sensor is not None:
            load("tiltball._checks").check_parts(display, sensor)
            unload("tiltball._checks")
        self._loop = loop = FrameLoop(display, sensor, share_bus, controls)
        self.width: int = loop.screen.display.width
        self.height: int = loop.screen.display.height
        self.mono: bool = loop.screen.mono
        self.round: bool = loop.screen.round

    @property
    def group(self) -> Group:
        """The displayio Group on the screen. Append your own layers to it."""
        return self._loop.panel.group

    @property
    def tilt_x(self) -> float:
        """How far the right edge is lowered, in g."""
        return self._loop.tilt.x / 1024

    @property
    def tilt_y(self) -> float:
        """How far the bottom edge is lowered, in g."""
        return self._loop.tilt.y / 1024

    @property
    def gravity(self) -> float:
        """In px/s^2 at a tilt of 1 g, from 0 to 8000. At 0, the world's own is left alone."""
        return self._loop.gravity

    @gravity.setter
    def gravity(self, value: float) -> None:
        # On a board an import allocates, and a game may set this in every frame.
        if not ((type(value) is int or type(value) is float) and 0 <= value <= 8000):
            from .physics._arguments import checked

            checked("gravity", value, 0, 8000)
        self._loop.gravity = value

    @property
    def paused(self) -> bool:
        """While it is true, `update` takes no steps. The pause button turns it over."""
        return self._loop.paused

    @paused.setter
    def paused(self, value: bool) -> None:
        self._loop.paused = bool(value)

    def notify(self, text: str) -> None:
        """Prints a message, and shows it for long enough to read."""
        if not isinstance(text, str):
            raise ValueError(f"text must be a string, not {text!r}")
        self._loop.notices.add(text)

    def show(
        self,
        world: World,
        gravity: float = 0,
        *,
        background: int = 0,
        each_step: Callable[[], object] | None = None,
        border: int | None = None,
    ) -> View:
        """From now on `update` steps and draws this world, on a `background` of 0xRRGGBB.

        `gravity` sets the property of that name. `each_step` is called before each step.
        `border` is a colour for the arena's edge.
        """
        from .physics._arguments import checked, whole

        checked("gravity", gravity, 0, 8000)
        whole("background", background, 0, 0xFFFFFF)
        if not (each_step is None or callable(each_step)):
            raise ValueError(f"each_step must be a function or None, not {each_step!r}")
        view = load("tiltball.view").View(
            world, mono=self.mono, background=background, border=border
        )
        self._loop.gravity = gravity
        self._loop.show(world, view, each_step)
        return view

    def update(self) -> str | None:
        """One frame: waits for its time, reads the controls, steps and draws.

        Returns "pause", "relaunch", "next" or None. It pauses and calibrates by itself.
        """
        return _ACTIONS.get(self._loop.run_frame())

    def release(self) -> None:
        """Stops showing the world and releases its view, to give their memory back."""
        view = self._loop.panel.view
        self._loop.show(None, None, None)
        if view is not None:
            view.release()

    def __getattr__(self, name: str) -> object:
        return load("tiltball._game_tools").equip(self, name)


def loop_of(kit: Kit) -> FrameLoop:
    """For the toy and its scenes. It is not public."""
    return kit._loop
