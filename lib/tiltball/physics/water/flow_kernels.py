"""Moves water's drops, and keeps them apart. docs/water.md has the method.

Drops are numbered from 1. Two are neighbours if they are less than two spacings apart. That
distance is `_RANGE` units of `near_x` and `near_y`, so these numbers suit drops of any size.
"""

from __future__ import annotations

from .._constants import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tiltball._viper import Array16, Array32

    from ._pool import Pool

_BITS = const(10)
_RANGE = const(1 << _BITS)
_LAST = const(_RANGE - 1)
_HALF = const(_RANGE >> 1)
_IN_RANGE = const(1_040_000)  # a square, of which the root below is never over the range
_ROW = const(16)  # buckets. Each is a square of the range, and they repeat across a large world
_BUCKETS = const(255)
_REST = const(1400)  # the density of water that bears no weight
_VERY_CLOSE = const(1 << 16)  # a square, for which that root needs more care
_LEAST_PRESSURE = const(-8)  # it pulls a little, which rounds off a splash
_MOST_PRESSURE = const(4000)
SHORE = 800  # pressure for a drop that touches a wall, in place of the neighbours that it lacks
ROUGH = 15  # each keeps up to so many 32nds of a spacing further off, or a row would climb the wall
_CLOSE = const(290)  # the square of a pair's push at just under one spacing, over 256
_FIRM = const(3)  # how much harder a closer pair pushes
_SOFTNESS = const(7)  # bits. With one fewer, deep water boils


def advance(pool: Pool) -> int:
    """Moves each drop as if it were alone. Returns about the greatest speed that any had."""
    fastest = 0
    x: Array32 = pool.x
    y: Array32 = pool.y
    old_x: Array32 = pool.old_x
    old_y: Array32 = pool.old_y
    gx: int = pool.gx
    gy: int = pool.gy
    drag: int = pool.drag
    for drop in range(1, pool.count + 1):
        vx = x[drop] - old_x[drop]
        vy = y[drop] - old_y[drop]
        old_x[drop] = x[drop]
        old_y[drop] = y[drop]
        x[drop] += vx - (vx * drag >> _BITS) + gx
        y[drop] += vy - (vy * drag >> _BITS) + gy
        speed = (vx if vx > 0 else -vx) + (vy if vy > 0 else -vy)
        if speed > fastest:
            fastest = speed
    return fastest


def find_pairs(pool: Pool) -> None:
    """Lists each drop's earlier neighbours, and adds up how crowded each is.

    A pair is three fields of ten bits: the other drop, and the push on it along x and y.
    """
    other = dx = dy = 0  # the busiest locals come first
    x: Array32 = pool.x
    y: Array32 = pool.y
    near_x: Array32 = pool.near_x
    near_y: Array32 = pool.near_y
    pressure: Array32 = pool.pressure
    heads: Array16 = pool.heads
    following: Array16 = pool.following
    pairs: Array32 = pool.pairs
    ends: Array16 = pool.ends
    room: int = len(pool.pairs)
    unit = pool.spacing >> _BITS - 1
    end = pool.count + 1
    found = 0
    for drop in range(1, end):
        near_x[drop] = here_x = x[drop] // unit
        near_y[drop] = here_y = y[drop] // unit
        home = (here_y >> _BITS) * _ROW + (here_x >> _BITS)
        density = 0
        for row in range(home - _ROW, home + 2 * _ROW, _ROW):
            for bucket in range(row - 1, row + 2):
                other = heads[bucket & _BUCKETS]
                while other:
                    dx = near_x[other] - here_x
                    dy = near_y[other] - here_y
                    if not (dx + _RANGE | dy + _RANGE) >> _BITS + 1:
                        square = dx * dx + dy * dy
                        if square < _IN_RANGE and found < room:
                            distance = 300 + (3 * square >> 12)  # a guess, for Newton's method
                            if square < _VERY_CLOSE:
                                dx |= 1  # drops on one spot must part too
                                square = dx * dx + dy * dy
                                distance = abs(dx) + abs(dy) + 8
                            distance = distance + square // distance >> 1
                            overlap = _RANGE - distance
                            weight = overlap * overlap >> _BITS
                            density += weight
                            pressure[other] += weight
                            overlap = (overlap << _BITS) // distance
                            dx = (dx * overlap + _RANGE >> _BITS + 1) + _HALF
                            dy = (dy * overlap + _RANGE >> _BITS + 1) + _HALF
                            pairs[found] = (other << _BITS | dx) << _BITS | dy
                            found += 1
                    other = following[other]
        pressure[drop] = (pressure[drop] >> 1) + density - _REST
        ends[drop] = found
        following[drop] = heads[home & _BUCKETS]
        heads[home & _BUCKETS] = drop
    for drop in range(1, end):
        heads[(near_y[drop] >> _BITS) * _ROW + (near_x[drop] >> _BITS) & _BUCKETS] = 0
        if pressure[drop] < _LEAST_PRESSURE:
            pressure[drop] = _LEAST_PRESSURE
        elif pressure[drop] > _MOST_PRESSURE:
            pressure[drop] = _MOST_PRESSURE


