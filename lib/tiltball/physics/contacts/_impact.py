"""One ball hitting another."""

from __future__ import annotations

from .._arena import confine
from .._circles import touch_circle
from .._constants import ONE, const
from .._energy import restore_energy
from .._fixed import capped, divide, dot, fraction, normalize, scale, shortfall, unit
from ._graph import MOST_MASS_RATIO
from ._solver import BUCKLE, SLOP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._bodies import Body
    from .._space import Space
    from ._graph import ContactGraph

# Distances lose so many bits before they are squared, which leaves 128ths of a pixel.
_COARSE = const(8)
_COARSE_ERROR = const(3)  # by which that may take a slight overlap for a gap

# In a pile, balls that will touch on the next step get their contact from this far, in coarse
# units: 2 px. They then land without a dent.
_EARLY_CONTACT = const(256)

_LARGEST_DIVISOR = const(0x7FFF)  # whose remainder, times as much again, is a small integer


def meet(graph: ContactGraph, a: Body, b: Body) -> None:
    """Bounces two nearby balls if they touched during the move just made."""
    x = (b.x - a.x) >> _COARSE
    y = (b.y - a.y) >> _COARSE
    reach = (a.kind.radius + b.kind.radius) >> _COARSE
    shift = _COARSE + graph.space.halvings
    dx = (b.vx - a.vx) >> shift
    dy = (b.vy - a.vy) >> shift
    beyond = x * x + y * y - reach * reach  # about twice the reach times the gap
    apart = beyond >= 0
    if apart:
        receding = x * dx + y * dy
        if receding <= 0:
            if (
                a.bonds
                and b.bonds
                and beyond < -2 * receding
                and beyond < 2 * _EARLY_CONTACT * reach
            ):
                graph.join(a, b)
                if graph.space.hits is not None and a.awake and b.awake:
                    normalize(x, y)  # the solver will soften this hit, but it is one
                    _report(graph.space, a, b, dot(a.vx - b.vx, a.vy - b.vy, unit.x, unit.y))
            return
        # They can have grazed only if they passed their closest point on the way.
        if receding >= dx * dx + dy * dy:
            return
    elif not (a.awake or b.awake):
        return
    _resolve(graph, a, b, apart)


def _resolve(graph: ContactGraph, a: Body, b: Body, apart: bool) -> None:
    if b in a.mates:
        return
    space = graph.space
    x = b.x - a.x
    y = b.y - a.y
    vx = b.vx - a.vx
    vy = b.vy - a.vy
    reach = a.kind.radius + b.kind.radius
    if not _find_normal(a, b, x, y, vx >> space.halvings, vy >> space.halvings, reach, apart):
        return
    nx = unit.x
    ny = unit.y
    closing = -dot(vx, vy, nx, ny)
    depth = reach - dot(x, y, nx, ny)
    if closing <= 0 and depth <= SLOP:
        return

    a.touched = b.touched = space.tick
    a.jostled = b.jostled = True
    a.stopped = b.stopped = 0
    if not a.awake:
        space.wake(a)
    if not b.awake:
        space.wake(b)
    mass_a = a.mass
    mass_b = b.mass
    if mass_a != mass_b:
        mass_a = min(mass_a, MOST_MASS_RATIO * mass_b)
        mass_b = min(mass_b, MOST_MASS_RATIO * mass_a)
    parting = -closing
    if closing > 0:
        parting = scale(closing, a.elasticity if a.elasticity < b.elasticity else b.elasticity)
        change = closing + parting
        if parting == closing:
            change += shortfall(change, nx, ny)
        _exchange(a, b, scale(change, nx), scale(change, ny), mass_a, mass_b)
        if space.hits is not None:
            _report(space, a, b, closing)

    # A knock must pass along a row of hanging balls, and leave them where they were. So they go
    # where they would be had they parted at the moment of touch, and make no contact.
    knocked = (a.joined or b.joined) and closing > 0 and parting > 2 * space.pull
    if knocked:
        graph.knocked = True
        depth += scale(min(depth, closing >> space.halvings), fraction(parting, closing))

    if max(space.note_speed(a), space.note_speed(b), depth) > space.safe_speed or knocked:
        graph.detach(a)
        graph.detach(b)
    elif parting < 2 * space.pull or a.bonds or b.bonds:
        graph.join(a, b)

    if depth > SLOP or (knocked and depth > 0):
        # Apart about their centre of mass, so that gravity gains no energy from it.
        depth -= 0 if knocked else SLOP >> 1
        graph.overlap = depth
        graph.overlap_x = nx
        graph.overlap_y = ny
        graph.first_way = (
            depth + 1 >> 1 if mass_a == mass_b else _portion(depth, mass_b, mass_a + mass_b)
        )


