"""Balls against balls. It is loaded for a world's second colliding ball.

The broad phase finds the pairs that may have met, and each impact is answered at once. Balls that
stay together get a contact in the graph, and the solver keeps those from sinking into each other.
"""

from __future__ import annotations

from .._arena import STOPPED_X, STOPPED_Y, confine
from .._constants import PIXEL, TOP_SPEED
from .._part import Part
from ._broad_phase import BroadPhase
from ._graph import ContactGraph
from ._solver import Solver
from ._supports import Supports

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .._bodies import Body
    from .._space import Space

# The solver's products fit only up to this speed, so faster balls leave their pile.
_FASTEST_IN_A_PILE = 12 * PIXEL

_MOST_KNOCKS = 8  # along a row of joined balls in one move


def contacts_of(space: Space) -> Part:
    return space.find_part(Contacts.name) or Contacts(space)


class Contacts(Part):
    name = "contacts"
    rank = 10

    def __init__(self, space: Space) -> None:
        self.space = space
        self.graph = ContactGraph(space)
        self.broad_phase = BroadPhase(self.graph)
        self.supports = Supports(space)
        self.solver = Solver(self.graph, self.supports)
        for body in space.bodies:
            self.add_body(body)
        space.add_part(self.solver)
        space.add_part(self)

    def add_body(self, body: Body) -> None:
        if not body.kind.collides:
            return
        space = self.space
        balls = self.broad_phase.balls
        self.graph.add(body, balls)
        self.supports.reserve(len(balls) + 1)
        balls.append(body)
        self.broad_phase.in_order = False
        space.wake(body)
        radii = [kind.radius for kind in space.kinds if kind.collides]
        self.broad_phase.widest = 2 * max(radii)
        # Moving less than its own width, no ball can pass another's centre unnoticed.
        space.safe_speed = min(min(radii) * 15 // 8, _FASTEST_IN_A_PILE)

    def remove_body(self, body: Body) -> None:
        if body.kind.collides:
            self.graph.remove(body)
            self.broad_phase.balls.remove(body)

    def detach(self, body: Body) -> None:
        if body.kind.collides:
            self.broad_phase.in_order = False
        if body.bonds:
            self.graph.detach(body)

    def constrain(self) -> None:
        if self.solver.started:
            self.solver.finish()
            self.space.speed_bound = TOP_SPEED  # to be measured again

    def collide(self) -> None:
        """In a fast step the balls move here, a little at a time, to meet things in order."""
        space = self.space
        for substep in range(1 << space.halvings):
            if space.halvings:
                self._take_substep(substep + 1)
            for _ in range(_MOST_KNOCKS):
                self.graph.knocked = False
                self.broad_phase.find_pairs()
                if not self.graph.knocked:
                    break
        space.halvings = 0
        space.substep = 1

    def spread_waking(self) -> bool:
        return self.graph.spread_waking()

    def spread_unrest(self) -> bool:
        return self.graph.spread_unrest()

    def note_sleepers(self) -> None:
        self.graph.note_sleepers()

    def state(self) -> Iterator[int]:
        yield from (self.solver.gx, self.solver.gy, self.graph.room, self.broad_phase.widest)
        for ball in self.broad_phase.balls:
            yield from (self.space.bodies.index(ball), ball.slot_byte, ball.slot_bit, ball.high)
        yield from self.graph.state()

    def release(self) -> None:
        self.graph.waking = self.graph.sleeping = self.graph.spare = None
        self.supports.first = self.supports.unused = None
        self.broad_phase.balls = []

    def _take_substep(self, substep: int) -> None:
        space = self.space
        space.substep = substep
        for ball in self.broad_phase.balls:
            if substep == 1:
                ball.stopped = 0
            if not ball.awake:
                continue
            dx = 0 if ball.stopped & STOPPED_X else ball.vx - ball.lead_x
            dy = 0 if ball.stopped & STOPPED_Y else ball.vy - ball.lead_y
            dx = _slice(dx, substep, space.halvings)
            dy = _slice(dy, substep, space.halvings)
            if space.solids is None:
                ball.x += dx
                ball.y += dy
                confine(space, ball)
            else:
                space.solids.sweep(ball, dx, dy)


def _slice(speed: int, substep: int, halvings: int) -> int:
    """One substep's move. The slices add up to exactly the speed, alike for both signs."""
    size = speed if speed > 0 else -speed
    size = (size * substep >> halvings) - (size * (substep - 1) >> halvings)
    return size if speed > 0 else -size
