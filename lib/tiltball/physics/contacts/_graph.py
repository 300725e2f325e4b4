"""The contact graph: which balls lean on which, and how hard.

Contacts are kept in chains, which change without allocating.
"""

from __future__ import annotations

from .._constants import PIXEL, const
from .._fixed import fraction
from .._sleep import CALM
from ._solver import BALL_A, BALL_B, IMPULSE, MASS_SHARE, NEXT, REACH, SOLVER_BITS, TO_SOLVER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .._bodies import Body
    from .._space import Space
    from ._solver import Contact

# A mass ratio past this acts as this. Two passes cannot hold up a heavier ball.
MOST_MASS_RATIO = const(16)
_LEAST_SHARE = (1 << SOLVER_BITS) // (MOST_MASS_RATIO + 1)
_MOST_SHARE = (1 << SOLVER_BITS) - _LEAST_SHARE

# Balls in a pile look this much further ahead, to get a contact before they touch.
_LOOKAHEAD = PIXEL

_NEIGHBOUR_BYTES = const(16)  # a ball's bits grow by one block of the heap at a time


class ContactGraph:
    def __init__(self, space: Space) -> None:
        self.space = space
        self.waking: Contact | None = None
        self.sleeping: Contact | None = None
        self.spare: Contact | None = None
        self.count = 0  # of the waking and the sleeping
        # The overlap that an impact has left, its normal, and how much of it the first ball undoes.
        self.overlap = self.overlap_x = self.overlap_y = self.first_way = 0
        self.room = 0
        self.knocked = False  # a joined ball has been hit, and may have hit the next
        self.neighbour_bytes = 0
        self.vacant_slots: list[tuple[int, int]] = []

    def add(self, ball: Body, others: list[Body]) -> None:
        number = len(others)
        if number == 8 * self.neighbour_bytes:
            self.neighbour_bytes += _NEIGHBOUR_BYTES
            for other in others:
                other.neighbours.extend(bytes(_NEIGHBOUR_BYTES))
        ball.neighbours = bytearray(self.neighbour_bytes)
        ball.slot_byte, ball.slot_bit = (
            self.vacant_slots.pop() if self.vacant_slots else (number >> 3, 1 << (number & 7))
        )
        ball.high = ball.stay = ball.stay_x = ball.stay_y = 0
        ball.bonds += 0  # a step must not be the first to store it
        ball.extent = ball.kind.radius * 9 // 8  # the broad phase's axis is that much too long
        ball.jostled = False
        # n circles on a plane touch at most 3n - 6 times.
        while self.room < max(number + 1, 3 * (number + 1) - 6):
            self.spare = [None, None, 0, 0, 0, 0, 0, 0, 0, self.spare]
            self.room += 1

    def remove(self, ball: Body) -> None:
        self.detach(ball)
        self.vacant_slots.append((ball.slot_byte, ball.slot_bit))

    def join(self, a: Body, b: Body) -> None:
        """Makes a contact, if there is any weight for it to bear."""
        if not (a.awake and b.awake and self.space.pull):
            return
        contact = self.spare
        if contact is None:
            # They still collide. But nothing would wake one if the other left.
            a.calm = b.calm = -1
            a.stay = b.stay = 0
            return
        self.spare = contact[NEXT]
        contact[BALL_A] = a
        contact[BALL_B] = b
        contact[REACH] = (a.kind.radius + b.kind.radius) >> SOLVER_BITS
        share = fraction(b.mass, a.mass + b.mass) >> TO_SOLVER
        contact[MASS_SHARE] = (
            _LEAST_SHARE if share < _LEAST_SHARE else share if share < _MOST_SHARE else _MOST_SHARE
        )
        contact[IMPULSE] = 0
        contact[NEXT] = self.waking
        self.waking = contact
        self._mark(a, b, 1)

    def drop(self, contact: Contact, before: Contact | None) -> None:
        """Ends a waking contact, which follows `before` in the chain."""
        if before is None:
            self.waking = contact[NEXT]
        else:
            before[NEXT] = contact[NEXT]
        self._mark(contact[BALL_A], contact[BALL_B], -1)
        contact[BALL_A] = contact[BALL_B] = None
        contact[NEXT] = self.spare
        self.spare = contact

    def detach(self, ball: Body) -> None:
        """Ends all the contacts of a waking ball."""
        before = None
        contact = self.waking
        while ball.bonds and contact is not None:
            after = contact[NEXT]
            if contact[BALL_A] is ball or contact[BALL_B] is ball:
                self.drop(contact, before)
            else:
                before = contact
            contact = after

    def spread_waking(self) -> bool:
        spread = False
        contact = self.sleeping
        self.sleeping = None
        while contact is not None:
            a = contact[BALL_A]
            b = contact[BALL_B]
            after = contact[NEXT]
            if a.awake or b.awake:
                if not (a.awake and b.awake):
                    sleeper = b if a.awake else a
                    sleeper.calm = sleeper.stay = 0
                    self.space.enlist(sleeper)
                    spread = True
                contact[NEXT] = self.waking
                self.waking = contact
            else:
                contact[NEXT] = self.sleeping
                self.sleeping = contact
            contact = after
        return spread

    def spread_unrest(self) -> bool:
        spread = False
        contact = self.waking
        while contact is not None:
            a = contact[BALL_A]
            b = contact[BALL_B]
            contact = contact[NEXT]
            if (a.calm >= CALM) != (b.calm >= CALM):
                (a if a.calm >= CALM else b).calm = CALM - 1
                spread = True
        return spread

    def note_sleepers(self) -> None:
        before = None
        contact = self.waking
        while contact is not None:
            after = contact[NEXT]
            if contact[BALL_A].awake:
                before = contact
            else:
                if before is None:
                    self.waking = after
                else:
                    before[NEXT] = after
                contact[NEXT] = self.sleeping
                self.sleeping = contact
            contact = after

    def state(self) -> Iterator[int]:
        for slot in self.vacant_slots:
            yield from slot
        for contact in (self.waking, self.sleeping):
            while contact is not None:
                for ball in (contact[BALL_A], contact[BALL_B]):
                    yield from (ball.slot_byte, ball.slot_bit)
                yield contact[IMPULSE]
                contact = contact[NEXT]
            yield 0

    def _mark(self, a: Body, b: Body, change: int) -> None:
        a.neighbours[b.slot_byte] ^= b.slot_bit
        b.neighbours[a.slot_byte] ^= a.slot_bit
        a.bonds += change
        b.bonds += change
        self.count += change
        a.extent = a.kind.radius * 9 // 8 + (_LOOKAHEAD if a.bonds else 0)
        b.extent = b.kind.radius * 9 // 8 + (_LOOKAHEAD if b.bonds else 0)
