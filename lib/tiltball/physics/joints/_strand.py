"""Solves a strand: rods and ropes that lie end to end.

Passing over the links one by one would need about as many passes as the square of their number.
But each link feels only its two neighbours, so their impulses are a tridiagonal system, which one
pass out and one back solve exactly (the Thomas algorithm).
"""

from __future__ import annotations

from .._constants import ONE, PIXEL, SHARE_BITS, const
from .._fixed import dot, fraction, scale, square_root, within

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._link import Link

# A straight strand between two fixed points could need any tension, and its pivot is then zero.
_LEAST_PIVOT = ONE // 256

_MOST_IMPULSE_BITS = const(23)  # 256 px a step, so that the sums fit

# A rope that is this near to its length is taken for taut, until it is found to push.
_NEARLY_TAUT = PIXEL // 8

_UNFELT = const(128)  # a smaller move across the shortest link lengthens it by under half a unit

# A link may turn by 3/4 of its length in a step. From so many links a strand can crack like a whip,
# which in whole steps gains energy, and there the limit is 1/4.
_FEWEST_IN_A_WHIP = const(3)


def tighten(strand: list[Link], tolerance: int, first: bool) -> bool:
    """Corrects the velocities so that each link will have its target length. False if they do.

    The impulses lie along the links as they are now, and not as they will be. That keeps the
    energy of a swing, where the other way drains it.
    """
    vx = strand[0].bodies.vx
    vy = strand[0].bodies.vy
    wrong = False
    for link in strand:
        x = vx[link.b] - vx[link.a]
        y = vy[link.b] - vy[link.a]
        excess = link.span - link.target + dot(x, y, link.nx, link.ny)
        # A move across a link lengthens it too.
        across = abs(dot(y, -x, link.nx, link.ny))
        if across > _UNFELT:
            if across > link.target * 3 >> 2:
                across = link.target * 3 >> 2
            sine = fraction(across, link.target)
            cosine = square_root(ONE * ONE - sine * sine)
            excess += scale(across, (sine << SHARE_BITS) // (ONE + cosine))
        link.rest = excess
        link.firmness = ONE
        if link.slackens and not link.tension and excess <= 0:
            if not (first and (link.taut or excess > -_NEARLY_TAUT)):
                link.firmness = link.rest = 0
        elif not -tolerance <= excess <= tolerance:
            wrong = True
    if wrong:
        _solve(strand, False)
    return wrong


def steady(strand: list[Link]) -> bool:
    """Damps the turning of links that whole steps cannot follow. False if there is none.

    A link whose impulse is as large as its length would throw its ends further across than they
    were, and so on for ever. And no impulse along a link can follow a turn of 90 degrees.
    """
    vx = strand[0].bodies.vx
    vy = strand[0].bodies.vy
    needed = False
    whips = len(strand) >= _FEWEST_IN_A_WHIP
    for link in strand:
        link.firmness = link.rest = 0
        strain = abs(link.tension)
        length = link.target
        if not (strain or link.steadying):
            continue
        across = dot(vy[link.b] - vy[link.a], vx[link.a] - vx[link.b], link.nx, link.ny)
        too_fast = across - within(across, length >> 2 if whips else length * 3 >> 2)
        if strain > length:
            link.firmness = firmness = fraction(strain - length, strain)
            link.rest = scale(across, firmness) - scale(link.steadying, ONE - firmness)
            needed = True
        if abs(too_fast) > abs(link.rest):
            link.firmness = ONE
            link.rest = too_fast
            needed = True
    if needed:
        _solve(strand, True)
    return needed


def _solve(strand: list[Link], across: bool) -> None:
    """Takes each link's `rest` off its move, along it or across.

    A link answers its neighbours' impulses by its `firmness`, from ONE down to not at all.
    """
    before = None
    for link in strand:
        link.pivot = ONE
        link.onward = 0  # how much of the next link's impulse this one must answer
        if before is not None and link.firmness and before.firmness:
            cosine = before.nx * link.nx + before.ny * link.ny >> SHARE_BITS
            back = (cosine * (ONE - before.share) >> SHARE_BITS) * link.firmness >> SHARE_BITS
            before.onward = (cosine * link.share >> SHARE_BITS) * before.firmness >> SHARE_BITS
            link.pivot = max(ONE - back * before.onward // before.pivot, _LEAST_PIVOT)
            link.rest += scale(_over(before.rest, before.pivot), back)
        before = link
    impulse = 0
    for index in range(len(strand) - 1, -1, -1):
        link = strand[index]
        impulse = _over(link.rest + scale(impulse, link.onward), link.pivot)
        if across:
            link.steadying += impulse
            link.pull(impulse, -link.ny, link.nx)
        else:
            if link.slackens and impulse < -link.tension:
                impulse = -link.tension  # a rope can let go, but never push
            link.tension += impulse
            link.pull(impulse, link.nx, link.ny)


def _over(length: int, share: int) -> int:
    """length / share."""
    length = within(length, share << _MOST_IMPULSE_BITS - SHARE_BITS)
    return (length // share << SHARE_BITS) + (length % share << SHARE_BITS) // share
