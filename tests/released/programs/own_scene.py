"""A scene of your own, first in the toy's rotation: rubber, steel and clay, dropped together."""

from tiltball import CLAY, RUBBER, STEEL
from tiltball.app import run
from tiltball.scenes import Scene

BALLS = ((RUBBER, 0xFF4030), (STEEL, 0xB0C0D0), (CLAY, 0xC08040))


class Materials(Scene):
    def build(self) -> None:
        world = self.make_world(drag=0.25)
        left, top, width, height = self.area()
        radius = max(4, self.short // 14)
        if self.kit.round:
            world.add_wall(0, top + height, self.width, top + height, thickness=2)
        for number, (material, color) in enumerate(BALLS):
            x = left + width * (number + 1) / 4
            ball = world.add_ball(x, top + radius, radius, material=material)
            self.view.paint(ball, color, hollow=material is RUBBER)
        self.still_steps = 0

    def update(self) -> None:
        self.still_steps = self.still_steps + 1 if self.world.resting else 0
        # A finished scene is built afresh.
        self.finished = self.still_steps > self.world.rate


run(Materials)
