"""Measures the contacts, and finds the impulses that they need.

An impulse is a change of the speed at which two bodies part. The first body takes its share of
that, which for the ground is none.
"""

from __future__ import annotations

from .._constants import COARSE, PIXEL, const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tiltball._viper import Array8, Array16, Array32

    from ._rows import ContactTable
    from ._solver import Contacts

# Two balls' products fit only up to this speed, so a faster one leaves its pile.
FASTEST_IN_A_PILE = 12 * PIXEL

# Overlap that is left alone, so that neighbours at rest can sleep.
SLOP = PIXEL // 8

# Balls in a pile get a contact from this far, if they will touch on the next step. They then land
# without a dent. A contact ends when they are further apart again.
MARGIN = 2 * PIXEL

# A crushed row has its normals turned by 1 in 2^this, so that it buckles as marbles do.
BUCKLE = const(3)

_BITS = const(9)  # SOLVER_BITS, since a plain copy compiles in only a module's own constants
_ONE = const(1 << _BITS)
_HALF = const(_ONE >> 1)
_COARSE = const(8)  # COARSE, likewise

_MOST_IMPULSE = const(16 << 15)  # that is remembered or grips, so that the products fit

# A pass applies so many eighths of what two balls lack. Two passes then do the work of four.
_OVERSHOOT = const(11)

_IDLE_STEPS = const(4)  # that a contact may bear nothing, before it ends
_FURTHEST_BITS = const(22)  # 128 px on each axis, whose coarse squares fit
_FURTHEST = const(1 << _FURTHEST_BITS)
_COARSE_SLOP = (SLOP >> COARSE) + 3  # and by how much a coarse gap can be out
_CRUSHED = const(4)  # past an overlap of the reach without these bits, a row buckles


def warm_start(
    contacts: Contacts, warmth: int, down_x: int, down_y: int, firmness: int, most_push: int
) -> bool:
    """Measures each waking pair again, and repeats most of its last impulse and all of its grip.

    Returns whether any is crushed.
    """
    row: int = contacts.asleep
    a = b = nx = ny = dx = dy = gap = 0
    bodies = contacts.bodies
    x: Array32 = bodies.x
    y: Array32 = bodies.y
    vx: Array32 = bodies.vx
    vy: Array32 = bodies.vy
    spin: Array32 = bodies.spin
    radius: Array32 = bodies.radius
    first: Array16 = contacts.first
    second: Array16 = contacts.second
    shares: Array16 = contacts.share
    weighted_shares: Array16 = contacts.weighted_share
    normal_x: Array32 = contacts.nx
    normal_y: Array32 = contacts.ny
    goal: Array32 = contacts.goal
    impulses: Array32 = contacts.impulse
    grips: Array32 = contacts.grip
    end: int = contacts.pairs
    margin = MARGIN + contacts.space.strain >> _COARSE  # a spring closes a wider gap in a step
    half = _HALF + (contacts.space.odd >> 1)
    crushed = False
    while row < end:
        a = first[row]
        b = second[row]
        dx = x[b] - x[a]
        dy = y[b] - y[a]
        impulse = impulses[row]
        gap = _FURTHEST
        if b and impulse >= -_IDLE_STEPS and not (dx + gap | dy + gap) >> _FURTHEST_BITS + 1:
            # They are about a reach apart, so neither the gap nor the normal needs a root.
            reach = radius[a] + radius[b] >> _COARSE
            coarse_x = dx >> _COARSE
            coarse_y = dy >> _COARSE
            gap = (coarse_x * coarse_x + coarse_y * coarse_y) // reach - reach >> 1
        if gap > 0:
            if gap > margin:
                end = _drop(contacts, row)
                continue
            goal[row] = -gap << _COARSE
        elif gap >= -_COARSE_SLOP:
            goal[row] = 0
        else:
            if -gap > reach >> _CRUSHED:
                if -gap > reach * 15 >> 5:  # nearly on one point, which is a case for an impact
                    end = _drop(contacts, row)
                    continue
                crushed = True
                # One more round of Newton's method, for a root that is now far from the reach.
                gap -= gap * gap // (2 * (reach + gap))
                dx = _buckled(dx, dy)
                dy = _buckled(dy, dx)
            # No faster than gravity could undo it, or overlap would be a source of energy.
            push = (-_COARSE_SLOP - gap) * firmness
            goal[row] = push if push < most_push else most_push
        span = reach + gap >> 1  # by which a distance is divided to give a normal
        normal_x[row] = nx = (dx + (span >> 1)) // span
        normal_y[row] = ny = (dy + (span >> 1)) // span
        # The lower ball counts as the heavier, so that a deep pile is as firm as a shallow one.
        share = shares[row]
        share += (nx * down_x + ny * down_y >> _BITS) * share * (_ONE - share) >> 2 * _BITS
        weighted_shares[row] = share

        if impulse > 0 and warmth:
            if impulse > _MOST_IMPULSE:
                impulse = _MOST_IMPULSE
            impulses[row] = impulse = impulse * warmth >> 4
            grip = grips[row]
            if grip:
                own = grip * share + _HALF >> _BITS
                spin[a] += own + own
                spin[b] += 2 * (grip - own)
                dx = impulse * nx + grip * ny + _HALF >> _BITS
                dy = impulse * ny - grip * nx + _HALF >> _BITS
            else:
                dx = impulse * nx + _HALF >> _BITS
                dy = impulse * ny + _HALF >> _BITS
            own = dx * share + half >> _BITS
            vx[a] -= own
            vx[b] += dx - own
            own = dy * share + half >> _BITS
            vy[a] -= own
            vy[b] += dy - own
        else:
            impulses[row] = impulse - 1 if impulse <= 0 else 0
            grips[row] = 0
        row += 1
    return crushed


