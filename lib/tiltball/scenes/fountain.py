"""Drops of one colour that rise from a nozzle, and start again where they land."""

from tiltball.scenes import Scene

COLORS = (0x30A0FF, 0x20E0D0, 0xFF50A0, 0xFFD020, 0x60E040, 0xFF7020, 0xB070FF)


class Fountain(Scene):
    def build(self) -> None:
        count = self.count(20)
        # The strongest drop just clears the top, and is back in 1.6 s.
        speed = self.height * 11 // 4
        world = self.make_world(
            60 if count <= 24 * self.speedup else 40, gravity=self.height * 7 // 2
        )
        radius = max(3, self.short // 30) / 2
        drops = world.add_emitter(
            self.width / 2,
            self.height - radius - 1,
            count,
            radius=radius,
            vx=(-self.width // 4, self.width // 4),
            vy=(-speed, -speed // 3),
            life=(1.75, 2.5),  # brings them back even when gravity does not
            open_top=True,
            seed=self.random.randint(0, 9999),
        )
        self.view.paint(drops, COLORS[self.random.randint(0, len(COLORS) - 1)])