def separate(graph: ContactGraph, a: Body, b: Body) -> None:
    """Undoes the overlap that `meet` found. It is a call of its own to spare a board's stack."""
    space = graph.space
    ball = a
    way = -graph.first_way
    while True:
        x = ball.x + scale(way, graph.overlap_x)
        y = ball.y + scale(way, graph.overlap_y)
        vx = ball.vx
        vy = ball.vy
        if space.solids is None:
            ball.x = x
            ball.y = y
            confine(space, ball)
        else:
            space.solids.sweep(ball, x - ball.x, y - ball.y)
        # A surface that blocks the way may lift the pair, and a lossless ball pays for that.
        if (
            ball.elasticity == ONE
            and (ball.x != x or ball.y != y)
            and not ball.bonds
            and space.pull
        ):
            restore_energy(space, ball, vx, vy, ball.x - x, ball.y - y)
        if ball is b:
            break
        ball = b
        way += graph.overlap
    graph.overlap = 0


def _report(space: Space, a: Body, b: Body, closing: int) -> None:
    """The normal is in `unit`. Within a pile, less than a step of gravity is the solver's noise."""
    if space.hits is not None and not (a.bonds and b.bonds and closing <= space.pull):
        space.hits.judge(a, b.handle, closing, dot(space.gx, space.gy, unit.x, unit.y))


def _find_normal(
    a: Body, b: Body, x: int, y: int, dx: int, dy: int, reach: int, apart: bool
) -> bool:
    """Leaves the direction from a to b in `unit`. False if they did not touch after all."""
    start_x = (x - dx) >> _COARSE
    start_y = (y - dy) >> _COARSE
    near = (reach >> _COARSE) - _COARSE_ERROR
    began_apart = start_x * start_x + start_y * start_y > near * near
    free = not (a.bonds or b.bonds)
    # In a pile the exact moment shows nowhere, and finding it takes half the time of an impact.
    if began_apart and (apart or free):
        if touch_circle(x - dx, y - dy, dx, dy, reach) >= 0:
            return True
        if apart:
            return False
    if apart or start_x * (x >> _COARSE) + start_y * (y >> _COARSE) < 0:
        x -= dx
        y -= dy
    if not (x or y):
        # On one point, any direction will do if it differs from pair to pair.
        x = (a.slot_bit * 7 + b.slot_byte * 3 + b.slot_bit) % 11 - 5
        y = (b.slot_bit * 5 + a.slot_byte * 3 + a.slot_bit) % 13 - 6
    elif not (dx or dy or (x and y)) and a.calm and b.calm:
        # Still, and yet overlapping: this row is jammed between two edges, and has to buckle.
        x, y = x or y >> BUCKLE, y or x >> BUCKLE
    normalize(x, y)
    return True


def _exchange(a: Body, b: Body, x: int, y: int, mass_a: int, mass_b: int) -> None:
    """Changes b's velocity relative to a by (x, y), and keeps their momentum."""
    if mass_a == mass_b:
        own_x = x >> 1
        own_y = y >> 1
    else:
        own_x = _portion(x, mass_b, mass_a + mass_b)
        own_y = _portion(y, mass_b, mass_a + mass_b)
    a.vx = capped(a.vx - own_x)
    a.vy = capped(a.vy - own_y)
    b.vx = capped(b.vx + x - own_x)
    b.vy = capped(b.vy + y - own_y)


def _portion(value: int, top: int, bottom: int) -> int:
    """value * top / bottom, to nearest, without the large product."""
    shift = 0
    while bottom >> shift > _LARGEST_DIVISOR:
        shift += 1
    divisor = bottom >> shift
    result = value // divisor * (top >> shift)
    result += (value % divisor * (top >> shift) + (divisor >> 1)) // divisor
    if shift:  # make up for the bits that were dropped
        low = (1 << shift) - 1
        dropped = (value >> 3) * (top & low) - (result >> 3) * (bottom & low)
        result += divide(dropped, bottom >> 3)
    return result
