"""The rule for every bounce off a fixed surface: an edge, the rim, a peg or a wall."""

from __future__ import annotations

from ._constants import ONE, TOP_SPEED
from ._fixed import fraction, scale

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._bodies import Body
    from ._space import Space


def bounce(
    space: Space, body: Body, surface: object, speed: int, depth: int, pull: int, elasticity: int
) -> int:
    """The change of speed, out of the surface, for a body that is put back onto it by `depth`.

    `speed` and gravity's `pull` are measured into the surface.
    """
    if speed <= 0:
        return 0
    if speed <= pull:
        return speed
    if space.hits is not None and speed > pull + pull and body.handle is not None:
        space.hits.add(body, surface, speed)
    if elasticity < ONE or body.elasticity < ONE:
        rebound = scale(speed, elasticity if elasticity < body.elasticity else body.elasticity)
    elif pull and speed > abs(pull):
        if space.halvings:
            # The rest of the step will take it outwards and not inwards.
            depth += 2 * (speed - (speed * space.substep >> space.halvings))
        rebound = min(speed + _energy_owed(speed, min(depth, speed + speed), pull), TOP_SPEED)
    else:
        rebound = speed
    # Gravity would undo a smaller bounce within a step, and the body would shiver for ever.
    return speed + rebound if rebound > pull else speed


def _energy_owed(speed: int, depth: int, pull: int) -> int:
    """The extra speed that makes a lossless bounce truly lossless.

    Free flight in whole steps conserves (v + g/2)^2 / 2 - g x. To keep that through the bounce,
    extra = 2 g (v - depth) / (2 v - g + extra), which three rounds solve well enough.
    """
    short = abs(speed - depth)
    extra = 0
    bottom = speed + speed
    for _ in range(3):
        extra = (scale(8 * abs(pull), fraction(min(short, bottom >> 1), bottom)) + 2) >> 2
        if (pull < 0) != (depth > speed):
            extra = -extra
        bottom = max(1, speed + speed - pull + extra)
    return extra
