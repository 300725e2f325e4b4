"""What a moving obstacle does to balls.

On the step after a move it strikes those that were in its way, and carries them as far as it went.
That is their lead, which their own move then leaves out.
"""

from __future__ import annotations

from .._constants import GROUND, ONE, const
from .._fixed import dot, fraction, rough_length, scale, unit
from .._impact import impact
from ..obstacles._capsule import SUNK
from ..obstacles._legs import MOST_LEVERAGE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._bodies import Bodies
    from ..contacts._solver import Contacts
    from ..obstacles._capsule import Capsule
    from ..obstacles._store import Obstacles
    from ._chain import Movers

# Past so many steps of gravity, a push is a blow, and throws a ball out of its pile.
_BLOW = const(5)


class Striker:
    """The half of a `Mover` that meets balls."""

    obstacles: Obstacles
    capsule: Capsule
    bodies: Bodies
    movers: Movers
    under_way: bool
    vx: int
    vy: int
    is_alone = False  # it is known that no ball is near it in this step

    def aim(self, ball: int, nx: int, ny: int) -> int:
        """Gives the obstacle the velocity of the point that touches the ball.

        Returns the part of that which is along the normal.
        """
        self.capsule.vx = self.vx
        self.capsule.vy = self.vy
        return dot(self.vx, self.vy, nx, ny)

    def gap_before(self, ball: int) -> int:
        """The gap to a ball before this step's move, with the normal in `unit`."""
        bodies = self.bodies
        x = bodies.x[ball] + self.vx
        y = bodies.y[ball] + self.vy
        return self.capsule.gap(x, y, bodies.radius[ball])

    def way(self) -> int:
        """The furthest that any point of it goes in this step."""
        return rough_length(self.vx, self.vy)

    def lifts(self, contacts: Contacts, ball: int, moving: bool) -> bool:
        """Adds a contact under a ball that it pushes. False if it acts as a fixed obstacle."""
        self.capsule.vx = self.capsule.vy = 0
        if not (self.under_way and moving):
            return False
        gap = self.gap_before(ball)
        nx = unit.x
        ny = unit.y
        speed = self.aim(ball, nx, ny)
        if speed > 0 and not self._is_blow(ball, nx, ny, speed):
            contacts.support(self.capsule, ball, nx, ny, gap, speed)
        return speed > 0

    def strike_all(self) -> None:
        if self.is_alone and not self.obstacles.leader:
            return
        capsule = self.capsule
        near = capsule.radius + self.way()
        top = min(capsule.y1, capsule.y2) - near
        bottom = max(capsule.y1, capsule.y2) + near
        left = min(capsule.x1, capsule.x2) - near
        right = max(capsule.x1, capsule.x2) + near
        for ball in self.obstacles.space.slots:
            radius = self.bodies.radius[ball]
            if (
                top - radius < self.bodies.y[ball] < bottom + radius
                and left - radius < self.bodies.x[ball] < right + radius
                and self.bodies.kind[ball].collides
                and not (capsule.one_way and capsule.lets_by(self.obstacles.space, ball))
            ):
                self.strike(ball)
                if self.depth:
                    self._carry(ball)

    def strike(self, ball: int) -> None:
        # Seen from the obstacle, it is the ball that moved, the other way.
        dx = self.vx
        dy = self.vy
        time = self.capsule.touch(
            self.bodies.x[ball] + dx, self.bodies.y[ball] + dy, -dx, -dy, self.bodies.radius[ball]
        )
        if time >= 0:
            nx = unit.x
            ny = unit.y
            speed = self.aim(ball, nx, ny)
            self.push(ball, nx, ny, speed, speed - scale(speed, time))

    def push(self, ball: int, nx: int, ny: int, speed: int, depth: int) -> None:
        """The surface, at `speed` along (nx, ny), goes `depth` past where it reaches the ball."""
        if depth <= 0:
            return
        space = self.obstacles.space
        bodies = self.bodies
        space.wake(ball)
        lead = depth
        leaving = dot(bodies.vx[ball], bodies.vy[ball], nx, ny)
        if leaving < depth:  # it would not have got away by itself
            if self._is_blow(ball, nx, ny, speed):
                space.detach(ball)
            impact(space, self.capsule, GROUND, ball, nx, ny, speed - leaving)
            space.note_speed(ball)
            # It ends the step there, as it would at an edge.
            lead = dot(bodies.vx[ball], bodies.vy[ball], nx, ny)
        self.obstacles.leader = self.movers
        self.movers.lead_x[ball] += scale(lead, nx)
        self.movers.lead_y[ball] += scale(lead, ny)
        self.nx = nx
        self.ny = ny
        self.depth = depth

    def _carry(self, ball: int) -> None:
        """Moves the ball that `push` has met. It is a call of its own to spare a board's stack."""
        nx = self.nx
        ny = self.ny
        depth = self.depth
        self.depth = 0
        x = self.bodies.x[ball]
        y = self.bodies.y[ball]
        self.obstacles.sweep(ball, scale(depth, nx), scale(depth, ny), self.capsule)
        x = self.bodies.x[ball] - x
        y = self.bodies.y[ball] - y
        made = dot(x, y, nx, ny)
        if SUNK < made < depth - SUNK:
            # Another surface has turned it aside, so it must go further that way to get clear.
            times = min((depth - made) // made, MOST_LEVERAGE - 1)
            share = times * ONE + fraction((depth - made) % made, made)
            self.obstacles.sweep(ball, scale(x, share), scale(y, share), self.capsule)

    def _is_blow(self, ball: int, nx: int, ny: int, speed: int) -> bool:
        return (
            speed - dot(self.bodies.vx[ball], self.bodies.vy[ball], nx, ny)
            > _BLOW * self.obstacles.space.pull
        )
