"""Finds the impulses that the rows need.

An impulse is a change of the speed at which two centres part. Each body takes its share of that,
and turns by it: a disc gains twice its share times its arm, and a box three times.
"""

from __future__ import annotations

from .._constants import FAR, MOST_MASS_RATIO, PIXEL, const
from .touch_kernels import UNUSED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tiltball._viper import Array8, Array16, Array32

    from ._rigid import Rigid

_BITS = const(9)  # SOLVER_BITS, since a plain copy compiles in only a module's own constants
_HALF = const(1 << _BITS - 1)
_COARSE = const(8)  # COARSE, likewise
_SHARE_BITS = const(10)
_WHOLE = const(1 << _SHARE_BITS)
_HALF_SHARE = const(_WHOLE >> 1)
_LEAST_SHARE = _WHOLE // (MOST_MASS_RATIO + 1)
_GIVE_BITS = const(6)

_SLOP = const(16)  # 1/8 px of overlap is left alone, so that a stack can sleep
_FASTEST = const(32 << 15)  # two speeds may differ by less than this, and a spin be
_MOST_CHANGE = const(5 << 15)  # of an impulse in one pass
_MOST_IMPULSE = const(1 << 24)
_MOST_LOAD = const(1 << 21)  # for which friction still grows
_MOST_BEND = const(1 << 16)


def prepare(rigid: Rigid, most_push: int) -> int:
    """Turns gaps into goals, and looks up the last step's impulses. Returns the hardest blow."""
    bodies = rigid.bodies
    vx: Array32 = bodies.vx
    vy: Array32 = bodies.vy
    spins: Array32 = bodies.spin
    mass: Array32 = bodies.mass
    touched: Array16 = bodies.touched
    awake: Array8 = bodies.awake
    bound: Array8 = rigid.bound
    half_width: Array16 = rigid.half_width
    keys: Array32 = rigid.key
    old_keys: Array32 = rigid.old_key
    first: Array16 = rigid.first
    second: Array16 = rigid.second
    normal_x: Array32 = rigid.nx
    normal_y: Array32 = rigid.ny
    shares: Array16 = rigid.share
    arms_a: Array32 = rigid.arm_a
    arms_b: Array32 = rigid.arm_b
    gives: Array16 = rigid.give
    goal: Array32 = rigid.goal
    carried: Array32 = rigid.carried
    closings: Array32 = rigid.closing
    impulses: Array32 = rigid.impulse
    old_impulses: Array32 = rigid.old_impulse
    pinned: int = rigid.pinned
    tick: int = rigid.space.tick
    slowest = PIXEL // bodies.rate
    for b in range(rigid.top):
        bound[b] = 1 if half_width[b] else 0
    old = blow = 0
    for row in range(rigid.count):
        a = first[row]
        b = second[row]
        touched[a] = touched[b] = tick
        share = _WHOLE if b else 0
        if row < pinned or (a and b):
            bound[a] = bound[b] = 1
        if a and b:
            if not awake[b]:
                rigid.wake_bound(True)
            share = (mass[a] << _SHARE_BITS - 3) // (mass[a] + mass[b] >> 3)
            if not _LEAST_SHARE < share < _WHOLE - _LEAST_SHARE:
                share = _LEAST_SHARE if 2 * share < _WHOLE else _WHOLE - _LEAST_SHARE
        shares[row] = share
        turns_a = (_WHOLE - share) * (3 if half_width[a] else 2)
        turns_b = share * (3 if half_width[b] else 2)
        while old_keys[old] < keys[row]:
            old += 1
        back = 3 * (old - row) if old_keys[old] == keys[row] else UNUSED
        for point in range(3 * row, 3 * row + 3):
            gap = goal[point]
            if gap == UNUSED:
                gives[point] = impulses[point] = closings[point] = 0
                continue
            arm_a = arms_a[point]
            arm_b = arms_b[point]
            give = (turns_a * arm_a >> _BITS) * arm_a + (turns_b * arm_b >> _BITS) * arm_b
            gives[point] = (1 << _GIVE_BITS) + (give + 8191 >> _SHARE_BITS + _BITS - _GIVE_BITS)
            impulses[point] = impulse = 0 if back == UNUSED else old_impulses[point + back]
            closings[point] = 0
            if row < pinned:
                continue
            speed = carried[point]
            if point < 3 * row + 2:
                gap <<= _COARSE
                if impulse <= 1:
                    closing = (vx[a] - vx[b] >> 2) * normal_x[row] + (spins[a] >> 2) * arm_a
                    closing += (vy[a] - vy[b] >> 2) * normal_y[row] - (spins[b] >> 2) * arm_b
                    closing = (closing >> _BITS - 2) + speed
                    if closing <= -slowest or (closing >= slowest and not impulse):
                        closings[point] = closing
                        if closing > blow and closing > gap:
                            blow = closing
                if gap > (_SLOP << _COARSE if impulse else 0):
                    speed -= gap
                elif gap < -_SLOP << _COARSE:
                    # No faster than gravity could undo it, or overlap would be a source of energy.
                    speed += min(-gap - (_SLOP << _COARSE) >> 2, most_push)
            goal[point] = speed
    return blow


