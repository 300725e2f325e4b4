"""Finds what a body touches. It is loaded for a program's first `touching()`."""

from __future__ import annotations

from .._constants import TOP_SPEED, TOUCHING
from .._fixed import distance

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .._bodies import Body
    from .._space import Space
    from ..contacts._broad_phase import BroadPhase


def touching(space: Space, body: Body) -> list[Any]:
    found: list[Any] = []
    kind = body.kind
    contacts: Any = space.find_part("contacts")
    obstacles: Any = space.find_part("obstacles")
    if kind.collides and contacts:
        reach = kind.radius + TOUCHING
        for other in _neighbours(space, contacts.broad_phase, body):
            near = reach + other.kind.radius
            x = other.x - body.x
            if -near <= x <= near:
                y = other.y - body.y
                if -near <= y <= near and other is not body and distance(x, y) <= near:
                    found.append(other.handle)
    if kind.collides and obstacles:
        count = obstacles.index.search(body.x, body.y, 0, 0, kind.radius + TOUCHING)
        for capsule in obstacles.index.found[:count]:
            if capsule.gap(body.x, body.y, kind.radius) <= TOUCHING:
                found.append(capsule.handle)
    if space.rim:
        if space.rim.depth(body.x, body.y, kind.radius + TOUCHING) >= 0:
            found.append("rim")
        return found
    for edge, gap in (
        ("left", body.x - kind.left),
        ("right", kind.right - body.x),
        ("top", body.y - kind.top),
        ("bottom", kind.bottom - body.y),
    ):
        if gap <= TOUCHING:
            found.append(edge)
    return found


def _neighbours(space: Space, broad_phase: BroadPhase, body: Body) -> list[Body]:
    """The balls that are near it in the broad phase's order."""
    balls = broad_phase.balls
    if not broad_phase.in_order:
        return balls
    # Their places on the axis are from the last move, and impacts have shifted them since.
    slack = 3 * broad_phase.widest + 2 * min(space.speed_bound, TOP_SPEED) + 2 * TOUCHING
    place = body.x + (body.y >> 1)
    return balls[_first_past(balls, place - slack) : _first_past(balls, place + slack)]


def _first_past(balls: list[Body], place: int) -> int:
    low = 0
    high = len(balls)
    while low < high:
        middle = (low + high) // 2
        if balls[middle].high > place:
            high = middle
        else:
            low = middle + 1
    return low
