"""The screen, the tilt and the buttons, ready to go around a loop of your own."""

from __future__ import annotations

import gc

from ._clock import Clock
from ._notices import Notices
from .hardware import CALIBRATE, NEXT, PAUSE, RELAUNCH, Hardware
from .settings import load
from .view._panel import Panel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .physics import World
    from .view import View

_ACTIONS = {PAUSE: "pause", RELAUNCH: "relaunch", NEXT: "next"}
_CALIBRATION_HEAP = 30_000
_PHYSICS_MS = 50  # with more to do than this in a frame, slow motion is better than a slide show


class Kit:
    """Finds the board's parts, as settings.toml describes them, unless you bring your own.

    `display` is any displayio display, and `sensor` any object with `acceleration` in m/s^2.
    Pass `share_bus=True` if your program uses `board.I2C()` itself.
    """

    def __init__(self, display: Any = None, sensor: Any = None, *, share_bus: bool = False) -> None:
        self.paused = False
        self.gravity: float = 0  # at full tilt, in px/s^2; 0 leaves the world's own alone
        self._notices = Notices()
        self._settings = load(self.notify)
        self._hardware = Hardware(self._settings, self.notify, share_bus)
        self._screen = self._hardware.open_screen(display)
        self._controls = self._hardware.open_controls()
        self._panel = Panel(self._screen)
        self._panel.say(self._panel.paginate(self._controls.help)[0])
        self._panel.draw()
        self._panel.say("")
        self._tilt = self._hardware.open_tilt(sensor)
        self._clock = Clock()
        self._world: World | None = None
        self._each_step: Callable[[], object] | None = None
        self._calibration: Any = None
        self._make_room: Callable[[], None] | None = None
        self._prompt: object = None
        self._was_paused = self._marked = False
        self._steered_x = self._steered_y = 0
        self._steered_gravity: float = -1

        self.width: int = self._screen.display.width
        self.height: int = self._screen.display.height
        self.mono: bool = self._screen.mono
        self.round: bool = self._screen.round
        self.group = self._panel.group

    @property
    def tilt_x(self) -> float:
        """How far the right edge is lowered, in g."""
        return self._tilt.x / 1024

    @property
    def tilt_y(self) -> float:
        """How far the bottom edge is lowered, in g."""
        return self._tilt.y / 1024

    def notify(self, text: str) -> None:
        """Prints a message, and shows it for long enough to read."""
        self._notices.add(text)

    def show(
        self,
        world: World,
        gravity: float = 0,
        *,
        background: int = 0,
        each_step: Callable[[], object] | None = None,
    ) -> View:
        """From now on `update` steps and draws this world. `each_step` is called before a step."""
        from .physics._arguments import checked
        from .view._view import View

        self.gravity = checked("gravity", gravity, 0, 8000)
        view = View(world, mono=self.mono, background=background)
        self._panel.show(view)
        self._world = world
        self._each_step = each_step
        self._steered_gravity = -1
        self._clock.rate = 0  # it starts with the first frame, however long the set-up takes
        return view

    def update(self) -> str | None:
        """One frame: waits for its time, reads the controls, steps and draws.

        Returns "pause", "relaunch", "next" or None. It pauses and calibrates by itself.
        """
        clock = self._clock
        if not clock.rate:
            clock.restart(self._world.rate if self._world else 50)
        steps = clock.wait()
        action = self._read_controls(clock.now)
        frozen = self.paused or self._calibration is not None
        if self._world is not None and not frozen:
            self._advance(self._world, steps)
        self._draw(frozen)
        return _ACTIONS.get(action)

    def _read_controls(self, now: int) -> int:
        self._tilt.read(now)
        action = self._controls.poll(now)
        calibration = self._calibration
        if calibration is not None:
            if action == RELAUNCH:
                calibration.cancel()
            if not calibration.update(now):
                self._calibration = None
            return 0
        if action == PAUSE:
            self._was_paused = self.paused
            self.paused = not self.paused
        elif action == CALIBRATE:
            if self._prompt:  # the countdown: the press that began it was not meant as a pause
                self.paused = self._was_paused
            gc.collect()
            if self._make_room and gc.mem_free() < _CALIBRATION_HEAP:  # type: ignore[attr-defined]
                self._make_room()
            self._calibration = self._hardware.calibrate(now)
        elif action:
            # An SPI panel cannot tell that it has lost power, so a press also sets it up again.
            self._screen.revive()
            self._panel.invalidate()
        return action

    def _advance(self, world: World, steps: int) -> None:
        x = self._tilt.x
        y = self._tilt.y
        gravity = self.gravity
        if x != self._steered_x or y != self._steered_y or gravity != self._steered_gravity:
            self._steered_x = x
            self._steered_y = y
            self._steered_gravity = gravity
            if gravity:
                world.set_gravity(_pull(x, gravity), _pull(y, gravity))
        while True:
            if self._each_step is not None:
                self._each_step()
            world.step()
            steps -= 1
            if not steps or self._world is not world or self._clock.spent() > _PHYSICS_MS:
                return

    def _draw(self, frozen: bool) -> None:
        panel = self._panel
        prompt = self._calibration.prompt if self._calibration else self._controls.countdown
        if prompt:
            if prompt != self._prompt:
                text = str(prompt) if self._calibration else f"Calibrate in {prompt}"
                panel.say(panel.paginate(text)[0])
                self._notices.interrupt()
        elif self._notices.busy:
            self._notices.update(panel, self._clock.elapsed)
        self._prompt = prompt
        if self.paused != self._marked:
            self._marked = self.paused
            panel.mark_paused(self.paused)
        if self._screen.check(self._clock.now):
            panel.invalidate()
        panel.draw(frozen)


def _pull(tilt: int, gravity: float) -> int:
    """In whole px/s^2, alike for both signs, and within what a world accepts."""
    size = ((tilt if tilt > 0 else -tilt) * int(gravity) + 512) >> 10
    if size > 2000:
        size = 2000
    return size if tilt > 0 else -size
