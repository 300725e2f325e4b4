"""Two balls that the broad phase has found to overlap, or to have passed close by."""

from __future__ import annotations

from .._circles import restore_energy, touch_circle
from .._constants import COARSE, const
from .._fixed import dot, fraction, normalize, scale, unit
from .._impact import impact, portion, report
from .solver_kernels import BUCKLE, SLOP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._pairs import Pairs

# A ball, and its move on each axis, for both balls of six pairs. More wait for the next step.
MOST_PARTINGS = const(36)

_COARSE_ERROR = const(3)  # by which a coarse distance may take a slight overlap for a gap


def answer_meeting(pairs: Pairs, a: int, b: int, apart: bool) -> int:
    """Bounces them if they touched in the move just made, and notes how to undo their overlap.

    Returns `partings_end`.
    """
    if not _find_normal(pairs, a, b, apart):
        return pairs.partings_end
    nx = unit.x
    ny = unit.y
    overlap = _bounce(pairs, a, b, nx, ny)
    end = pairs.partings_end
    if overlap > 0 and end < MOST_PARTINGS:
        # Apart about their centre of mass, so that gravity gains no energy by it.
        way = portion(pairs.bodies, a, b, overlap)
        partings = pairs.partings
        partings[end] = b
        partings[end + 1] = scale(overlap - way, nx)
        partings[end + 2] = scale(overlap - way, ny)
        partings[end + 3] = a
        partings[end + 4] = -scale(way, nx)
        partings[end + 5] = -scale(way, ny)
        pairs.partings_end = end + 6
    return pairs.partings_end


def separate(pairs: Pairs) -> None:
    """Makes the last of the moves that `answer_meeting` has noted."""
    pairs.partings_end = end = pairs.partings_end - 3
    ball = pairs.partings[end]
    bodies = pairs.bodies
    x = bodies.x[ball] + pairs.partings[end + 1]
    y = bodies.y[ball] + pairs.partings[end + 2]
    vx = bodies.vx[ball]
    vy = bodies.vy[ball]
    pairs.space.shift(ball, x - bodies.x[ball], y - bodies.y[ball])
    # A surface that blocks the way may lift the pair, and a lossless ball pays for that.
    x = bodies.x[ball] - x
    y = bodies.y[ball] - y
    if (x or y) and pairs.space.pull and not bodies.bonds[ball]:
        restore_energy(pairs.space, ball, vx, vy, x, y)


def report_landing(pairs: Pairs, a: int, b: int) -> None:
    """They got a contact before they touched. The solver will soften that hit, but it is one."""
    space = pairs.space
    bodies = pairs.bodies
    normalize(bodies.x[b] - bodies.x[a], bodies.y[b] - bodies.y[a])
    closing = dot(bodies.vx[a] - bodies.vx[b], bodies.vy[a] - bodies.vy[b], unit.x, unit.y)
    report(space, space.edges.left, a, b, closing, dot(space.gx, space.gy, unit.x, unit.y))


def _find_normal(pairs: Pairs, a: int, b: int, apart: bool) -> bool:
    """Leaves the direction from a to b in `unit`. False if they did not touch after all."""
    bodies = pairs.bodies
    x = bodies.x[b] - bodies.x[a]
    y = bodies.y[b] - bodies.y[a]
    dx = bodies.vx[b] - bodies.vx[a] >> pairs.space.halvings
    dy = bodies.vy[b] - bodies.vy[a] >> pairs.space.halvings
    reach = bodies.radius[a] + bodies.radius[b]
    start_x = x - dx >> COARSE
    start_y = y - dy >> COARSE
    near = (reach >> COARSE) - _COARSE_ERROR
    # In a pile the exact moment shows nowhere, and finding it takes half the time of an impact.
    exact = apart or not (bodies.bonds[a] or bodies.bonds[b])
    time = -1
    if exact and start_x * start_x + start_y * start_y > near * near:
        time = touch_circle(x - dx, y - dy, dx, dy, reach)
        if time > 0 or (apart and time < 0):
            return time > 0
    # Those that touched at the start, or have passed each other, have the normal of the start.
    if apart or not time or start_x * (x >> COARSE) + start_y * (y >> COARSE) < 0:
        x -= dx
        y -= dy
    if not (x or y):
        # On one point, any direction will do if it differs from pair to pair.
        pairs.heaps = (pairs.heaps + 1) % (11 * 13)
        x = pairs.heaps * 7 % 11 - 5
        y = pairs.heaps * 5 % 13 - 6
    elif not (dx or dy or (x and y)) and bodies.calm[a] and bodies.calm[b]:
        # Still, and yet overlapping: this row is jammed between two edges, and has to buckle.
        x, y = x or y >> BUCKLE, y or x >> BUCKLE
    normalize(x, y)
    return True


def _bounce(pairs: Pairs, a: int, b: int, nx: int, ny: int) -> int:
    """Also gives them a contact, if they are to stay together. Returns the overlap to undo."""
    space = pairs.space
    bodies = pairs.bodies
    contacts = pairs.contacts
    closing = dot(bodies.vx[a] - bodies.vx[b], bodies.vy[a] - bodies.vy[b], nx, ny)
    depth = dot(bodies.x[a] - bodies.x[b], bodies.y[a] - bodies.y[b], nx, ny)
    depth += bodies.radius[a] + bodies.radius[b]
    if closing <= 0 and depth <= SLOP:
        return 0
    bodies.touched[a] = bodies.touched[b] = space.tick
    bodies.jostled[a] = bodies.jostled[b] = 1
    if not (bodies.awake[a] and bodies.awake[b]):
        space.wake(b if bodies.awake[a] else a)
    parting = impact(space, space.edges.left, a, b, nx, ny, 0) if closing > 0 else -closing

    # Balls that part more slowly than this will be pressed together again at once.
    strain = bodies.strain[a] + bodies.strain[b]
    leaning = parting < 2 * space.pull + strain
    knocked = closing > 0 and not leaning and (bodies.joined[a] or bodies.joined[b])
    fast = max(space.note_speed(a), space.note_speed(b), depth) > space.safe_speed
    if fast and strain and leaning:  # a spring would keep them that fast for ever
        contacts.slow_down(a)
        contacts.slow_down(b)
        fast = False
    if fast or knocked:
        space.detach(a)
        space.detach(b)
    elif (leaning or bodies.bonds[a] or bodies.bonds[b]) and not contacts.search.tie(
        contacts, a, b
    ):
        # They still collide, but must stay awake: nothing would wake one if the other left.
        bodies.calm[a] = bodies.calm[b] = bodies.stay[a] = bodies.stay[b] = 0
    if not knocked:
        return depth - SLOP // 2 if depth > SLOP else 0
    # A knock must pass along a row of hanging balls, and leave them where they were. So they go
    # where they would be had they parted at the moment of touch.
    pairs.knocked = True
    return depth + scale(min(depth, closing >> space.halvings), fraction(parting, closing))
