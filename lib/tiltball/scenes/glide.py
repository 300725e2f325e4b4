"""Two pucks in lanes: drag slows the solid one ever more gently, and braking stops the ring dead.

Each leaves ticks at equal times, which crowd together as it slows.
"""

from tiltball.scenes import Scene

BLUE = 0x30A0FF
ORANGE = 0xFF9020
STEPS_A_TICK = 8


class Glide(Scene):
    def build(self) -> None:
        world = self.make_world(drag=1.25, contacts=False)
        world.braking = self.braking = self.long // 3
        # Only the tilt along the lanes counts, so `update` sets the gravity in the kit's place.
        self.pull = int(self.kit.gravity)
        self.kit.gravity = 0

        radius = max(4, self.short // 13, min(6, self.short // 10))
        lane = 2 * radius + 2 * (radius // 4) + 1
        middle = self.height // 2 + 0.5
        left = self.width // 24 if self.kit.round else 0
        right = self.width - left
        for line in (-1, 0, 1):
            self.view.add_mark(self.width / 2, middle + line * lane, right - left, 1, 0x90A0B0)
        for x in (left - 0.5, right + 0.5) if left else ():
            world.add_wall(x, middle - lane, x, middle + lane)

        x = left + radius + 1
        speed = (right - left) * 3 // 4
        bounce = self.elasticity(0.5)
        self.solid = world.add_ball(x, middle - lane / 2, radius, speed, 0, bounce, braking=0)
        self.ring = world.add_ball(x, middle + lane / 2, radius, speed, 0, bounce, drag=0)
        self.view.paint(self.solid, BLUE, trail=self.trail(0))
        self.view.paint(self.ring, ORANGE, hollow=True, trail=self.trail(0))

        scale = 2 if self.short > 120 else 1
        # The names stand beside the lanes or, on a low screen, in them.
        away = lane + 8 * scale if self.height > 40 else lane // 2
        x = self.width / 2 if self.height > 40 else 16
        self.view.add_text("drag", x, middle + 0.25 - away, BLUE, scale)
        self.view.add_text("brake", x, middle + 0.25 + away, ORANGE, scale)
        count = self.afford(20)
        self.solid_ticks = [self.view.add_mark(0, 0, 0, 0, BLUE) for _ in range(count)]
        self.ring_ticks = [self.view.add_mark(0, 0, 0, 0, ORANGE) for _ in range(count)]
        self.tick_width, self.tick_height = scale, radius // 2
        self.steps = self.slow_steps = self.turn = 0
        self.tilt = 0.0

    def update(self) -> None:
        world = self.world
        if self.kit.tilt_x != self.tilt:
            self.tilt = self.kit.tilt_x
            self.slow_steps = 0
            world.set_gravity(max(-2000, min(int(self.tilt * self.pull), 2000)), 0)
        # A tilt that barely beats the braking would make the ring creep for minutes. So, as a
        # real puck does, it sticks once it has been slow for a while, until the tilt changes.
        slow = abs(self.ring.vx) < self.long // 10
        self.slow_steps = min(self.slow_steps + 1, world.rate) if slow else 0
        world.braking = 2000 if self.slow_steps == world.rate else self.braking

        self.steps = (self.steps + 1) % STEPS_A_TICK
        if not self.steps and abs(self.solid.vx) + abs(self.ring.vx) > self.width // 16:
            self.turn = turn = (self.turn + 1) % len(self.ring_ticks)
            width, height = self.tick_width, self.tick_height
            self.solid_ticks[turn].place(self.solid.x, self.solid.y, width, height)
            self.ring_ticks[turn].place(self.ring.x, self.ring.y, width, height)
