"""The inside of a World: its bodies, its parts, and who is awake."""

from __future__ import annotations

from tiltball._heap import attempt
from tiltball._loading import kernels, need

from ._arguments import length, whole
from ._bodies import Bodies, Kind
from ._constants import LARGEST_SIDE, MOST_BODIES, TOP_SPEED, const
from ._fixed import capped, rough_length
from ._part import PHASES, Part
from ._surfaces import Edges

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._bodies import Traits
    from ._handles import Thing
    from ._part import Observer
    from .obstacles._store import Obstacles
    from .rim import Rim

_CHECKS_A_SECOND = const(3)  # for sleep


class Space:
    def __init__(self, width: float, height: float, rate: int) -> None:
        self.size = (width, height)  # in pixels, as given
        self.width = length("width", width, 2, LARGEST_SIDE)
        self.height = length("height", height, 2, LARGEST_SIDE)
        self.rate = whole("rate", rate, 25, 120)
        self.balls_meet = True
        self.drag: tuple[float, float] = (0, 0)
        self.braking: float = 0
        self.gx = self.gy = 0
        self.pull = 0  # the strength of gravity, never understated
        self.strain = 0  # and that of the hardest spring

        self.motion = kernels("tiltball.physics.motion_kernels")
        self.bodies = Bodies(self.rate)
        self.edges = Edges(self)
        self.rim: Rim | None = None  # in place of the edges
        self.slots: list[int] = []  # oldest first
        # Bodies that the tables are sized for at once. Growing by steps cuts a heap into scraps.
        self.expected = 0
        self.kinds: list[Kind] = []
        self.awake = 0
        self.tick = 0
        self.odd = 1  # and -1 on even ticks
        self.sleep_period = self.rate // _CHECKS_A_SECOND
        self.until_sleep_check = 1
        self.drowsy = False  # a check for sleep has left its marks
        self.stirred = False  # gravity or a loss has changed since the last step
        # No body is faster than the bound. While that is a safe speed, none needs a closer look.
        self.speed_bound = 0
        self.safe_speed = TOP_SPEED
        # A fast step is halved so often, and this one of the substeps is under way, from 1.
        self.halvings = 0
        self.substep = 1
        self.held = False  # a part may have velocities to constrain

        self.hits: Any = None  # the queue, while a program listens
        self.grip: Any = None  # the module, once a ball can turn
        self.solids: Obstacles | None = None  # which then moves the colliding balls
        self.observers: list[Observer] = []
        self._set_parts([])

    def add_part(self, part: Part) -> None:
        place = len([other for other in self.parts if other.rank <= part.rank])
        self._set_parts(self.parts[:place] + [part] + self.parts[place:])

    def remove_part(self, part: Part) -> None:
        self._set_parts([other for other in self.parts if other is not part])

    def find_part(self, name: str) -> Any:
        """The part of that name, or None."""
        for part in self.parts:
            if part.name == name:
                return part
        return None

    def _set_parts(self, parts: list[Part]) -> None:
        phases = [[getattr(part, name) for part in parts if hasattr(part, name)] for name in PHASES]
        self.parts = parts
        self.begin_step, self.constrain, self.collide, self.end_step = phases

    def announce(self, thing: Thing, added: bool) -> None:
        """Tells the observers that a thing has come, or gone."""
        for observer in list(self.observers):
            if added:
                observer.added(thing)
            else:
                observer.removed(thing)

    def room(self) -> int:
        """For how many more bodies; at least one."""
        if len(self.slots) >= MOST_BODIES:
            raise ValueError(f"a world holds from 0 to {MOST_BODIES} bodies")
        return MOST_BODIES - len(self.slots)

    def rank(self, body: int) -> int:
        """Its place by age, from 1, or 0 for the ground. Unlike a slot, that has no history."""
        return self.slots.index(body) + 1 if body else 0

    def kind_for(self, traits: Traits) -> Kind:
        for kind in self.kinds:
            if kind.traits == traits and not kind.emitter:
                return kind
        return Kind(self, traits)

    def let_turn(self, kind: Kind) -> None:
        """Call it before a ball of that kind gets friction or a spin."""
        if not (kind.turns or kind.is_box):  # a box is turned by its own solver
            self.grip = need("tiltball.physics.grip")
            kind.turns = True

    def add_body(self, kind: Kind, x: int, y: int) -> int:
        """Returns its slot. It starts asleep."""
        bodies = self.bodies
        body = bodies.vacant_slot()
        attempt("another body", self.slots.append, body)
        self._join_kind(body, kind)
        bodies.x[body] = x
        bodies.y[body] = y
        bodies.radius[body] = kind.radius
        return body

    def remove_body(self, body: int) -> None:
        self._leave_kind(body)
        self.slots.remove(body)
        self.bodies.kind[body] = self.bodies.handle[body] = None
        if not self.slots:  # as new
            self.tick = self.speed_bound = 0
            self.until_sleep_check = 1
            self.stirred = self.drowsy = False

    def change_kind(self, body: int, kind: Kind) -> None:
        """It ends awake."""
        kind.turns = kind.turns or self.bodies.kind[body].turns
        self._leave_kind(body)
        self._join_kind(body, kind)
        self.enlist(body)

    def _join_kind(self, body: int, kind: Kind) -> None:
        if not kind.count:
            self.kinds.append(kind)
        kind.count += 1
        self.bodies.kind[body] = kind

    def _leave_kind(self, body: int) -> None:
        kind = self.bodies.kind[body]
        self.bodies.awake[body] = 0
        self.drop_sleepers(kind)
        kind.count -= 1
        if not kind.count:
            self.kinds.remove(kind)

    def note_speed(self, body: int) -> int:
        """Whatever gives a body a new velocity, other than gravity, calls this."""
        speed = rough_length(self.bodies.vx[body], self.bodies.vy[body])
        if speed > self.speed_bound:
            self.speed_bound = speed
        return speed

    def lets_pass(self, a: int, b: int) -> bool:
        for part in self.parts:  # noqa: SIM110 - a generator would allocate
            if part.lets_pass(a, b):
                return True
        return False

    def shift(self, body: int, dx: int, dy: int) -> None:
        """Moves one body, as far as walls and the arena let it."""
        if self.solids and self.bodies.kind[body].collides:
            self.solids.sweep(body, dx, dy)
        else:
            self.bodies.x[body] += dx
            self.bodies.y[body] += dy
            (self.rim or self.edges).confine(body)

    def rein_in(self, body: int) -> int:
        """Holds a fast body to the top speed, and takes it out of its pile. Returns its speed."""
        bodies = self.bodies
        self.detach(body)  # it is too fast for the solver's products
        bodies.vx[body] = capped(bodies.vx[body])
        bodies.vy[body] = capped(bodies.vy[body])
        return self.note_speed(body)

    def detach(self, body: int) -> None:
        """Takes a waking ball out of its pile."""
        if self.bodies.bonds[body]:
            self.find_part("contacts").disturb(body)

    def disturb(self, body: int) -> None:
        """The program changes a body. That wakes it and its pile, and takes it out of that pile."""
        self.wake(body)
        self.bodies.jostled[body] = 0
        for part in self.parts:
            part.disturb(body)

    def wake(self, body: int) -> None:
        """Also wakes all that it is bonded to."""
        bodies = self.bodies
        bodies.calm[body] = bodies.stay[body] = 0
        bodies.touched[body] = self.tick
        if not bodies.awake[body]:
            self.enlist(body)
            if bodies.bonds[body] or bodies.joined[body]:
                self._spread_waking()

    def wake_all(self) -> None:
        """A tilt calls this in every frame, so it also puts off the next check for sleep."""
        if self.drowsy:
            self.drowsy = False
            bodies = self.bodies
            for body in self.slots:
                bodies.calm[body] = bodies.stay[body] = 0
                if not (bodies.awake[body] or bodies.kind[body].emitter):
                    self.enlist(body)
            self._spread_waking()
        if self.awake:
            self.stirred = True
            self.until_sleep_check = self.sleep_period

    def _spread_waking(self) -> None:
        spreading = True
        while spreading:
            spreading = False
            for part in self.parts:
                spreading = part.spread_waking() or spreading

    def enlist(self, body: int) -> None:
        """Puts a sleeper into its kind's chain."""
        bodies = self.bodies
        kind = bodies.kind[body]
        bodies.awake[body] = 1
        bodies.calm[body] = bodies.stay[body] = 0
        bodies.following[body] = kind.first
        kind.first = body
        self.awake += 1

    def drop_sleepers(self, kind: Kind) -> None:
        """Takes the bodies that are no longer awake out of the chain."""
        following = self.bodies.following
        before = 0
        body = kind.first
        while body:
            if self.bodies.awake[body]:
                before = body
            else:
                self.awake -= 1
                if before:
                    following[before] = following[body]
                else:
                    kind.first = following[body]
            body = following[body]

    def release(self) -> None:
        """Takes the world apart, for good.

        A board's collector takes stale words on the stack for references, and one such word would
        keep the whole world. Taken apart, it keeps next to nothing.
        """
        for part in self.parts:
            part.release()
        self._set_parts([])
        self.bodies.handle.clear()
        self.slots, self.kinds, self.observers = [], [], []
        self.hits = self.solids = self.grip = None
        self.awake = 0
