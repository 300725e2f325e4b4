"""The inside of a World: its bodies, its parts, and who is awake."""

from __future__ import annotations

from ._arguments import length, whole
from ._bodies import Kind
from ._constants import LARGEST_SIDE, MOST_BODIES, TOP_SPEED
from ._fixed import rough_length
from ._part import PHASES, Part

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ._bodies import Body, Traits
    from ._handles import Thing
    from ._hits import Hits
    from ._part import Observer, Solids
    from .rim import Rim


class Space:
    def __init__(self, width: float, height: float, rate: int) -> None:
        self.size = (width, height)  # in pixels, as given
        self.width = length("width", width, 2, LARGEST_SIDE)
        self.height = length("height", height, 2, LARGEST_SIDE)
        self.rate = whole("rate", rate, 25, 120)
        self.rim: Rim | None = None
        self.balls_meet = True
        self.drag: tuple[float, float] = (0, 0)
        self.braking: float = 0
        self.gx = self.gy = 0
        self.pull = 0  # the strength of gravity, never understated

        self.bodies: list[Body] = []
        self.kinds: list[Kind] = []
        self.awake = 0
        self.tick = 0
        self.until_sleep_check = 1
        self.stirred = False  # gravity or a loss has changed since the last step
        # No body is faster than the bound. While that is a safe speed, none needs a closer look.
        self.speed_bound = 0
        self.safe_speed = TOP_SPEED
        # A fast step is halved so often, and this one of the substeps is under way, from 1.
        self.halvings = 0
        self.substep = 1

        self.hits: Hits | None = None
        self.solids: Solids | None = None
        self.observers: list[Observer] = []
        self._set_parts([])

    def add_part(self, part: Part) -> None:
        place = len([other for other in self.parts if other.rank <= part.rank])
        self._set_parts(self.parts[:place] + [part] + self.parts[place:])

    def remove_part(self, part: Part) -> None:
        self._set_parts([other for other in self.parts if other is not part])

    def find_part(self, name: str) -> Part | None:
        for part in self.parts:
            if part.name == name:
                return part
        return None

    def _set_parts(self, parts: list[Part]) -> None:
        phases: list[list[Callable[[], None]]] = [
            [
                getattr(part, name)
                for part in parts
                if getattr(type(part), name) is not getattr(Part, name)
            ]
            for name in PHASES
        ]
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
        if len(self.bodies) >= MOST_BODIES:
            raise ValueError(f"a world holds from 0 to {MOST_BODIES} bodies")
        return MOST_BODIES - len(self.bodies)

    def kind_for(self, traits: Traits) -> Kind:
        for kind in self.kinds:
            if kind.traits == traits and not kind.emitter:
                return kind
        return Kind(self, traits)

    def add_body(self, body: Body) -> None:
        """It starts asleep."""
        self.bodies.append(body)
        self._join_kind(body)

    def remove_body(self, body: Body) -> None:
        self._leave_kind(body)
        self.bodies.remove(body)
        if not self.bodies:  # as new
            self.tick = self.speed_bound = 0
            self.until_sleep_check = 1
            self.stirred = False

    def change_kind(self, body: Body, kind: Kind) -> None:
        """It ends awake."""
        self._leave_kind(body)
        body.kind = kind
        self._join_kind(body)
        self.enlist(body)
        self.speed_bound = TOP_SPEED  # so that the new kind's speeds are measured

    def _join_kind(self, body: Body) -> None:
        if not body.kind.count:
            self.kinds.append(body.kind)
        body.kind.count += 1

    def _leave_kind(self, body: Body) -> None:
        body.awake = False
        self.drop_sleepers(body.kind)
        body.kind.count -= 1
        if not body.kind.count:
            self.kinds.remove(body.kind)

    def note_speed(self, body: Body) -> int:
        """Whatever gives a body a new velocity, other than gravity, calls this."""
        speed = rough_length(body.vx, body.vy)
        if speed > self.speed_bound:
            self.speed_bound = speed
        return speed

    def detach(self, body: Body) -> None:
        for part in self.parts:
            part.detach(body)

    def wake(self, body: Body) -> None:
        """Also wakes all that it is bonded to."""
        body.calm = 0
        if body.stay:
            body.stay = 0
        body.touched = self.tick
        if not body.awake:
            self.enlist(body)
            if body.bonds or body.joined:
                self._spread_waking()

    def wake_all(self) -> None:
        awake = self.awake
        for body in self.bodies:
            if body.handle is not None:
                body.calm = 0
                if body.stay:
                    body.stay = 0
                if not body.awake:
                    self.enlist(body)
        self.stirred = self.awake > 0
        if self.awake != awake and self.parts:
            self._spread_waking()

    def _spread_waking(self) -> None:
        spreading = True
        while spreading:
            spreading = False
            for part in self.parts:
                spreading = part.spread_waking() or spreading

    def enlist(self, body: Body) -> None:
        """Puts a sleeper into its kind's chain."""
        body.awake = True
        body.next = body.kind.first
        body.kind.first = body
        self.awake += 1

    def drop_sleepers(self, kind: Kind) -> None:
        """Takes the bodies that are no longer awake out of the chain."""
        before = None
        body = kind.first
        while body is not None:
            if body.awake:
                before = body
            else:
                self.awake -= 1
                if before is None:
                    kind.first = body.next
                else:
                    before.next = body.next
            body = body.next

    def release(self) -> None:
        """Takes the world apart, for good.

        A board's collector takes stale words on the stack for references, and one such word would
        keep the whole world. Taken apart, it keeps next to nothing.
        """
        for part in self.parts:
            part.release()
        self._set_parts([])
        self.bodies, self.kinds, self.observers = [], [], []
        self.hits = self.solids = None
        self.awake = 0