def push_apart(pool: Pool) -> None:
    """Each pair pushes with the sum of its pressures, and harder if it is close."""
    x: Array32 = pool.x
    y: Array32 = pool.y
    pressure: Array32 = pool.pressure
    pairs: Array32 = pool.pairs
    ends: Array16 = pool.ends
    size: int = pool.size
    first = 0
    for drop in range(1, pool.count + 1):
        own = pressure[drop]
        total_x = total_y = 0
        for at in range(first, ends[drop]):
            pair = pairs[at]
            other = pair >> 2 * _BITS
            dx = (pair >> _BITS & _LAST) - _HALF
            dy = (pair & _LAST) - _HALF
            push = own + pressure[other]
            closeness = (dx * dx + dy * dy >> 8) - _CLOSE
            if closeness > 0:
                push += closeness * _FIRM
            push *= size
            dx = dx * push >> _SOFTNESS
            dy = dy * push >> _SOFTNESS
            x[other] += dx
            y[other] += dy
            total_x += dx
            total_y += dy
        x[drop] -= total_x
        y[drop] -= total_y
        first = ends[drop]


def confine(pool: Pool, top_speed: int) -> None:
    """Holds each drop to that move on each axis, and within the arena."""
    x: Array32 = pool.x
    y: Array32 = pool.y
    old_x: Array32 = pool.old_x
    old_y: Array32 = pool.old_y
    pressure: Array32 = pool.pressure
    left: int = pool.left
    top: int = pool.top
    right: int = pool.right
    bottom: int = pool.bottom
    rim: int = pool.radius  # of a round arena, in 32nds of a pixel
    size: int = pool.size
    for drop in range(1, pool.count + 1):
        here_x = x[drop]
        here_y = y[drop]
        if not -top_speed < here_x - old_x[drop] < top_speed:
            here_x = old_x[drop] + (top_speed if here_x > old_x[drop] else -top_speed)
        if not -top_speed < here_y - old_y[drop] < top_speed:
            here_y = old_y[drop] + (top_speed if here_y > old_y[drop] else -top_speed)
        free_x = here_x
        free_y = here_y
        inset = (drop & ROUGH) * size << _BITS
        if here_x < left + inset:
            here_x = left + inset
        elif here_x > right - inset:
            here_x = right - inset
        if here_y < top + inset:
            here_y = top + inset
        elif here_y > bottom - inset:
            here_y = bottom - inset
        if rim:
            radius = rim - (inset >> _BITS)
            dx = 2 * here_x - left - right >> _BITS + 1
            dy = 2 * here_y - top - bottom >> _BITS + 1
            beyond = (dx * dx + dy * dy - radius * radius << 2) // radius  # in 256ths
            if beyond > 0:
                here_x -= (dx * beyond // (radius + (beyond >> 3))) << 7
                here_y -= (dy * beyond // (radius + (beyond >> 3))) << 7
        if here_x != free_x or here_y != free_y:
            pressure[drop] += SHORE
        x[drop] = here_x
        y[drop] = here_y
