"""Finds the obstacles near a box without trying them one by one.

Each obstacle is one bit of a block. For each strip of the world a mask holds those that begin by
that strip, and another those that last until it. Four masks ANDed leave those that overlap a box.
"""

from __future__ import annotations

from .._constants import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._capsule import Capsule

    # The capsules, by their bits modulo _PLACES. Then the masks: begun and lasting along x, and y.
    Block = tuple[list[Any], list[int], list[int], list[int], list[int]]

_STRIPS = const(32)
_LAST = const(_STRIPS - 1)
_BITS = const(30)  # as many as a small integer holds
_PLACES = const(37)  # each of those bits leaves another remainder
_SPARE = const(2)  # places in `found` for the arena's edges


class Index:
    def __init__(self, extent: int) -> None:
        self.found: list[Any] = [None] * _SPARE
        self.strip = extent // _STRIPS + 1
        self.blocks: list[Block] = []
        self.vacant_slots: list[int] = []

    def add(self, capsule: Capsule) -> None:
        if not self.vacant_slots:
            slot = len(self.found) - _SPARE
            if not slot % _BITS:
                empty = [0] * _STRIPS
                self.blocks.append(([None] * _PLACES, empty, empty[:], empty[:], empty[:]))
            self.found.append(None)
            self.vacant_slots.append(slot)
        capsule.slot = slot = self.vacant_slots.pop()
        self.block_of(capsule)[0][(1 << slot % _BITS) % _PLACES] = capsule
        self._toggle(capsule)

    def block_of(self, capsule: Capsule) -> Block:
        return self.blocks[capsule.slot // _BITS]

    def remove(self, capsule: Capsule) -> None:
        self._toggle(capsule)
        self.block_of(capsule)[0][(1 << capsule.slot % _BITS) % _PLACES] = None
        self.vacant_slots.append(capsule.slot)

    def search(self, x: int, y: int, dx: int, dy: int, radius: int) -> int:
        """Returns how many may be in a moving ball's way, and puts them at the start of `found`."""
        strip = self.strip
        left = ((x if dx > 0 else x + dx) - radius) // strip
        right = ((x + dx if dx > 0 else x) + radius) // strip
        top = ((y if dy > 0 else y + dy) - radius) // strip
        bottom = ((y + dy if dy > 0 else y) + radius) // strip
        if left < 0:
            left = 0
            if right < 0:
                right = 0
        if top < 0:
            top = 0
            if bottom < 0:
                bottom = 0
        if right > _LAST:
            right = _LAST
            if left > _LAST:
                left = _LAST
        if bottom > _LAST:
            bottom = _LAST
            if top > _LAST:
                top = _LAST
        count = 0
        for owners, begun_x, lasts_x, begun_y, lasts_y in self.blocks:
            mask = begun_x[right] & lasts_x[left] & begun_y[bottom] & lasts_y[top]
            while mask:
                bit = mask & -mask
                mask -= bit
                self.found[count] = owners[bit % _PLACES]
                count += 1
        return count

    def _toggle(self, capsule: Capsule) -> None:
        _, begun_x, lasts_x, begun_y, lasts_y = self.block_of(capsule)
        for begun, lasts, one, other in (
            (begun_x, lasts_x, capsule.x1, capsule.x2),
            (begun_y, lasts_y, capsule.y1, capsule.y2),
        ):
            flip(begun, capsule, self.strip_at(min(one, other) - capsule.radius), _STRIPS)
            flip(lasts, capsule, 0, self.strip_at(max(one, other) + capsule.radius) + 1)

    def strip_at(self, place: int) -> int:
        place //= self.strip
        return 0 if place < 0 else place if place < _LAST else _LAST


def flip(masks: list[int], capsule: Capsule, one: int, other: int) -> None:
    """Turns its bit over in the strips from the lower of the two up to, but not, the higher."""
    bit = 1 << capsule.slot % _BITS
    for strip in range(one if one < other else other, other if one < other else one):
        masks[strip] ^= bit
