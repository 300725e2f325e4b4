"""Pinball. Hold a button to draw the plunger, and let go. Then the two buttons are the flippers.

One button works both flippers. With none, lean the board to the left and to the right.
"""

from tiltball import World
from tiltball.kit import Kit

# The table, in hundredths of its width and height. The playfield is mirrored about x = 45.
ARCH = ((0, 100), (0, 22), (6, 7), (21, 0))  # the cabinet's left half
LANE, PLUNGER = 90, 86
BUMPERS = ((27, 34, 0xFF4070), (63, 34, 0x30C0FF), (45, 52, 0xFFB020))
LAMPS = ((27, 13), (45, 13), (63, 13))  # light them all for a bonus
SWING = 26  # degrees that a flipper goes to each side of level
RAIL, GOLD, UNLIT, GROUND = 0x7080E0, 0xFFD020, 0x706040, 0x100C28


class Game:
    def __init__(self, kit: Kit) -> None:
        self.kit = kit
        # On a PyBadge, B is to the left of A.
        self.keys = ("b", "a") if "start" in kit.buttons else kit.buttons[:2] * 2
        scale = 2 if kit.width > 200 and not kit.round else 1
        self.left, self.top = (46.5, 34.5) if kit.round else (1.5, 1.5)
        self.height = height = kit.height - self.top - (self.top if kit.round else 0)
        width = kit.width - 2 * self.left - (18 if kit.round else 34 * scale)
        self.width = width = min(width, height * 0.6 + 44, height * 1.6)
        self.world = world = World(kit.width, kit.height, 50, (0, 1.5 * height), drag=0.1)
        self.view = view = kit.show(world, background=GROUND, each_step=self.step)
        self.points: dict[object, int] = {}  # for a hit on each thing
        self.build(1 if kit.mono else 1 + width // 80, width * 0.028)

        x = (self.left + width + kit.width - 10 * kit.round) / 2
        y, pitch = kit.height / 2, min(kit.height / 3, 30 * scale)
        tall = kit.height > 32  # otherwise each caption goes beside its number
        self.score_text, self.balls_text, self.best_text = (
            view.add_text(text if tall else text.replace("\n", " "), x, y + row * pitch, ink, scale)
            for row, text, ink in (
                (-1, "SCORE\n00000", 0xFFFFFF),
                (0, "BALL\n0", 0x30C0FF),
                (1, "BEST\n00000", GOLD),
            )
        )
        self.banner = view.add_text("", *self.at(45, 66), GOLD, scale, background=GROUND)
        self.best_text.show_number(kit.recall("pinball"))
        self.score = self.balls = self.drawn = 0  # `drawn` counts the steps of the plunger's pull
        self.raised = -1  # a bit for each flipper
        world.on_hit = self.on_hit
        self.serve()

    def at(self, x: float, y: float) -> tuple[float, float]:
        return self.left + round(x * self.width / 100), self.top + round(y * self.height / 100)

    def build(self, rail: float, radius: float) -> None:
        world, paint, at = self.world, self.view.paint, self.at
        cabinet = list(ARCH) + [(100 - x, y) for x, y in reversed(ARCH)]
        rails = list(zip(cabinet, cabinet[1:])) + [((LANE, 32), (LANE, 100))]
        self.flippers = []
        for side in (-1, 1):
            rails.append(((45 + 34 * side, 75), (45 + 23 * side, 83)))
            ends = at(45 + 45 * side, 55) + at(45 + 34 * side, 75)
            sling = world.add_wall(*ends, thickness=rail + 1, kick=0.6 * self.height)
            paint(sling, 0x40E080)
            self.points[sling] = 10
            x, y = at(45 + 23 * side, 85)
            ends = (x, y, x - side * 0.185 * self.width, y)
            self.flippers.append(world.add_wall(*ends, 0.4, thickness=1.3 * radius, pivot=0))
            paint(self.flippers[-1], 0xFF5030)
        for start, end in rails:
            paint(world.add_wall(*at(*start) + at(*end), 0.5, thickness=rail), RAIL)
        for x, y, color in BUMPERS:
            size = int(min(2.5 * radius, self.height / 10)) + 0.5
            bumper = world.add_peg(*at(x, y), size, kick=0.9 * self.height)
            paint(bumper, color, hollow=self.kit.mono)
            self.points[bumper] = 100
        self.lamps = [world.add_region(*at(x, y), radius=int(1.2 * radius) + 0.5) for x, y in LAMPS]
        self.lane_x, self.rest_y = at((LANE + 100) / 2, PLUNGER)
        self.plunger = world.add_wall(*at(94, PLUNGER) + at(96, PLUNGER), 0, thickness=radius)
        paint(self.plunger, GOLD)
        self.ball = world.add_ball(self.lane_x, self.top, radius, elasticity=0.6)
        paint(self.ball, 0xF0F0FF)

    def serve(self) -> None:
        self.ball.x, self.ball.y = self.lane_x, self.rest_y - 3 * self.ball.radius
        self.ball.launch(0, 0)
        self.balls = self.balls % 3 + 1
        self.balls_text.show_number(self.balls)
        self.darken()

    def darken(self) -> None:
        self.unlit = self.lamps[:]
        for lamp in self.lamps:
            self.view.paint(lamp, UNLIT, hollow=True)

    def wants(self, side: int) -> bool:
        """Whether the player is working the left flipper, 0, or the right one, 1."""
        if self.keys:
            return self.kit.held(self.keys[side]) or self.kit.pressed(self.keys[side])
        return self.kit.tilt_x * (2 * side - 1) > 0.2

    def step(self) -> None:
        left, right, ball = self.wants(0), self.wants(1), self.ball
        if left + 2 * right != self.raised:
            self.raised, speed = left + 2 * right, 520 * self.height / self.width
            self.flippers[0].turn_to(-SWING if left else SWING, speed)
            self.flippers[1].turn_to(180 + SWING if right else 180 - SWING, speed)
        if ball.x < self.left + self.width * LANE / 100:
            if ball.y > self.top + self.height - ball.radius - 1:
                self.drain()
        elif (left or right) and ball.y > self.rest_y - 4 * ball.radius:
            self.drawn = min(self.drawn + 1, 40)
            self.plunger.move_to(self.lane_x, self.rest_y + self.drawn * self.height / 400)
        elif self.drawn:
            self.plunger.move_to(self.lane_x, self.rest_y)
            ball.y = self.rest_y - 2 * ball.radius
            ball.launch(-90, (1.8 + self.drawn / 60) * self.height)
            self.drawn = 0
            if self.banner.text:
                self.banner.text = ""
                self.add(-self.score)

    def drain(self) -> None:
        self.kit.tone(196, 0.3)
        if self.balls == 3:
            record = self.score > self.kit.recall("pinball")
            if record:
                self.kit.remember("pinball", self.score)
                self.best_text.show_number(self.score)
            self.banner.text = "NEW BEST" if record else "GAME OVER"
            print("GAME OVER. Score:", self.score)
        self.serve()

    def add(self, points: int) -> None:
        self.score += points
        if points > 0:
            self.kit.tone(600 + 2 * points, 0.02 + points / 4000)
        self.score_text.show_number(self.score)

    def on_hit(self, ball: object, other: object, speed: int) -> None:
        if other in self.unlit:
            self.unlit.remove(other)
            self.view.paint(other, GOLD)
            self.add(50 if self.unlit else 1000)
            if not self.unlit:
                self.darken()
        elif other in self.points:
            self.add(self.points[other])


game = Game(Kit(controls=False))
while True:
    game.kit.update()
