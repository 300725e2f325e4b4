"""A small game, for what the toy's scenes do not have at once: many balls, pegs and a score."""

from __future__ import annotations

from tiltball.scenes import Scene

_RATE = 25


class Game(Scene):
    def build(self) -> None:
        """The balls are those of `pit`. Two rows of four pegs stand where they pour."""
        radius = max(4, self.long // 30)
        world = self.make_world(_RATE, gravity=self.long * 5 // 4, drag=0.5)
        for number in range(8):
            row = number // 4
            x = self.width * (4 * (number % 4) + 2 * row + 2) // 18
            world.add_peg(x, self.height * (5 + 2 * row) // 10 + radius, radius / 2)
        for number in range(self.count(24)):
            x = self.width * (2 * (number % 12) + 1) // 24
            y = (2 * (number // 12) + 1) * (radius + 1)
            speed = self.random.randint(-self.long // 3, self.long // 3)
            world.add_ball(x, y, radius, speed, elasticity=0.5)
        scale = 2 if self.short > 160 else 1
        self.score = self.view.add_text("Score 000", self.width / 2, 5 * scale, scale=scale)
        self.steps = 0

    def update(self) -> None:
        self.steps += 1
        self.score.show_number(self.steps // 5 % 1000)  # five times a second
