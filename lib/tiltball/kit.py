"""The screen, the tilt and the buttons, ready to go around a loop of your own."""

from __future__ import annotations

from ._loading import load, machine_code, unload
from ._loop import FrameLoop
from .hardware import BUTTONS, NEXT, PAUSE, RELAUNCH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from busdisplay import BusDisplay
    from displayio import Group

    from .hardware._types import Accelerometer
    from .physics import World
    from .view import View
    from .view.text import Text

_ACTIONS = {PAUSE: "pause", RELAUNCH: "relaunch", NEXT: "next"}


class Kit:
    """Finds the board's parts, as settings.toml describes them, unless you bring your own.

    `display` is any displayio display, and `sensor` any object with `acceleration` in m/s^2.
    Pass `share_bus=True` if your program uses `board.I2C()` itself. With `controls=False` the
    buttons are the program's alone: they do not pause, relaunch or calibrate. With `sleep=True`
    the screen goes off and the world stops when the board is left alone, as the toy's do.

    `width` and `height` are the screen's, in pixels; `mono` is true if it has one bit a pixel,
    and `round` if it is round. `buttons` has those of a, b, left, right, up, down, start and select
    that the board has.
    """

    def __init__(
        self,
        display: BusDisplay | None = None,
        sensor: Accelerometer | None = None,
        *,
        share_bus: bool = False,
        controls: bool = True,
        sleep: bool = False,
    ) -> None:
        if display is not None or sensor is not None:
            load("tiltball._checks").check_parts(display, sensor)
            unload("tiltball._checks")
        self._loop = loop = FrameLoop(display, sensor, share_bus, controls, sleep)
        self.width: int = loop.screen.display.width
        self.height: int = loop.screen.display.height
        self.mono: bool = loop.screen.mono
        self.round: bool = loop.screen.round
        self.buttons = tuple([name for name in BUTTONS if name in loop.controls.names])
        if loop.settings.native is False and self.native:
            machine_code().give_way()
        print("Physics: machine code" if self.native else "Physics: bytecode")

    @property
    def native(self) -> bool:
        """Whether the physics runs as machine code, and not as the slower bytecode."""
        return machine_code() is not None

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
    def tilt_z(self) -> float:
        """The pull into the glass, in g: 1 while the screen faces up, and -1 face down."""
        return self._loop.tilt.z / 1024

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
            world,
            mono=self.mono,
            background=background,
            border=border,
            size=(self.width, self.height),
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

    def held(self, name: str) -> bool:
        """Whether a button was down at the last `update`. False if the board lacks it."""
        return self._loop.controls.is_down(name, False)

    def pressed(self, name: str) -> bool:
        """Whether a button went down, however briefly, between the last two `update`s."""
        return self._loop.controls.is_down(name, True)

    def tone(self, frequency: float, seconds: float = 0.1) -> None:
        """Starts a tone of so many Hz, in place of the last. `update` ends it."""
        try:
            fits = 20 <= frequency <= 8000 and 0 <= seconds <= 10
        except TypeError:
            fits = False
        if not fits:
            raise ValueError("frequency must be from 20 to 8000, and seconds from 0 to 10")
        if self._loop.sound:
            self._loop.sound.play(frequency, seconds)

    def remember(self, name: str, number: int) -> None:
        """Keeps a whole number of 32 bits through a loss of power, for up to 16 names."""
        self._loop.open_store().remember(name, number)

    def recall(self, name: str, default: int = 0) -> int:
        """The number that was last remembered under this name, or `default`."""
        return self._loop.open_store().recall(name, default)

    def forget(self, name: str) -> None:
        """Frees a remembered name for another."""
        self._loop.open_store().forget(name)

    def add_text(
        self,
        text: str,
        x: float,
        y: float,
        color: int = 0xFFFFFF,
        scale: int = 1,
        *,
        background: int | None = None,
    ) -> Text:
        """As `View.add_text`, but at a pixel of the screen, and kept from one world to the next."""
        add = load("tiltball.view.text").add_text
        return add(self._loop.panel, self.mono, text, (x, y), color, scale, background)

    def preload(self, *calls: str) -> None:
        """Loads now the code that these calls would stop for, as in `preload("add_wall")`.

        "many" stands for the faster drawing that begins once there are many balls or particles.
        """
        load("tiltball._preload").preload(calls, self._loop)
        unload("tiltball._preload")


def loop_of(kit: Kit) -> FrameLoop:
    """For the toy and its scenes. It is not public."""
    return kit._loop
