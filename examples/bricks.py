"""Break the bricks. Tilt moves the paddle; relaunch, or a shake, starts a new game."""

from tiltball import Random, World
from tiltball.kit import Kit

COLORS = (0xFF4030, 0xFF8820, 0x30D050, 0x30A0FF)
COLUMNS = 7


class Game:
    def __init__(self, kit: Kit) -> None:
        self.kit = kit
        self.random = Random()
        margin = kit.width * 3 // 20 if kit.round else 0  # leaves the square inside the circle
        scale = 2 if min(kit.width, kit.height) > 160 else 1
        width, height = kit.width - 2 * margin, kit.height - 2 * margin
        self.top = top = 9 * scale  # the score goes above this
        self.unit = unit = max(3, min(width, height - top) // 22)  # a brick's thickness
        self.reach = reach = width // 10  # half of the paddle

        self.world = world = World(width, height)
        ground = 0x101830 if kit.round else 0  # shows where the walls are
        self.view = view = kit.show(world, background=ground, each_step=self.step)
        view.group.x = view.group.y = margin
        view.paint(world.add_wall(0, top + 0.5, width, top + 0.5), 0x506080)
        y = height - 1 - unit / 2
        self.paddle = world.add_wall(width / 2 - reach, y, width / 2 + reach, y, thickness=unit)
        self.ball = world.add_ball(width / 2, height / 2, (unit + 1) / 2, elasticity=1)
        self.sparks = world.add_emitter(
            0, 0, 6, radius=unit / 6, speed=(8 * unit, 20 * unit), life=(0.2, 0.4), repeat=False
        )
        view.paint(self.paddle, 0x20E0D0)
        view.paint(self.ball, 0xFFFFFF)
        view.paint(self.sparks, 0xFFD020)
        self.score_text = view.add_text("000", 10 * scale, 5 * scale, scale=scale)
        self.lives_text = view.add_text("Lives 0", width - 23 * scale, 5 * scale, scale=scale)
        middle = (top + height) / 2
        self.banner = view.add_text("", width / 2, middle, 0xFFD020, scale, background=ground)
        self.bricks: dict[object, int] = {}  # and the points for each
        world.on_hit = self.on_hit
        self.restart()

    def restart(self) -> None:
        for brick in self.bricks:
            self.world.remove(brick)
        self.bricks.clear()
        unit, pitch = self.unit, self.world.width // COLUMNS
        rows = max(1, min(len(COLORS), int(self.world.height - self.top) // (5 * unit)))
        for row in range(rows):
            y = self.top + 2 + (row + rows // 2) * (unit + 1 + unit // 6) + unit / 2
            for column in range(COLUMNS):
                x = self.world.width / 2 + (column - (COLUMNS - 1) / 2) * pitch
                half = (pitch - unit) / 2 - 1
                brick = self.world.add_wall(x - half, y, x + half, y, thickness=unit)
                self.view.paint(brick, COLORS[row])
                self.bricks[brick] = 5 * (rows - row)
        self.score, self.lives = 0, 3
        self.kit.paused = False
        self.serve()

    def serve(self) -> None:
        self.wait = self.world.rate  # steps until the ball leaves the paddle
        self.speed = (self.world.height - self.top) * 0.7 + 15
        self.score_text.show_number(self.score)
        self.lives_text.show_number(self.lives)
        self.banner.text = ""
        if not (self.lives and self.bricks):
            verdict = "GAME OVER" if self.bricks else "YOU WIN!"
            self.banner.text = verdict + "\nShake to play"
            print(verdict, "Score:", self.score)

    def step(self) -> None:
        # Half a g takes the paddle to the wall. It eases there, which hides a trembling hand.
        lean = max(-1, min(2 * self.kit.tilt_x, 1))
        goal = self.world.width / 2 + lean * (self.world.width / 2 - self.reach)
        paddle = self.paddle
        paddle.move_to(paddle.x + (goal - paddle.x) / 3, paddle.y)
        if self.wait:
            self.ball.x = round(paddle.x)  # so that both pictures move by the same pixels
            self.ball.y = paddle.y - self.unit - 1.5
            if self.lives and self.bricks:
                self.wait -= 1
            self.ball.launch(self.random.randint(-120, -60), 0 if self.wait else self.speed)

    def on_hit(self, body: object, other: object, speed: int) -> None:
        ball = self.ball
        if self.wait:
            return  # a second hit in the step that ended the rally
        if other == "bottom":
            self.lives -= 1
            self.kit.tone(196, 0.3)
            self.serve()
        elif other is self.paddle and ball.y < self.paddle.y:
            # The player aims: the further from the middle, the flatter the ball leaves.
            ball.launch(-90 + 45 * (ball.x - self.paddle.x) / self.reach, self.speed)
            self.kit.tone(440, 0.03)
        elif other in self.bricks:
            self.world.remove(other)
            self.kit.tone(660 + 44 * self.bricks[other], 0.03)
            self.score += self.bricks.pop(other)
            self.score_text.show_number(self.score)
            self.sparks.move_to(ball.x, ball.y)
            self.sparks.burst()
            self.speed *= 1.02
            if not self.bricks:
                self.serve()
        if abs(ball.vy) < self.speed / 3:
            # A brick's round end can leave the ball going from side to side for ever.
            ball.vy = self.speed / 3 if ball.vy > 0 else -self.speed / 3


kit = Kit()
game = Game(kit)
while True:
    if kit.update() == "relaunch":
        game.restart()
