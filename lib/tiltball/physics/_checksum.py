"""One number for the whole state, to compare runs and interpreters."""

from __future__ import annotations

from ._fixed import ONE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ._state import Space

_PRIME = 16777213  # below 2^24, so that no sum leaves the small integers


def checksum(space: Space) -> int:
    total = 1
    for number in _numbers(space):
        total = (total * 61 + number % _PRIME) % _PRIME
        total = (total * 59 + (number >> 23) % ONE) % _PRIME
    return total


def _numbers(space: Space) -> Iterator[int]:
    yield from (space.width, space.height, space.rate, space.gx, space.gy, int(bool(space.rim)))
    for loss in space.drag + (space.braking,):
        yield round(loss * ONE)
    for body in space.bodies:
        kind = body.kind
        yield from (body.x, body.y, body.vx, body.vy, body.elasticity)
        yield from (kind.half_width, kind.half_height, kind.braking, int(kind.is_box))
        yield from kind.drag
        yield body.mass if kind.collides else 0
    for flock in space.flocks:
        yield from flock.numbers()
    if space.course:
        for shape in space.course.obstacles + space.course.regions:
            yield from (shape.x1, shape.y1, shape.x2, shape.y2, shape.radius, shape.elasticity)
    if space.crowd:
        for pair in (space.crowd.pile.pairs, space.crowd.pile.shelved):
            while pair is not None:
                yield pair[-2]
                pair = pair[-1]
