"""One ball, thrown from the centre, with a fading trail."""

from tiltball.scenes import Scene


class Launch(Scene):
    def build(self) -> None:
        # In a round arena the ball swings like a pendulum, and needs more drag to settle.
        world = self.make_world(drag=0.875 if self.kit.round else 0.625)
        self.ball = world.add_ball(
            self.width / 2,
            self.height / 2,
            radius=max(4, self.short // 24),
            elasticity=self.elasticity(0.8),
        )
        self.view.paint(self.ball, 0x20D040, trail=self.trail(4))
        self.relaunch()

    def relaunch(self) -> None:
        self.ball.x = self.width / 2
        self.ball.y = self.height / 2
        self.ball.launch(angle=-45, speed=self.long * 5 // 4)
