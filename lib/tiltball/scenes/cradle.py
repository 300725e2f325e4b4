"""Newton's cradle: five steel balls on strings. Each relaunch lifts another number of them."""

from math import sqrt

from tiltball.scenes import Scene

BALLS = 5
LIFTS = (1, 2, 3)
BRASS = 0xD8A850
ROUND = 40  # seconds
GAP = 1 / 64  # px between the balls; a wider one would set the middle ones swinging


class Cradle(Scene):
    def build(self) -> None:
        count = self.afford(BALLS)
        width = self.short * 9 // 10 if self.kit.round else self.width
        size = min(width // 11, self.height // 5) | 1  # odd, so that a string meets the middle
        self.length = length = min(self.height - size - 2, max(width, self.height * 9 // 10) // 2)
        self.reach = min(length * 2 // 3, (width - count * size) // 2 - 3)
        self.top = top = (self.height - length - size // 2) // 2
        rate = 50 if self.speedup > 1.5 else 30
        world = self.make_world(rate, gravity=min(12 * length, 1800), drag=1 / 64)
        # It steers for itself, so as to swing on a board that lies flat.
        self.pull = min(self.kit.gravity, 2000)
        self.kit.gravity = 0
        self.tilt_x = self.tilt_y = 9.0

        middle = self.width // 2
        self.pivots = [middle + 0.5 + (n - count // 2) * (size + GAP) for n in range(count)]
        self.balls = []
        for x in self.pivots:
            ball = world.add_ball(x, top + length, size / 2, elasticity=self.elasticity(1))
            self.view.paint(ball, 0xB8C8E0)
            self.view.paint(world.add_rope(ball, (x, top)), BRASS)
            self.balls.append(ball)
        thickness = size // 8 + 1
        self.view.add_mark(middle, top + 1 - thickness / 2, (count + 1) * size, thickness, BRASS)
        self.rounds = 0
        self.relaunch()

    def relaunch(self) -> None:
        lifted = min(LIFTS[self.rounds % len(LIFTS)], max(1, len(self.balls) - 1))
        self.rounds += 1
        self.steps = 0
        for number in range(len(self.balls)):
            aside = self.reach if number < lifted else 0
            ball = self.balls[number]
            ball.x = self.pivots[number] - aside
            ball.y = self.top + int(16 * sqrt(self.length * self.length - aside * aside)) / 16
            ball.vx = ball.vy = 0

    def update(self) -> None:
        x = self.kit.tilt_x
        y = self.kit.tilt_y
        if x != self.tilt_x or y != self.tilt_y:
            self.tilt_x = x
            self.tilt_y = y
            # As much of gravity as goes through the screen pulls down it instead.
            tilt = sqrt(x * x + y * y)
            scale = self.pull / max(1, tilt)
            self.world.set_gravity(int(x * scale), int((y + max(0, 1 - tilt)) * scale))
        self.steps += 1
        if self.steps > ROUND * self.world.rate:
            self.relaunch()
