"""Finds the pushes that keep the balls of a pile from sinking into each other.

This runs before gravity is added. That changes nothing between two balls, and makes fixed
surfaces seem to rise against them. Normals and shares here have 9 fraction bits, so that their
product with a velocity fits. docs/design.md says why each constant is what it is.

A pair is [a, b, reach / 512, a's share by mass, a's share now, nx, ny, least speed, push, next].
Its push counts down from zero while it bears no load.
"""

from __future__ import annotations

from ._fixed import normalize, unit
from ._supports import find_supports, press_supports

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._pile import Pile
    from ._state import Body

PUSH = 8
LINK = 9


def solve(pile: Pile) -> None:
    space = pile.space
    # The pushes that held a pile under quite another gravity would make it jump.
    if abs(space.gx - pile.gx) + abs(space.gy - pile.gy) > space.pull >> 1:
        pair = pile.pairs
        while pair is not None:
            pair[PUSH] = min(pair[PUSH], 0)
            pair = pair[LINK]
    pile.gx = space.gx
    pile.gy = space.gy
    end = find_supports(space, pile.supports)
    # The 256ths of an overlap that a step undoes. Too many for a weak pull, and rounding alone
    # would keep a pile shivering.
    firmness = min(96, 8 + (space.pull >> 6))
    if pile.count > 5 and end is not pile.supports and normalize(space.gx, space.gy):
        _refresh(pile, unit.x >> 5, unit.y >> 5, firmness)
    else:
        _refresh(pile, 0, 0, firmness)
    press_supports(pile.supports, end)
    for _ in range(2):
        _press_pairs(pile.pairs)
        press_supports(pile.supports, end)


def _refresh(pile: Pile, down_x: int, down_y: int, firmness: int) -> None:
    """Measures each pair again, and repeats most of its last push."""
    # A board reaches only its first 16 locals quickly, and literals faster than globals.
    before = None
    pair = pile.pairs
    while pair is not None:
        a, b, reach, share, _, _, _, _, push, after = pair
        # They are about a reach apart, so neither the normal nor the gap needs a root.
        nx = (b.x - a.x) // reach
        ny = (b.y - a.y) // reach
        gap = (nx * nx + ny * ny - 0x40000 >> 6) * reach >> 4
        if gap > 0x10000 or push < -4:  # two pixels apart, or idle for four steps
            pile.release(pair, before)
            pair = after
            continue
        if gap > 0:
            pair[7] = -gap
        elif gap + reach > -0x1000:  # an eighth of a pixel, and the rounding, are left alone
            pair[7] = 0
        else:
            if gap < -32 * reach:
                gap = _measure_crushed(a, b, reach)
                nx = unit.x >> 5
                ny = unit.y >> 5
            # No faster than gravity could undo it, or overlap would be a source of energy.
            gap = (-0x1000 - gap) * firmness >> 8
            pair[7] = gap if gap < 2 * pile.space.pull else 2 * pile.space.pull
        pair[5] = nx
        pair[6] = ny
        # The lower ball counts as the heavier, so that a deep pile is as firm as a shallow one.
        pair[4] = share = share + ((nx * down_x + ny * down_y >> 9) * share * (512 - share) >> 18)
        if push > 0:
            pair[8] = push = push * 3 >> 2 if push < 0x80000 else 0x60000
            gap = push * share >> 9
            a.vx -= gap * nx >> 9
            a.vy -= gap * ny >> 9
            push -= gap
            b.vx += push * nx >> 9
            b.vy += push * ny >> 9
        else:
            pair[8] = push - 1
        before = pair
        pair = after


def _measure_crushed(a: Body, b: Body, reach: int) -> int:
    """The true gap and normal. A crushed row along a wall is helped to buckle, as marbles do."""
    x = b.x - a.x
    y = b.y - a.y
    gap = normalize(x, y) - (reach << 9)
    if abs(y) < abs(x) >> 3:
        normalize(x, abs(x) >> 3 if (y or x) > 0 else -abs(x) >> 3)
    elif abs(x) < abs(y) >> 3:
        normalize(abs(y) >> 3 if (x or y) > 0 else -abs(y) >> 3, y)
    return gap


def _press_pairs(pair: Any) -> None:
    while pair is not None:
        a, b, _, _, own, nx, ny, least, total, after = pair
        # 11/8 of what is lacking: overshooting makes two passes do the work of four.
        push = (least - ((b.vx - a.vx) * nx + (b.vy - a.vy) * ny >> 9)) * 11 >> 3
        if total > 0:
            if push < -total:
                push = -total  # a contact can let go, but never pull
            pair[8] = total + push
        elif push > 0:
            pair[8] = push
        else:
            pair = after
            continue
        own = push * own >> 9
        a.vx -= own * nx >> 9
        a.vy -= own * ny >> 9
        push -= own
        b.vx += push * nx >> 9
        b.vy += push * ny >> 9
        pair = after
