"""Towers of wooden blocks, to tip over and tumble about. Each relaunch builds others."""

from tiltball.scenes import Scene

COLORS = (0xE85040, 0xF0A030, 0xF0D840, 0x50C060, 0x40A0E8, 0xA070E0)
TALLEST = 7  # blocks in a tower


class Blocks(Scene):
    def build(self) -> None:
        left, top, width, height = self.area()
        usual = 6 if not self.kit.native else 12 if self.kit.mono else 9  # as a Pico's heap allows
        count = self.count(usual, most=width // 21 * TALLEST)
        rate = 30 if count <= (12 if self.kit.native else 4) * self.speedup else 25
        world = self.make_world(rate, gravity=self.long * 5 // 4, drag=0.25)
        # It steers for itself, so that a tower stands on a board that lies flat.
        self.pull = min(self.kit.gravity, 2000)
        self.kit.gravity = 0
        floor = top + height
        if self.kit.round:
            world.add_wall(0, floor + 1, self.width, floor + 1, thickness=2)
        towers = -(-count // TALLEST)
        tallest = -(-count // towers)
        unit = min((height - 6) // tallest, width * 2 // (7 * towers), self.long // 11)
        for tower in range(towers):
            x = left + (2 * tower + 1) * width // (2 * towers)
            self.raise_tower(x, floor, (count + tower) // towers, unit)

    def raise_tower(self, x: int, y: int, count: int, unit: int) -> None:
        """From the floor at `y`. The last block is dropped on."""
        while count > 1:
            if count > 3 and self.random.randint(0, 1):  # a gate
                for side in (-unit, unit):
                    self.lay(x + side, y, unit * 3 // 4, unit * 7 // 4)
                y = self.lay(x, y - unit * 7 // 4, 3 * unit, unit * 2 // 3)
                count -= 3
            else:
                wide = count > 4  # enough to bear a gate
                y = self.lay(x, y, unit * (6 if wide else self.random.randint(2, 4)) // 2, unit)
                count -= 1
        self.lay(x, (y + unit) // 2, unit, unit)

    def lay(self, x: int, bottom: int, width: int, height: int) -> int:
        """Returns where its top is."""
        block = self.world.add_box(
            x,
            bottom - height / 2,
            width,
            height,
            elasticity=self.elasticity(0.125),
            collides=True,
            friction=0.8,
        )
        number = len(self.world.bodies)
        self.view.paint(block, COLORS[number % len(COLORS)])
        return bottom - height

    def update(self) -> None:
        # What of gravity goes through the screen pulls down it instead.
        x = self.kit.tilt_x
        y = self.kit.tilt_y
        y += max(0, 1 - (x * x + y * y) ** 0.5)
        scale = self.pull / max(1, abs(x), abs(y))
        self.world.set_gravity(int(x * scale), int(y * scale))
