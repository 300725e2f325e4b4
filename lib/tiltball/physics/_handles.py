"""What a program holds of a thing: the same state, in pixels and seconds.

A handle shows only its public names. The rest of the library gets behind one through the
functions at the end.
"""

from __future__ import annotations

from tiltball._loading import need

from . import _arguments as arguments
from ._bodies import Remains
from ._constants import DEGREE, MASS_UNIT, ONE, PIXEL, TOP_SPEED
from ._fixed import capped, cosine, scale_evenly, sine

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._arguments import Pair
    from ._bodies import Bodies, Kind
    from ._space import Space


class Thing:
    """Whatever an `add_` method returns. After its removal it can still be read."""

    _noun = "thing"

    def __init__(self, space: Space, state: Any) -> None:
        self._space: Space | None = space
        self._state = state

    def _home(self) -> Space:
        if self._space is None:
            raise ValueError(f"this {self._noun} was removed from its world")
        return self._space

    def _leave(self, space: Space) -> None:
        """Takes its state out of the world."""
        raise NotImplementedError


class BodyHandle(Thing):
    """What balls and boxes share."""

    _noun = "body"
    _state: Bodies

    def __init__(self, space: Space) -> None:
        super().__init__(space, space.bodies)
        self._slot = 0  # until the world has found it one

    @property
    def x(self) -> float:
        """Of the centre, in pixels from the left. Writing it is a jump, which hits nothing."""
        return self._state.x[self._slot] / PIXEL

    @x.setter
    def x(self, value: float) -> None:
        x = arguments.length("x", value, 0, self._home().size[0])
        self._disturb()
        self._state.x[self._slot] = x

    @property
    def y(self) -> float:
        """Of the centre, in pixels from the top. Writing it is a jump, which hits nothing."""
        return self._state.y[self._slot] / PIXEL

    @y.setter
    def y(self, value: float) -> None:
        y = arguments.length("y", value, 0, self._home().size[1])
        self._disturb()
        self._state.y[self._slot] = y

    @property
    def vx(self) -> float:
        """The velocity to the right, in px/s: at most 24 times the world's rate."""
        return self._state.vx[self._slot] * self._state.rate / PIXEL

    @vx.setter
    def vx(self, value: float) -> None:
        self._set_velocity(
            arguments.velocity("vx", value, self._state.rate), self._state.vy[self._slot]
        )

    @property
    def vy(self) -> float:
        """The velocity downwards, in px/s: at most 24 times the world's rate."""
        return self._state.vy[self._slot] * self._state.rate / PIXEL

    @vy.setter
    def vy(self, value: float) -> None:
        self._set_velocity(
            self._state.vx[self._slot], arguments.velocity("vy", value, self._state.rate)
        )

    @property
    def elasticity(self) -> float:
        """The share of its speed into a surface that a bounce keeps, from 0 to 1.

        Of two things that meet, the smaller elasticity counts.
        """
        return self._state.elasticity[self._slot] / ONE

    @elasticity.setter
    def elasticity(self, value: float) -> None:
        self._home()
        self._state.elasticity[self._slot] = arguments.share("elasticity", value)

    @property
    def drag(self) -> Pair | None:
        """Its own drag, from 0 to 10 a second or a pair for x and y. None for the world's."""
        drag = self._kind().own_drag
        return drag[0] if drag and drag[0] == drag[1] else drag

    @drag.setter
    def drag(self, value: Pair | None) -> None:
        kind = self._kind()
        drag = None if value is None else arguments.drag(value)
        self._change_kind(kind.collides, drag, kind.own_braking)

    @property
    def braking(self) -> float | None:
        """Its own braking, from 0 to 2000 px/s^2. None for the world's."""
        return self._kind().own_braking

    @braking.setter
    def braking(self, value: float | None) -> None:
        kind = self._kind()
        braking = None if value is None else arguments.braking(value)
        self._change_kind(kind.collides, kind.own_drag, braking)

    @property
    def collides(self) -> bool:
        """Whether it meets balls, pegs, walls and regions, as well as the edges."""
        return self._kind().collides

    @collides.setter
    def collides(self, value: bool) -> None:
        kind = self._kind()
        if kind.is_box and bool(value) != kind.collides:
            raise ValueError("collides cannot be changed for a box")
        self._change_kind(bool(value), kind.own_drag, kind.own_braking)

    def launch(self, angle: float, speed: float) -> None:
        """Sets the velocity, to `speed` px/s at `angle` degrees: 0 is to the right, and -90 up."""
        heading = arguments.angle(angle)
        size = arguments.speed("speed", speed, self._state.rate)
        self._set_velocity(scale_evenly(size, cosine(heading)), scale_evenly(size, sine(heading)))

    def push(self, vx: float, vy: float) -> None:
        """Adds to the velocity, in px/s, whatever the mass. The sum is capped at the top speed."""
        x = self._state.vx[self._slot] + arguments.velocity("vx", vx, self._state.rate)
        y = self._state.vy[self._slot] + arguments.velocity("vy", vy, self._state.rate)
        self._set_velocity(capped(x), capped(y))

    def touching(self) -> list[Any]:
        """A new list of the bodies, pegs, walls and edges' names within half a pixel of it."""
        return need("tiltball.physics.touching").touching(self._home(), self._slot)

    def _kind(self) -> Kind:
        return self._state.kind[self._slot]

    def _change_kind(
        self, collides: bool, drag: tuple[float, float] | None, braking: float | None
    ) -> None:
        space = self._home()
        body = self._slot
        old = self._kind()
        if collides == old.collides and drag == old.own_drag and braking == old.own_braking:
            return
        if collides and not old.collides:
            make_way_for_ball(space)
        self._disturb()
        for part in space.parts:
            part.remove_body(body)
        traits = (old.half_width, old.half_height, old.is_box, collides, drag, braking)
        space.change_kind(body, space.kind_for(traits))
        for part in space.parts:
            part.add_body(body)

    def _set_velocity(self, vx: int, vy: int) -> None:
        space = self._disturb()
        self._state.vx[self._slot] = vx
        self._state.vy[self._slot] = vy
        space.note_speed(self._slot)

    def _disturb(self) -> Space:
        space = self._home()
        space.disturb(self._slot)
        return space

    def _leave(self, space: Space) -> None:
        body = self._slot
        remains: Any = Remains(self._state, body)
        self._disturb()
        for part in space.parts:
            part.forget_body(body)
            part.remove_body(body)
        space.remove_body(body)
        self._state = remains
        self._slot = 0


