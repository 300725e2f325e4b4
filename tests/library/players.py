"""Players for the four games. They watch a game's variables, and act by tilt and buttons alone.

Each steers by what it sees from moment to moment, so none depends on where a ball happens to go.
"""

from collections import deque
from math import atan2, copysign, cos, degrees, dist, radians, sqrt


def clamp(value, limit):
    return round(max(-limit, min(value, limit)), 4)


class Player:
    PATIENCE = 60  # board seconds

    def __init__(self, board):
        self.board = board
        board.tilt(0, 0)
        board.run(0.1)
        self.game = board.variables["game"]
        self.buttons = self.game.kit.buttons

    def play(self, until, seconds=PATIENCE):
        end = self.board.seconds + seconds
        while not until():
            assert self.board.seconds < end, "the player ran out of time"
            self.move()

    def hold(self, button, seconds):
        self.board.do(f"hold {button} {seconds:.3f}")
        self.board.run(seconds + 0.06)


class PinballPlayer(Player):
    flips = True

    def move(self):
        game, ball = self.game, self.game.ball
        if abs(ball.x - game.lane_x) < ball.radius and abs(ball.vy) < 1:
            self.work(0, 0.2 + self.board.seconds % 0.6)
            self.board.run(0.2)
        elif self.flips and ball.vy > 0 and ball.y > game.at(0, 82)[1]:
            self.work(int(ball.x > game.at(45, 0)[0]), 0.15)
        self.board.run(0.02)

    def work(self, side, seconds):
        if self.buttons:
            self.hold(self.game.keys[side], seconds)
        else:
            self.board.tilt(side - 0.5, 0)
            self.board.run(seconds)
            self.board.tilt(0, 0)


class LabyrinthPlayer(Player):
    goal = "G"

    def move(self):
        game, ball = self.game, self.game.ball
        here = round((ball.x - game.left) / game.pitch_x), round((ball.y - game.top) / game.pitch_y)
        x, y = game.at(*self.towards_goal().get(here, here))
        cell = min(game.pitch_x, game.pitch_y)
        lean = ((x - ball.x - 0.2 * ball.vx) / cell, (y - ball.y - 0.2 * ball.vy) / cell)
        self.board.tilt(*(clamp(0.7 * each, 0.7) for each in lean))
        self.board.run(0.05)

    def towards_goal(self):
        """For each open place, its neighbour on the shortest way."""
        rows = self.game.rows
        places = {(x, y): letter for y, row in enumerate(rows) for x, letter in enumerate(row)}
        onward = {place: place for place, letter in places.items() if letter == self.goal}
        queue = deque(onward)
        while queue:
            x, y = place = queue.popleft()
            for near in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
                if places.get(near, "#") not in "#O" and near not in onward:
                    onward[near] = place
                    queue.append(near)
        return onward


def bearing(start, end):
    return degrees(atan2(end[1] - start[1], end[0] - start[0]))


class PoolPlayer(Player):
    def move(self):
        game = self.game
        if game.world.resting and game.balls:
            self.aim(self.best_angle())
            self.board.tilt(0, 0)
            if self.buttons:
                self.hold("a", 0.4 + self.board.seconds % 0.3)
            else:
                self.board.do("shake")
                self.board.run(1)
        self.board.run(0.2)

    def best_angle(self):
        """At the place from which a ball leaves for a pocket, for the shortest and fullest hit."""
        game = self.game
        cue, across = (game.cue.x, game.cue.y), 2 * game.radius
        balls = [(ball.x, ball.y) for ball in game.balls]
        shots = []
        for ball in balls:
            for pocket in game.pockets:
                run = dist(ball, pocket)
                touch = [at + (at - to) * across / run for at, to in zip(ball, pocket, strict=True)]
                fullness = cos(radians(bearing(cue, touch) - bearing(ball, pocket)))
                in_the_way = sum(
                    dist(start, other) + dist(other, end) < dist(start, end) + across / 3
                    for start, end in ((cue, touch), (ball, pocket))
                    for other in balls
                    if other != ball
                )
                ease = (
                    fullness * abs(fullness) / (run + dist(cue, touch) / 2) / (1 + 9 * in_the_way)
                )
                shots.append((ease, bearing(cue, touch)))
        return max(shots)[1]

    def aim(self, angle):
        for _ in range(200):
            error = (angle - self.game.angle + 180) % 360 - 180
            if abs(error) < 0.7:
                return
            if "left" in self.buttons:
                coarse = abs(error) > 6
                names = ("left", "right") if coarse else ("up", "down")
                self.hold(names[error > 0], max(0.03, abs(error) / (110 if coarse else 14)))
            else:
                self.board.tilt(clamp(copysign(sqrt(abs(error) / 60), error), 0.9), 0)
                self.board.run(0.07)
        raise AssertionError("the aim does not turn")


class FruitPlayer(Player):
    def move(self):
        """Drops the fruit over the highest of its kind."""
        game, board = self.game, self.board
        if game.held:
            equals = [ball for ball in game.fruit if ball.kind == game.held.kind]
            self.carry_to(min(equals, key=lambda ball: ball.y).x if equals else self.elsewhere())
            board.do("tap a" if self.buttons else "shake")
            board.run(0.15 if self.buttons else 1)
        board.run(0.1)

    def elsewhere(self):
        return self.game.world.width / 2 + (self.board.seconds % 1.7 - 0.85) * self.game.reach

    def carry_to(self, x):
        game = self.game
        if "left" in self.buttons:
            seconds = abs(x - game.hand_x) / (2 * game.unit * game.world.rate)
            self.hold("right" if x > game.hand_x else "left", seconds)
        else:
            self.board.tilt(clamp((x - game.world.width / 2) / game.reach / 2, 0.5), 0)
            self.board.run(0.3)


class SlingshotPlayer(Player):
    def move(self):
        """Shoots at the nearest target, on the flatter of the two paths."""
        game, board = self.game, self.board
        if not game.flight:
            target = min(game.targets, key=lambda block: block.x)
            across, up = target.x - game.sling[0], game.sling[1] - target.y
            square, gravity = game.speed**2, game.gravity
            root = sqrt(square**2 - gravity * (gravity * across**2 + 2 * up * square))
            angle = degrees(atan2(square - root, gravity * across)) + 2  # for the drag
            board.tilt(clamp((45 - angle) / 90, 0.6), 0)
            board.run(0.8)
            board.do("tap a" if self.buttons else "shake")
        board.run(0.3)


class HillPlayer(Player):
    def move(self):
        game, board = self.game, self.board
        way = copysign(1, game.goal * game.pitch - game.cart.x)
        if abs(game.cart.angle) > 100:
            board.do("tap a" if self.buttons else "shake")
            board.run(1)
        elif "left" in self.buttons:
            self.hold("right" if way > 0 else "left", 0.2)
        else:
            board.tilt(0.27 * way, 0)
            board.run(0.2)
