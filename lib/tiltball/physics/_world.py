"""The World: the public face of the physics. docs/reference.md has every unit and limit."""

from __future__ import annotations

from . import _arguments as arguments
from ._bodies import Ball, Box
from ._fixed import PIXEL, divide, rough_length
from ._materials import Material
from ._rest import is_held
from ._state import Body, Kind, Space
from ._step import step

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from ._emitter import Emitter
    from ._obstacles import Peg, Wall
    from ._regions import Region

    Pair = float | tuple[float, float]

_USUAL = Material(0.8)


class World:
    """A walled arena. Pixels, seconds and degrees; x is to the right and y is down."""

    def __init__(
        self,
        width: float,
        height: float,
        rate: int = 50,
        gravity: tuple[float, float] = (0, 0),
        drag: Pair = 0,
        braking: float = 0,
        *,
        round: bool = False,
    ) -> None:
        self._space = Space(width, height, rate)
        if round:
            from ._rim import Rim

            self._space.rim = Rim(self._space)
        self.gravity = gravity
        self.drag = drag
        self.braking = braking

    @property
    def width(self) -> float:
        return self._space.size[0]

    @property
    def height(self) -> float:
        return self._space.size[1]

    @property
    def rate(self) -> int:
        return self._space.rate

    @property
    def gravity(self) -> tuple[float, float]:
        return self._gravity_x, self._gravity_y

    @gravity.setter
    def gravity(self, value: tuple[float, float]) -> None:
        if not (isinstance(value, (tuple, list)) and len(value) == 2):
            raise ValueError(f"gravity must be a pair (x, y) from -2000 to 2000, not {value!r}")
        self.set_gravity(value[0], value[1])

    def set_gravity(self, x: float, y: float) -> None:
        """The same as `gravity = (x, y)`, without allocating the pair."""
        space = self._space
        gx = divide(arguments.length("gravity", x, -2000, 2000), space.rate * space.rate)
        gy = divide(arguments.length("gravity", y, -2000, 2000), space.rate * space.rate)
        self._gravity_x = x
        self._gravity_y = y
        if gx != space.gx or gy != space.gy:
            space.gx = gx
            space.gy = gy
            space.pull = rough_length(gx, gy)
            space.wake_all()

    @property
    def drag(self) -> Pair:
        x, y = self._space.drag
        return x if x == y else (x, y)

    @drag.setter
    def drag(self, value: Pair) -> None:
        space = self._space
        drag = arguments.pair("drag", value, 0, 10)
        if drag != space.drag:
            space.drag = drag
            for kind in space.kinds:
                kind.set_drag(space)
            space.wake_all()

    @property
    def braking(self) -> float:
        return self._space.braking

    @braking.setter
    def braking(self, value: float) -> None:
        space = self._space
        if arguments.checked("braking", value, 0, 2000) != space.braking:
            space.braking = value
            for kind in space.kinds:
                kind.set_braking(space)
            space.wake_all()

    @property
    def on_hit(self) -> Callable[[Any, Any, int], object] | None:
        """Called as on_hit(body, other, speed) for each hit, at the end of its step."""
        return self._space.hits.listener if self._space.hits else None

    @on_hit.setter
    def on_hit(self, listener: Callable[[Any, Any, int], object] | None) -> None:
        from ._hits import Hits

        if not (listener is None or callable(listener)):
            raise ValueError(f"on_hit must be a function or None, not {listener!r}")
        self._space.hits = None if listener is None else Hits(self._space, listener)

    @property
    def bodies(self) -> list[Any]:
        """A new list of the balls and boxes, oldest first."""
        return [body.handle for body in self._space.bodies if body.handle]

    @property
    def resting(self) -> bool:
        """True while nothing moves."""
        space = self._space
        for kind in space.kinds:
            body = kind.first
            while body is not None:
                if not is_held(space, body):
                    return False
                body = body.next
        return True

    def step(self) -> None:
        """Moves everything on by 1 / rate seconds."""
        step(self._space)

    def checksum(self) -> int:
        """A number made from the whole state, and equal on every interpreter."""
        from ._checksum import checksum

        return checksum(self._space)

    def add_ball(
        self,
        x: float,
        y: float,
        radius: float = 4,
        vx: float = 0,
        vy: float = 0,
        elasticity: float | None = None,
        *,
        mass: float | None = None,
        collides: bool = True,
        drag: Pair | None = None,
        braking: float | None = None,
        material: Material = _USUAL,
    ) -> Ball:
        size = arguments.length("radius", radius, 1, min(40, self.width / 2, self.height / 2))
        shape = (size, size, False, bool(collides))
        body = self._new_body(shape, x, y, vx, vy, elasticity, drag, braking, material)
        if mass is None:
            body.mass = (size >> 7) ** 2 // 256 * round(material.density * 128) // 128
        else:
            body.mass = round(arguments.checked("mass", mass, 1, 2000) * 256)
        body.stopped = 0
        body.handle = ball = Ball(self._space, body)
        self._admit(body)
        return ball

    def add_box(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        vx: float = 0,
        vy: float = 0,
        elasticity: float | None = None,
        *,
        drag: Pair | None = None,
        braking: float | None = None,
        material: Material = _USUAL,
    ) -> Box:
        space = self._space
        half_width = arguments.length("width", width, 1, self.width) >> 1
        half_height = arguments.length("height", height, 1, self.height) >> 1
        shape = (half_width, half_height, True, False)
        body = self._new_body(shape, x, y, vx, vy, elasticity, drag, braking, material)
        if space.rim:
            arguments.checked("diagonal", body.kind.radius * 2 / PIXEL, 1, min(space.size))
        body.handle = box = Box(space, body)
        self._admit(body)
        return box

    def add_peg(self, x: float, y: float, radius: float, elasticity: float = 1) -> Peg:
        from ._obstacles import Peg

        return Peg(self._space, x, y, radius, elasticity)

    def add_wall(
        self,
        x1: float,
        y1: float,
        x2: float,
        y2: float,
        elasticity: float = 1,
        *,
        thickness: float = 0,
    ) -> Wall:
        """A line with round ends, solid from both sides. A thick one is a brick or a paddle."""
        from ._obstacles import Wall

        return Wall(self._space, (x1, y1, x2, y2), thickness, elasticity)

    def add_region(self, x: float, y: float, width: float, height: float) -> Region:
        """A rectangle that tells `on_hit` when a ball's centre enters, and deflects nothing."""
        from ._regions import Region

        return Region(self._space, x, y, width, height)

    def add_emitter(self, x: float, y: float, count: int, **options: Any) -> Emitter:
        """A source of particles. The options are those of `Emitter`."""
        from ._emitter import Emitter

        return Emitter(self._space, x, y, count, **options)

    def remove(self, thing: Any) -> None:
        """Removes anything that an `add_` method returned. Removing it again does nothing."""
        space = self._space
        home = thing._space if hasattr(thing, "_leave") else self
        if home is space:
            thing._leave(space)
            thing._space = None
            space.kinds = [
                kind for kind in space.kinds if any(body.kind is kind for body in space.bodies)
            ]
            space.edits += 1
        elif home is not None:
            raise ValueError(f"{thing!r} is not part of this world")

    def _new_body(self, shape: tuple[int, int, bool, bool], *given: Any) -> Body:
        """Checks everything, and changes nothing yet."""
        x, y, vx, vy, elasticity, drag, braking, material = given
        space = self._space
        space.room()
        if not isinstance(material, Material):
            raise ValueError(f"material must be a Material, such as RUBBER, not {material!r}")
        key = shape + arguments.losses(drag, braking)
        kinds = [kind for kind in space.kinds if kind.key == key and not kind.flock]
        body = Body(
            kinds[0] if kinds else Kind(space, key),
            arguments.length("x", x, 0, self.width),
            arguments.length("y", y, 0, self.height),
            arguments.velocity("vx", vx, space.rate),
            arguments.velocity("vy", vy, space.rate),
        )
        if elasticity is None:
            elasticity = material.elasticity
        body.elasticity = arguments.share("elasticity", elasticity)
        body.calm = body.calm_x = body.calm_y = 0  # a step must not be the first to store one
        return body

    def _admit(self, body: Body) -> None:
        space = self._space
        if body.kind not in space.kinds:
            space.kinds.append(body.kind)
        if body.kind.collides and not space.crowd:
            # One ball alone needs none of the code for contacts, so a board need not load it.
            for other in space.bodies:
                if other.kind.collides:
                    from ._crowd import Crowd

                    space.crowd = Crowd(space)
                    space.crowd.add(other)
        space.bodies.append(body)
        space.wake(body)
        if body.kind.collides and space.crowd:
            space.crowd.add(body)
        if space.hits:
            space.hits.grow()
        space.pace = max(space.pace, rough_length(body.vx, body.vy))
        space.edits += 1
