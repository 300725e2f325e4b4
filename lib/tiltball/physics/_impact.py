"""One ball hitting another."""

from __future__ import annotations

from ._fixed import PIXEL, dot, normalize, part, rough_length, unit
from ._surfaces import capped
from ._touch import touch_circle
from ._walls import confine

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._crowd import Crowd
    from ._state import Body, Space

_SLOP = PIXEL // 8  # overlap that is left alone, so that neighbours at rest can sleep


def meet(crowd: Crowd, a: Body, b: Body) -> None:
    """Bounces two nearby balls if they touched during the move just made."""
    # In 128ths of a pixel, so that the squares fit.
    x = (b.x - a.x) >> 8
    y = (b.y - a.y) >> 8
    reach = (a.kind.radius + b.kind.radius) >> 8
    shift = 8 + crowd.space.split
    dx = (b.vx - a.vx) >> shift
    dy = (b.vy - a.vy) >> shift
    beyond = x * x + y * y - reach * reach
    apart = beyond >= 0
    if apart:
        receding = x * dx + y * dy
        if receding <= 0:
            # Within a pile, a contact that the next step would make is made now, with no dent.
            if a.linked and b.linked and beyond < -2 * receding and beyond < 512 * reach:
                _join(crowd, a, b)
            return
        # They can have grazed only if they passed their closest point on the way.
        if receding >= dx * dx + dy * dy:
            return
    elif not (a.awake or b.awake):
        return
    _resolve(crowd, a, b, apart)


def _join(crowd: Crowd, a: Body, b: Body) -> None:
    if a.awake and b.awake and crowd.space.pull:
        crowd.pile.link(a, b)


def _resolve(crowd: Crowd, a: Body, b: Body, apart: bool) -> None:
    space = crowd.space
    x = b.x - a.x
    y = b.y - a.y
    vx = b.vx - a.vx
    vy = b.vy - a.vy
    reach = a.kind.radius + b.kind.radius
    if not _find_normal(a, b, x, y, vx >> space.split, vy >> space.split, reach, apart):
        return
    nx = unit.x
    ny = unit.y
    closing = -dot(vx, vy, nx, ny)
    depth = reach - dot(x, y, nx, ny)
    if closing <= 0 and depth <= _SLOP:
        return

    a.touched = b.touched = space.tick
    a.jostled = b.jostled = True
    a.stopped = b.stopped = 0
    if not a.awake:
        space.wake(a)
    if not b.awake:
        space.wake(b)
    mass_a = min(a.mass, 16 * b.mass)
    mass_b = min(b.mass, 16 * a.mass)
    while mass_a + mass_b >= 0x8000:
        mass_a >>= 1
        mass_b >>= 1
    parting = -closing
    if closing > 0:
        parting = part(closing, a.elasticity if a.elasticity < b.elasticity else b.elasticity)
        _exchange(a, b, part(closing + parting, nx), part(closing + parting, ny), mass_a, mass_b)
        if space.hits is not None and closing > 2 * space.pull:
            space.hits.add(a, b.handle, closing)

    speed = rough_length(a.vx, a.vy)
    speed = max(speed, rough_length(b.vx, b.vy))
    if speed > space.pace:
        space.pace = speed
    if speed > space.safe_pace or depth > space.safe_pace:
        crowd.pile.unlink(a)
        crowd.pile.unlink(b)
    elif parting < 2 * space.pull or a.linked or b.linked:
        _join(crowd, a, b)

    if depth > _SLOP:
        # Apart about their centre of mass, so that gravity gains no energy from it.
        depth -= _SLOP >> 1
        own = _share(depth, mass_b, mass_a + mass_b)
        _shove(space, a, -part(own, nx), -part(own, ny))
        _shove(space, b, part(depth - own, nx), part(depth - own, ny))


def _find_normal(
    a: Body, b: Body, x: int, y: int, dx: int, dy: int, reach: int, apart: bool
) -> bool:
    """Leaves the direction from a to b in `unit`. False if they did not touch after all."""
    start_x = (x - dx) >> 8
    start_y = (y - dy) >> 8
    near = (reach >> 8) - 3  # `meet` may have taken so slight an overlap for a gap
    began_apart = start_x * start_x + start_y * start_y > near * near
    free = not (a.linked or b.linked)
    # In a pile the exact moment shows nowhere, and finding it takes half the time of a hit.
    if began_apart and (apart or free):
        if touch_circle(x - dx, y - dy, dx, dy, reach) >= 0:
            return True
        if apart:
            return False
    if apart or start_x * (x >> 8) + start_y * (y >> 8) < 0:
        x -= dx
        y -= dy
    if not (x or y):
        # On one point, any direction will do if it differs from pair to pair.
        x = (a.link_bit * 7 + b.link_byte * 3 + b.link_bit) % 11 - 5
        y = (b.link_bit * 5 + a.link_byte * 3 + a.link_bit) % 13 - 6
    elif not (dx or dy or (x and y)) and a.calm and b.calm:
        # Still, and yet overlapping: this row is jammed between two walls, and has to buckle.
        x, y = x or y >> 3, y or x >> 3
    normalize(x, y)
    return True


def _exchange(a: Body, b: Body, x: int, y: int, mass_a: int, mass_b: int) -> None:
    """Changes b's velocity relative to a by (x, y), and keeps their momentum."""
    if mass_a == mass_b:
        own_x = x >> 1
        own_y = y >> 1
    else:
        own_x = _share(x, mass_b, mass_a + mass_b)
        own_y = _share(y, mass_b, mass_a + mass_b)
    a.vx = capped(a.vx - own_x)
    a.vy = capped(a.vy - own_y)
    b.vx = capped(b.vx + x - own_x)
    b.vy = capped(b.vy + y - own_y)


def _share(value: int, top: int, bottom: int) -> int:
    return value // bottom * top + value % bottom * top // bottom


def _shove(space: Space, ball: Body, dx: int, dy: int) -> None:
    if space.course is None:
        ball.x += dx
        ball.y += dy
        confine(space, ball)
    else:
        space.course.travel(ball, dx, dy)
