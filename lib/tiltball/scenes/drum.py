"""Marbles that ride up and tumble in a turning hexagon. Each relaunch turns it the other way."""

from math import cos, pi, sin, sqrt

from tiltball.scenes import Scene

AMBER = 0xFFB020  # one colour, as each takes a picture's heap and a Pico has none to spare
SIDES = 6
SPEED = 50  # degrees a second
LARGEST = 100  # px. Longer walls take longer to draw
FULL = 0.2  # of the drum's circle, that the marbles cover


class Drum(Scene):
    def build(self) -> None:
        size = min(self.short / 2 - 1, LARGEST)  # from the middle to a corner
        count = self.count(6, most=int(size * size * FULL / 4))
        world = self.make_world(25, gravity=self.short * 2, drag=0.25)
        corners = [self.point(size, 2 * pi * corner / SIDES) for corner in range(SIDES)]
        self.walls = [
            world.add_wall(*corners[side - 1], *corners[side], pivot=self.point(0, 0))
            for side in range(SIDES)
        ]
        for wall in self.walls:
            self.view.paint(wall)
        self.speed = -SPEED
        self.relaunch()

        # They start as a sunflower's seeds lie, each a golden angle on from the last.
        radius = max(
            2, int(2 * size * min(sqrt(FULL / count), 0.15 if self.kit.mono else 0.11)) / 2
        )
        for number in range(count):
            out = (0.85 * size - radius - 1) * sqrt((number + 0.5) / count)
            x, y = self.point(out, 2.4 * number)
            marble = world.add_ball(x, y, radius, elasticity=self.elasticity(0.4), friction=0.6)
            self.view.paint(marble, AMBER, hollow=self.kit.mono and number % 2 == 1)

    def point(self, out: float, turn: float) -> tuple[float, float]:
        """From the middle, in eighths of a pixel, since a board's floats differ beyond that."""
        x, y = self.width / 2 + out * cos(turn), self.height / 2 + out * sin(turn)
        return round(8 * x) / 8, round(8 * y) / 8

    def relaunch(self) -> None:
        self.speed = -self.speed
        for wall in self.walls:
            wall.spin(self.speed)
