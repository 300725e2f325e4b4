"""Keeps bodies inside the arena: its four flat edges, or its round rim."""

from __future__ import annotations

from ._bounce import bounce
from ._constants import ONE, const
from ._fixed import dot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._bodies import Body
    from ._space import Space

# Bits of Body.stopped.
STOPPED_X = const(1)
STOPPED_Y = const(2)


def confine(space: Space, body: Body) -> bool:
    """Bounces a body that is past the arena's edge. True if it was."""
    if space.rim is not None:
        return space.rim.confine(body)
    kind = body.kind
    outside = False
    if body.x < kind.left or body.x > kind.right:
        meet_side(space, body)
        outside = True
    if body.y < kind.top or body.y > kind.bottom:
        meet_floor(space, body)
        outside = True
    return outside


def meet_side(space: Space, body: Body) -> None:
    kind = body.kind
    # A body that lies on an edge is too common to be worth a call.
    if body.x < kind.left:
        if space.gx <= body.vx <= 0 and kind.emitter is None:
            body.vx = 0
        else:
            _meet(space, body, "left", ONE, 0, kind.left - body.x)
        body.x = kind.left
    else:
        if 0 <= body.vx <= space.gx and kind.emitter is None:
            body.vx = 0
        else:
            _meet(space, body, "right", -ONE, 0, body.x - kind.right)
        body.x = kind.right


def meet_floor(space: Space, body: Body) -> None:
    """Or the ceiling."""
    kind = body.kind
    if body.y < kind.top:
        if space.gy <= body.vy <= 0 and kind.emitter is None:
            body.vy = 0
        else:
            _meet(space, body, "top", 0, ONE, kind.top - body.y)
        body.y = kind.top
    else:
        if 0 <= body.vy <= space.gy and kind.emitter is None:
            body.vy = 0
        else:
            _meet(space, body, "bottom", 0, -ONE, body.y - kind.bottom)
        body.y = kind.bottom


def _meet(space: Space, body: Body, edge: str, nx: int, ny: int, depth: int) -> None:
    if body.kind.emitter is not None:
        body.expires = 0
        return
    # It stays against the edge for the rest of the step, as it would in an uncut one. A lossless
    # one flies on, so that a hit in this step finds its true energy.
    if (
        space.halvings
        and dot(body.vx, body.vy, nx, ny) < 0
        and (body.elasticity < ONE or not (space.gx if nx else space.gy))
    ):
        body.stopped |= STOPPED_X if nx else STOPPED_Y
    bounce(space, body, edge, nx, ny, depth)
