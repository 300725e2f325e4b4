"""What every scene builds on. Each of the toy's scenes is one file here, loaded when chosen."""

from __future__ import annotations

from microcontroller import cpu

from tiltball._heap import free_bytes as free_heap
from tiltball.kit import Kit, loop_of
from tiltball.physics import World
from tiltball.physics import _arguments as arguments
from tiltball.physics._handles import space_of
from tiltball.physics.chance import Random

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_CROWD = 32
_MOST_GRAVITY = 8000  # that a Kit takes
_ANY_COUNT = 1_000_000


class Quota:
    """How many balls the toy has room for, and how many of those a scene took. Not public."""

    def __init__(self, room: int) -> None:
        self.room = room
        self.granted = 0
        self.bodies = 0  # the same, if they are a crowd of balls or particles
        self.wanted = 0  # by the owner, if the scene asked
        self.fills_screen = False


class Scene:
    """Write `build`, and perhaps `update` and `relaunch`. The scene's name is its class's.

    `width` and `height` are the screen's, in pixels, and `short` and `long` the same two by size.
    `random` has a new seed for each round. Set `finished`, and the scene is built afresh.
    `speedup`, for choosing a step rate, is the clock over a Pico's 125 MHz, and at least 1.
    """

    _quota = Quota(256)

    def __init__(self, kit: Kit, seed: int = 0) -> None:
        if not isinstance(kit, Kit):
            raise ValueError(f"kit must be a Kit, not {kit!r}")
        self.kit = kit
        self.width = kit.width
        self.height = kit.height
        self.short = min(kit.width, kit.height)
        self.long = max(kit.width, kit.height)
        self.speedup = max(1, cpu.frequency // 1_000_000 / 125)
        self.random = Random(seed)
        self.finished = False

    def build(self) -> None:
        """Calls `make_world`, and fills the world."""
        raise NotImplementedError(f"{type(self).__name__} needs a build() method")

    def update(self) -> None:
        """Called before each step."""

    def relaunch(self) -> None:
        """Called for a press of the relaunch button, or a shake. By default it starts afresh."""
        self.finished = True

    def make_world(
        self,
        rate: int = 60,
        gravity: float | None = None,
        drag: float = 0,
        background: int = 0,
        *,
        contacts: bool = True,
    ) -> World:
        """Sets `world` and `view`, to fill the screen and take `rate` steps a second.

        `gravity` is in px/s^2 at full tilt; by default a ball falls across the screen in about
        1.2 s. `drag` is a second, and `background` is 0xRRGGBB. `contacts` is the World's.
        The owner's settings apply.
        """
        settings = loop_of(self.kit).settings
        if gravity is None:
            gravity = self.long * 7 // 5
        gravity = arguments.checked("gravity", gravity, 0, _MOST_GRAVITY) * settings.gravity
        arguments.drag(drag)  # even if the setting replaces it, since another board has none
        if settings.drag is not None:
            drag = settings.drag
        world = World(
            self.width, self.height, rate, drag=drag, round=self.kit.round, contacts=contacts
        )
        space: Any = space_of(world)
        space.expected = self._quota.bodies
        space.bodies.reserve(space.expected + 1)
        self.view = self.kit.show(
            world, min(gravity, _MOST_GRAVITY), background=background, each_step=self.update
        )
        self.world = world
        return world

    def area(self) -> tuple[int, int, int, int]:
        """Left, top, width and height, in pixels, of the largest rectangle on the screen."""
        side = self.short * 7 // 10
        if self.kit.round:
            return (self.width - side) // 2, (self.height - side) // 2, side, side
        return 0, 0, self.width, self.height

    def free_bytes(self) -> int:
        """Of the heap, for choosing how much to build."""
        return free_heap()

    def elasticity(self, usual: float) -> float:
        """TILTBALL_ELASTICITY, from 0 to 1, or `usual`."""
        arguments.checked("usual", usual, 0, 1)
        setting = loop_of(self.kit).settings.elasticity
        return usual if setting is None else setting

    def trail(self, usual: int) -> int:
        """TILTBALL_TRAIL, from 0 to 8 images, or `usual`."""
        usual = arguments.whole("usual", usual, 0, 8)
        setting = loop_of(self.kit).settings.trail
        return usual if setting is None else setting

    def count(self, usual: int, most: int = 256) -> int:
        """TILTBALL_BALLS, or `usual`. Reduced, with a notice, to `most` or to what memory holds."""
        usual = int(arguments.checked("usual", usual, 0, _ANY_COUNT))
        most = int(arguments.checked("most", most, 0, _ANY_COUNT))
        quota = self._quota
        quota.wanted = loop_of(self.kit).settings.balls or 0
        quota.granted = min(quota.wanted or usual, most, quota.room)
        quota.bodies = quota.granted if quota.granted > _CROWD else 0
        quota.fills_screen = quota.granted == most
        return quota.granted

    def afford(self, usual: int) -> int:
        """`usual`, up to 256, or as many as memory holds. It is `count` for what is not a ball."""
        quota = self._quota
        quota.granted = min(int(arguments.checked("usual", usual, 0, _ANY_COUNT)), quota.room)
        return quota.granted


def build(scene: Scene, quota: Quota) -> None:
    """For the toy. It is not public."""
    scene._quota = quota
    scene.build()


def release(scene: Scene) -> None:
    """For the toy: takes the scene's world and view apart. It is not public."""
    space = space_of(loop_of(scene.kit).world)
    scene.kit.release()
    if space:
        space.release()
