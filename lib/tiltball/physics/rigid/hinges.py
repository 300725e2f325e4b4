"""Hinges and their motors. They are loaded for a world's first."""

from __future__ import annotations

from tiltball._loading import need

from .. import _arguments as arguments
from .._constants import GROUND, ONE, PIXEL, TO_SOLVER, const
from .._fixed import capped, divide, dot, normalize, rough_length, scale, unit, within
from .._handles import BodyHandle, Thing, remove, slot_of, space_of
from .._impact import portion
from .._part import Part
from .touch_kernels import UNUSED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .._space import Space
    from ._rigid import Rigid

_MOST_HINGES = const(256)
_MARGIN = const(64)  # px by which the point may lie outside the arena
_FASTEST = const(60)  # degrees a step
_STRONGEST = const(200_000)

# A larger error is put right by moving the bodies. Through the velocities it would add energy.
_SLOP = PIXEL // 16


class Hinge(Thing):
    """A pin through two bodies, or through one and the world, from `World.add_hinge`."""

    _noun = "hinge"
    _state: Pin

    def __init__(
        self, space: Space, a: BodyHandle, b: BodyHandle | None, x: float, y: float
    ) -> None:
        if not _can_turn(space, a):
            raise ValueError(f"a must be a ball or a solid box of this world, not {a!r}")
        if not (b is None or (b is not a and _can_turn(space, b))):
            raise ValueError(f"b must be None, or another ball or solid box of it, not {b!r}")
        at_x = arguments.length("x", x, -_MARGIN, space.size[0] + _MARGIN)
        at_y = arguments.length("y", y, -_MARGIN, space.size[1] + _MARGIN)
        bodies = space.bodies
        slots = [slot_of(body) for body in (a, b) if body]
        for body in slots:
            most = 2 * bodies.kind[body].reach
            if normalize(at_x - bodies.x[body], at_y - bodies.y[body]) > most:
                raise ValueError(
                    f"(x, y) must be within {most / PIXEL:g} px of that body's centre. Use a rod"
                )
        hinges = space.find_part(Hinges.name) or Hinges(space)
        super().__init__(space, hinges.add(self, slots + [GROUND], at_x, at_y))

    def drive(self, speed: float, strength: float) -> None:
        """Turns `a` against `b` at `speed` degrees a second, clockwise.

        `strength` is the most that it could speed up `a` alone, in degrees a second^2. 0 frees it.
        """
        space = self._home()
        rate = space.rate
        speed = round(arguments.checked("speed", speed, -_FASTEST * rate, _FASTEST * rate) * 256)
        strength = round(arguments.checked("strength", strength, 0, _STRONGEST))
        pin = self._state
        goal = capped(divide(divide(speed, rate) * pin.degree, 256))
        degree, squared = space.bodies.kind[pin.a].degree, rate * rate
        most = strength // squared * degree + divide(strength % squared * degree, squared)
        most = min(most or (strength and 1), pin.take_a << 7)
        most = (most // pin.take_a << 14) + (most % pin.take_a << 14) // pin.take_a
        if goal != pin.goal or most != pin.most:
            pin.goal = goal
            pin.most = most
            space.wake(pin.a)

    def _leave(self, space: Space) -> None:
        space.find_part(Hinges.name).remove(self._state)


class Pin:
    """The integers behind a hinge. Its motor counts in the spin of the smaller body."""

    def __init__(self, rigid: Rigid, handle: Hinge, slots: list[int], x: int, y: int) -> None:
        bodies = rigid.bodies
        self.handle = handle
        self.a, self.b = a, b = slots[:2]
        self.places: list[int] = []  # of the point, along and across each of the two
        for body in (a, b):
            dx, dy = x - bodies.x[body], y - bodies.y[body]
            cosine, sine = (rigid.cosine[body], rigid.sine[body]) if body else (ONE, 0)
            self.places += [dot(dx, dy, cosine, sine), dot(dy, -dx, cosine, sine)]
        self.share = portion(bodies, a, b, ONE) if b else ONE  # of a push, what `a` takes

        self.degree = degree = min(bodies.kind[body].degree for body in slots[:-1])
        self.gear_a = degree * ONE // bodies.kind[a].degree
        self.gear_b = b and degree * ONE // bodies.kind[b].degree
        # The spin that each gains from one torque, and then from one change of their difference.
        gain_a = scale(self.share, self.gear_a) * (3 if rigid.half_width[a] else 2)
        gain_b = scale(ONE - self.share, self.gear_b) * (3 if rigid.half_width[b] else 2)
        both = scale(gain_a, self.gear_a) + scale(gain_b, self.gear_b)
        self.take_a = gain_a * ONE // both
        self.take_b = gain_b * ONE // both
        self.goal = self.most = self.torque = 0
        # The row lies along the arm that turns its body the more, so its two points act apart.
        lever_a = normalize(*self.places[:2]) // rigid.reach[a] * self.share
        lever_b = b and normalize(*self.places[2:]) // rigid.reach[b] * (ONE - self.share)
        self.follows_a = lever_a >= lever_b


class Hinges(Part):
    name = "hinges"

    def __init__(self, space: Space) -> None:
        self.space = space
        self.bodies = space.bodies
        self.rigid = need("tiltball.physics.rigid").rigid_of(space)
        self.pins: list[Pin] = []
        self.balls: list[int] = []  # that have one
        self.rigid.hinges = self
        space.add_part(self)

    def add(self, handle: Hinge, slots: list[int], x: int, y: int) -> Pin:
        if len(self.pins) == _MOST_HINGES:
            raise ValueError(f"a world holds from 0 to {_MOST_HINGES} hinges")
        rigid = self.rigid
        rigid.make_room(GROUND)
        for body in slots[:-1]:
            self.space.let_turn(self.bodies.kind[body])
            rigid.bound[body] = 1
            self.space.disturb(body)
        rigid.search.orient(rigid)
        pin = Pin(rigid, handle, slots, x, y)
        self.pins.append(pin)
        self._change(pin, 1)
        return pin

    def remove(self, pin: Pin) -> None:
        self.space.disturb(pin.a)
        self.pins.remove(pin)
        self._change(pin, -1)
        for point in range(3 * self.rigid.pinned):  # the others' rows have moved up
            self.rigid.old_impulse[point] = 0

    def add_body(self, body: int) -> None:
        """A new drag has put it into another kind."""
        for pin in self.pins:
            if body == pin.a or body == pin.b:
                self.rigid.bound[body] = 1

    def forget_body(self, body: int) -> None:
        for pin in [pin for pin in self.pins if body in (pin.a, pin.b)]:
            remove(self.space, pin.handle)

    def lets_pass(self, a: int, b: int) -> bool:
        for pin in self.pins:  # noqa: SIM110 - a generator would allocate
            if pin.a + pin.b == a + b and (pin.a == a or pin.a == b):
                return True
        return False

    def turn_balls(self, sign: int) -> None:
        """A step turns balls before it solves. So that turn is undone, and made again after."""
        bodies = self.bodies
        for ball in self.balls:
            rolled = bodies.rolled[ball] + sign * bodies.spin[ball]
            bodies.rolled[ball] = rolled % (360 * bodies.kind[ball].degree)

    def lay_rows(self) -> None:
        for row in range(len(self.pins)):
            self._lay_row(row, self.pins[row])

    def turn_motors(self, repeating: bool) -> int:
        """As the kernel `press`."""
        spin = self.bodies.spin
        largest = 0
        for pin in self.pins:
            if not pin.most:
                continue
            a = pin.a
            b = pin.b
            if repeating:
                pin.torque = change = within(pin.torque, pin.most)
                if pin.goal:
                    self.bodies.calm[a] = self.bodies.stay[a] = 0  # however slowly it turns
            else:
                change = pin.goal - scale(spin[a], pin.gear_a) + scale(spin[b], pin.gear_b)
                change = within(pin.torque + change, pin.most) - pin.torque
                pin.torque += change
            spin[a] = capped(spin[a] + scale(change, pin.take_a))
            spin[b] = capped(spin[b] - scale(change, pin.take_b))
            if change > largest or -change > largest:
                largest = abs(change)
        return largest

    def state(self) -> Iterator[int]:
        for pin in self.pins:
            yield from [pin.a, pin.b, pin.goal, pin.most, pin.torque] + pin.places

    def release(self) -> None:
        self.pins = []

    def _change(self, pin: Pin, count: int) -> None:
        """That one has come or gone."""
        self.rigid.pinned += count
        self.rigid.rows_needed += count
        ends = {body for each in self.pins for body in (each.a, each.b) if body}
        self.balls = [body for body in ends if not self.bodies.kind[body].is_box]
        contacts = self.space.find_part("contacts")
        if contacts:
            contacts.mark_passing(pin.a, pin.b)

    def _lay_row(self, row: int, pin: Pin) -> None:
        rigid = self.rigid
        bodies = self.bodies
        a = pin.a
        b = pin.b
        along, across, bx, by = pin.places
        ax = dot(along, -across, rigid.cosine[a], rigid.sine[a])
        ay = dot(across, along, rigid.cosine[a], rigid.sine[a])
        if b:
            along = bx
            bx = dot(along, -by, rigid.cosine[b], rigid.sine[b])
            by = dot(by, along, rigid.cosine[b], rigid.sine[b])
        x = bodies.x[a] + ax - bodies.x[b] - bx
        y = bodies.y[a] + ay - bodies.y[b] - by
        if rough_length(x, y) > _SLOP:
            self._close(pin, capped(x), capped(y))
        normalize(ax if pin.follows_a else bx, ay if pin.follows_a else by)
        nx = unit.x
        ny = unit.y
        rigid.key[row] = row
        rigid.first[row] = a
        rigid.second[row] = b
        rigid.nx[row] = nx + 16 >> TO_SOLVER
        rigid.ny[row] = ny + 16 >> TO_SOLVER
        rigid.goal[3 * row + 1] = UNUSED
        for point in range(3 * row, 3 * row + 3, 2):
            rigid.goal[point] = 0
            rigid.arm_a[point] = divide(2 * dot(-ay, ax, nx, ny), rigid.reach[a])
            rigid.arm_b[point] = b and divide(2 * dot(-by, bx, nx, ny), rigid.reach[b])
            nx, ny = -ny, nx

    def _close(self, pin: Pin, x: int, y: int) -> None:
        own_x = scale(x, pin.share)
        own_y = scale(y, pin.share)
        self.space.shift(pin.a, -own_x, -own_y)
        if pin.b:
            self.space.shift(pin.b, x - own_x, y - own_y)


def _can_turn(space: Space, thing: object) -> bool:
    return isinstance(thing, BodyHandle) and space_of(thing) is space and hasattr(thing, "mass")
