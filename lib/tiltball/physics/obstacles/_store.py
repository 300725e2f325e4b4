"""A world's obstacles and regions, as one of its parts."""

from __future__ import annotations

from .._constants import TOUCHING
from .._fixed import unit
from .._part import Part
from ._capsule import Capsule
from ._index import Index
from ._sweep import Sweep

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .._bodies import Kind
    from .._space import Space
    from ..contacts._solver import Contacts
    from ..movers._chain import Movers
    from .regions import Area


class Obstacles(Part):
    name = "obstacles"
    rank = 20

    def __init__(self, space: Space) -> None:
        self.space = space
        self.index = Index(max(space.width, space.height))
        self.capsules: list[Capsule] = []
        self.areas: list[Area] = []
        self.sweep = Sweep(space, self.index, self.areas).move
        self.leader: Movers | None = None  # while some ball has a lead in this step
        space.solids = self
        space.add_part(self)

    def add(self, capsule: Capsule) -> None:
        self.index.add(capsule)
        self.capsules.append(capsule)
        self.wake_near(capsule, TOUCHING)

    def remove(self, capsule: Capsule) -> None:
        self.capsules.remove(capsule)
        self.index.remove(capsule)
        if capsule.mover:
            capsule.mover.leave()
        self.wake_near(capsule, TOUCHING)

    def wake_near(self, capsule: Capsule, margin: int) -> bool:
        """Wakes the balls whose gap to it is under `margin`, and whatever lies on those.

        False if there can be none.
        """
        near = capsule.radius + margin
        left = min(capsule.x1, capsule.x2) - near
        right = max(capsule.x1, capsule.x2) + near
        top = min(capsule.y1, capsule.y2) - near
        bottom = max(capsule.y1, capsule.y2) + near
        bodies = self.space.bodies
        found = False
        for ball in self.space.slots:
            radius = bodies.kind[ball].reach
            y = bodies.y[ball]
            if (
                top - radius < y < bottom + radius
                and left - radius < bodies.x[ball] < right + radius
                and bodies.kind[ball].collides
                # Even a one-way wall counts from both sides here, as it may have moved already.
                and (bodies.awake[ball] or Capsule.gap(capsule, bodies.x[ball], y, radius) < margin)
            ):
                self.space.wake(ball)
                found = True
        return found

    def move_balls(self, kind: Kind) -> None:
        """As the kernel `drift`, but each move is swept."""
        space = self.space
        bodies = space.bodies
        ball = kind.first
        while ball:
            dx = bodies.vx[ball]
            dy = bodies.vy[ball]
            if self.leader:
                dx -= self.leader.lead_x[ball]
                dy -= self.leader.lead_y[ball]
            if space.halvings:
                dx = _slice(dx, space.substep, space.halvings)
                dy = _slice(dy, space.substep, space.halvings)
            self.sweep(ball, dx, dy)
            ball = bodies.following[ball]

    def lean(self, contacts: Contacts, ball: int, moving: bool) -> None:
        """Adds a contact for each obstacle that the ball may be lying on."""
        bodies = self.space.bodies
        radius = bodies.radius[ball]
        x = bodies.x[ball]
        y = bodies.y[ball]
        for number in range(self.index.search(x, y, 0, 0, radius + TOUCHING)):
            capsule = self.index.found[number]
            if capsule.one_way and capsule.lets_by(self.space, ball):
                continue
            if not (capsule.mover and capsule.mover.lifts(contacts, ball, moving)):
                gap = capsule.gap(x, y, radius)
                contacts.support(capsule, ball, unit.x, unit.y, gap, 0)

    def state(self) -> Iterator[int]:
        for capsule in self.capsules:
            yield from (capsule.x1, capsule.y1, capsule.x2, capsule.y2)
            yield from (capsule.radius, capsule.slot, int(capsule.one_way)) + capsule.pivot
            yield from (capsule.elasticity, capsule.friction, capsule.kick)
        yield from self.index.vacant_slots
        for area in self.areas:
            yield from (area.x1, area.y1, area.x2, area.y2, area.radius)

    def release(self) -> None:
        self.capsules, self.index.blocks, self.index.found = [], [], []
        self.areas.clear()


def _slice(move: int, substep: int, halvings: int) -> int:
    return (move * substep >> halvings) - (move * (substep - 1) >> halvings)
