"""Solves stacks exactly. The passes would take hundreds to end a tower's sway, and it would fall.

A box that lies flat on the ground, or on such a box, is *planted*, and can end the step at rest
on it, even on a lift.
From the top down, each hands what motion the passes have left it to the one below. If that takes
no pull and no more than the friction, it is the answer. If not, the passes' own is kept.
"""

from __future__ import annotations

from .._constants import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tiltball._viper import Array8, Array16, Array32

    from ._rigid import Rigid

_BITS = const(9)  # SOLVER_BITS, since a plain copy compiles in only a module's own constants
_WHOLE = const(1 << 10)  # as in press_kernels
# The most speed that is handed on, and a quarter of the most spin, so that the products fit.
_MOST = const(1 << 18)


def plant(rigid: Rigid) -> None:
    vx: Array32 = rigid.bodies.vx
    vy: Array32 = rigid.bodies.vy
    spins: Array32 = rigid.bodies.spin
    planted: Array8 = rigid.planted
    order: Array16 = rigid.order
    base: Array16 = rigid.base
    load_x: Array32 = rigid.load_x
    load_y: Array32 = rigid.load_y
    load_spin: Array32 = rigid.load_spin
    ride_x: Array32 = rigid.ride_x
    ride_y: Array32 = rigid.ride_y
    normal_x: Array32 = rigid.nx
    normal_y: Array32 = rigid.ny
    carried: Array32 = rigid.carried
    first: Array16 = rigid.first
    second: Array16 = rigid.second
    goal: Array32 = rigid.goal
    gives: Array16 = rigid.give
    impulses: Array32 = rigid.impulse
    wanted: Array32 = rigid.old_impulse  # which has served, and is free until `remember`
    for body in range(rigid.top):
        planted[body] = 0 if body else 1
    count = 0
    before = -1
    while count > before:
        before = count
        for row in range(rigid.pinned, rigid.count):
            at = 3 * row
            body = second[row] if planted[first[row]] else first[row]
            if planted[body] or not planted[first[row] + second[row] - body]:
                continue
            if goal[at] != carried[at] or goal[at + 1] != carried[at]:
                continue
            if gives[at + 1] and impulses[at] + impulses[at + 1]:
                planted[body] = 1
                base[body] = row
                order[count] = body
                count += 1
                below = first[row] + second[row] - body
                x = ride_x[below]
                y = ride_y[below]
                if carried[at] | carried[at + 2]:
                    sign = 1 if body == second[row] else -1
                    x = (
                        sign * (carried[at] * normal_x[row] - carried[at + 2] * normal_y[row])
                        >> _BITS
                    )
                    y = (
                        sign * (carried[at] * normal_y[row] + carried[at + 2] * normal_x[row])
                        >> _BITS
                    )
                ride_x[body] = x
                ride_y[body] = y
                load_x[body] = vx[body] - x
                load_y[body] = vy[body] - y
                load_spin[body] = spins[body]

    for place in range(count - 1, -1, -1):
        body = order[place]
        row = base[body]
        below = first[row] + second[row] - body
        at = 3 * row
        arms: Array32 = rigid.arm_b if body == second[row] else rigid.arm_a
        its_arms: Array32 = rigid.arm_a if body == second[row] else rigid.arm_b
        # What each gains from an impulse, with its sign.
        share = rigid.share[row] - (0 if body == second[row] else _WHOLE)
        its_share = share - _WHOLE if share > 0 else share + _WHOLE
        x = load_x[body]
        y = load_y[body]
        spin = load_spin[body]
        planted[body] = 0
        if (x + _MOST | y + _MOST | (spin >> 2) + _MOST) // (2 * _MOST) or arms[at] == arms[at + 1]:
            continue
        # The changes of its own speed that stop it: at one end, at both, and along the side.
        nx = normal_x[row]
        ny = normal_y[row]
        push = 256 - x * nx - y * ny >> _BITS
        grip = 256 + x * ny - y * nx >> _BITS
        end = (spin << _BITS) // 3 + grip * arms[at + 2] + push * arms[at + 1]
        end //= arms[at + 1] - arms[at]
        if not -2 * _MOST < end < 2 * _MOST:
            continue
        wanted[at] = one = impulses[at] + end * _WHOLE // share
        wanted[at + 1] = other = impulses[at + 1] + (push - end) * _WHOLE // share
        wanted[at + 2] = along = impulses[at + 2] + grip * _WHOLE // share
        if (one | other) // (4 * _MOST):  # it would pull, or is too large
            continue
        most = (one + other) * rigid.friction[row] >> _BITS
        if -most <= along <= most:
            planted[body] = 1
            spin = end * its_arms[at] + (push - end) * its_arms[at + 1] + grip * its_arms[at + 2]
            load_spin[below] += 6 * ((spin + 512 >> _BITS + 1) * its_share // share)
            load_x[below] -= x * its_share // share
            load_y[below] -= y * its_share // share

    for place in range(count):
        body = order[place]
        row = base[body]
        if planted[first[row]] and planted[second[row]]:
            vx[body] = ride_x[body]
            vy[body] = ride_y[body]
            spins[body] = 0
            for at in range(3 * row, 3 * row + 3):
                impulses[at] = wanted[at]
        else:
            planted[body] = 0
