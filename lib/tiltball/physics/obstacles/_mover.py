"""An obstacle that the program moves."""

from __future__ import annotations

from .._constants import TOP_SPEED
from .._fixed import dot, scale, unit
from ._sweep import deflect

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._capsule import Capsule
    from ._sweep import Obstacles


class Mover:
    def __init__(self, obstacles: Obstacles, capsule: Capsule) -> None:
        self.capsule = capsule
        self.obstacles = obstacles
        self.moved_x = self.moved_y = capsule.vx = capsule.vy = 0
        obstacles.movers.append(self)
        obstacles.index.remove(capsule)
        obstacles.index.add(capsule, everywhere=True)

    def move_to(self, x: int, y: int) -> None:
        capsule = self.capsule
        dx = x - (capsule.x1 + capsule.x2 >> 1)
        dy = y - (capsule.y1 + capsule.y2 >> 1)
        if dx or dy:
            capsule.x1 += dx
            capsule.x2 += dx
            capsule.y1 += dy
            capsule.y2 += dy
            self.moved_x += dx
            self.moved_y += dy
            self.obstacles.space.wake_all()
            for observer in self.obstacles.space.observers:
                observer.moved(capsule.handle)

    def strike(self) -> None:
        """Starts a step: hits the balls that were in the way of the moves since the last."""
        capsule = self.capsule
        dx = self.moved_x
        dy = self.moved_y
        self.moved_x = self.moved_y = 0
        if abs(dx) > TOP_SPEED or abs(dy) > TOP_SPEED:
            dx = dy = 0  # faster than anything moves: it was put there
        capsule.vx = dx
        capsule.vy = dy
        if not (dx or dy):
            return
        space = self.obstacles.space
        for ball in space.bodies:
            if not ball.kind.collides:
                continue
            # Seen from the obstacle, it is the ball that moved, the other way.
            time = capsule.touch(ball.x + dx, ball.y + dy, -dx, -dy, ball.kind.radius)
            if time >= 0:
                nx = unit.x
                ny = unit.y
                own = dot(dx, dy, nx, ny)
                depth = max(0, own - scale(own, time))
                # A blow throws a ball out of its pile. A steady push carries the pile along.
                if own - dot(ball.vx, ball.vy, nx, ny) > 4 * space.pull:
                    space.detach(ball)
                deflect(space, ball, capsule.handle, nx, ny, depth, capsule.elasticity, own)
                space.note_speed(ball)
                self.obstacles.sweep(ball, scale(depth, nx), scale(depth, ny), capsule)
