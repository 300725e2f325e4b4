"""Finds where boxes may touch things in this step, and gives each touch a row.

Lengths are coarse, and directions are shares. Every surface is made a box or a ball first.
"""

from __future__ import annotations

from .._constants import COARSE, PIXEL, TO_SOLVER, TOUCHING, const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tiltball._viper import Array8, Array16, Array32

    from ._rigid import Rigid

MARGIN = TOUCHING >> COARSE
UNUSED = const(1 << 20)  # as the gap of a point
SOME_AWAKE = const(1)
SOME_ASLEEP = const(2)
# A key is one of these, plus a body's slot above so many bits, plus a code for the other thing.
OBSTACLES = const(1 << 21)
PAIRS = const(2 << 21)
BODY_BITS = const(12)

_BITS = const(14)  # SHARE_BITS, since a plain copy compiles in only a module's own constants
_ONE = const(1 << _BITS)
_COARSE = const(8)  # COARSE, likewise
_ARM_BITS = const(9)  # SOLVER_BITS
_GRAZE = const(32)  # 1/4 px. Sides that share no more do not meet, so a box slides over a seam
_BIAS = const(16)  # of two sides that part a pair equally well, the choice must not flicker
_SLAB = const(120 << 7)  # half of the box that stands for an edge
_FASTEST_CORNER = const(16 << 15)


