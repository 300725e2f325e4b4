"""A Galton board: balls wait on a shelf, fall through the pegs, and fill the bins."""

from tiltball.scenes import Scene

ADMIRE = 8  # intervals after the last ball


class Pegs(Scene):
    def build(self) -> None:
        left, top, width, height = self.area()
        self.radius = radius = max(2, min(width, height) // 36)
        self.pitch = pitch = 2 * radius + 1
        count = self.count(16, most=width // pitch)
        rate = 60 if count <= 10 * self.speedup else 40
        self.interval = rate // 2  # steps from one ball to the next
        world = self.make_world(rate, gravity=radius * 55, drag=1)
        self.middle = middle = left + width // 2
        self.shelf = shelf = top + 2 * radius + 2
        bottom = top + height
        world.add_wall(left, shelf, left + width, shelf, 0.25)
        if self.kit.round:
            world.add_wall(left, bottom, left + width, bottom, 0.25)

        gap = 4 * radius + 2
        rise = gap * 3 // 4
        rows = max(1, min(5, (height * 2 // 3 - 3 * pitch) // rise + 1, width // gap - 1))
        for row in range(rows):
            for peg in range(row + 2 if row else 1):
                x = middle + (2 * peg - row - (1 if row else 0)) * gap // 2
                world.add_peg(x, shelf + 2 * pitch + row * rise, radius / 2, 0.375)
        rim = shelf + 2 * pitch + rows * rise
        for wall in range(rows + 3):
            x = middle + (2 * wall - rows - 2) * gap // 2
            if left <= x <= left + width:
                world.add_wall(x, min(rim, bottom), x, bottom, 0.25)

        bounce = self.elasticity(0.5)
        self.balls = [world.add_ball(middle, top, radius, elasticity=bounce) for _ in range(count)]
        for ball in self.balls:
            self.view.paint(ball, 0xFFC020)
        self.relaunch()

    def relaunch(self) -> None:
        for number in range(len(self.balls)):
            x = self.middle + (2 * number - len(self.balls) + 1) * self.pitch / 2
            self.put(number, x, self.shelf - self.radius - 1, 0)
        self.steps = 0

    def update(self) -> None:
        number = self.steps // self.interval
        if number < len(self.balls) and not self.steps % self.interval:
            x = self.middle + self.random.randint(-8, 7) * self.radius / 16 + 0.03125
            self.put(number, x, self.shelf + self.radius + 1, self.radius * 10)
        self.steps += 1
        if self.steps > (len(self.balls) + ADMIRE) * self.interval:
            self.relaunch()

    def put(self, number: int, x: float, y: float, vy: float) -> None:
        ball = self.balls[number]
        ball.x = x
        ball.y = y
        ball.vx = 0
        ball.vy = vy
