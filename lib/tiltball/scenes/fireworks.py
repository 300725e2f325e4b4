"""Rockets that burst into sparks, which fall with the tilt."""

from tiltball.scenes import Scene

COLORS = (0xFF5040, 0x50C0FF, 0xFFD840, 0xD070FF, 0x60F060)
FUSE = 0.75  # seconds


class Fireworks(Scene):
    def build(self) -> None:
        count = self.count(36, most=255)
        rate = 60 if count <= 24 * self.speedup else 40
        world = self.make_world(rate, gravity=self.height * 3 // 4, drag=1.5)
        radius = max(2, self.short // 48) / 2
        self.rocket = world.add_ball(
            self.width / 2, self.height / 2, radius + 0.5, drag=0, collides=False
        )
        self.view.paint(self.rocket, 0xFFF0C0, trail=self.trail(3))
        # Two shells share the sparks. Each has gone out when its turn comes again.
        self.shells = []
        color = self.random.randint(0, len(COLORS) - 2)
        for number in range(min(2, count)):
            shell = world.add_emitter(
                0,
                0,
                (count + 1 - number) // 2,
                radius=radius,
                speed=(self.short // 2, self.short * 7 // 8),
                life=(1, 1.5),
                repeat=False,
                seed=self.random.randint(0, 9999),
            )
            self.view.paint(shell, COLORS[color + number])
            self.shells.append(shell)
        self.turn = 0
        self.relaunch()

    def relaunch(self) -> None:
        rocket = self.rocket
        spread = self.width // (8 if self.kit.round else 4)
        rocket.x = self.width // 2 + self.random.randint(-spread, spread)
        rocket.y = self.height - (self.height // 16 if self.kit.round else rocket.radius)
        rocket.vx = self.random.randint(-self.width // 6, self.width // 6)
        rocket.vy = -self.random.randint(self.height, self.height * 5 // 4)
        self.fuse = int(FUSE * self.world.rate)

    def update(self) -> None:
        self.fuse -= 1
        if not self.fuse:
            self.turn = (self.turn + 1) % len(self.shells)
            self.shells[self.turn].move_to(int(self.rocket.x), int(self.rocket.y))
            self.shells[self.turn].burst()
            self.relaunch()
