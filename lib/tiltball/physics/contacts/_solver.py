"""Finds the impulses that keep the balls of a pile from sinking into each other.

Impacts alone cannot hold up a pile: its weight would need as many passes as it has layers. Each
contact starts from the impulse that it needed on the last step, and then two passes are enough.

This runs before gravity is added. That changes nothing between two balls, and makes fixed
surfaces seem to rise against them.

Records are lists, which a board unpacks twice as fast as it loads attributes. It also reaches only
its first 16 locals quickly, so some locals here are used twice.
"""

from __future__ import annotations

from .._constants import PIXEL, SHARE_BITS, const
from .._fixed import normalize, rough_length, unit
from .._part import Part

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .._bodies import Body
    from ._graph import ContactGraph
    from ._supports import Supports

    Contact = list[Any]
    Support = list[Any]

# Fraction bits of normals and shares here, so that their product with a speed fits.
SOLVER_BITS = const(9)
_ONE = const(1 << SOLVER_BITS)
TO_SOLVER = SHARE_BITS - SOLVER_BITS

# The slots of a contact between two balls.
BALL_A = const(0)
BALL_B = const(1)
REACH = const(2)  # the sum of the radii, without its lowest SOLVER_BITS
MASS_SHARE = const(3)  # of an impulse, what a takes by the masses
_SHARE = const(4)  # and what it takes in this step
_NX = const(5)  # the normal, from a to b
_NY = const(6)
_LEAST_SPEED = const(7)  # at which they must part; negative while there is a gap to close
IMPULSE = const(8)  # as a change of that speed. It counts down from zero while there is none
NEXT = const(9)

# The slot of a support that changes here. _supports.py has the others.
SUPPORT_IMPULSE = const(4)

# Two passes hold a pile while a step of gravity is small beside its balls. Each time that is this
# part of the safe speed, an eighth of the smallest radius, it takes one more.
_LEAST_PASSES = const(2)
_MOST_PASSES = const(8)
_PULL_A_PASS = const(14)

# A contact starts from so many quarters of its last impulse. All of it would make the pile ring.
_WARM_START = const(3)
_MOST_IMPULSE = 16 * PIXEL  # that is remembered, so that the products fit

# A pass applies so many eighths of what is lacking. Two then do the work of four.
_OVERSHOOT = const(11)

# Overlap that is left alone, so that neighbours at rest can sleep.
SLOP = PIXEL // 8

# A step undoes this many 256ths of the overlap past that: the least, and one more for each
# _PULL_A_FIRMNESS of gravity. Too many for a weak pull, and rounding would keep a pile shivering.
_LEAST_FIRMNESS = const(8)
_MOST_FIRMNESS = const(96)
_PULL_A_FIRMNESS = PIXEL // 512

# A contact ends when its balls are this far apart, or it has borne nothing for so many steps.
_PARTED = 2 * PIXEL
_IDLE_STEPS = const(4)

