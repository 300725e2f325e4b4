"""Pool: clear the table in few shots. Turn the aim with the pad, or lean the board to either side.

Hold A while the power rises and falls, and let go to shoot. B aims at the next ball. A shake racks
the balls again or, on a board with no buttons, shoots.
"""

from math import atan2, cos, degrees, radians, sin

from displayio import Group, Palette
from vectorio import Circle, Rectangle

from tiltball import World
from tiltball.kit import Kit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

RATE = 30
COLORS = (0xFFD020, 0x2060FF, 0xFF3020, 0x9040E0, 0x202028, 0xFF8820, 0x20D0D0, 0xFF70B0)
WOOD, CLOTH, CUSHION, CHALK = 0x482010, 0x107840, 0x085028, 0xFFF0C8


def ink(color: int) -> Palette:
    palette = Palette(1)
    palette[0] = color
    return palette


class Game:
    def __init__(self, kit: Kit) -> None:
        self.kit = kit
        scale = 2 if min(kit.width, kit.height) > 160 else 1
        edge = kit.height // 16 + 1 if kit.mono else kit.width // (9 if kit.round else 20)
        self.width = width = kit.width - 2 * edge
        self.height = height = min(kit.height - 2 * edge - 8 * scale, width * 9 // 16)
        self.radius = max(1.5, round(height / 10) / 2)
        self.pockets = [(x, y) for x in (0, width // 2, width) for y in (0, height)]
        # The arena is the cloth, and its edges are the cushions.
        self.world = World(width, height, RATE, drag=0.5, braking=width / 10)
        self.world.on_hit = self.on_hit
        self.view = view = kit.show(self.world, each_step=self.step)
        top = (kit.height - height) // 2 if scale == 2 else kit.height - edge - height
        view.group.x, view.group.y = edge, top
        kit.group.insert(0, self.draw_table(edge, top))
        x, y = kit.width / 2, (top - edge) / 2 + 12 * kit.round
        places = (x / 2, y, x * 3 / 2, y) if scale == 1 else (x, y, x, kit.height - y)
        self.shots_text = kit.add_text("SHOTS 00", *places[:2], CHALK, scale)
        self.best_text = kit.add_text("BEST --", *places[2:], CHALK, scale)
        self.banner = view.add_text("", width / 2, height / 2, CHALK, scale, background=CLOTH)
        self.aim = view.add_line(0, 0, 0, 0, CHALK)
        self.rack()

    def draw_table(self, left: int, top: int) -> Group:
        table, size = Group(x=left, y=top), int(1.8 * self.radius)
        boxes = ((self.width, WOOD), (size // 2, CUSHION), (0, CLOTH))
        for more, color in ((1, 0xFFFFFF), (0, 0)) if self.kit.mono else boxes:
            w, h = self.width + 2 * more, self.height + 2 * more
            table.append(Rectangle(pixel_shader=ink(color), width=w, height=h, x=-more, y=-more))
        for radius, color in ((size, 0xFFFFFF if self.kit.mono else CUSHION), (size - 1, 0)):
            for x, y in self.pockets:
                table.append(Circle(pixel_shader=ink(color), radius=radius, x=x, y=y))
        return table

    def rack(self) -> None:
        for ball in self.world.bodies:
            self.world.remove(ball)
        self.cue = self.world.add_ball(self.width / 4, self.height / 2, self.radius, 0, 0, 0.95)
        self.view.paint(self.cue, 0xFFFFFF)
        pitch = 2 * self.radius + 0.75  # balls that lean on each other would deaden the break
        for number, (row, at) in enumerate((r, a) for r in range(5) for a in range(r + 1)):
            x, y = self.width * 2 / 3 + row * pitch * 0.87, self.height / 2 + (at - row / 2) * pitch
            ball = self.world.add_ball(x, y, self.radius, elasticity=0.95)
            self.view.paint(ball, COLORS[number % 8], hollow=self.kit.mono)
        self.balls = self.world.bodies[1:]
        self.angle = self.power = 0.0
        self.shots = self.held = self.target = 0
        self.banner.text = ""
        self.shots_text.show_number(0)
        if best := self.kit.recall("pool"):
            self.best_text.text = f"BEST {best:02}"

    def step(self) -> None:
        kit, x, y = self.kit, self.cue.x, self.cue.y
        if not (self.balls and self.world.resting):
            self.aim.move_ends(-1, -1, -1, -1)  # off the table
            return
        if kit.held("a") or kit.pressed("a"):
            self.held += 1
            self.power = 1 - abs(self.held % (2 * RATE) / RATE - 1)
        elif self.held:
            self.shoot(self.power)
        elif "left" in kit.buttons:  # up and down turn it finely
            self.angle += 3 * (kit.held("right") - kit.held("left"))
            self.angle += 0.375 * (kit.held("down") - kit.held("up"))
        else:  # and so does a slight lean
            self.angle += 9 * kit.tilt_x * abs(kit.tilt_x)
        self.angle %= 360
        length, angle = self.width * (0.2 + 0.2 * self.power), radians(self.angle)
        self.aim.move_ends(x, y, x + length * cos(angle), y + length * sin(angle))

    def shoot(self, power: float) -> None:
        self.cue.launch(self.angle, self.width * (0.4 + 2.4 * power))
        self.held, self.power, self.shots = 0, 0, self.shots + 1
        self.shots_text.show_number(self.shots)

    def on_hit(self, ball: "Any", other: object, speed: int) -> None:
        """A ball drops if it met a cushion at a pocket. It has since rolled for part of a step."""
        if not isinstance(other, str):
            if speed > self.width / 8:
                self.kit.tone(2400, min(speed / self.width, 2) / 100)
            return
        gap = min(ball.x, self.width - ball.x, ball.y, self.height - ball.y) - ball.radius
        x, y = ball.x - ball.vx * gap / speed, ball.y - ball.vy * gap / speed
        if all(abs(x - at) + abs(y - on) > 3.5 * ball.radius for at, on in self.pockets):
            return
        self.kit.tone(196 if ball is self.cue else 784, 0.15)
        if ball is self.cue:  # a foul, which costs a shot
            ball.x, ball.y, ball.vx, ball.vy = self.width / 4, self.height / 2, 0, 0
            self.shots += 1
            self.shots_text.show_number(self.shots)
            return
        self.world.remove(ball)
        self.balls.remove(ball)
        if not self.balls:
            self.kit.remember("pool", min(self.shots, self.kit.recall("pool", self.shots)))
            self.banner.text = "TABLE CLEARED!"
            print("YOU WIN! Shots:", self.shots)


game = Game(Kit(controls=False))
while True:
    shaken, next_ball = game.kit.update() == "relaunch", game.kit.pressed("b")
    if shaken and game.balls and not game.kit.buttons:
        if game.world.resting:
            game.shoot(0.6)
    elif shaken or (next_ball and not game.balls):
        game.rack()
    elif next_ball:
        game.target = (game.target + 1) % len(game.balls)
        ball = game.balls[game.target]
        game.angle = degrees(atan2(ball.y - game.cue.y, ball.x - game.cue.x))
