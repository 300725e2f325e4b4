"""Two equal fruit that touch become one larger. Keep the jar from filling past the line.

Lean the board, or use the pad, to move the next fruit. A button, or a shake, drops it.
"""

from tiltball import Random, World
from tiltball.kit import Kit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# From the cherry to the melon: the radius, in 60ths of the jar, and the colour.
SIZES = (2.5, 3.5, 4.5, 6, 7.5, 9.5, 12, 15)
COLORS = (0xE02040, 0x9050E0, 0xFFB020, 0xFF7020, 0xA0D030, 0xFF90A0, 0xFFE040, 0x20A050)
DROPPED = 4  # so many of the smallest kinds come from above
DEPTH = 70  # of the jar below its line, at most. A deeper one holds more fruit than a Pico does
RATE = 25
JAR, GLASS, INK = 0x201830, 0x8090C0, 0xFFE8B0


class Game:
    def __init__(self, kit: Kit) -> None:
        self.kit = kit
        self.steps = 0
        scale = 2 if kit.width > 200 else 1
        width = kit.width if kit.round else min(kit.width - 34 * scale, kit.height + 16, 132)
        self.unit = unit = min(width, kit.height, 132) / 60
        self.world = world = World(
            width, kit.height, RATE, (0, 100 * unit), drag=0.8, round=kit.round
        )
        border = GLASS if kit.mono else None  # in colour, the background shows the jar
        self.view = view = kit.show(world, background=JAR, each_step=self.step, border=border)
        world.on_hit = self.on_hit
        self.hand_y = 6 * unit + 1 + 44 * kit.round
        self.brim = max(self.hand_y + 6 * unit + 2, kit.height - DEPTH * unit)
        self.reach = width / 2 - 30 * kit.round  # of the hand, from the middle
        view.add_text(" ".join("-" * (width // 12)), width / 2, self.brim, GLASS)
        x, high, low = (width + kit.width) / 2, kit.height / 4, kit.height * 3 / 4
        if kit.round:
            self.score_text = kit.add_text("0000", width / 2, 20, INK, scale)
            self.best_text = kit.add_text("BEST 0000", width / 2, 35, GLASS)
        else:
            self.score_text = kit.add_text("SCORE\n0000", x, high, INK, scale)
            self.best_text = kit.add_text("BEST\n0000", x, low, GLASS, scale)
        self.banner = kit.add_text("", width / 2, kit.height / 2, INK, scale, background=JAR)
        self.hand_x = width / 2
        self.restart()

    def restart(self) -> None:
        for ball in self.world.bodies:
            self.world.remove(ball)
        self.random = Random(self.steps)  # the player's timing picks the fruit
        self.fruit: list[Any] = []
        self.held: Any = None  # the fruit in the hand
        self.score = self.wait = self.full = 0  # the last two count steps
        self.banner.text = ""
        self.score_text.show_number(0)
        self.best_text.show_number(self.kit.recall("fruit"))

    def make(self, kind: int, x: float, y: float, collides: bool = True) -> "Any":
        radius = max(1.5, round(2 * SIZES[kind] * self.unit) / 2)
        ball: Any = self.world.add_ball(x, y, radius, elasticity=0.2, collides=collides)
        ball.kind = kind
        self.view.paint(ball, COLORS[kind], hollow=self.kit.mono and kind not in (0, 2))
        if collides:
            self.fruit.append(ball)
        return ball

    def drop(self) -> None:
        # A fruit that fell dead straight would balance on the one below.
        self.make(self.held.kind, self.held.x, self.held.y).vx = self.random.randint(-8, 8) / 8
        self.world.remove(self.held)
        self.held, self.wait = None, RATE // 2

    def step(self) -> None:
        self.steps += 1
        if self.banner.text:
            self.wait = max(0, self.wait - 1)
            return
        self.steer()
        # A gentle meeting is no hit, so the fruit also take turns to ask what they touch.
        if self.fruit:
            ball = self.fruit[self.steps % len(self.fruit)]
            for other in ball.touching():
                if self.merge(ball, other):
                    break
        self.full += 1
        if self.full % 5 == 0 and not any(self.spills(ball) for ball in self.fruit):
            self.full = 0
        if self.full > 3 * RATE:
            record = self.score > self.kit.recall("fruit")
            if record:
                self.kit.remember("fruit", self.score)
            self.banner.text = "NEW BEST" if record else "JAR FULL"
            self.wait = RATE  # or a press that was meant as a drop would start the next game
            self.kit.tone(1568 if record else 196, 0.4)
            print("GAME OVER. Score:", self.score)
            if self.held:
                self.world.remove(self.held)
                self.held = None

    def spills(self, ball: "Any") -> bool:
        return ball.y - ball.radius < self.brim and ball.vy < 10 * self.unit  # and is not falling

    def steer(self) -> None:
        kit, middle = self.kit, self.world.width / 2
        if "left" in kit.buttons:
            self.hand_x += 2 * self.unit * (kit.held("right") - kit.held("left"))
        else:  # half a g takes it to the wall
            self.hand_x += (middle + 2 * kit.tilt_x * self.reach - self.hand_x) / 3
        self.hand_x = max(middle - self.reach, min(self.hand_x, middle + self.reach))
        if self.held:
            self.held.x, self.held.y, self.held.vy = self.hand_x, self.hand_y, 0
        elif self.wait:
            self.wait -= 1
        else:
            self.held = self.make(
                self.random.randint(0, DROPPED - 1), self.hand_x, self.hand_y, False
            )

    def on_hit(self, ball: object, other: object, speed: int) -> None:
        if not self.banner.text:
            self.merge(ball, other)

    def merge(self, ball: "Any", other: "Any") -> bool:
        if getattr(other, "kind", None) != ball.kind:
            return False
        for each in (ball, other):
            self.fruit.remove(each)
            self.world.remove(each)
        if ball.kind + 1 < len(SIZES):  # two melons leave nothing
            self.make(ball.kind + 1, (ball.x + other.x) / 2, (ball.y + other.y) / 2)
        self.score += 2 << ball.kind
        self.kit.tone(2640 / (2 + ball.kind), 0.05)  # the larger, the deeper
        self.score_text.show_number(self.score)
        return True

    def frame(self) -> None:
        kit = self.kit
        if kit.update() == "relaunch" or kit.pressed("a") or kit.pressed("b"):
            if self.held:
                self.drop()
            elif self.banner.text and not self.wait:
                self.restart()


game = Game(Kit(controls=False))
while True:
    game.frame()
