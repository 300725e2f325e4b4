"""Finds the balls that have met each other or an edge, and gives them their contacts."""

from __future__ import annotations

from .._constants import COARSE, FAR, MOST_MASS_RATIO, TO_SOLVER, TOUCHING, const
from .solver_kernels import MARGIN, link

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tiltball._viper import Array8, Array16, Array32

    from .._bodies import Kind
    from ._pairs import Pairs
    from ._solver import Contacts

_BITS = const(9)  # SOLVER_BITS, since a plain copy compiles in only a module's own constants
_ONE = const(1 << _BITS)
_COARSE = const(8)  # COARSE, likewise

_COARSE_MARGIN = MARGIN >> COARSE
_COARSE_DENT = TOUCHING >> COARSE  # balls of a pile that overlap by less just get a contact
_LEAST_SHARE = _ONE // (MOST_MASS_RATIO + 1)


def find_pairs(pairs: Pairs, start: int, far: int, halvings: int) -> int:
    """The broad phase: sorts the balls along an axis, and looks only at those that overlap on it.

    The axis is x + y/2, so that a row along any edge is spread out on it. Each ball covers the
    stretch from `low` to `high` that it passed over. The order changes little between steps, so
    one loop keeps it by insertion, and looks back at the balls that overlap. None that are `far`
    apart on either axis can have met.

    It stops after a ball that is left overlapping others, and returns the row to go on from, or 0.
    """
    # The busiest locals come first: bytecode reaches its first 16 fastest.
    back = other = its_high = low = high = x = y = ball = 0
    highs: Array32 = pairs.high
    order: Array16 = pairs.order
    ys: Array32 = pairs.bodies.y
    xs: Array32 = pairs.bodies.x
    near = -far
    vx: Array32 = pairs.bodies.vx
    vy: Array32 = pairs.bodies.vy
    radius: Array32 = pairs.bodies.radius
    awake: Array8 = pairs.bodies.awake
    bonds: Array8 = pairs.bodies.bonds
    extent: Array32 = pairs.contacts.extent
    linked: Array8 = pairs.contacts.linked
    stride: int = pairs.contacts.stride
    highest_awake = -FAR if start == 1 else 8 * FAR
    overlapping = False
    for row in range(start, pairs.end):
        ball = order[row]
        x = xs[ball]
        y = ys[ball]
        high = x + (y >> 1)
        low = high - (vx[ball] + (vy[ball] >> 1) >> halvings)
        if low > high:
            low, high = high, low
        back = extent[ball]
        low -= back
        highs[row] = high = high + back
        if awake[ball]:
            if high > highest_awake:
                highest_awake = high
        elif low >= highest_awake:
            low = high  # only sleepers overlap it
        back = row
        its_high = highs[back - 1]
        while its_high > low:
            back -= 1
            other = order[back]
            if its_high > high:
                order[back] = ball
                highs[back] = high
                order[back + 1] = other
                highs[back + 1] = its_high
            its_high = highs[back - 1]
            dy = y - ys[other]
            if dy <= near or dy >= far or linked[(ball >> 3) * stride + other] >> (ball & 7) & 1:
                continue
            dx = x - xs[other]
            if dx <= near or dx >= far:
                continue

            dx >>= _COARSE
            dy >>= _COARSE
            reach = radius[ball] + radius[other] >> _COARSE
            beyond = dx * dx + dy * dy - reach * reach  # about twice the reach times the gap
            move_x = vx[ball] - vx[other] >> _COARSE + halvings
            move_y = vy[ball] - vy[other] >> _COARSE + halvings
            receding = dx * move_x + dy * move_y
            if receding > 0:
                # They can have grazed only if they passed close by on the way.
                met = beyond < receding < move_x * move_x + move_y * move_y
            else:
                met = False
                # In a pile, balls that will touch on the next step get their contact now.
                soon = beyond < -2 * receding and beyond < 2 * _COARSE_MARGIN * reach
                piled = soon and bonds[ball] and bonds[other] and beyond > -2 * _COARSE_DENT * reach
                if piled and tie(pairs.contacts, other, ball):
                    if pairs.space.hits:
                        pairs.report(other, ball)
                    continue
            if (met or beyond < 0) and (awake[ball] or awake[other]):
                overlapping = bool(pairs.meet(other, ball, beyond >= 0))
        if overlapping:
            return row + 1
    return 0


def lean_on_edges(contacts: Contacts, kind: Kind, edge_friction: int) -> None:
    """Gives the balls of a pile a contact with the nearer edge of each axis, if it is near."""
    ball: int = kind.first
    row: int = contacts.end
    rows: int = contacts.table.rows
    xs: Array32 = contacts.bodies.x
    ys: Array32 = contacts.bodies.y
    following: Array16 = contacts.bodies.following
    bonds: Array8 = contacts.bodies.bonds
    joined: Array8 = contacts.bodies.joined
    frictions: Array16 = contacts.bodies.friction
    first: Array16 = contacts.first
    second: Array16 = contacts.second
    friction: Array16 = contacts.friction
    normal_x: Array32 = contacts.nx
    normal_y: Array32 = contacts.ny
    goal: Array32 = contacts.goal
    slide: Array32 = contacts.slide
    impulses: Array32 = contacts.impulse
    grips: Array32 = contacts.grip
    left: int = kind.left
    right: int = kind.right
    top: int = kind.top
    bottom: int = kind.bottom
    middle_x = left + right >> 1
    middle_y = top + bottom >> 1
    while ball:
        x = xs[ball]
        y = ys[ball]
        gap_x = x - left if x < middle_x else right - x
        gap_y = y - top if y < middle_y else bottom - y
        while (gap_x < TOUCHING or gap_y < TOUCHING) and bonds[ball] and not joined[ball]:
            if row == rows:
                break
            if gap_y < TOUCHING:
                normal_x[row] = 0
                normal_y[row] = _ONE if y < middle_y else -_ONE
                goal[row] = -gap_y if gap_y > 0 else 0
                gap_y = TOUCHING
            else:
                normal_x[row] = _ONE if x < middle_x else -_ONE
                normal_y[row] = 0
                goal[row] = -gap_x if gap_x > 0 else 0
                gap_x = TOUCHING
            first[row] = impulses[row] = grips[row] = slide[row] = 0
            second[row] = ball
            own = frictions[ball] >> TO_SOLVER
            friction[row] = own if own < edge_friction else edge_friction
            row += 1
        ball = following[ball]
    contacts.end = row


def tie(contacts: Contacts, a: int, b: int) -> bool:
    """Gives two waking balls a contact, if there is a load for it to bear and room for it."""
    bodies = contacts.bodies
    row: int = contacts.pairs
    awake: Array8 = bodies.awake
    loaded = contacts.space.pull + contacts.space.strain
    if not (awake[a] and awake[b] and loaded and row < contacts.pair_room):
        return False
    contacts.pairs = row + 1
    contacts.space.held = True
    contacts.first[row] = a
    contacts.second[row] = b
    contacts.impulse[row] = contacts.grip[row] = 0
    mass: Array32 = bodies.mass
    share = (mass[b] << _BITS - 2) // (mass[a] + mass[b] >> 2)
    contacts.share[row] = max(_LEAST_SHARE, min(share, _ONE - _LEAST_SHARE))
    friction: Array16 = bodies.friction
    contacts.friction[row] = min(friction[a], friction[b]) >> TO_SOLVER
    link(contacts, a, b, 1)
    return True
