"""The integers behind a joint."""

from __future__ import annotations

from .._constants import ONE, TOP_SPEED
from .._fixed import distance, scale, unit, within
from .._impact import portion

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._bodies import Bodies
    from .._handles import Thing

_LONGEST_MOVE = 16 * TOP_SPEED  # on the way to the answer, so that the products fit


class Link:
    """A rod or a rope between two bodies. Only `length` and `taut` outlast a step.

    One may be the ground, which lies at (0, 0). The fixed point is then at (point_x, point_y).
    """

    is_spring = False
    handle: Thing

    def __init__(self, bodies: Bodies, a: int, b: int, point: tuple[int, int], length: int) -> None:
        self.bodies = bodies
        self.a = a
        self.b = b
        self.point_x, self.point_y = point
        self.length = length
        self.slackens = False
        self.taut = True  # it pulled on the last step, and so is likely to on this one
        # Of a change in the length, the part that falls to `a`.
        self.share = portion(bodies, a, b, ONE) if b else ONE
        # From a to b as last measured: the vector, its length and its direction.
        self.x = self.y = self.span = self.ny = 0
        self.nx = ONE
        # For the solver, in _strand.py. A step must not be the first to store one.
        self.target = self.tension = self.steadying = 0
        self.rest = self.pivot = self.onward = self.firmness = 0

    def end_x(self, body: int) -> int:
        return self.bodies.x[body] if body else self.point_x

    def end_y(self, body: int) -> int:
        return self.bodies.y[body] if body else self.point_y

    def measure(self) -> int:
        """Returns by how much it is too long; a slack rope is not too short."""
        x = self.bodies.x[self.b] - self.bodies.x[self.a]
        y = self.bodies.y[self.b] - self.bodies.y[self.a]
        x += self.point_x if self.a else -self.point_x
        y += self.point_y if self.a else -self.point_y
        if x != self.x or y != self.y:
            self.x = x
            self.y = y
            self.span = distance(x, y)
            self.nx = unit.x
            self.ny = unit.y
        excess = self.span - self.length
        return 0 if excess < 0 and self.slackens else excess

    def pull(self, impulse: int, nx: int, ny: int) -> None:
        """Takes so much off b's velocity relative to a's, along (nx, ny), and keeps momentum."""
        vx = self.bodies.vx
        vy = self.bodies.vy
        x = scale(impulse, nx)
        y = scale(impulse, ny)
        share = self.share
        if share == ONE >> 1:  # ties go to the even side, or they would drive the pair along
            own_x = x + (x >> 1 & 1) >> 1
            own_y = y + (y >> 1 & 1) >> 1
        else:
            own_x = x if share == ONE else scale(x, share)
            own_y = y if share == ONE else scale(y, share)
        vx[self.a] += own_x
        vy[self.a] += own_y
        if self.b:
            vx[self.b] += own_x - x
            vy[self.b] += own_y - y
        if not -TOP_SPEED < impulse < TOP_SPEED:
            self._limit(self.a)
            self._limit(self.b)

    def may_overlap(self) -> bool:
        """Whether its two bodies must pass through each other, or else fight with it."""
        one, other = self.bodies.kind[self.a], self.bodies.kind[self.b]
        nearest = min(one.half_width, one.half_height) + min(other.half_width, other.half_height)
        return self.length < nearest or not (self.slackens or self.is_spring)

    def state(self) -> tuple[int, ...]:
        return self.length, int(self.slackens), int(self.taut)

    def reverse(self) -> None:
        self.a, self.b = self.b, self.a
        self.share = ONE - self.share

    def _limit(self, body: int) -> None:
        self.bodies.vx[body] = within(self.bodies.vx[body], _LONGEST_MOVE)
        self.bodies.vy[body] = within(self.bodies.vy[body], _LONGEST_MOVE)
