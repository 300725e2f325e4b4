"""One step, from start to end."""

from __future__ import annotations

from ._constants import TOP_SPEED, const
from ._motion import accelerate, drift, fall, fly
from ._sleep import all_are_held, check_sleep

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._space import Space

_LAST_TICK = const(0xFFFF)  # the count wraps here, to keep its products small


def step(space: Space) -> None:
    """It is one function, since a call costs a board as much as a third of moving a ball."""
    if space.hits is not None and space.hits.delivering:
        raise RuntimeError("on_hit must not step the world")
    if space.begin_step:
        for phase in space.begin_step:
            phase()

    if space.awake:
        parts = space.parts
        space.tick = (space.tick + 1) & _LAST_TICK
        pull = space.pull
        space.speed_bound += pull
        if parts:
            for phase in space.constrain:
                phase()
        halvings = _measure_speeds(space) if space.speed_bound + pull > space.safe_speed else 0

        colliding = False
        for kind in space.kinds:
            if kind.first is None:
                continue
            sample = kind.first
            # With no gravity a body slows to a stop, and only `accelerate` holds its heading.
            plain = kind.plain and not kind.near_top_speed and (pull or not kind.has_drag)
            if parts and kind.collides:
                colliding = True
                if halvings or space.solids is not None:
                    (fall if plain else accelerate)(space, kind)  # a part makes the move
                    continue
            if plain:
                fly(space, kind)
                if space.rim is not None:
                    space.rim.confine_all(kind)
            else:
                accelerate(space, kind)
                drift(space, kind)

        if colliding:
            if halvings:
                space.halvings = halvings  # the part that lowered the safe speed takes substeps
            elif space.solids is not None:
                space.solids.move_balls()
            for phase in space.collide:
                phase()

        space.until_sleep_check -= 1
        # Once all is still it sleeps at once, so that nothing about a resting world changes. Under
        # a tilt that keeps changing, that would only be undone.
        if space.stirred:
            space.stirred = False
        elif not (sample.vx or sample.vy) and all_are_held(space):
            space.until_sleep_check = 0
        if not space.until_sleep_check:
            check_sleep(space)

    if space.end_step:
        for phase in space.end_step:
            phase()
    if space.hits is not None:
        space.hits.deliver()


def _measure_speeds(space: Space) -> int:
    """Finds the fastest bodies. Returns how often to halve this step for the colliding ones."""
    pull = space.pull
    safe = space.safe_speed - pull
    space.speed_bound = halvings = 0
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
            if speed > safe and body.bonds:
                space.detach(body)
            body = body.next
        fastest += pull
        kind.near_top_speed = fastest + pull > TOP_SPEED
        if fastest > space.speed_bound:
            space.speed_bound = fastest
        if kind.collides and space.safe_speed < TOP_SPEED:
            while fastest >> halvings > space.safe_speed:
                halvings += 1
    return halvings
