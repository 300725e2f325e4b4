"""Knock the gold blocks off their towers. Lean the board to aim; a button, or a shake, shoots.

Each that falls earns another stone.
"""

from math import cos, radians, sin

from tiltball import Random, World
from tiltball.kit import Kit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SKY, WOOD, GOLD, GRASS, INK = 0x141C3A, 0xB87840, 0xFFD020, 0x40A050, 0xFFFFFF
STONES = 3  # at the start
DOTS = 4  # that show the aim
PATIENCE = 4  # seconds that a shot may last


class Game:
    def __init__(self, kit: Kit) -> None:
        self.kit = kit
        self.random = Random()
        scale = 2 if kit.width > 200 and not kit.round else 1
        margin = kit.width // 10 if kit.round else 0  # leaves a wide field inside the circle
        width = kit.width - 2 * margin
        height = kit.height - 4 * margin - 2 * scale
        self.unit = unit = min(width // 28, height // 10)  # the thickness of a beam
        self.gravity, self.speed = width, 1.1 * width  # so that a stone can cross the field
        self.world = world = World(width, height, 40 if kit.native else 25, (0, width), drag=0.1)
        self.view = view = kit.show(world, background=SKY, each_step=self.step)
        view.group.x, view.group.y = margin, 2 * margin
        view.add_mark(width / 2, height + scale, width, 2 * scale, GRASS)
        self.sling = x, y = 3 * unit, height - 4 * unit
        view.add_mark(x, y + 2.5 * unit, unit / 2, 3 * unit, WOOD)
        self.dots = [view.add_mark(0, 0, 0, 0, INK) for _ in range(DOTS)]
        self.stone = world.add_ball(x, y, 0.75 * unit, elasticity=0.3, mass=4 * unit * unit)
        view.paint(self.stone, 0xC0C8D0)
        self.stones_text = view.add_text("o 0", 11 * scale, 5 * scale, INK, scale)
        self.score_text = view.add_text("000", width / 2 - 14 * scale, 5 * scale, GOLD, scale)
        self.best_text = view.add_text("BEST 000", width - 25 * scale, 5 * scale, INK, scale)
        self.banner = view.add_text("", width / 2, max(height / 3, 15), GOLD, scale, background=SKY)
        self.angle = -30.0
        self.aims = [self.angle] * (world.rate // 2)  # of the last half second
        self.flight = 0  # steps since the shot
        self.restart()

    def restart(self) -> None:
        self.score, self.stones = 0, STONES
        self.banner.text = ""
        self.best_text.show_number(self.kit.recall("slingshot"))
        self.build()
        self.add(0, 0)

    def build(self) -> None:
        for block in self.world.bodies[1:]:
            self.world.remove(block)
        self.targets: list[Any] = []
        unit, towers = self.unit, 3 if self.kit.native else 2
        for tower in range(towers):
            x = self.world.width * (0.85 - 0.4 * tower / (towers - 1))
            x -= self.random.randint(0, unit)
            y = self.world.height
            most = max(3, min(8, int(y) // (3 * unit)))
            tall = self.random.randint(max(3, most - 3), most) * unit
            if (tower + self.score) % 2:  # a gate
                for side in (-1.5, 1.5):
                    self.lay(x + side * unit, y, unit, tall)
                y = self.lay(x, y - tall, 5 * unit, unit)
            else:
                y = self.lay(x, y, 1.5 * unit, tall + unit)
            self.lay(x, y, 1.5 * unit, 1.5 * unit, True)

    def lay(
        self, x: float, bottom: float, width: float, height: float, gold: bool = False
    ) -> float:
        """Returns where its top is."""
        block = self.world.add_box(x, bottom - height / 2, width, height, 0, 0, 0.1, collides=True)
        self.view.paint(block, GOLD if gold else WOOD, hollow=gold and self.kit.mono)
        if gold:
            block.fallen_y = block.y + 2 * self.unit
            self.targets.append(block)
        return bottom - height

    def add(self, points: int, stones: int) -> None:
        self.score += points
        self.stones += stones
        self.score_text.show_number(self.score)
        self.stones_text.show_number(self.stones)

    def step(self) -> None:
        for target in self.targets:
            if target.y > target.fallen_y and not self.banner.text:
                self.targets.remove(target)
                self.world.remove(target)
                self.kit.tone(1320, 0.08)
                self.add(1, self.stones < 9)
                break
        if not (self.flight or self.targets):
            self.build()
        if not self.flight:
            self.aim()
        elif self.flight < PATIENCE * self.world.rate and not self.world.resting:
            self.flight += 1
        else:
            self.end_shot()

    def aim(self) -> None:
        """Half a g to the left aims straight up, and as much to the right level."""
        self.angle += (max(-85, min(90 * self.kit.tilt_x - 45, 0)) - self.angle) / 3
        self.aims.pop(0)
        self.aims.append(self.angle)
        stone = self.stone
        stone.x, stone.y = x, y = self.sling
        stone.launch(0, 0)
        vx, vy = self.speed * cos(radians(self.angle)), self.speed * sin(radians(self.angle))
        size = 0 if self.banner.text else 1 + self.unit // 5
        for number in range(DOTS):
            time = (number + 1) / 14
            fall = self.gravity * time * time / 2
            self.dots[number].place(x + vx * time, y + vy * time + fall, size, size)

    def end_shot(self) -> None:
        self.flight = 0
        if not self.stones:
            record = self.score > self.kit.recall("slingshot")
            if record:
                self.kit.remember("slingshot", self.score)
            self.banner.text = "NEW BEST" if record else "GAME OVER"
            self.kit.tone(1568 if record else 196, 0.4)
            print("GAME OVER. Score:", self.score)

    def shoot(self, angle: float) -> None:
        self.stone.launch(angle, self.speed)
        self.flight = 1
        self.add(0, -1)
        self.kit.tone(330, 0.05)
        for dot in self.dots:
            dot.place(0, 0, 0, 0)

    def frame(self) -> None:
        kit = self.kit
        shaken = kit.update() == "relaunch"
        if (shaken or kit.pressed("a") or kit.pressed("b")) and not self.flight:
            if self.banner.text:
                self.restart()
            else:
                self.shoot(self.aims[0] if shaken else self.angle)  # a shake upsets the tilt


game = Game(Kit(controls=False))
while True:
    game.frame()
