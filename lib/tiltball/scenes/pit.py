"""A box of marbles to pour about."""

from tiltball.scenes import Scene

COLORS = (0xFF4030, 0x30A0FF, 0xFFD020, 0x30D050, 0xC050FF, 0xFF8820)


class Pit(Scene):
    def build(self) -> None:
        radius = max(4, self.long // 30)
        left, top, width, height = self.area()
        pitch = 2 * radius + 2
        columns = width // pitch
        count = self.count(16, most=min(256, columns * (height // pitch)))
        # More marbles take longer steps, so that a small board keeps up with real time.
        load = count / self.speedup
        rate = 60 if load <= 6 else 40 if load <= 16 else 35 if load <= 21 else 25
        world = self.make_world(rate, gravity=self.long * 5 // 4, drag=0.5)
        columns = min(columns, max(8, -(-count // (height // pitch))))
        for number in range(count):
            marble = world.add_ball(
                left + (2 * (number % columns) + 1) * width // (2 * columns),
                top + number // columns * pitch + radius + 1,
                radius,
                vx=self.random.randint(-self.long // 3, self.long // 3),
                vy=self.random.randint(0, self.short // 2),
                elasticity=self.elasticity(0.5),
            )
            hollow = self.kit.mono and number % 3 > 0
            self.view.paint(marble, COLORS[number % len(COLORS)], hollow=hollow)
