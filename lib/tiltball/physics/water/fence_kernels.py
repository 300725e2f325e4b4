"""Keeps drops on their own side of a peg or a wall. Lengths are in 64ths of a pixel."""

from __future__ import annotations

from ._fences import (
    BEFORE,
    BOTTOM,
    CLEAR,
    COARSE_BITS,
    DIRECTION_BITS,
    LEFT,
    LENGTH,
    NOW,
    REACH,
    RIGHT,
    TOP,
    UNDO,
)
from .flow_kernels import ROUGH, SHORE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tiltball._viper import Array32

    from ._pool import Pool


def repel(pool: Pool, numbers: Array32, task: int) -> int:
    """Returns how many drops it has moved.

    A crossing is judged as the fence sees it, so one that moves or turns sweeps the water along.
    """
    fence: Array32 = numbers
    x: Array32 = pool.x
    y: Array32 = pool.y
    old_x: Array32 = pool.old_x
    old_y: Array32 = pool.old_y
    pressure: Array32 = pool.pressure
    length = fence[LENGTH]
    size: int = pool.size
    along_x = fence[NOW + 2]
    along_y = fence[NOW + 3]
    moved = 0
    for drop in range(1, pool.count + 1):
        dx = x[drop]
        dy = y[drop]
        if (
            (dy < fence[TOP] and old_y[drop] < fence[TOP])
            or (dx < fence[LEFT] and old_x[drop] < fence[LEFT])
            or (dx > fence[RIGHT] and old_x[drop] > fence[RIGHT])
            or (dy > fence[BOTTOM] and old_y[drop] > fence[BOTTOM])
        ):
            continue
        dx = (dx >> COARSE_BITS) - fence[NOW]
        dy = (dy >> COARSE_BITS) - fence[NOW + 1]
        along = dx * along_x + dy * along_y >> DIRECTION_BITS
        across = dy * along_x - dx * along_y >> DIRECTION_BITS
        dx = (old_x[drop] >> COARSE_BITS) - fence[BEFORE]
        dy = (old_y[drop] >> COARSE_BITS) - fence[BEFORE + 1]
        was_across = dy * fence[BEFORE + 2] - dx * fence[BEFORE + 3] >> DIRECTION_BITS
        reach = fence[REACH] - 2 * (drop & ROUGH) * size
        crossed = False
        if across ^ was_across < 0:
            place = dx * fence[BEFORE + 2] + dy * fence[BEFORE + 3] >> DIRECTION_BITS
            place += (along - place >> 4) * was_across // (was_across - across) << 4
            crossed = -reach < 2 * place < 2 * length + reach  # which seals the joint of two walls
        beyond = along if along < 0 else along - length if along > length else 0
        if crossed and task == UNDO:
            x[drop] = old_x[drop]
            y[drop] = old_y[drop]
            moved += 1
            continue
        if crossed:
            beyond = 0
            across = (reach if was_across >= 0 else -reach) - across
        elif task == CLEAR and -reach < across < reach and -reach < beyond < reach:
            square = beyond * beyond + across * across
            distance = abs(across) + abs(beyond)
            if distance:
                distance = distance + square // distance + 1 >> 1
                distance = distance + square // distance + 1 >> 1
            else:
                across = distance = 1
            if distance >= reach:
                continue
            beyond = beyond * (reach - distance) // distance
            across = across * (reach - distance) // distance
        else:
            continue
        x[drop] += beyond * along_x - across * along_y >> DIRECTION_BITS - COARSE_BITS
        y[drop] += beyond * along_y + across * along_x >> DIRECTION_BITS - COARSE_BITS
        pressure[drop] += SHORE
        moved += 1
    return moved
