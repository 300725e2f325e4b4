"""Finds what a body touches. It is loaded for a program's first `touching()`."""

from __future__ import annotations

from tiltball._loading import need

from ._constants import TOP_SPEED, TOUCHING
from ._fixed import distance

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from ._space import Space
    from .contacts._pairs import Pairs


def touching(space: Space, body: int) -> list[Any]:
    found: list[Any] = []
    bodies = space.bodies
    kind = bodies.kind[body]
    x = bodies.x[body]
    y = bodies.y[body]
    rigid = space.find_part("rigid")
    if kind.collides and rigid:
        found = need("tiltball.physics.rigid.touching").touching(rigid, body)
        if kind.is_box:
            return found
    pairs = space.find_part("pairs")
    if kind.collides and pairs:
        for other in _neighbours(space, pairs, x + (y >> 1)):
            near = kind.radius + TOUCHING + bodies.radius[other]
            dx = bodies.x[other] - x
            dy = bodies.y[other] - y
            if -near <= dx <= near and other != body and distance(dx, dy) <= near:
                found.append(bodies.handle[other])
    if kind.collides and space.solids:
        index = space.solids.index
        for capsule in index.found[: index.search(x, y, 0, 0, kind.radius + TOUCHING)]:
            if capsule.gap(x, y, kind.radius) <= TOUCHING:
                found.append(capsule.handle)
    if space.rim:
        return found + ["rim"] * (space.rim.gap(x, y, kind.radius) <= TOUCHING)
    for edge in (space.edges.left, space.edges.right, space.edges.top, space.edges.bottom):
        if edge.gap(x, y, kind.half_width if edge.nx else kind.half_height) <= TOUCHING:
            found.append(edge.handle)
    return found


def _neighbours(space: Space, pairs: Pairs, place: int) -> Sequence[int]:
    """The balls that are near that place on the broad phase's axis."""
    if not pairs.in_order:
        return pairs.order[1 : pairs.end]
    # Their places are from the last move, and impacts have shifted them since.
    slack = 3 * pairs.widest + 2 * min(space.speed_bound, TOP_SPEED) + 2 * TOUCHING
    return pairs.order[_first_past(pairs, place - slack) : _first_past(pairs, place + slack)]


def _first_past(pairs: Pairs, place: int) -> int:
    low = 1
    high = pairs.end
    while low < high:
        middle = (low + high) // 2
        if pairs.high[middle] > place:
            high = middle
        else:
            low = middle + 1
    return low
