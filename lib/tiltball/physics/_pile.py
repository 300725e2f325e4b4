"""Remembers which balls lean on which, and how hard.

A hit alone cannot hold up a pile: its weight would need as many passes as it has layers. Each
pair starts from the push that it needed on the last step, and then two passes are enough.
"""

from __future__ import annotations

from ._fixed import PIXEL, fraction
from ._solver import LINK, PUSH, solve

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._state import Body, Space


class Pile:
    """Records are lists, which unpack quickly, in chains, which change without allocating."""

    def __init__(self, space: Space) -> None:
        self.space = space
        self.pairs: Any = None
        self.shelved: Any = None  # pairs of sleepers
        self.spare: Any = None
        self.count = 0
        self.supports: Any = None
        self.gx = self.gy = 0  # the gravity that the remembered pushes are for
        self.pair_room = self.support_room = 0

    def reserve(self, balls: int) -> None:
        """Circles on a plane touch at most 3n - 6 times. Fixed surfaces have their own store."""
        while self.pair_room < max(balls, 3 * balls - 6):
            self.spare = [None, None, 0, 0, 0, 0, 0, 0, 0, self.spare]
            self.pair_room += 1
        while self.support_room < 2 * balls + 2:
            self.supports = [None, 0, 0, 0, 0, self.supports]
            self.support_room += 1

    def solve(self) -> None:
        solve(self)

    def link(self, a: Body, b: Body) -> None:
        pair = self.spare
        if pair is None:
            # They still collide. But nothing would wake one if the other left.
            a.calm = b.calm = -1
            return
        self.spare = pair[LINK]
        pair[0] = a
        pair[1] = b
        pair[2] = (a.kind.radius + b.kind.radius) >> 9
        share = fraction(b.mass, a.mass + b.mass) >> 5
        pair[3] = 30 if share < 30 else share if share < 482 else 482  # 1:16 at the most
        pair[PUSH] = 0
        pair[LINK] = self.pairs
        self.pairs = pair
        self._mark(a, b, 1)

    def release(self, pair: list[Any], before: Any) -> None:
        """Takes a pair out of the waking chain, where it follows `before`."""
        if before is None:
            self.pairs = pair[LINK]
        else:
            before[LINK] = pair[LINK]
        self._mark(pair[0], pair[1], -1)
        pair[0] = pair[1] = None
        pair[LINK] = self.spare
        self.spare = pair

    def unlink(self, ball: Body) -> None:
        """The ball must be awake."""
        before = None
        pair = self.pairs
        while ball.linked:
            after = pair[LINK]
            if pair[0] is ball or pair[1] is ball:
                self.release(pair, before)
            else:
                before = pair
            pair = after

    def wake_linked(self) -> None:
        """Spreads wakefulness through the piles that have a waking ball."""
        spreading = True
        while spreading:
            spreading = False
            pair = self.shelved
            self.shelved = None
            while pair is not None:
                a = pair[0]
                b = pair[1]
                after = pair[LINK]
                if a.awake or b.awake:
                    if not (a.awake and b.awake):
                        sleeper = b if a.awake else a
                        sleeper.calm = 0
                        self.space.enlist(sleeper)
                        spreading = True
                    pair[LINK] = self.pairs
                    self.pairs = pair
                else:
                    pair[LINK] = self.shelved
                    self.shelved = pair
                pair = after

    def share_unrest(self) -> None:
        """A pile sleeps whole or not at all, so none of it can be left hanging."""
        spreading = True
        while spreading:
            spreading = False
            pair = self.pairs
            while pair is not None:
                a = pair[0]
                b = pair[1]
                pair = pair[LINK]
                if (a.calm > 1) != (b.calm > 1):
                    (a if a.calm > 1 else b).calm = 1
                    spreading = True

    def shelve_sleepers(self) -> None:
        before = None
        pair = self.pairs
        while pair is not None:
            after = pair[LINK]
            if pair[0].awake:
                before = pair
            else:
                if before is None:
                    self.pairs = after
                else:
                    before[LINK] = after
                pair[LINK] = self.shelved
                self.shelved = pair
            pair = after

    def _mark(self, a: Body, b: Body, change: int) -> None:
        a.links[b.link_byte] ^= b.link_bit
        b.links[a.link_byte] ^= a.link_bit
        a.linked += change
        b.linked += change
        self.count += change
        # Piled balls look further ahead, to be linked before they touch.
        a.reach = a.kind.reach + PIXEL if a.linked else a.kind.reach
        b.reach = b.kind.reach + PIXEL if b.linked else b.kind.reach
