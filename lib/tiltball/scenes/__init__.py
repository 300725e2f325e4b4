"""What every scene builds on. Each of the toy's scenes is one file here, loaded when chosen."""

from __future__ import annotations

from tiltball.physics import Random, World

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tiltball.kit import Kit


class Scene:
    """Write `build`, and perhaps `update` and `relaunch`. The scene's name is its class's."""

    _room = 256  # the app lowers this, and builds again, if memory runs out
    _count = 0
    _crowded = False

    def __init__(self, kit: Kit, seed: int = 0) -> None:
        self.kit = kit
        self.width = kit.width
        self.height = kit.height
        self.short = min(kit.width, kit.height)
        self.long = max(kit.width, kit.height)
        self.random = Random(seed)
        self.finished = False  # set it, and the scene is built afresh

    def build(self) -> None:
        """Calls `make_world`, and fills the world."""
        raise NotImplementedError(f"{type(self).__name__} needs a build() method")

    def update(self) -> None:
        """Called before each step."""

    def relaunch(self) -> None:
        self.finished = True

    def make_world(
        self, rate: int = 60, gravity: float | None = None, drag: float = 0, background: int = 0
    ) -> World:
        """Sets `world` and `view`. By default a ball falls across the screen in about 1.2 s."""
        settings = self.kit._settings
        if gravity is None:
            gravity = self.long * 7 // 5
        if settings.drag is not None:
            drag = settings.drag
        self.world = World(self.width, self.height, rate, drag=drag, round=self.kit.round)
        self.view = self.kit.show(
            self.world, gravity * settings.gravity, background=background, each_step=self.update
        )
        return self.world

    def area(self) -> tuple[int, int, int, int]:
        """Left, top, width and height of the largest rectangle that the screen shows."""
        side = self.short * 7 // 10
        if self.kit.round:
            return (self.width - side) // 2, (self.height - side) // 2, side, side
        return 0, 0, self.width, self.height

    def elasticity(self, usual: float) -> float:
        """TILTBALL_ELASTICITY, or `usual`."""
        setting = self.kit._settings.elasticity
        return usual if setting is None else setting

    def trail(self, usual: int) -> int:
        """TILTBALL_TRAIL, or `usual`."""
        setting = self.kit._settings.trail
        return usual if setting is None else setting

    def count(self, usual: int, most: int = 256) -> int:
        """TILTBALL_BALLS, or `usual`. Reduced, with a notice, to `most` or to what memory holds."""
        setting = self.kit._settings.balls
        self._count = min(setting or usual, most, self._room)
        self._crowded = self._count == most
        return self._count
