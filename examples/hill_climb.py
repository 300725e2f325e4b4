"""Drive over the hills and collect the coins before the time runs out. Each is worth two seconds.

Lean the board, or use the pad, to drive. A button, or a shake, sets the cart on its wheels.
"""

from math import sin

from tiltball import World
from tiltball.kit import Kit

SKY, GRASS, GOLD, RED, INK = 0x141C3A, 0x40B050, 0xFFD020, 0xF04838, 0xFFFFFF
LENGTH = 1024  # px, of the course
SLOPES = 10
SECONDS = 20
TOP_SPEED, STRENGTH = 900, 9000  # of a wheel, in degrees a second and a second^2


class Game:
    def __init__(self, kit: Kit) -> None:
        self.kit = kit
        self.unit = unit = max(3, min(kit.height // 16, 7))  # a wheel's radius
        height = max(kit.height, 26 * unit)
        # The wheels are the only balls, and never meet.
        self.world = world = World(LENGTH, height, 25, (0, 30 * unit), contacts=False)
        self.view = view = kit.show(world, background=SKY, each_step=self.step)

        self.pitch = LENGTH / SLOPES
        # Of the ground, at the ends of the slopes. The hills grow steeper along the way.
        self.heights = [
            height / 2 + 3 * unit + min(8 * unit, 36) * sin(2.4 * end) * min(end / 6, 1) * (end > 1)
            for end in range(SLOPES + 1)
        ]
        for number in range(SLOPES):
            x, y, next_y = number * self.pitch, self.heights[number], self.heights[number + 1]
            view.paint(
                world.add_wall(x, y, x + self.pitch, next_y, 0.1, thickness=unit // 2), GRASS
            )
        self.coins = [view.add_mark(0, 0, 0, 0, GOLD) for _ in range(2)]

        y = self.heights[0] - 3 * unit
        self.cart = world.add_box(40, y, 6 * unit, 1.5 * unit, 0, 0, 0.1, collides=True)
        view.paint(self.cart, RED)
        self.wheels = []
        self.axles = []
        for x in (40 - 2.5 * unit, 40 + 2.5 * unit):
            wheel = world.add_ball(x, y + unit, unit, elasticity=0.1, friction=1)
            view.paint(wheel, 0xC0C8D0, hollow=kit.mono)
            self.wheels.append(wheel)
            self.axles.append(world.add_hinge(wheel, self.cart, x, y + unit))
        view.follow(self.cart)

        scale = 2 if kit.width > 200 and not kit.round else 1
        middle, top, apart = kit.width / 2, (30 if kit.round else 5) * scale, 30 * scale
        self.score_text = kit.add_text("$ 00", middle - apart, top, GOLD, scale)
        self.time_text = kit.add_text("", middle + apart, top, INK, scale)
        self.restart()

    def restart(self) -> None:
        self.score = 0
        self.steps_left = SECONDS * self.world.rate
        self.goal, self.heading = 2, 1  # the end of the slope that has the next coin; the way on
        self.time_text.text = "TIME 00"
        self.place_coins()
        self.set_down(40)

    def set_down(self, x: float) -> None:
        unit = self.unit
        x = max(5 * unit, min(x, LENGTH - 5 * unit))
        slope = int(x / self.pitch)
        y = min(self.heights[max(0, slope - 1) : slope + 3]) - 3 * unit
        for body, across, down in zip([self.cart] + self.wheels, (0, -2.5, 2.5), (0, 1, 1)):
            body.x, body.y = x + across * unit, y + down * unit
            body.vx = body.vy = body.angle = body.angular_velocity = 0

    def place_coins(self) -> None:
        """Only the next two are shown. At each end of the course, they lead back."""
        if not 0 < self.goal + self.heading < SLOPES:
            self.heading = -self.heading
        for coin, end in zip(self.coins, (self.goal, self.goal + self.heading)):
            coin.place(end * self.pitch, self.heights[end] - 3 * self.unit, self.unit, self.unit)
        self.score_text.show_number(self.score)

    def step(self) -> None:
        kit, cart = self.kit, self.cart
        if "left" in kit.buttons:
            throttle: float = kit.held("right") - kit.held("left")
        else:  # a third of a g is full speed, and a trembling hand none
            throttle = max(-4, min(int(12 * kit.tilt_x), 4)) / 4
        for axle in self.axles:
            axle.drive(TOP_SPEED * throttle if self.steps_left else 0, STRENGTH)
        if not self.steps_left:
            return
        x, y = self.goal * self.pitch, self.heights[self.goal] - 3 * self.unit
        if abs(cart.x - x) < 4 * self.unit and abs(cart.y - y) < 5 * self.unit:
            self.score += 1
            self.steps_left += 2 * self.world.rate - 2 * self.score  # a little less each time
            self.goal += self.heading
            self.place_coins()
            kit.tone(1320, 0.05)
        self.steps_left = max(0, self.steps_left - 1)
        self.time_text.show_number(self.steps_left // self.world.rate)
        if not self.steps_left:
            self.time_text.text = "TIME UP"
            kit.tone(196, 0.4)
            print("GAME OVER. Score:", self.score)

    def frame(self) -> None:
        kit = self.kit
        if kit.update() == "relaunch" or kit.pressed("a") or kit.pressed("b"):
            if self.steps_left:
                self.set_down(self.cart.x)
            else:
                self.restart()


game = Game(Kit(controls=False))
while True:
    game.frame()