# Past an overlap of 1/16 of the reach, the gap must be found with a root.
_CRUSHED = const(_ONE // 16)
# A crushed row has its normals turned by 1 in 2^this, so that it buckles as marbles do.
BUCKLE = const(3)

_FEWEST_IN_A_STACK = const(6)  # contacts

# Balls whirl from half the speed that would hold one against the top of the rim. This is one over
# the square of that half, and speeds lose so many bits before they are squared.
_WHIRL = const(4)
_SPEED_BITS = const(8)


class Solver(Part):
    """As a part it starts each step. The joints come next, and feel the load; then `finish`."""

    def __init__(self, graph: ContactGraph, supports: Supports) -> None:
        self.graph = graph
        self.supports = supports
        self.gx = self.gy = 0  # the gravity that the remembered impulses are for
        self.started = False

    def constrain(self) -> None:
        graph = self.graph
        if graph.waking is None:
            return
        self.started = True
        space = graph.space
        # The impulses that held a pile under quite another gravity would make it jump.
        if abs(space.gx - self.gx) + abs(space.gy - self.gy) > space.pull >> 1:
            contact = graph.waking
            while contact is not None:
                contact[IMPULSE] = min(contact[IMPULSE], 0)
                contact = contact[NEXT]
        self.gx = space.gx
        self.gy = space.gy
        self.supports.find()
        first = self.supports.first
        end = self.supports.unused
        firmness = min(_MOST_FIRMNESS, _LEAST_FIRMNESS + space.pull // _PULL_A_FIRMNESS)
        stacked = graph.count >= _FEWEST_IN_A_STACK and end is not first
        if stacked and space.rim is not None:
            # Lower balls that count as heavier would drive a whirling ring round the rim for ever.
            ball = graph.waking[BALL_A]
            speed = rough_length(ball.vx, ball.vy) >> _SPEED_BITS
            stacked = _WHIRL * speed * speed < space.pull * (space.rim.radius >> 2 * _SPEED_BITS)
        if stacked and normalize(self.gx, self.gy):
            _warm_start(graph, unit.x >> TO_SOLVER, unit.y >> TO_SOLVER, firmness)
        else:
            _warm_start(graph, 0, 0, firmness)
        _press_supports(first, end)

    def finish(self) -> None:
        self.started = False
        graph = self.graph
        space = graph.space
        first = self.supports.first
        end = self.supports.unused
        passes = _LEAST_PASSES + _PULL_A_PASS * space.pull // space.safe_speed
        for _ in range(min(passes, _MOST_PASSES)):
            _press_contacts(graph.waking)
            _press_supports(first, end)


def _warm_start(graph: ContactGraph, down_x: int, down_y: int, firmness: int) -> None:
    """Measures each contact again, and repeats most of its last impulse."""
    before = None
    contact = graph.waking
    while contact is not None:
        a, b, reach, share, _, _, _, _, impulse, after = contact
        # They are about a reach apart, so neither the normal nor the gap needs a root.
        nx = (b.x - a.x) // reach
        ny = (b.y - a.y) // reach
        gap = (nx * nx + ny * ny - _ONE * _ONE >> 6) * reach >> (SOLVER_BITS + 1 - 6)
        if impulse < -_IDLE_STEPS or (gap > 0 and gap > _PARTED):
            graph.drop(contact, before)
            contact = after
            continue
        if gap > 0:
            contact[_LEAST_SPEED] = -gap
        elif gap + reach + SLOP > 0:  # `reach` is also how far the gap may be rounded
            contact[_LEAST_SPEED] = 0
        else:
            if gap < -_CRUSHED * reach:
                gap = _measure_crushed(a, b, reach)
                nx = unit.x >> TO_SOLVER
                ny = unit.y >> TO_SOLVER
            # No faster than gravity could undo it, or overlap would be a source of energy.
            gap = (-SLOP - gap) * firmness >> 8
            contact[_LEAST_SPEED] = gap if gap < 2 * graph.space.pull else 2 * graph.space.pull
        contact[_NX] = nx
        contact[_NY] = ny
        # The lower ball counts as the heavier, so that a deep pile is as firm as a shallow one.
        gap = nx * down_x + ny * down_y >> SOLVER_BITS
        contact[_SHARE] = share = share + (gap * share * (_ONE - share) >> 2 * SOLVER_BITS)
        if impulse > 0:
            if impulse > _MOST_IMPULSE:
                impulse = _MOST_IMPULSE
            contact[IMPULSE] = impulse = impulse * _WARM_START >> 2
            share = impulse * share >> SOLVER_BITS
            a.vx -= share * nx >> SOLVER_BITS
            a.vy -= share * ny >> SOLVER_BITS
            impulse -= share
            b.vx += impulse * nx >> SOLVER_BITS
            b.vy += impulse * ny >> SOLVER_BITS
        else:
            contact[IMPULSE] = impulse - 1
        before = contact
        contact = after


def _measure_crushed(a: Body, b: Body, reach: int) -> int:
    """Returns the true gap, and leaves the normal in `unit`."""
    x = b.x - a.x
    y = b.y - a.y
    gap = normalize(x, y) - (reach << SOLVER_BITS)
    if abs(y) < abs(x) >> BUCKLE:
        normalize(x, abs(x) >> BUCKLE if (y or x) > 0 else -abs(x) >> BUCKLE)
    elif abs(x) < abs(y) >> BUCKLE:
        normalize(abs(y) >> BUCKLE if (x or y) > 0 else -abs(y) >> BUCKLE, y)
    return gap


def _press_contacts(contact: Contact | None) -> None:
    while contact is not None:
        a, b, _, _, share, nx, ny, least, total, after = contact
        impulse = (least - ((b.vx - a.vx) * nx + (b.vy - a.vy) * ny >> SOLVER_BITS)) * _OVERSHOOT
        impulse >>= 3
        if total > 0:
            if impulse < -total:
                impulse = -total  # a contact can let go, but never pull
            contact[IMPULSE] = total + impulse
        elif impulse > 0:
            contact[IMPULSE] = impulse
        else:
            contact = after
            continue
        share = impulse * share >> SOLVER_BITS
        a.vx -= share * nx >> SOLVER_BITS
        a.vy -= share * ny >> SOLVER_BITS
        impulse -= share
        b.vx += impulse * nx >> SOLVER_BITS
        b.vy += impulse * ny >> SOLVER_BITS
        contact = after


def _press_supports(support: Any, end: Support | None) -> None:
    while support is not end:
        ball, nx, ny, least, total, after = support
        impulse = least - (ball.vx * nx + ball.vy * ny >> SOLVER_BITS)
        if impulse < -total:
            impulse = -total
        if impulse:
            support[SUPPORT_IMPULSE] = total + impulse
            if nx:
                ball.vx += impulse * nx >> SOLVER_BITS
            if ny:
                ball.vy += impulse * ny >> SOLVER_BITS
        support = after
