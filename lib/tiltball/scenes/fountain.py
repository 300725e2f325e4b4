"""Drops of one colour that rise from a nozzle, and start again where they land."""

from tiltball.scenes import Scene

COLORS = (0x30A0FF, 0x20E0D0, 0xFF50A0, 0xFFD020, 0x60E040, 0xFF7020, 0xB070FF)
STONE = 0x90A0B0


class Fountain(Scene):
    def build(self) -> None:
        count = self.count(64 if self.kit.native else 26 if self.kit.mono else 25)
        # The strongest drop just clears the top, and is back in 1.6 s.
        speed = self.height * 21 // 8
        rate = 60 if count <= 26 * self.speedup else 40
        world = self.make_world(rate, gravity=self.height * 7 // 2)
        color = COLORS[self.random.randint(0, len(COLORS) - 1)]
        middle = self.width // 2
        unit = max(1, self.height // 32)
        floor = self.height - (2 * unit if self.kit.round else 0)
        self.view.add_mark(middle, floor + unit, self.width, 4 * unit, color)
        for level, width in enumerate((8, 2, 2, 4)):
            self.view.add_mark(middle, floor - (level + 1.5) * unit, width * unit, unit, STONE)

        # Round drops, and a few fine ones for spray. Three pixels across would be a plus sign.
        size = max(4, self.short // 30)
        spray = min(count // 5, 6)
        if count > 40:  # so many round ones would clog an OLED
            spray = count // 2 if self.kit.mono else 0
        for number, across in ((count - spray, size), (spray, 4 if size > 5 else 2)):
            if number:
                drops = world.add_emitter(
                    middle,
                    floor - 5 * unit,
                    number,
                    radius=across / 2,
                    vx=(-self.width // 4, self.width // 4),
                    vy=(-speed, -speed // 2),
                    life=(1.75, 2.5),  # brings them back even when gravity does not
                    open_top=True,
                    seed=self.random.randint(0, 9999),
                )
                self.view.paint(drops, color)
