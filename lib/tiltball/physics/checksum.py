"""One number for the whole state, to compare runs and interpreters. It is loaded when asked."""

from __future__ import annotations

from ._constants import ONE, const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ._space import Space

_PRIME = const(16777213)  # below 2^24, so that no sum leaves the small integers


def checksum(space: Space) -> int:
    total = 1
    for number in _state(space):
        total = (total * 61 + number % _PRIME) % _PRIME
        total = (total * 59 + (number >> 23) % ONE) % _PRIME
    return total


def _state(space: Space) -> Iterator[int]:
    bodies = space.bodies
    yield from (space.width, space.height, space.rate, space.gx, space.gy, int(bool(space.rim)))
    yield from (space.tick, space.until_sleep_check, int(space.stirred), space.safe_speed)
    yield space.edges.left.friction
    if space.parts or space.rim:  # between flat edges, the bodies' own speeds say it all
        yield space.speed_bound
    for loss in space.drag + (space.braking,):
        yield round(loss * ONE)
    for kind in space.kinds:
        yield from (kind.half_width, kind.half_height, kind.braking)
        yield from (kind.loss_x, kind.divisor_x, kind.loss_y, kind.divisor_y)
        yield from (int(kind.own_drag is None), int(kind.own_braking is None))
        yield from (int(kind.collides), int(kind.is_box))
        waking = kind.first
        while waking:  # their order decides which of two impacts comes first
            yield space.rank(waking)
            waking = bodies.following[waking]
    for body in space.slots:
        yield space.kinds.index(bodies.kind[body])
        yield from (column[body] for column in bodies.columns if column is not bodies.following)
    for part in space.parts:
        yield from part.state() or ()
