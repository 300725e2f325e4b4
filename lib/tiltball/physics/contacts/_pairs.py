"""The colliding balls, in the order that the broad phase keeps."""

from __future__ import annotations

from .._constants import FAR, TOP_SPEED, const
from .._part import Part
from .._table import Table
from ._meeting import MOST_PARTINGS, answer_meeting, report_landing, separate
from ._solver import contacts_of
from .solver_kernels import FASTEST_IN_A_PILE, MARGIN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .._space import Space

_MOST_KNOCKS = const(8)  # along a row of joined balls in one move


def pairs_of(space: Space) -> Pairs:
    return space.find_part(Pairs.name) or Pairs(space)


class Pairs(Part):
    """They are in the rows from 1 up to `end`."""

    name = "pairs"

    def __init__(self, space: Space) -> None:
        self.space = space
        self.bodies = space.bodies
        self.contacts = contacts_of(space)
        self.table = Table()
        self.order = self.table.column("H")
        self.high = self.table.column("i")  # where each ends on the axis
        self.table.reserve(1)
        self.high[0] = -8 * FAR  # which stops every search
        self.end = 1
        self.in_order = False  # false once the program has added or moved one
        self.widest = 0
        self.knocked = False  # a joined ball has been hit, and may have hit the next
        self.partings = [0] * MOST_PARTINGS  # that are yet to be undone, up to `partings_end`
        self.partings_end = 0
        self.heaps = 0  # counts the pairs that were found on one point
        for body in space.slots:
            self.make_room(body)
            self.add_body(body)
        space.add_part(self)

    def make_room(self, body: int) -> None:
        self.table.reserve(body + 1)  # no more balls than that can be in lower slots

    def add_body(self, body: int) -> None:
        space = self.space
        kind = space.bodies.kind[body]
        if kind.is_box or not kind.collides:
            return
        self.order[self.end] = body
        self.end += 1
        self.in_order = False
        space.wake(body)
        radii = [kind.radius for kind in space.kinds if kind.collides and not kind.is_box]
        self.widest = 2 * max(radii)
        # Moving less than its own width, no ball can pass another's centre unnoticed.
        space.safe_speed = min(min(radii) * 15 // 8, FASTEST_IN_A_PILE)

    def remove_body(self, body: int) -> None:
        kept = 1
        for row in range(1, self.end):
            if self.order[row] != body:
                self.order[kept] = self.order[row]
                kept += 1
        self.end = kept

    def disturb(self, body: int) -> None:
        self.in_order = False

    def collide(self) -> None:
        for _ in range(_MOST_KNOCKS):
            self.knocked = False
            row = 1
            while row:
                row = self.contacts.search.find_pairs(self, row, self._reach(), self.space.halvings)
                # A board's stack has no room to sweep a ball from within the kernel.
                while row and self.partings_end:
                    separate(self)
            if not self.knocked:
                break
        self.in_order = True

    # For the kernel, which can call only methods.
    meet = answer_meeting
    report = report_landing

    def state(self) -> Iterator[int]:
        yield from (self.widest, self.heaps)
        yield from map(self.space.rank, self.order[: self.end])

    def _reach(self) -> int:
        """How far apart two balls may be that have met in this step."""
        way = min(2 * self.space.speed_bound >> self.space.halvings, 2 * TOP_SPEED)
        return self.widest + way + MARGIN
