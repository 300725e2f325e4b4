"""Where boxes and their balls may touch pegs, walls and the rim. Loaded for a world with any."""

from __future__ import annotations

from .._constants import COARSE, DEGREE, FAR, GROUND, PIXEL, SHARE_BITS, TO_SOLVER, TOUCHING, const
from .._fixed import capped, dot, fraction, rough_length, scale, unit
from .touch_kernels import BODY_BITS, MARGIN, OBSTACLES, UNUSED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from typing import Any

    from .._space import Space
    from .._surfaces import Surface
    from ..obstacles._capsule import Capsule
    from ..rim import Rim
    from ._rigid import Rigid

# Each surface has so many codes in the keys: the rim one for each corner of a box, and a wall one
# for its sides and one for each round end. The rim's come first.
_CODES = const(4)


def find(rigid: Rigid) -> None:
    space = rigid.space
    bodies = rigid.bodies
    way = 0  # the furthest that an obstacle has moved, which may be past a thin box
    movers = space.solids and space.find_part("movers")
    mover = movers and movers.first
    while mover:
        way = max(way, mover.way())
        mover = mover.next
    for body in range(1, rigid.top):
        if not rigid.bound[body]:
            continue
        if space.rim:
            _meet_rim(rigid, space.rim, body, OBSTACLES + (body << BODY_BITS))
        if space.solids and rigid.meets[body]:
            index = space.solids.index
            far_x = (rigid.far_x[body] + rigid.margin << COARSE) + way
            far_y = (rigid.far_y[body] + rigid.margin << COARSE) + way
            x = bodies.x[body]
            y = bodies.y[body]
            far = rough_length(far_x, far_y)
            for number in range(index.search(x - far_x, y - far_y, 2 * far_x, 2 * far_y, 0)):
                capsule = index.found[number]
                start = rigid.count
                if capsule.mover and capsule.mover.under_way:
                    _meet_mover(rigid, capsule, body, far)
                else:
                    _meet_capsule(rigid, capsule, body, x, y, far)
                if capsule.one_way and not (
                    rigid.skin[body] or _bears(rigid, capsule, body, start)
                ):
                    rigid.count = start


def has_row(keys: array[int], count: int, body: int, capsule: Capsule) -> bool:
    """Among the first `count` of those keys, which end early at FAR."""
    key = _key(body, capsule)
    row = 0
    while row < count and keys[row] < key:
        row += 1
    return row < count and keys[row] < key + _CODES


