"""Two pucks: drag slows the solid one ever more gently, and braking stops the ring dead."""

from tiltball.scenes import Scene


class Glide(Scene):
    def build(self) -> None:
        world = self.make_world(drag=1.25)
        world.braking = self.braking = self.long // 3
        left, top, width, height = self.area()
        radius = max(4, self.short // 13)
        # In one bit, a ring of the same size would vanish where the two lie together.
        ring_radius = radius + 3 if self.kit.mono else radius
        bounce = self.elasticity(0.5)
        x = left + ring_radius + 1
        speed = width * 3 // 4
        # They slide past each other, so that each shows only its own kind of friction.
        solid = world.add_ball(
            x, top + height // 4, radius, speed, 0, bounce, braking=0, collides=False
        )
        self.ring = world.add_ball(
            x, top + height * 3 // 4, ring_radius, speed, 0, bounce, drag=0, collides=False
        )
        self.view.paint(solid, 0x30A0FF, trail=self.trail(0))
        self.view.paint(self.ring, 0xFF9020, hollow=True, trail=self.trail(0))
        self.slow_steps = 0
        self.tilt_x = self.tilt_y = 0.0

    def update(self) -> None:
        # A tilt that barely beats the braking would make the ring creep for minutes. So, as a
        # real puck does, it sticks once it has been slow for a while, until the tilt changes.
        world = self.world
        if self.kit.tilt_x != self.tilt_x or self.kit.tilt_y != self.tilt_y:
            self.tilt_x = self.kit.tilt_x
            self.tilt_y = self.kit.tilt_y
            self.slow_steps = 0
        slow = abs(self.ring.vx) + abs(self.ring.vy) < self.long // 10
        self.slow_steps = min(self.slow_steps + 1, world.rate) if slow else 0
        world.braking = 2000 if self.slow_steps == world.rate else self.braking
