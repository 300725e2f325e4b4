"""An obstacle that the program moves."""

from __future__ import annotations

from ._fixed import TOP_SPEED, dot, part, rough_length, unit
from ._surfaces import deflect

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._capsule import Capsule
    from ._course import Course


class Paddle:
    def __init__(self, course: Course, capsule: Capsule) -> None:
        self.capsule = capsule
        self.course = course
        self.moved_x = self.moved_y = capsule.vx = capsule.vy = 0
        course.roaming.append(self)
        course.chart.remove(capsule)
        course.chart.add(capsule, everywhere=True)
        course.space.edits += 1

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
            self.course.space.wake_all()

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
        space = self.course.space
        for ball in space.bodies:
            if not ball.kind.collides:
                continue
            # Seen from the obstacle, it is the ball that moved, the other way.
            time = capsule.touch(ball.x + dx, ball.y + dy, -dx, -dy, ball.kind.radius)
            if time >= 0:
                nx = unit.x
                ny = unit.y
                own = dot(dx, dy, nx, ny)
                past = max(0, own - part(own, time))
                # A blow throws a ball out of its pile. A steady push carries the pile along.
                if space.crowd and own - dot(ball.vx, ball.vy, nx, ny) > 4 * space.pull:
                    space.crowd.pile.unlink(ball)
                deflect(space, ball, capsule.handle, nx, ny, past, capsule.elasticity, own)
                space.pace = max(space.pace, rough_length(ball.vx, ball.vy))
                self.course.travel(ball, part(past, nx), part(past, ny), capsule)
