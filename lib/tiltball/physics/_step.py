"""One step, from start to end."""

from __future__ import annotations

from ._fixed import TOP_SPEED
from ._motion import accelerate, drift, fly
from ._rest import check

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._state import Space


def step(space: Space) -> None:
    if space.hits is not None and space.hits.delivering:
        raise RuntimeError("on_hit must not step the world")
    if space.course is not None:
        for paddle in space.course.roaming:
            paddle.strike()
    if space.awake:
        _move(space)
        space.until_check -= 1
        if not space.until_check:
            check(space)
    for flock in space.flocks:
        flock.update()
    if space.hits is not None:
        space.hits.deliver()


def _move(space: Space) -> None:
    space.tick = (space.tick + 1) & 0xFFFF
    crowd = space.crowd
    course = space.course
    pull = space.pull
    space.pace += pull
    if crowd is not None and crowd.pile.pairs is not None:
        crowd.pile.solve()
        space.pace = TOP_SPEED
    split = _measure_pace(space) if space.pace + pull > space.safe_pace else 0

    colliding = False
    for kind in space.kinds:
        if kind.first is None:
            continue
        if kind.collides:
            colliding = True
            if split or course is not None:
                accelerate(space, kind)
                continue
        # With no gravity a body slows to a stop, and only `accelerate` holds its heading.
        if kind.plain and not kind.near_top_speed and (pull or not kind.has_drag):
            fly(space, kind)
            if space.rim is not None:
                space.rim.confine_all(kind)
        else:
            accelerate(space, kind)
            drift(space, kind)

    if not colliding:
        return
    if crowd is not None and split:
        crowd.move_in_parts(split)
        return
    if course is not None:
        course.move_all()
    if crowd is not None:
        crowd.collide()


def _measure_pace(space: Space) -> int:
    """Finds the fastest bodies. Returns how often to halve this step for the colliding ones."""
    pull = space.pull
    safe = space.safe_pace - pull
    space.pace = split = 0
    for kind in space.kinds:
        fastest = 0
        body = kind.first
        while body is not None:
            # rough_length(), without the cost of a call
            x = body.vx
            y = body.vy
            if x < 0:
                x = -x
            if y < 0:
                y = -y
            speed = x + (y >> 1) if x > y else y + (x >> 1)
            if speed > fastest:
                fastest = speed
            if speed > safe and body.linked and space.crowd:
                space.crowd.pile.unlink(body)
            body = body.next
        fastest += pull
        kind.near_top_speed = fastest + pull > TOP_SPEED
        if fastest > space.pace:
            space.pace = fastest
        if kind.collides and space.crowd is not None:
            while fastest >> split > space.safe_pace:
                split += 1
    return split
