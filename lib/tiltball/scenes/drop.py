"""A ball let go near a top corner, bouncing lower each time."""

from tiltball.scenes import Scene


class Drop(Scene):
    def build(self) -> None:
        world = self.make_world(drag=0.875 if self.kit.round else 0.5)
        left, top, width, _ = self.area()
        radius = max(4, self.short // 20)
        ball = world.add_ball(
            left + 2 * radius,
            top + 2 * radius,
            radius,
            vx=width // 2,
            elasticity=self.elasticity(0.8),
        )
        self.view.paint(ball, 0xA030E0, trail=self.trail(0))
