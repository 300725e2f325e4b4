"""One frame: wait for its time, read the controls, step the world, and draw."""

from __future__ import annotations

from micropython import const

from ._clock import Clock
from ._heap import has_room
from ._loading import load, unload
from ._notices import Notices
from .hardware import CALIBRATE, PAUSE, RELAUNCH
from .settings import load as load_settings
from .view._panel import Panel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from busdisplay import BusDisplay

    from .hardware._sleeper import Sleeper
    from .hardware._sound import Sound
    from .hardware._stored import Store
    from .hardware._types import Accelerometer
    from .hardware.calibration._session import Calibration
    from .physics import World
    from .view import View

_CALIBRATION_HEAP = const(25_000)  # with less free, the toy's scene makes way for it
_PHYSICS_MS = const(50)  # with more to do in a frame, slow motion is better than a slide show
_HOPELESS = const(750)  # steps that take so many ms of each second could never catch up
_IDLE_RATE = const(50)  # frames a second while there is no world
_ASLEEP_RATE = const(25)  # looks a second at the sensor and the buttons
_TILT_BITS = const(10)  # a tilt is in 1024ths of a g
_MOST_GRAVITY = const(2000)  # that a world takes, on each axis


class FrameLoop:
    """The inside of a Kit, which the toy also uses."""

    def __init__(
        self,
        display: BusDisplay | None,
        sensor: Accelerometer | None,
        share_bus: bool,
        acting: bool,
        sleep: bool,
    ) -> None:
        from .hardware.setup._hardware import Hardware

        self.notices = Notices()
        self.settings = load_settings(self.notices.add)
        hardware = Hardware(self.settings, self.notices.add, share_bus)
        self.screen = hardware.open_screen(display)
        self.controls = hardware.open_controls(acting)
        self.panel = panel = Panel(self.screen)
        panel.say(self.controls.help)
        panel.draw()
        panel.say("")
        self.tilt = hardware.open_tilt(sensor)
        self.sound: Sound | None = hardware.find_sound(self)
        self.sleeper: Sleeper | None = None
        if sleep and self.settings.sleep_minutes:
            from .hardware._sleeper import Sleeper

            minutes = self.settings.sleep_minutes
            self.sleeper = Sleeper(minutes, self.screen, self.controls, self.tilt)
        self.store: Store | None = None
        self.clock = Clock()
        self.world: World | None = None
        self.each_step: Callable[[], object] | None = None
        self.gravity: float = 0  # at full tilt, in px/s^2; 0 leaves the world's own alone
        self.calibration: Calibration | None = None
        self.make_room: Callable[[], None] | None = None
        self.paused = self.was_paused = self.marked_paused = False
        self.was_frozen = False  # in the last frame: paused, calibrating or asleep
        self.prompt: object = None
        # What the world's gravity was last set from.
        self.steered_x = self.steered_y = 0
        self.steered_gravity: float = -1

    def show(
        self, world: World | None, view: View | None, each_step: Callable[[], object] | None
    ) -> None:
        self.panel.show(view)
        self.world = world
        self.each_step = each_step
        self.steered_gravity = -1
        self.clock.rate = 0  # it starts with the first frame, however long the set-up takes

    def run_frame(self) -> int:
        """Returns the action that the controls asked for, or 0."""
        clock = self.clock
        if self.sound:
            self.sound.watch()
        if not clock.rate:
            clock.restart(self.world.rate if self.world else _IDLE_RATE)
        steps = clock.wait()
        action = self.read_controls(clock.now)
        if self.sleeper and self.sleeps(self.sleeper, action):
            return 0
        action = self.obey(action, clock.now)
        frozen = self.paused or self.calibration is not None
        if self.world is not None and not frozen:
            self.advance(self.world, steps)
        stick = self.controls.stick
        if stick:
            stick.read()
        self.draw(frozen)
        self.was_frozen = frozen
        if stick:
            stick.read()
        return action

    def read_controls(self, now: int) -> int:
        self.tilt.read(now)
        return self.controls.poll(now)

    def stay_awake(self) -> None:
        """Counts as a use of the board, so that the screen does not sleep."""
        if self.sleeper:
            self.sleeper.last_use = self.clock.now

    def sleeps(self, sleeper: Sleeper, action: int) -> bool:
        """Whether this frame ends here, as those do in which the screen sleeps or wakes."""
        if self.calibration:
            self.stay_awake()
        was_asleep = sleeper.asleep
        sleeper.watch(self.clock.now, action)
        if sleeper.asleep:
            self.clock.rate = _ASLEEP_RATE
            self.was_frozen = True
            if self.panel.drawing and self.panel.drawing.edited:
                self.panel.prepare()  # or all that the program removes would pile up
        elif was_asleep:
            self.clock.rate = 0
            self.panel.stale = True
        return was_asleep or sleeper.asleep

    def obey(self, action: int, now: int) -> int:
        """Carries out what is the loop's to do, and returns the action for the program."""
        calibration = self.calibration
        if calibration is not None:
            if action == RELAUNCH:
                calibration.cancel()
            if not calibration.update(now):
                self.calibration = None
            return 0
        if action == PAUSE:
            self.was_paused = self.paused
            self.paused = not self.paused
        elif action == CALIBRATE:
            if self.prompt:  # the countdown: the press that began it was not meant as a pause
                self.paused = self.was_paused
            self.calibrate(now)
        elif action:
            # An SPI panel cannot tell that it has lost power, so a press also sets it up again.
            self.screen.revive()
            self.panel.stale = True
        return action

    def calibrate(self, now: int) -> None:
        if not self.tilt.sensor.present:
            self.notices.add("No sensor to calibrate")
            return
        if self.make_room and not has_room(_CALIBRATION_HEAP):
            self.make_room()
        try:
            make = load("tiltball.hardware.calibration._session").Calibration
            self.calibration = make(self.settings, self.controls, self.tilt, now)
        except MemoryError:
            pass
        unload("tiltball.hardware.calibration")
        if self.calibration is None:
            self.notices.add("No memory to calibrate: try another scene")

    def open_store(self) -> Store:
        """The remembered numbers. The first call loads their code, and reads them."""
        if self.store is None:
            from microcontroller import nvm

            self.store = load("tiltball.hardware._stored").Store(nvm, self.notices.add)
        return self.store

    def advance(self, world: World, steps: int) -> None:
        x = self.tilt.x
        y = self.tilt.y
        gravity = self.gravity
        if x != self.steered_x or y != self.steered_y or gravity != self.steered_gravity:
            self.steered_x = x
            self.steered_y = y
            self.steered_gravity = gravity
            if gravity:
                world.set_gravity(_pull(x, gravity), _pull(y, gravity))
        began = self.clock.spent() if steps > 1 else 0
        while True:
            if self.each_step is not None:
                self.each_step()
            world.step()
            steps -= 1
            if not steps or self.world is not world:
                return
            now = self.clock.spent()
            if now > _PHYSICS_MS or (now - began) * world.rate > _HOPELESS:
                return
            began = now

    def draw(self, frozen: bool) -> None:
        panel = self.panel
        prompt = self.calibration.prompt if self.calibration else self.controls.countdown
        if prompt:
            if prompt != self.prompt:
                text = str(prompt) if self.calibration else f"Calibrate in {prompt}"
                panel.say(text)
                self.notices.interrupt()
        elif self.notices.busy:
            self.notices.update(panel, self.clock.elapsed)
        self.prompt = prompt
        if self.paused != self.marked_paused:
            self.marked_paused = self.paused
            panel.mark.write("||" if self.paused else "")
        if self.screen.check(self.clock.now):
            panel.stale = True
        panel.draw(frozen)


def _pull(tilt: int, gravity: float) -> int:
    """In whole px/s^2, alike for both signs, and within what a world accepts."""
    size = ((tilt if tilt > 0 else -tilt) * int(gravity) + (1 << _TILT_BITS - 1)) >> _TILT_BITS
    if size > _MOST_GRAVITY:
        size = _MOST_GRAVITY
    return size if tilt > 0 else -size