def rows_for(space: Space) -> int:
    """For boxes that lie across many short walls or pegs."""
    capsules = space.solids.capsules if space.solids else []
    sides = sum(2 * kind.reach * kind.count for kind in space.kinds if kind.is_box)
    shortest = min([each.length or 2 * each.radius for each in capsules] + [FAR])
    return 3 * min(len(capsules), sides // max(shortest, PIXEL))


def surface_for(space: Any, code: int) -> Surface:
    for capsule in space.solids.capsules if code >= _CODES else ():
        if capsule.slot + 1 == code // _CODES:
            return capsule
    return space.rim


def _meet_rim(rigid: Rigid, rim: Rim, body: int, key: int) -> None:
    """It is the tangent nearest to each corner. A ball's one corner is its centre."""
    x = rigid.bodies.x[body]
    y = rigid.bodies.y[body]
    skin = rigid.skin[body]
    near = rough_length(rigid.bodies.vx[body], rigid.bodies.vy[body])
    near += skin + rigid.swing[body] + rigid.margin << COARSE
    for corner in range(1 if skin else 4):
        along = rigid.half_width[body] * (1 if corner & 1 else -1) << COARSE
        across = rigid.half_height[body] * (1 if corner & 2 else -1) << COARSE
        dx = dot(along, -across, rigid.cosine[body], rigid.sine[body])
        dy = dot(across, along, rigid.cosine[body], rigid.sine[body])
        gap = rim.gap(x + dx, y + dy, 0)
        if gap < near:
            gap -= dot(dx, dy, unit.x, unit.y)
            rigid.search.touch_plane(rigid, body, unit.x, unit.y, gap >> COARSE, key + corner)


def _key(body: int, capsule: Capsule) -> int:
    return OBSTACLES + (body << BODY_BITS) + _CODES * (capsule.slot + 1)


def _meet_capsule(rigid: Rigid, capsule: Capsule, body: int, x: int, y: int, far: int) -> None:
    """With the body at (x, y). Only what is within `far` counts, so a long wall's products fit."""
    x -= capsule.x1
    y -= capsule.y1
    cosine = capsule.along_x
    sine = capsule.along_y
    radius = capsule.radius
    length = capsule.length
    along = dot(x, y, cosine, sine)
    across = dot(y, -x, cosine, sine)
    if capsule.skew:
        across -= scale(capsule.skew, fraction(max(0, min(along, length)), length))
    far += radius
    if not (-far < across < far and -far < along < length + far):
        return
    is_ball = rigid.skin[body]
    if capsule.one_way and across + radius + rigid.bodies.radius[body] > (is_ball and TOUCHING):
        return  # it is on its way through
    key = _key(body, capsule)
    rigid.bodies.friction[GROUND] = capsule.friction
    rigid.cosine[GROUND] = cosine
    rigid.sine[GROUND] = sine
    low = -along if along < far else -far
    high = length - along if length - along < far else far
    if is_ball or length:
        # To a ball it is a line with a skin, and to a box a rectangle.
        rigid.half_width[GROUND] = (high - low >> COARSE + 1) or 1
        rigid.half_height[GROUND] = 0 if is_ball else radius >> COARSE
        rigid.skin[GROUND] = radius >> COARSE if is_ball else 0
        _touch_at(rigid, GROUND, body, -(low + high >> 1), across, key)
    if radius and not is_ball:
        rigid.half_width[GROUND] = rigid.half_height[GROUND] = 0
        rigid.skin[GROUND] = radius >> COARSE or 1
        if low > -far:
            _touch_at(rigid, body, GROUND, low, -across, key + 1)
        if high < far and length:
            _touch_at(rigid, body, GROUND, high, -across, key + 2)


def _touch_at(rigid: Rigid, a: int, b: int, along: int, across: int, key: int) -> None:
    """`b` is so far from `a`, in the directions of the ground's shape."""
    cosine = rigid.cosine[GROUND]
    sine = rigid.sine[GROUND]
    along >>= COARSE
    across >>= COARSE
    x = along * cosine - across * sine >> SHARE_BITS
    rigid.search.touch(rigid, a, b, x, along * sine + across * cosine >> SHARE_BITS, key)


def _meet_mover(rigid: Rigid, capsule: Capsule, body: int, far: int) -> None:
    """It has moved already. So the body is taken to where it would be, had it gone along."""
    mover = capsule.mover
    bodies = rigid.bodies
    mover.see(bodies.x[body], bodies.y[body], 0)
    bodies.vx[GROUND] = vx = capped(unit.x - bodies.x[body])
    bodies.vy[GROUND] = vy = capped(unit.y - bodies.y[body])
    start = rigid.count
    _meet_capsule(rigid, capsule, body, bodies.x[body] + vx, bodies.y[body] + vy, far)
    bodies.vx[GROUND] = bodies.vy[GROUND] = 0
    spin = bodies.kind[body].degree * mover.turned // DEGREE if mover.turns else 0
    for row in range(start, rigid.count):
        sign = 1 if rigid.second[row] else -1
        arms = rigid.arm_b if rigid.second[row] else rigid.arm_a
        nx = rigid.nx[row] << TO_SOLVER
        ny = rigid.ny[row] << TO_SOLVER
        for point in range(3 * row, 3 * row + 3):
            swing = scale(spin, arms[point] << TO_SOLVER)
            if point == 3 * row + 2:
                nx, ny = -ny, nx
            elif rigid.goal[point] != UNUSED:
                rigid.goal[point] += sign * swing >> COARSE  # it would have turned too
            rigid.carried[point] = sign * capped(dot(vx, vy, nx, ny) + swing)


def _bears(rigid: Rigid, wall: Capsule, body: int, start: int) -> bool:
    """Whether a one-way wall keeps the rows from `start` on. All of a box must have come clear."""
    for row in range(start, rigid.count):
        out = dot(rigid.nx[row], -rigid.ny[row], wall.along_y, wall.along_x)
        is_below = (out if rigid.second[row] else -out) <= 0
        if is_below or min(rigid.goal[3 * row], rigid.goal[3 * row + 1]) < -MARGIN:
            return has_row(rigid.old_key, rigid.table.rows, body, wall)
    return True
