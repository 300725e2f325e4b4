"""A tank of water, which starts heaped against one side."""

from math import sqrt

from tiltball.scenes import Scene

THEMES = (  # the water, and the background
    (0x2090FF, 0x081020),
    (0x20D8C0, 0x081820),
    (0xFFA020, 0x201008),
)
FULL = 0.38  # of the tank


class Water(Scene):
    def build(self) -> None:
        if self.kit.native:
            count = self.count(150 if self.kit.mono else 100)
        else:
            count = self.count(min(100, int(24 * self.speedup)))
        color, background = THEMES[self.random.randint(0, len(THEMES) - 1)]
        world = self.make_world(36 if self.kit.native else 25, background=background)
        tank = self.short * self.short * 0.785 if self.kit.round else self.width * self.height
        drop = round(sqrt(tank * FULL / count))
        self.water = water = world.add_water(max(2, min(drop, self.short // 4, 32)))
        self.view.paint(water, color)
        side = self.width * self.random.randint(0, 1)
        for share in (0.7, 1, 2):
            water.add(side, self.height / 2, share * self.width, self.height, count - water.count())
