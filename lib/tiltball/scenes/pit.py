"""A box of marbles to pour about."""

from tiltball.scenes import Scene

COLORS = (0xFF4030, 0x30A0FF, 0xFFD020, 0x30D050, 0xC050FF, 0xFF8820)
FRICTION = 0.125  # as glass has. With much more, a row locks and does not pour


def fitting(width: int, height: int, radius: int) -> int:
    """How many marbles can start apart."""
    return (width // (2 * radius + 2)) * (height // (2 * radius + 2))


class Pit(Scene):
    def build(self) -> None:
        left, top, width, height = self.area()
        usual = int((64 if self.kit.mono else 25) * self.speedup) if self.kit.native else 16
        smallest = max(4, self.long // 30)
        count = self.count(usual, most=min(256, fitting(width, height, smallest - 1)))
        if fitting(width, height, smallest) < count:
            smallest -= 1
        # More marbles take longer steps, so that a small board keeps up with real time.
        load = count / self.speedup / (4 if self.kit.native else 1)
        rate = 60 if load <= 3 else 40 if load <= 6 else 30 if self.kit.native else 25
        world = self.make_world(rate, gravity=self.long * 5 // 4, drag=0.5)

        # A few marbles come in three sizes, as large as can start apart.
        largest = smallest + (2 + smallest // 8 if count <= 24 else 0)
        while fitting(width, height, largest) < count:
            largest -= 1
        pitch = 2 * largest + 2
        columns = min(width // pitch, max(8, -(-count // (height // pitch))))
        radii = (largest, smallest, (smallest + largest) / 2)
        for number in range(count):
            marble = world.add_ball(
                left + (2 * (number % columns) + 1) * width // (2 * columns),
                top + number // columns * pitch + largest + 1,
                radii[number % 3],
                vx=self.random.randint(-self.long // 3, self.long // 3),
                vy=self.random.randint(0, self.short // 2),
                elasticity=self.elasticity(0.5),
                # The small ones are steel, and squeeze the large ones out of a flat row.
                mass=16 if number % 3 == 1 and largest > smallest else 1,
                friction=FRICTION,
            )
            hollow = self.kit.mono and number % 3 != 1
            self.view.paint(marble, COLORS[number % len(COLORS)], hollow=hollow)
