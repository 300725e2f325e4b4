"""One step, from start to end."""

from __future__ import annotations

from ._constants import DITHER_BITS, GOLDEN, TOP_SPEED, const
from ._fixed import normalize, unit
from ._sleep import all_are_held, check_sleep

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._bodies import Kind
    from ._space import Space

_LAST_TICK = const(0xFFFF)  # the count wraps here, to keep its products small

# With no gravity, a body that is slower than this stops: rounding would turn its heading by more
# than a degree.
_STOP = const(200)


def step(space: Space) -> None:
    if space.hits is not None and space.hits.delivering:
        raise RuntimeError("on_hit must not step the world")
    if space.begin_step:
        for phase in space.begin_step:
            phase()

    if space.awake:
        space.tick = (space.tick + 1) & _LAST_TICK
        space.odd = (space.tick & 1) * 2 - 1
        pull = space.pull
        space.speed_bound += pull
        # Unless something holds the bodies, or they are fast, each kind can move at once.
        free = not space.held and space.speed_bound <= space.safe_speed
        for kind in space.kinds:
            if not kind.first:
                continue
            sample = kind.first
            if kind.turns:
                space.motion.turn(space, kind)
            # With no gravity a body slows to a stop, and only `_accelerate` holds its heading.
            if not (kind.plain and (pull or not kind.has_drag)):
                _accelerate(space, kind)
            elif free and not (space.rim or (space.solids and kind.collides)):
                space.motion.fly(space, kind)
                continue
            elif pull:
                space.motion.fall(space, kind)
            if free:
                _move(space, kind)
        if free:
            for phase in space.collide:
                phase()
        else:
            space.held = False  # until a part says otherwise
            for phase in space.constrain:
                phase()
            _take_substeps(space)

        space.until_sleep_check -= 1
        # Once all is still it sleeps at once, so that nothing about a resting world changes. Under
        # a tilt that keeps changing, that would only be undone.
        if space.stirred:
            space.stirred = False
        elif not (space.bodies.vx[sample] or space.bodies.vy[sample]) and all_are_held(space):
            space.until_sleep_check = 0
        if not space.until_sleep_check:
            check_sleep(space)

    if space.end_step:
        for phase in space.end_step:
            phase()
    if space.hits is not None:
        space.hits.deliver()


def _take_substeps(space: Space) -> None:
    """In a fast step the colliding balls move a little at a time, to meet things in order."""
    halvings = _limit_speeds(space) if space.speed_bound > space.safe_speed else 0
    for kind in space.kinds:
        if kind.first and not kind.collides:
            _move(space, kind)
    space.halvings = halvings
    while True:
        for kind in space.kinds:
            if kind.first and kind.collides:
                _move(space, kind)
        for phase in space.collide:
            phase()
        if space.substep >> halvings:
            break
        space.substep += 1
    space.halvings = 0
    space.substep = 1


def _move(space: Space, kind: Kind) -> None:
    if space.solids and kind.collides:
        space.solids.move_balls(kind)
    else:
        space.motion.drift(space, kind)
        if space.rim:
            space.rim.kernels.confine_all(space.rim, kind)


def _limit_speeds(space: Space) -> int:
    """Finds the fastest bodies. Returns how often to halve this step for the colliding ones."""
    space.speed_bound = halvings = 0
    for kind in space.kinds:
        fastest = space.motion.limit_speeds(space, kind)
        if fastest > space.speed_bound:
            space.speed_bound = fastest
        if kind.collides and space.safe_speed < TOP_SPEED:
            while fastest >> halvings > space.safe_speed:
                halvings += 1
    return halvings


def _accelerate(space: Space, kind: Kind) -> None:
    """As the kernel `fall`, but with any drag and braking, and to an exact stop."""
    bodies = space.bodies
    loss_x, divisor_x = kind.loss_x, kind.divisor_x
    loss_y, divisor_y = kind.loss_y, kind.divisor_y
    braking = kind.braking
    dither = space.tick * GOLDEN & (1 << DITHER_BITS) - 1
    dither_x = dither * (divisor_x >> 1) >> (DITHER_BITS - 1)
    dither_y = dither * (divisor_y >> 1) >> (DITHER_BITS - 1)
    gx = space.gx
    gy = space.gy
    stop_x = _STOP if (braking or loss_x) and not space.pull else 1
    stop_y = _STOP if (braking or loss_y) and not space.pull else 1
    body = kind.first
    while body:
        vx = bodies.vx[body] + gx
        vy = bodies.vy[body] + gy
        x = vx if vx > 0 else -vx
        y = vy if vy > 0 else -vy
        x -= (x * loss_x + dither_x) // divisor_x
        y -= (y * loss_y + dither_y) // divisor_y
        if braking and not bodies.joined[body]:  # only its joints know where that is heading
            # A body that lies on an edge is heading along it, whatever gravity has just added.
            side = gx and vx == gx and bodies.x[body] == (kind.right if gx > 0 else kind.left)
            floor = gy and vy == gy and bodies.y[body] == (kind.bottom if gy > 0 else kind.top)
            if normalize(0 if side else x, 0 if floor else y) > braking:
                x = max(0, x - ((braking * (unit.x >> 1) + dither) >> DITHER_BITS))
                y = max(0, y - ((braking * (unit.y >> 1) + dither) >> DITHER_BITS))
            else:
                x = x if side else 0
                y = y if floor else 0
        if x < stop_x and y < stop_y and not bodies.joined[body]:
            x = y = 0
        bodies.vx[body] = x if vx > 0 else -x
        bodies.vy[body] = y if vy > 0 else -y
        body = bodies.following[body]
