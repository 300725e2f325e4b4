"""Finds the obstacles near a box without trying them one by one.

Each obstacle is one bit. For each strip of the world a mask holds those that begin by that
strip, and another those that last until it. Four masks ANDed leave the ones that overlap a box.
"""

from __future__ import annotations

from .._constants import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._capsule import Capsule

_STRIPS = const(32)
_BITS = const(30)  # as many as a small integer holds


class Index:
    def __init__(self, extent: int) -> None:
        self.found: list[Any] = []
        self.strip = extent // _STRIPS + 1
        self.blocks: list[tuple[Any, ...]] = []

    def add(self, capsule: Capsule, everywhere: bool = False) -> None:
        """One that moves is marked everywhere, so that moving it costs nothing here."""
        if all(len(block[0]) == _BITS for block in self.blocks):
            self.blocks.append(({},) + tuple([0] * _STRIPS for _ in range(4)))
        owners, begun_x, lasts_x, begun_y, lasts_y = min(self.blocks, key=lambda p: len(p[0]))
        bit = 1
        while bit in owners:
            bit <<= 1
        owners[bit] = capsule
        self.found.append(None)
        for begun, lasts, one, other in (
            (begun_x, lasts_x, capsule.x1, capsule.x2),
            (begun_y, lasts_y, capsule.y1, capsule.y2),
        ):
            first = (min(one, other) - capsule.radius) // self.strip
            last = (max(one, other) + capsule.radius) // self.strip
            for strip in range(0 if everywhere else max(0, min(first, _STRIPS - 1)), _STRIPS):
                begun[strip] |= bit
            for strip in range(_STRIPS if everywhere else max(0, min(last, _STRIPS - 1)) + 1):
                lasts[strip] |= bit

    def remove(self, capsule: Capsule) -> None:
        self.found.pop()
        for block in self.blocks:
            for bit, owner in block[0].items():
                if owner is capsule:
                    del block[0][bit]
                    for masks in block[1:]:
                        for strip in range(_STRIPS):
                            if masks[strip] & bit:
                                masks[strip] -= bit
                    return

    def search(self, left: int, top: int, right: int, bottom: int) -> int:
        """Returns how many may overlap the box, and puts them at the start of `found`."""
        strip = self.strip
        left = left // strip if left > 0 else 0
        top = top // strip if top > 0 else 0
        right = right // strip if right > 0 else 0
        bottom = bottom // strip if bottom > 0 else 0
        if right >= _STRIPS:
            right = _STRIPS - 1
            left = min(left, _STRIPS - 1)
        if bottom >= _STRIPS:
            bottom = _STRIPS - 1
            top = min(top, _STRIPS - 1)
        count = 0
        for owners, begun_x, lasts_x, begun_y, lasts_y in self.blocks:
            mask = begun_x[right] & lasts_x[left] & begun_y[bottom] & lasts_y[top]
            while mask:
                bit = mask & -mask
                mask -= bit
                self.found[count] = owners[bit]
                count += 1
        return count
