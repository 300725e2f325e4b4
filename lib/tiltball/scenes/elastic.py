"""A box that loses nothing and bounces for ever. Tilt bends its path gently."""

from tiltball.scenes import Scene


class Elastic(Scene):
    def build(self) -> None:
        world = self.make_world(gravity=self.short // 3, background=0x107020)
        left, top, _, _ = self.area()
        side = max(8, self.short // 7)
        box = world.add_box(
            left + side / 2,
            top + side / 2,
            side,
            side,
            vx=self.long // 2,
            vy=self.short * 3 // 4,
            elasticity=self.elasticity(1),
        )
        self.view.paint(box, 0xFF2020, trail=self.trail(0))
