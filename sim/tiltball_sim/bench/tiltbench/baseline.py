"""The yardstick: what a competent maker would write. Floats, all pairs, one push-apart pass."""

from __future__ import annotations

from math import sqrt

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Ball:
    def __init__(self, x: float, y: float, vx: float, vy: float, radius: float) -> None:
        self.x = x
        self.y = y
        self.vx = vx
        self.vy = vy
        self.radius = radius


class Baseline:
    """Starts as a copy of one of our worlds. Its velocities are in px a step."""

    def __init__(self, world: Any, collides: bool) -> None:
        self.width = world.width
        self.height = world.height
        self.rate = rate = world.rate
        self.keep = 1 - world.drag / rate
        self.collides = collides
        self.balls: list[Ball] = []
        for ball in world.bodies:
            self.add_ball(ball.x, ball.y, ball.radius, ball.vx, ball.vy, ball.elasticity)
        self.set_gravity(*world.gravity)

    def add_ball(
        self, x: float, y: float, radius: float, vx: float, vy: float, elasticity: float, **_: Any
    ) -> None:
        self.balls.append(Ball(float(x), float(y), vx / self.rate, vy / self.rate, float(radius)))
        self.elasticity = elasticity

    def set_gravity(self, x: float, y: float) -> None:
        self.gx = x / (self.rate * self.rate)
        self.gy = y / (self.rate * self.rate)

    def step(self) -> None:
        gx, gy, keep = self.gx, self.gy, self.keep
        width, height, elasticity = self.width, self.height, self.elasticity
        for ball in self.balls:
            ball.vx = (ball.vx + gx) * keep
            ball.vy = (ball.vy + gy) * keep
            ball.x += ball.vx
            ball.y += ball.vy
            _bounce(ball, width, height, elasticity)
        if self.collides:
            _push_apart(self.balls, elasticity)


def _bounce(ball: Ball, width: float, height: float, elasticity: float) -> None:
    radius = ball.radius
    if ball.x < radius:
        ball.x = radius
        ball.vx = abs(ball.vx) * elasticity
    elif ball.x > width - radius:
        ball.x = width - radius
        ball.vx = -abs(ball.vx) * elasticity
    if ball.y < radius:
        ball.y = radius
        ball.vy = abs(ball.vy) * elasticity
    elif ball.y > height - radius:
        ball.y = height - radius
        ball.vy = -abs(ball.vy) * elasticity


def _push_apart(balls: list[Ball], elasticity: float) -> None:
    count = len(balls)
    for i in range(count):
        a = balls[i]
        for j in range(i + 1, count):
            b = balls[j]
            dx = b.x - a.x
            dy = b.y - a.y
            reach = a.radius + b.radius
            square = dx * dx + dy * dy
            if square < reach * reach and square:
                distance = sqrt(square)
                dx /= distance
                dy /= distance
                push = (reach - distance) / 2
                a.x -= dx * push
                a.y -= dy * push
                b.x += dx * push
                b.y += dy * push
                push = ((a.vx - b.vx) * dx + (a.vy - b.vy) * dy) * (1 + elasticity) / 2
                if push > 0:
                    a.vx -= dx * push
                    a.vy -= dy * push
                    b.vx += dx * push
                    b.vy += dy * push


class Circles:
    """Draws a Baseline with vectorio."""

    def __init__(self, baseline: Baseline, display: Any) -> None:
        from displayio import Group, Palette
        from vectorio import Circle

        white = Palette(1)
        white[0] = 0xFFFFFF
        # A circle is 2r + 1 across, so these are a pixel smaller than ours.
        self._pairs = [
            (ball, Circle(pixel_shader=white, radius=int(ball.radius) - 1, x=0, y=0))
            for ball in baseline.balls
        ]
        self._display = display
        display.root_group = group = Group()
        for _, circle in self._pairs:
            group.append(circle)

    def draw(self, frozen: bool) -> None:
        for ball, circle in self._pairs:
            circle.x = int(ball.x)
            circle.y = int(ball.y)
        self._display.refresh()
