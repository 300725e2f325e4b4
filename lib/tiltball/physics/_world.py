"""The World: the public face of the physics. docs/reference.md has every unit and limit."""

from __future__ import annotations

from tiltball._heap import attempt, tidy_if_short
from tiltball._loading import need

from . import _arguments as arguments
from ._arguments import Material
from ._constants import LARGEST_RADIUS, MASS_UNIT, ONE, PIXEL
from ._fixed import rough_length
from ._handles import Ball, Thing, admit, make_way_for_ball, remove, space_of
from ._sleep import is_resting
from ._space import Space
from ._step import step

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._arguments import Pair
    from ._bodies import Kind
    from ._handles import BodyHandle
    from .hits import Hits, Listener
    from .joints._handles import Joint, Target
    from .obstacles import Peg, Wall
    from .obstacles.regions import Region
    from .particles import Emitter
    from .rigid.hinges import Hinge
    from .sand import Sand
    from .water import Water

_USUAL = Material(0.8)

_OBSTACLES = "tiltball.physics.obstacles"
_PARTICLES = "tiltball.physics.particles"


class World:
    """A walled arena of `width` by `height` pixels, which takes `rate` steps a second.

    Units are pixels, seconds and degrees; x is to the right and y is down. `gravity`, `drag` and
    `braking` start the properties of those names, and so does `friction`. With `round`, the arena
    is the largest circle that fits. Without `contacts`, balls pass through each other, and still
    meet pegs and walls.
    """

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
        contacts: bool = True,
        friction: float = 1,
    ) -> None:
        self._space = Space(width, height, rate)
        self._hits: Hits | None = None
        self._space.balls_meet = bool(contacts)
        if round:
            self._space.rim = need("tiltball.physics.rim").Rim(self._space)
        self.gravity = gravity
        self.drag = drag
        self.braking = braking
        self.friction = friction

    @property
    def width(self) -> float:
        """In pixels."""
        return self._space.size[0]

    @property
    def height(self) -> float:
        """In pixels."""
        return self._space.size[1]

    @property
    def rate(self) -> int:
        """Steps a second."""
        return self._space.rate

    @property
    def gravity(self) -> tuple[float, float]:
        """To the right and downwards, in px/s^2, up to 2000 on each axis. A change wakes all."""
        return self._gravity_x, self._gravity_y

    @gravity.setter
    def gravity(self, value: tuple[float, float]) -> None:
        if not (isinstance(value, (tuple, list)) and len(value) == 2):
            raise ValueError(f"gravity must be a pair (x, y) from -2000 to 2000, not {value!r}")
        self.set_gravity(value[0], value[1])

    def set_gravity(self, x: float, y: float) -> None:
        """The same as `gravity = (x, y)`, in px/s^2, without allocating the pair."""
        space = self._space
        gx = arguments.gravity(x, space.rate)
        gy = arguments.gravity(y, space.rate)
        self._gravity_x = x
        self._gravity_y = y
        if gx != space.gx or gy != space.gy:
            space.gx = gx
            space.gy = gy
            space.pull = rough_length(gx, gy)
            space.wake_all()

    @property
    def drag(self) -> Pair:
        """From 0 to 10 a second: each step takes drag / rate of the velocity, as air does.

        One number, or a pair for x and y. With none, a ball rolls along the floor for ever.
        """
        x, y = self._space.drag
        return x if x == y else (x, y)

    @drag.setter
    def drag(self, value: Pair) -> None:
        space = self._space
        drag = arguments.drag(value)
        if drag != space.drag:
            space.drag = drag
            for kind in space.kinds:
                kind.set_drag(space)
            space.wake_all()

    @property
    def braking(self) -> float:
        """From 0 to 2000 px/s^2, taken off the speed along the heading, as a rough table does."""
        return self._space.braking

    @braking.setter
    def braking(self, value: float) -> None:
        space = self._space
        if arguments.braking(value) != space.braking:
            space.braking = value
            for kind in space.kinds:
                kind.set_braking(space)
            space.wake_all()

    @property
    def friction(self) -> float:
        """Of the arena's edges, from 0 to 1. Of this and a ball's, the smaller counts."""
        return self._space.edges.left.friction / ONE

    @friction.setter
    def friction(self, value: float) -> None:
        space = self._space
        friction = arguments.share("friction", value)
        if friction != space.edges.left.friction:
            for edge in space.edges.all + [space.rim or space.edges.left]:
                edge.friction = friction
            space.wake_all()

    @property
    def on_hit(self) -> Listener | None:
        """Called as on_hit(body, other, speed) for each hit, at the end of its step.

        `other` is a ball, a peg, a wall, a region or an edge's name, and `speed` is in whole px/s.
        """
        return self._hits.listener if self._hits else None

    @on_hit.setter
    def on_hit(self, listener: Listener | None) -> None:
        if not (listener is None or callable(listener)):
            raise ValueError(f"on_hit must be a function or None, not {listener!r}")
        # The same queue, so that a listener which is set within a hit hears the rest of the step.
        self._hits = hits = self._hits or need("tiltball.physics.hits").Hits(self._space)
        hits.listener = listener
        self._space.hits = None
        if listener is not None:
            attempt("on_hit", hits.grow, 0)
            self._space.hits = hits

    @property
    def bodies(self) -> list[Any]:
        """A new list of the balls and boxes, oldest first."""
        bodies = self._space.bodies
        return [bodies.handle[body] for body in self._space.slots if bodies.mass[body]]

    @property
    def resting(self) -> bool:
        """True while nothing moves."""
        return is_resting(self._space)

    def step(self) -> None:
        """Moves everything on by 1 / rate seconds."""
        step(self._space)

    def checksum(self) -> int:
        """A number made from the whole state, and equal on every interpreter."""
        return need("tiltball.physics.checksum").checksum(self._space)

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
        friction: float = 0,
    ) -> Ball:
        """Adds a ball of 1 to 40 px `radius`, centred on (x, y) and moving at (vx, vy) px/s.

        `elasticity` (0.8) and `mass` (radius^2) come from the `material` unless they are given,
        and `drag` and `braking` from the world. Without `collides` it meets only the edges.
        With `friction`, up to 1, it grips and rolls.
        """
        space = self._space
        largest = min(LARGEST_RADIUS, self.width / 2, self.height / 2)
        size = arguments.length("radius", radius, 1, largest)
        kind = self._kind_for((size, size, False, bool(collides)), drag, braking, material)
        start = self._start(x, y, vx, vy, material.elasticity if elasticity is None else elasticity)
        grip = arguments.share("friction", friction)
        if mass is None:
            squared = (size * MASS_UNIT // PIXEL) ** 2 // MASS_UNIT
            weight = squared * round(material.density * 128) // 128
        else:
            weight = round(arguments.checked("mass", mass, 1, 2000) * MASS_UNIT)
        if grip:
            space.let_turn(kind)
        if collides:
            make_way_for_ball(space)
        ball = Ball(space)
        self._admit(ball, kind, start + (weight, grip))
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
        collides: bool = False,
        angle: float = 0,
        mass: float | None = None,
        friction: float = 0.5,
    ) -> Any:
        """Adds a box of `width` by `height` pixels, which stays upright and meets only the edges.

        With `collides` it is solid, and turns, from `angle` degrees. Its `mass` is then that of a
        ball of its area, unless it is given. The other arguments are as for `add_ball`.
        """
        boxes = need("tiltball.physics.rigid" if collides else "tiltball.physics.boxes")
        kind = self._kind_for(boxes.shape_of(self._space, width, height), drag, braking, material)
        start = self._start(x, y, vx, vy, material.elasticity if elasticity is None else elasticity)
        box, weight, grip = boxes.make(self._space, kind, material.density, angle, mass, friction)
        self._admit(box, kind, start + (weight, grip))
        if angle:
            box.angle = angle
        return box

    def add_peg(
        self,
        x: float,
        y: float,
        radius: float,
        elasticity: float = 1,
        *,
        kick: float = 0,
        friction: float = 1,
    ) -> Peg:
        """Adds a fixed circle of 0.5 to 40 px `radius`, centred on (x, y).

        With a `kick` it is a bumper: a ball that hits it leaves at that many px/s, or more.
        """
        return need(_OBSTACLES).Peg(self._space, x, y, radius, (elasticity, friction, kick))

    def add_wall(
        self,
        x1: float,
        y1: float,
        x2: float,
        y2: float,
        elasticity: float = 1,
        *,
        thickness: float = 0,
        kick: float = 0,
        pivot: Pair = 0.5,
        one_way: bool = False,
        friction: float = 1,
    ) -> Wall:
        """Adds a line between two points, in pixels. It has round ends, and two solid sides.

        With a `thickness`, of up to 80 px, it is a brick or a paddle. `kick` is as for a peg.
        It turns about its `pivot`: 0 is the first end, 1 the second, and a pair is any point.
        With `one_way` it is solid only from above, if it runs from left to right.
        """
        return need(_OBSTACLES).Wall(
            self._space, (x1, y1, x2, y2), thickness, pivot, one_way, (elasticity, friction, kick)
        )

    def add_region(
        self,
        x: float,
        y: float,
        width: float | None = None,
        height: float | None = None,
        *,
        radius: float | None = None,
    ) -> Region:
        """Adds a rectangle or a disc, in pixels around (x, y), that tells `on_hit` of balls."""
        need(_OBSTACLES)  # which they build on
        return need(_OBSTACLES + ".regions").Region(self._space, x, y, width, height, radius)

    def add_emitter(self, x: float, y: float, count: int, **options: Any) -> Emitter:
        """Adds a source of `count` particles at (x, y), in pixels. `Emitter` has the options."""
        return need(_PARTICLES).Emitter(self._space, x, y, count, **options)

    def add_sand(self, cell: int = 1) -> Sand:
        """Adds an empty grid for sand, with 1 to 16 pixels to a grain. A world has at most one."""
        return need("tiltball.physics.sand").Sand(self._space, cell)

    def add_water(self, drop: int = 4) -> Water:
        """Adds water with no drops yet, which rest 2 to 32 px apart. A world has at most one."""
        return need("tiltball.physics.water").Water(self._space, drop)

    def add_rod(self, a: BodyHandle, b: Target, length: float | None = None) -> Joint:
        """Holds a body `length` px from another, or from a point (x, y); by default, as now."""
        return _joints().rod(self._space, a, b, length, False)

    def add_rope(self, a: BodyHandle, b: Target, length: float | None = None) -> Joint:
        """As `add_rod`, but it holds them at most that far apart."""
        return _joints().rod(self._space, a, b, length, True)

    def add_spring(
        self,
        a: BodyHandle,
        b: Target,
        length: float | None = None,
        *,
        frequency: float = 2,
        damping: float = 0.1,
    ) -> Joint:
        """As `add_rod`, but it swings about that length, `frequency` times a second.

        `frequency` is from 0.25 to rate / 4. `damping` is from 0 to 1, where it does not overshoot.
        """
        return _joints().spring(self._space, a, b, length, frequency, damping)

    def add_hinge(self, a: Any, b: Any, x: float, y: float) -> Hinge:
        """Pins two balls or solid boxes together at (x, y), or `a` to the world if `b` is None."""
        return need("tiltball.physics.rigid.hinges").Hinge(self._space, a, b, x, y)

    def remove(self, thing: object) -> None:
        """Removes anything that an `add_` method returned. Removing it again does nothing."""
        if not isinstance(thing, Thing) or space_of(thing) not in (None, self._space):
            raise ValueError(f"{thing!r} is not part of this world")
        if space_of(thing):
            remove(self._space, thing)

    def _kind_for(
        self,
        shape: tuple[int, int, bool, bool],
        drag: Pair | None,
        braking: float | None,
        material: Material,
    ) -> Kind:
        """This and `_start` check a new body's arguments, and change nothing yet."""
        self._space.room()
        if self._space.tick:  # among a game's garbage, the body would cut up the heap
            tidy_if_short()
        if not isinstance(material, Material):
            raise ValueError(f"material must be a Material, such as RUBBER, not {material!r}")
        losses = (
            None if drag is None else arguments.drag(drag),
            None if braking is None else arguments.braking(braking),
        )
        return self._space.kind_for(shape + losses)

    def _start(self, x: float, y: float, vx: float, vy: float, bounce: float) -> tuple[int, ...]:
        return (
            arguments.length("x", x, 0, self.width),
            arguments.length("y", y, 0, self.height),
            arguments.velocity("vx", vx, self.rate),
            arguments.velocity("vy", vy, self.rate),
            arguments.share("elasticity", bounce),
        )

    def _admit(self, handle: BodyHandle, kind: Kind, start: tuple[int, ...]) -> None:
        space = self._space
        bodies = space.bodies
        x, y, vx, vy, elasticity, mass, friction = start
        # After a MemoryError the program may go on, so nothing changes until there is room.
        for part in space.parts:
            part.make_room(bodies.vacant_slot())
        if space.hits:
            space.hits.grow(1)
        body = space.add_body(kind, x, y)
        admit(handle, body)
        bodies.vx[body] = vx
        bodies.vy[body] = vy
        bodies.elasticity[body] = elasticity
        bodies.mass[body] = mass
        bodies.friction[body] = friction
        space.wake(body)
        space.note_speed(body)
        for part in space.parts:
            part.add_body(body)
        space.announce(handle, True)


def _joints() -> Any:
    need("tiltball.physics.contacts")  # which they build on
    return need("tiltball.physics.joints")
