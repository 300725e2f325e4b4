"""The integers behind a joint: a link, and the two ends that it pulls on."""

from __future__ import annotations

from .._constants import ONE, TOP_SPEED, const
from .._fixed import distance, fraction, scale, unit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .._bodies import Body
    from .._handles import Thing

_MOST_MASS_RATIO = const(16)  # as between balls that meet
_LONGEST_MOVE = 16 * TOP_SPEED  # on the way to the answer, so that the products fit


def within(value: int, most: int) -> int:
    return most if value > most else value if value > -most else -most


class Point:
    """Stands in for a body at a fixed end."""

    mass = vx = vy = 0

    def __init__(self, x: int, y: int) -> None:
        self.x = x
        self.y = y


class End:
    """A joined ball or a fixed point, and the move that is being worked out for it."""

    def __init__(self, body: Body | Point) -> None:
        self.body: Any = body
        self.dx = self.dy = 0

    def limit(self) -> None:
        self.dx = within(self.dx, _LONGEST_MOVE)
        self.dy = within(self.dy, _LONGEST_MOVE)


class Link:
    """A rod or a rope. Only `length` and `taut` outlast a step."""

    is_spring = False
    handle: Thing

    def __init__(self, a: End, b: End, length: int) -> None:
        self.a = a
        self.b = b
        self.length = length
        self.slackens = False
        self.taut = True  # it pulled on the last step, and so is likely to on this one
        # Of a change in the length, the part that falls to `a`.
        self.share = ONE
        if b.body.mass:
            mass_a = min(a.body.mass, _MOST_MASS_RATIO * b.body.mass)
            mass_b = min(b.body.mass, _MOST_MASS_RATIO * a.body.mass)
            self.share = fraction(mass_b, mass_a + mass_b)
        # From a to b as last measured: the vector, its length and its direction.
        self.x = self.y = self.span = self.ny = 0
        self.nx = ONE
        # For the solver, in _strand.py. A step must not be the first to store one.
        self.target = self.tension = self.steadying = 0
        self.rest = self.pivot = self.onward = self.firmness = 0

    def measure(self) -> int:
        """Returns by how much it is too long; a slack rope is not too short."""
        a = self.a.body
        b = self.b.body
        x = b.x - a.x
        y = b.y - a.y
        if x != self.x or y != self.y:
            self.x = x
            self.y = y
            self.span = distance(x, y)
            self.nx = unit.x
            self.ny = unit.y
        excess = self.span - self.length
        return 0 if excess < 0 and self.slackens else excess

    def pull(self, impulse: int, nx: int, ny: int) -> None:
        """Takes so much off b's move relative to a's, along (nx, ny), and keeps their momentum."""
        x = scale(impulse, nx)
        y = scale(impulse, ny)
        share = self.share
        own_x = x if share == ONE else scale(x, share)
        own_y = y if share == ONE else scale(y, share)
        end = self.a
        end.dx += own_x
        end.dy += own_y
        end = self.b
        end.dx += own_x - x
        end.dy += own_y - y
        if not -TOP_SPEED < impulse < TOP_SPEED:
            self.a.limit()
            self.b.limit()

    def beyond(self, body: Body) -> Body:
        """What is at its other end."""
        return self.b.body if self.a.body is body else self.a.body

    def may_overlap(self) -> bool:
        """Whether its two balls must pass through each other, or else fight with it."""
        a = self.a.body
        b = self.b.body
        if not (a.mass and b.mass):
            return False
        return not (self.slackens or self.is_spring) or self.length < a.kind.radius + b.kind.radius

    def state(self) -> tuple[int, ...]:
        return self.length, int(self.slackens), int(self.taut)

    def reverse(self) -> None:
        self.a, self.b = self.b, self.a
        self.share = ONE - self.share
