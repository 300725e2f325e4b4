"""A ball let go near a top corner. Its arcs stay, to show each bounce lower than the last."""

from tiltball.scenes import Scene

COLORS = (0xE8B0FF, 0xD090FF, 0xB880FF, 0x9880FF, 0x7090FF, 0x50B0F0)


class Drop(Scene):
    def build(self) -> None:
        world = self.make_world(drag=0.875 if self.kit.round else 0.375)
        left, top, width, height = self.area()
        radius = max(4, self.short // 20)
        # A lower screen has quicker bounces, so the ball needs more speed to get across.
        speed = width * (4 if width > height else 3) // 8
        self.ball = world.add_ball(
            left + radius, top + radius, radius, vx=speed, elasticity=self.elasticity(0.8)
        )
        self.view.paint(self.ball, 0xA030E0, trail=self.trail(0))

        # When all the dots are down, the oldest is used again.
        count = self.afford(90)
        self.dots = [
            self.view.add_mark(0, 0, 0, 0, COLORS[number * len(COLORS) // count])
            for number in range(count)
        ]
        self.size = 1 + self.short // 100
        self.spacing = (width + 4 * height) // 100 + 1
        self.turn = 0
        self.x, self.y = self.ball.x, self.ball.y

    def update(self) -> None:
        x = self.ball.x
        y = self.ball.y
        if abs(x - self.x) + abs(y - self.y) >= self.spacing:
            self.dots[self.turn].place(x, y, self.size, self.size)
            self.turn = (self.turn + 1) % len(self.dots)
            self.x = x
            self.y = y