def press(contacts: Contacts, start: int, end: int, grips_too: bool) -> None:
    """One pass over those rows."""
    b = nx = ny = a = x = y = change = total = own = 0
    vx: Array32 = contacts.bodies.vx
    vy: Array32 = contacts.bodies.vy
    spin: Array32 = contacts.bodies.spin
    first: Array16 = contacts.first
    second: Array16 = contacts.second
    shares: Array16 = contacts.weighted_share
    friction: Array16 = contacts.friction
    normal_x: Array32 = contacts.nx
    normal_y: Array32 = contacts.ny
    goal: Array32 = contacts.goal
    slide: Array32 = contacts.slide
    impulses: Array32 = contacts.impulse
    grips: Array32 = contacts.grip
    # Equal balls make ties in rounding. Taken one way every time, they would drive a pile along.
    half = _HALF + (contacts.space.odd >> 1)
    for row in range(start, end):
        a = first[row]
        b = second[row]
        nx = normal_x[row]
        ny = normal_y[row]
        if a:
            x = vx[b] - vx[a]
            y = vy[b] - vy[a]
            change = (goal[row] - (x * nx + y * ny >> _BITS)) * _OVERSHOOT >> 3
        else:
            x = vx[b]
            y = vy[b]
            change = goal[row] - (x * nx + y * ny >> _BITS)
        total = impulses[row]
        if total > 0:
            if change + total < 0:
                change = -total  # a contact can let go, but never pull
            impulses[row] = total = total + change
        elif change > 0:
            impulses[row] = total = change
        elif grips_too and grips[row]:
            change = total = 0  # it has let go, and must give up its grip too
        else:
            continue

        if grips_too and friction[row]:
            # Coulomb's friction. As in an impact, a third of the slip ends it.
            slip = (y * nx - x * ny >> _BITS) - spin[b] - (spin[a] if a else slide[row])
            old = grips[row]
            grip = old + (slip + 1) // 3
            most = (total if total < _MOST_IMPULSE else _MOST_IMPULSE) * friction[row] >> _BITS
            grips[row] = grip = most if grip > most else grip if grip > -most else -most
            grip -= old
            x = change * nx + grip * ny + _HALF >> _BITS
            y = change * ny - grip * nx + _HALF >> _BITS
            if a:
                own = grip * shares[row] + _HALF >> _BITS
                spin[a] += own + own
                grip -= own
            spin[b] += grip + grip
        else:
            x = change * nx + _HALF >> _BITS
            y = change * ny + _HALF >> _BITS
        if a:
            share = shares[row]
            own = x * share + half >> _BITS
            vx[a] -= own
            vx[b] += x - own
            own = y * share + half >> _BITS
            vy[a] -= own
            vy[b] += y - own
        else:
            if x:
                vx[b] += x
            if y:
                vy[b] += y


def link(contacts: ContactTable, a: int, b: int, bonds: int) -> None:
    """Turns over the bit by which the broad phase skips a pair, and adds to their bonds."""
    linked: Array8 = contacts.linked
    counts: Array8 = contacts.bodies.bonds
    radius: Array32 = contacts.bodies.radius
    extent: Array32 = contacts.extent
    stride: int = contacts.stride
    for _ in range(2):
        linked[(a >> 3) * stride + b] ^= 1 << (a & 7)
        counts[a] += bonds
        # The broad phase's axis is an eighth too long. A ball in a pile looks further ahead.
        extent[a] = (radius[a] * 9 >> 3) + (MARGIN // 2 if counts[a] else 0)
        a, b = b, a


def detach(contacts: ContactTable, ball: int) -> None:
    """Ends the contacts of a waking ball. Their rows do nothing, until the next warm start."""
    first: Array16 = contacts.first
    second: Array16 = contacts.second
    for row in range(contacts.asleep, contacts.pairs):
        if first[row] == ball or second[row] == ball:
            link(contacts, first[row], second[row], -1)
            first[row] = second[row] = 0
            contacts.goal[row] = contacts.impulse[row] = contacts.friction[row] = 0


def _drop(contacts: Contacts, row: int) -> int:
    """Ends a pair's contact, and moves the last into its row. Returns how many are left."""
    first: Array16 = contacts.first
    second: Array16 = contacts.second
    if second[row]:
        link(contacts, first[row], second[row], -1)
    contacts.pairs = last = contacts.pairs - 1
    first[row] = first[last]
    second[row] = second[last]
    contacts.share[row] = contacts.share[last]
    contacts.friction[row] = contacts.friction[last]
    contacts.impulse[row] = contacts.impulse[last]
    contacts.grip[row] = contacts.grip[last]
    first[last] = second[last] = contacts.goal[last] = contacts.impulse[last] = 0
    contacts.friction[last] = 0
    return last


def _buckled(part: int, other: int) -> int:
    """One part of a crushed contact's normal, made no less than a share of the other."""
    least = abs(other) >> BUCKLE
    return part if abs(part) >= least else least if (part or other) > 0 else -least