def orient(rigid: Rigid) -> int:
    """Works out which way each body faces, and how far it can get. Says how the bound ones are."""
    bodies = rigid.bodies
    vx: Array32 = bodies.vx
    vy: Array32 = bodies.vy
    spins: Array32 = bodies.spin
    rolled: Array32 = bodies.rolled
    awake: Array8 = bodies.awake
    bound: Array8 = rigid.bound
    half_width: Array16 = rigid.half_width
    half_height: Array16 = rigid.half_height
    skin: Array16 = rigid.skin
    cosines: Array32 = rigid.cosine
    sines: Array32 = rigid.sine
    swings: Array16 = rigid.swing
    far_x: Array16 = rigid.far_x
    far_y: Array16 = rigid.far_y
    found = 0
    for body in range(1, rigid.top):
        x = y = skin[body]
        if bound[body]:
            found |= SOME_AWAKE if awake[body] else SOME_ASLEEP
            degree: int = bodies.kind[body].degree
            angle = (rolled[body] // degree << 8) + (rolled[body] % degree << 8) // degree
            angle = (angle << 5) // 45
            sine: int = _sine(angle)
            cosine: int = _sine(angle + _ONE)
            sines[body] = sine
            cosines[body] = cosine
            spin = abs(spins[body])
            if spin * bodies.rate > PIXEL:  # a body that turns on the spot must not sleep
                bodies.calm[body] = bodies.stay[body] = 0
            if not x:
                # A step takes a corner along a tangent, which holds for up to 30 degrees.
                if spin > 30 * degree or spin > _FASTEST_CORNER:
                    spin = min(30 * degree, _FASTEST_CORNER)
                    spins[body] = spin if spins[body] > 0 else -spin
                swings[body] = spin = spin >> _COARSE
                sine = sine if sine > 0 else -sine
                cosine = cosine if cosine > 0 else -cosine
                x = (half_width[body] * cosine + half_height[body] * sine >> _BITS) + spin
                y = (half_width[body] * sine + half_height[body] * cosine >> _BITS) + spin
        far_x[body] = x + (abs(vx[body]) >> _COARSE)
        far_y[body] = y + (abs(vy[body]) >> _COARSE)
    return found


def _sine(angle: int) -> int:
    """Where a right angle is _ONE. It is the polynomial of `_fixed.sine`."""
    z = (angle + _ONE & 4 * _ONE - 1) - _ONE
    if z > _ONE:
        z = 2 * _ONE - z
    square = z * z >> _BITS
    factor = 21165 - (square * (2603 - (square * 142 >> _BITS)) >> _BITS)
    return z * (51472 - (square * factor >> _BITS)) + _ONE >> _BITS + 1


def find_pairs(rigid: Rigid, under_way: bool) -> None:
    """Looks around each bound body. While those sleep, it looks only for balls that are awake."""
    b = dx = dy = reach = 0  # the busiest locals come first
    xs: Array32 = rigid.bodies.x
    ys: Array32 = rigid.bodies.y
    far_x: Array16 = rigid.far_x
    far_y: Array16 = rigid.far_y
    meets: Array8 = rigid.meets
    skin: Array16 = rigid.skin
    bound: Array8 = rigid.bound
    awake: Array8 = rigid.bodies.awake
    joined: Array8 = rigid.bodies.joined
    top: int = rigid.top
    margin: int = rigid.margin
    edges = 4 if under_way and not rigid.space.rim else 0
    width: int = rigid.space.width
    height: int = rigid.space.height
    for a in range(1, top):
        if not bound[a]:
            continue
        x = xs[a]
        y = ys[a]
        reach_x = far_x[a] + margin
        reach_y = far_y[a] + margin
        key = PAIRS + (a << BODY_BITS)
        is_tied = rigid.pinned + joined[a]
        for edge in range(edges):
            facing = -_ONE if edge & 1 else _ONE
            if edge < 2:
                dx = (width - x if edge & 1 else x) >> _COARSE
                if dx < reach_x:
                    touch_plane(rigid, a, facing, 0, dx, key + edge)
            else:
                dy = (height - y if edge & 1 else y) >> _COARSE
                if dy < reach_y:
                    touch_plane(rigid, a, 0, facing, dy, key + edge)
        for b in range(1, 0 if skin[a] else top):
            if (b > a or skin[b]) and meets[b] and (under_way or awake[b]):
                dy = ys[b] - y >> _COARSE
                reach = reach_y + far_y[b]
                if -reach < dy < reach:
                    dx = xs[b] - x >> _COARSE
                    reach = reach_x + far_x[b]
                    if -reach < dx < reach and not (is_tied and rigid.space.lets_pass(a, b)):
                        touch(rigid, a, b, dx, dy, key + 4 + b)


def touch_plane(rigid: Rigid, body: int, nx: int, ny: int, distance: int, key: int) -> bool:
    """With the arena's edge, which faces (nx, ny) at that distance from the body's centre."""
    rigid.half_width[0] = rigid.half_height[0] = _SLAB
    rigid.skin[0] = 0
    rigid.cosine[0] = nx
    rigid.sine[0] = ny
    rigid.bodies.friction[0] = rigid.space.edges.left.friction
    distance = _SLAB + (distance if distance > 0 else 0)
    return touch(rigid, 0, body, distance * nx >> _BITS, distance * ny >> _BITS, key)


def touch(rigid: Rigid, a: int, b: int, dx: int, dy: int, key: int) -> bool:
    """Adds a row if the box `a` may touch `b`, which is at (dx, dy) from it. True if it did.

    The row is a line that `b` must not cross. The best is the one that parts them where their move
    would end, so that what only passes by is left alone. But `b` must be outside that line now.
    If it is not, the line for a quarter of the move earlier is tried, and so on.
    """
    row: int = rigid.count
    if row + 1 >= rigid.table.rows:
        return False
    bodies = rigid.bodies
    vx: Array32 = bodies.vx
    vy: Array32 = bodies.vy
    half_width: Array16 = rigid.half_width
    half_height: Array16 = rigid.half_height
    cosines: Array32 = rigid.cosine
    sines: Array32 = rigid.sine
    move_x = vx[b] - vx[a] >> _COARSE
    move_y = vy[b] - vy[a] >> _COARSE
    cosine = cosines[a]
    sine = sines[a]
    front = half_width[a]
    side = half_height[a]
    deep = half_width[b]
    wide = half_height[b]
    straight = abs(cosine * cosines[b] + sine * sines[b]) >> _BITS
    skew = abs(cosine * sines[b] - sine * cosines[b]) >> _BITS
    radius = 0 if deep else rigid.skin[a] + rigid.skin[b]
    quarter = 4
    while True:
        x = dx + (move_x * quarter >> 2)
        y = dy + (move_y * quarter >> 2)
        # Along each of a's axes: where b's centre is, and the gap between the two.
        along = x * cosine + y * sine >> _BITS
        across = y * cosine - x * sine >> _BITS
        gap = (along if along > 0 else -along) - front - (deep * straight + wide * skew >> _BITS)
        other = (
            (across if across > 0 else -across) - side - (deep * skew + wide * straight >> _BITS)
        )
        nx = cosine
        ny = sine
        face = 0
        if not deep and gap > 0 and other > 0:  # a ball, off a corner
            part = (gap << 12) // (gap + other)
            rest = 4096 - part
            square = part * part + rest * rest
            root = 1700 + square // 6800  # two rounds of Newton's method, from 3400
            root = root + square // root >> 1
            part = (part << _BITS) // root
            rest = (rest << _BITS) // root
            gap = gap * part + other * rest >> _BITS
            if (along < 0) != (across < 0):
                rest = -rest
            nx = part * cosine - rest * sine >> _BITS
            ny = part * sine + rest * cosine >> _BITS
        elif other > gap:
            gap = other
            face = 1
        if deep:  # and the same along each of b's
            along = abs(x * cosines[b] + y * sines[b] >> _BITS) - deep
            along -= front * straight + side * skew >> _BITS
            across = abs(y * cosines[b] - x * sines[b] >> _BITS) - wide
            across -= front * skew + side * straight >> _BITS
            other = along if along > across else across
            if other > gap + _BIAS:
                gap = other
                face = 2 if along > across else 3
                nx = cosines[b]
                ny = sines[b]
        if face & 1:
            nx, ny = -ny, nx
        if x * nx + y * ny < 0:
            nx = -nx
            ny = -ny
        parting = move_x * nx + move_y * ny >> _BITS
        gap -= radius + (parting * quarter >> 2)  # as it is now
        if gap > -_GRAZE or not quarter:
            break
        quarter -= 1
    swings: Array16 = rigid.swing
    if gap + (parting if parting < 0 else 0) > rigid.margin + swings[a] + swings[b]:
        return False

    flipped = face >> 1
    if flipped:  # the line is a side of b, which so becomes the first
        a, b = b, a
        front, deep = deep, front
        side, wide = wide, side
        x = -x
        y = -y
        nx = -nx
        ny = -ny
    # From here on, `out` is along the normal and `aside` is across it.
    reach: Array16 = rigid.reach
    goal: Array32 = rigid.goal
    arm_a: Array32 = rigid.arm_a
    arm_b: Array32 = rigid.arm_b
    carried: Array32 = rigid.carried
    point = 3 * row
    aside = y * nx - x * ny >> _BITS
    if radius:
        goal[point] = gap
        goal[point + 1] = UNUSED
        arm_a[point] = (-aside << _ARM_BITS) // reach[a]
        arm_b[point] = 0
        front = (x * nx + y * ny >> _BITS) - gap - radius - (parting * quarter >> 2)
        nearest = -reach[b]
    else:
        if face & 1:
            front, side = side, front
        # The side of b that faces the line, cut to the length of a's.
        straight = nx * cosines[b] + ny * sines[b] >> _BITS
        skew = nx * sines[b] - ny * cosines[b] >> _BITS
        if skew * skew > straight * straight:
            deep, wide = wide, deep
            straight, skew = -skew, straight
        if straight < 0:
            straight = -straight
            skew = -skew
        middle = aside - (deep * skew >> _BITS)
        half = wide * straight >> _BITS
        if middle - half > side - _GRAZE or middle + half < _GRAZE - side:
            return False
        gap += deep * straight + wide * (skew if skew > 0 else -skew) >> _BITS  # to b's centre
        nearest = UNUSED
        for end in range(2):
            along = middle + half if end else middle - half
            along = side if along > side else along if along > -side else -side
            out = -(deep * straight >> _BITS) - (along - middle) * skew // straight
            if out < nearest:
                nearest = out
            at = point + (end ^ flipped)
            goal[at] = gap + out
            arm_a[at] = (-along << _ARM_BITS) // reach[a]
            arm_b[at] = (aside - along << _ARM_BITS) // reach[b]
    arm_a[point + 2] = (front << _ARM_BITS) // reach[a]
    arm_b[point + 2] = (nearest << _ARM_BITS) // reach[b]
    goal[point + 2] = carried[point] = carried[point + 1] = carried[point + 2] = 0
    frictions: Array16 = bodies.friction
    rigid.friction[row] = (
        frictions[a] if frictions[a] < frictions[b] else frictions[b]
    ) >> TO_SOLVER
    rigid.key[row] = key
    rigid.first[row] = a
    rigid.second[row] = b
    rigid.nx[row] = nx + 16 >> TO_SOLVER
    rigid.ny[row] = ny + 16 >> TO_SOLVER
    rigid.count = row + 1
    return True