def press(rigid: Rigid, repeating: bool) -> int:
    """One pass, which returns its largest change. If `repeating`, it applies the last step's."""
    point = change = total = speed = spin_a = spin_b = arm_a = arm_b = give = old = low = high = 0
    gives: Array16 = rigid.give
    impulses: Array32 = rigid.impulse
    arms_a: Array32 = rigid.arm_a
    arms_b: Array32 = rigid.arm_b
    goal: Array32 = rigid.goal
    vx: Array32 = rigid.bodies.vx
    vy: Array32 = rigid.bodies.vy
    spins: Array32 = rigid.bodies.spin
    half_width: Array16 = rigid.half_width
    first: Array16 = rigid.first
    second: Array16 = rigid.second
    normal_x: Array32 = rigid.nx
    normal_y: Array32 = rigid.ny
    shares: Array16 = rigid.share
    friction: Array16 = rigid.friction
    pinned: int = rigid.pinned
    largest = 0
    for row in range(rigid.count):
        a = first[row]
        b = second[row]
        x = vx[b] - vx[a]
        y = vy[b] - vy[a]
        spin_a = spins[a]
        spin_b = spins[b]
        if (x + _FASTEST | y + _FASTEST | spin_a + _FASTEST | spin_b + _FASTEST) // (2 * _FASTEST):
            rigid.slow_down(a)
            rigid.slow_down(b)
            largest = _MOST_CHANGE
            continue
        nx = normal_x[row]
        ny = normal_y[row]
        share = shares[row]
        turns_a = (_WHOLE - share) * (3 if half_width[a] else 2)
        turns_b = share * (3 if half_width[b] else 2)
        speed = x * nx + y * ny + _HALF >> _BITS
        slip = y * nx - x * ny + _HALF >> _BITS
        high = _MOST_IMPULSE
        low = load = pressed = 0
        last = 3 * row + 2
        if row < pinned:
            low = -high
            # A turn takes a hinge's point on an arc, which ends this far inside its tangent.
            x = min((spin_a >> 6) * (spin_a >> 6) // rigid.reach[a], _MOST_BEND)
            y = min((spin_b >> 6) * (spin_b >> 6) // rigid.reach[b], _MOST_BEND)
            speed += x * arms_a[last] - y * arms_b[last] >> _BITS - 3
            slip -= x * arms_a[last - 2] - y * arms_b[last - 2] >> _BITS - 3
        start = speed
        for point in range(last - 2, last + 1):
            if point == last:
                pressed = speed - start
                speed = start = slip
                if not low:  # Coulomb's friction
                    high = ((load if load < _MOST_LOAD else _MOST_LOAD) + 1 >> 1) * friction[
                        row
                    ] >> _BITS - 1
                    low = -high
            give = gives[point]
            if not give:
                continue
            arm_a = arms_a[point]
            arm_b = arms_b[point]
            if repeating:
                old = 0
                total = impulses[point]
            else:
                old = impulses[point]
                change = (spin_b >> 2) * arm_b - (spin_a >> 2) * arm_a >> _BITS - 2
                total = old + ((goal[point] - speed - change << _GIVE_BITS) + (give >> 1)) // give
            if total < low:
                total = low
            elif total > high:
                total = high
            change = total - old
            if change or repeating:
                if change > largest or -change > largest:
                    largest = change if change > 0 else -change
                    if largest > _MOST_CHANGE:
                        largest = _MOST_CHANGE
                        change = largest if change > 0 else -largest
                impulses[point] = total = old + change
                speed += change
                spin_a -= change * (arm_a * turns_a >> _BITS) + _HALF_SHARE >> _SHARE_BITS
                spin_b += change * (arm_b * turns_b >> _BITS) + _HALF_SHARE >> _SHARE_BITS
            load += total
        speed -= start
        if pressed or speed or load:
            spins[a] = spin_a
            spins[b] = spin_b
            x = pressed * nx - speed * ny + _HALF >> _BITS
            y = pressed * ny + speed * nx + _HALF >> _BITS
            change = x * share + _HALF_SHARE >> _SHARE_BITS
            vx[b] += change
            vx[a] += change - x
            change = y * share + _HALF_SHARE >> _SHARE_BITS
            vy[b] += change
            vy[a] += change - y
    return largest


def remember(rigid: Rigid) -> None:
    """Keeps the impulses for the next step, and gives each point that has hit its rebound."""
    keys: Array32 = rigid.key
    old_keys: Array32 = rigid.old_key
    goal: Array32 = rigid.goal
    carried: Array32 = rigid.carried
    closings: Array32 = rigid.closing
    impulses: Array32 = rigid.impulse
    old_impulses: Array32 = rigid.old_impulse
    pinned = 3 * rigid.pinned
    count: int = rigid.count
    for row in range(count):
        old_keys[row] = keys[row]
    old_keys[count] = FAR
    for point in range(3 * count):
        old_impulses[point] = impulse = impulses[point]
        impulses[point] = 0
        closing = closings[point]
        if closing < 0:
            # A rebound elsewhere may turn it back as fast as it left. To stop that adds energy.
            goal[point] = min(goal[point], carried[point] + closing)
        elif impulse and point >= pinned:
            goal[point] = carried[point]
            if closing:
                goal[point] += rigid.strike(point // 3, closing)
                old_impulses[point] = 1  # a blow is no guide to the load, but it has landed
