"""Rockets over a town. They burst into sparks, which fall with the tilt."""

from __future__ import annotations

from tiltball.scenes import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tiltball.physics.particles import Emitter

# Shells take turns at being the outer ring and the heart of a burst.
RINGS = (0xFF5040, 0x50C0FF, 0x60F060)
HEARTS = (0xFFD840, 0xF070FF)
FUSE = 0.75  # seconds


class Fireworks(Scene):
    def build(self) -> None:
        count = self.count(128 if self.kit.native and self.kit.mono else 72, most=255)
        rate = 60 if count <= 48 * self.speedup else 40
        world = self.make_world(rate, gravity=self.height // 2, drag=2.5)
        self.add_town()
        radius = max(2, self.short // 48) / 2
        self.rocket = world.add_ball(
            self.width / 2, self.height / 2, radius + 0.5, drag=0, collides=False
        )
        self.view.paint(self.rocket, 0xFFF0C0, trail=self.trail(3))
        # Each shell has gone out when its turn comes again.
        heart = count // 8
        reach = min(self.short * 5 // 4, self.long * 7 // 8)
        self.hearts = self.add_shells(HEARTS, 2 * heart, radius, reach // 2)
        self.rings = self.add_shells(RINGS, count - 2 * heart, radius, reach)
        self.turn = self.random.randint(0, 5)
        self.relaunch()

    def add_town(self) -> None:
        width = max(4, self.long // 12)
        for x in range(width // 2, self.width + width // 2, width):
            height = self.random.randint(self.height // 32, self.height // 8)
            # On a round screen the ground follows the rim.
            rise = (2 * x - self.width) ** 2 // (5 * self.width) if self.kit.round else 0
            self.view.add_mark(x, self.height, width - 1, 2 * (height + rise), 0x283860)

    def add_shells(
        self, colors: tuple[int, ...], sparks: int, radius: float, speed: int
    ) -> list[Emitter]:
        shells = []
        for number, color in enumerate(colors[:sparks]):
            shell = self.world.add_emitter(
                0,
                0,
                (sparks + len(colors) - 1 - number) // len(colors),
                radius=radius,
                speed=(speed * 7 // 8, speed),
                life=(0.625, 0.875),
                repeat=False,
                seed=self.random.randint(0, 9999),
            )
            self.view.paint(shell, color)
            shells.append(shell)
        return shells

    def relaunch(self) -> None:
        rocket = self.rocket
        spread = self.width // (8 if self.kit.round else 4)
        rocket.x = self.width // 2 + self.random.randint(-spread, spread)
        rocket.y = self.height - (self.height // 16 if self.kit.round else rocket.radius)
        rocket.vx = self.random.randint(-self.width // 6, self.width // 6)
        rocket.vy = -self.random.randint(self.height * 7 // 8, self.height * 9 // 8)
        self.fuse = int(FUSE * self.world.rate)

    def update(self) -> None:
        self.fuse -= 1
        if not self.fuse:
            self.turn = (self.turn + 1) % (len(RINGS) * len(HEARTS))
            self.burst(self.rings)
            self.burst(self.hearts)
            self.relaunch()

    def burst(self, shells: list[Emitter]) -> None:
        if shells:
            shell = shells[self.turn % len(shells)]
            shell.move_to(int(self.rocket.x), int(self.rocket.y))
            shell.burst()