class Ball(BodyHandle):
    """A round body, from `World.add_ball`."""

    @property
    def radius(self) -> float:
        """In pixels."""
        return self._kind().radius / PIXEL

    @property
    def mass(self) -> float:
        """In any unit: only ratios count, and one past 1:16 acts as 1:16."""
        return self._state.mass[self._slot] / MASS_UNIT

    @property
    def friction(self) -> float:
        """From 0, which slides, to 1. Of two things that touch, the smaller friction counts."""
        return self._state.friction[self._slot] / ONE

    @friction.setter
    def friction(self, value: float) -> None:
        friction = arguments.share("friction", value)
        space = self._home()
        old = self._state.friction[self._slot]
        if friction != old:
            space.let_turn(self._kind())
            self._disturb()
            self._state.friction[self._slot] = friction
            if not (friction and old):  # which changes how it is drawn
                space.announce(self, True)

    @property
    def angle(self) -> float:
        """Degrees that it has turned clockwise on the screen: over -180, and up to 180."""
        angle = self._state.rolled[self._slot] / self._kind().degree
        return angle - 360 if angle > 180 else angle

    @angle.setter
    def angle(self, value: float) -> None:
        self._home()
        degrees, rest = divmod(arguments.angle(value) % (360 * DEGREE), DEGREE)
        if self._kind().is_box:
            self._disturb()
        degree = self._kind().degree
        self._state.rolled[self._slot] = degrees * degree + rest * degree // DEGREE

    @property
    def angular_velocity(self) -> float:
        """Degrees a second, clockwise. Its rim moves no faster than the top speed."""
        return self._state.spin[self._slot] * self._state.rate / self._kind().degree

    @angular_velocity.setter
    def angular_velocity(self, value: float) -> None:
        kind = self._kind()
        rate = self._state.rate
        most = TOP_SPEED * rate // kind.degree
        spin = round(arguments.checked("angular_velocity", value, -most, most) * kind.degree / rate)
        space = self._home()
        space.let_turn(kind)
        space.wake(self._slot)
        self._state.spin[self._slot] = capped(spin)


def make_way_for_ball(space: Space) -> None:
    """One colliding ball needs none of the code for contacts, so only the second loads it."""
    if space.balls_meet and any(kind.collides and not kind.is_box for kind in space.kinds):
        need("tiltball.physics.contacts").pairs_of(space)


def space_of(thing: object) -> Space | None:
    """The space of a world, or of a thing that is still in one. None for anything else."""
    return getattr(thing, "_space", None)


def state_of(thing: Thing) -> Any:
    """The Capsule, Area, Link or Pool behind a handle. A body's is the table of all bodies."""
    return thing._state


def slot_of(body: BodyHandle) -> int:
    """Its row in that table."""
    return body._slot


def admit(handle: BodyHandle, body: int) -> None:
    handle._slot = body
    handle._state.handle[body] = handle


def remove(space: Space, thing: Thing) -> None:
    thing._leave(space)
    thing._space = None
    space.announce(thing, False)
