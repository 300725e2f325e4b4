"""The table of contacts, and how those sleep and wake."""

from __future__ import annotations

from tiltball._heap import attempt
from tiltball._loading import kernels

from .._part import Part
from .._sleep import CALM
from .._table import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._space import Space
    from . import search_kernels as _search
    from . import solver_kernels as _solver
else:
    _solver = kernels("tiltball.physics.contacts.solver_kernels")
    _search = kernels("tiltball.physics.contacts.search_kernels")


class ContactTable(Part):
    """The rows are in three runs: sleeping pairs, waking pairs, and this step's surfaces."""

    def __init__(self, space: Space) -> None:
        self.space = space
        self.bodies = space.bodies
        self.kernels = _solver
        self.search = _search
        self.table = table = Table()
        self.first = table.column("H")  # a ball, or the ground
        self.second = table.column("H")  # a ball, or 0 if the contact has just ended
        self.share = table.column("H")  # of an impulse, what the first takes
        self.friction = table.column("H")
        self.impulse = table.column("i")  # as a change of speed. Under 0, the steps without any
        self.grip = table.column("i")  # the same, along the surface
        self.lasting = len(table.columns)  # the others are worked out in each step
        self.weighted_share = table.column("H")
        self.nx = table.column("i")  # the normal, from the first to the second
        self.ny = table.column("i")
        self.goal = table.column("i")  # the least speed of parting; negative across a gap
        self.slide = table.column("i")  # the speed of a surface along itself
        self.asleep = self.pairs = self.end = 0  # where each run ends
        self.pair_room = self.balls = 0

        # A bit for each two slots, set if they are in contact, or joined and must not meet.
        self.linked = bytearray()
        self.stride = 0
        self.extent = space.bodies.column("i")  # how far the broad phase looks around each ball
        for body in space.slots:
            if space.bodies.mass[body]:  # it is no particle
                self.make_room(body)
                self.add_body(body)

    def make_room(self, body: int) -> None:
        old = self.stride
        if body >= old:
            stride = max(body, self.space.expected) + 16 & -16
            linked = attempt("another body", bytearray, stride * stride >> 3)
            for row in range(old >> 3):
                linked[row * stride : row * stride + old] = self.linked[row * old : row * old + old]
            self.linked = linked
            self.stride = stride
        balls = max(self.balls + 1, self.space.expected)
        self.table.reserve(3 * balls + min(balls // 2, 8) + 4)

    def add_body(self, body: int) -> None:
        self.balls += 1
        # n circles on a plane touch at most 3n - 6 times. Surfaces get the rows that are left.
        self.pair_room = max(self.pair_room, self.balls, 3 * self.balls - 6)
        self.kernels.link(self, body, body, 0)  # which only sets its extent

    def remove_body(self, body: int) -> None:
        self.balls -= 1

    def disturb(self, body: int) -> None:
        if self.bodies.bonds[body]:
            self.kernels.detach(self, body)

    def mark_passing(self, a: int, b: int) -> None:
        """Call it once two bodies, which have no contact, have been joined or parted."""
        is_marked = self.linked[(a >> 3) * self.stride + b] >> (a & 7) & 1
        if a and b and is_marked != self.space.lets_pass(a, b):
            self.kernels.link(self, a, b, 0)

    def spread_waking(self) -> bool:
        awake = self.bodies.awake
        spread = False
        for row in range(self.asleep - 1, -1, -1):
            a = self.first[row]
            b = self.second[row]
            if awake[a] or awake[b]:
                if not (awake[a] and awake[b]):
                    self.space.enlist(b if awake[a] else a)
                    spread = True
                self.asleep -= 1
                self._swap(row, self.asleep)
                self.space.held = True
        return spread

    def spread_unrest(self) -> bool:
        calm = self.bodies.calm
        spread = False
        for row in range(self.asleep, self.pairs):
            a = self.first[row]
            b = self.second[row]
            if (calm[a] >= CALM) != (calm[b] >= CALM):
                calm[a if calm[a] >= CALM else b] = CALM - 1
                spread = True
        return spread

    def note_sleepers(self) -> None:
        for row in range(self.asleep, self.pairs):
            if self.second[row] and not self.bodies.awake[self.second[row]]:
                self._swap(row, self.asleep)
                self.asleep += 1

    def _swap(self, one: int, other: int) -> None:
        for index in range(self.lasting if one != other else 0):
            column = self.table.columns[index]
            column[one], column[other] = column[other], column[one]
