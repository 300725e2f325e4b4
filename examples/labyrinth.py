"""Lay the board flat, and roll the ball past the holes to the goal. Relaunch starts afresh."""

from tiltball import World
from tiltball.kit import Kit

# A row or column of # is a wall, O is a hole, S the start and G the goal. Add your own, any size.
LEVELS = (
    """
    ###############
    #S  #       #O#
    #   #   #   # #
    #       #     #
    #####O###   ###
    #       #     #
    #   #   ###   #
    #G  #O       O#
    ###############
    """,
    """
    ###############
    #S           O#
    #####O#####   #
    #O            #
    #   #####O#####
    #     #O      #
    ###   #   #   #
    #O        #  G#
    ###############
    """,
    """
    ###############
    #S#O     O#  G#
    # #   #   #   #
    # #   #   O   #
    # O   #   #   #
    # #   O   #  O#
    # #   #   #   #
    #    O#O      #
    ###############
    """,
)
RATE = 60
BOARD, WOOD, HOLE, GOAL = 0xC89858, 0x603010, 0x140C08, 0x108838


def runs(line: str) -> list[tuple[int, int]]:
    """The first and last place of each run of two or more #."""
    line = " " + line + " "
    firsts = [at for at in range(len(line)) if line[at : at + 3] == " ##"]
    return [(first, line.index(" ", first + 1) - 2) for first in firsts]


class Game:
    def __init__(self, kit: Kit) -> None:
        self.kit = kit
        scale = 2 if min(kit.width, kit.height) > 160 else 1
        if kit.width > 1.5 * kit.height:  # the numbers go beside the maze, or else above and below
            self.area = (0, 0, kit.width - 34, kit.height)
            places = (kit.width - 17.0, kit.height / 4), (kit.width - 17.0, kit.height * 3 / 4)
            texts = "LEVEL\n0", "TIME\n000"
        else:
            x, y = (26, 48) if kit.round else (0, 14 * scale)
            self.area = (x, y, kit.width - 2 * x, kit.height - 2 * y)
            places = (kit.width / 2, y * 0.6), (kit.width / 2, kit.height - y * 0.6)
            texts = "LEVEL 0", "TIME 000"
        self.level_text = kit.add_text(texts[0], *places[0], WOOD, scale)
        self.time_text = kit.add_text(texts[1], *places[1], WOOD, scale)
        middle = self.area[0] + self.area[2] / 2
        self.banner = kit.add_text("", middle, kit.height / 2, 0xFFE8B0, scale, background=WOOD)
        self.best = kit.recall("labyrinth", 999)
        self.open(0)

    def at(self, column: int, row: int) -> tuple[float, float]:
        return self.left + column * self.pitch_x, self.top + row * self.pitch_y

    def open(self, level: int) -> None:
        if not level:
            self.steps = 0
        self.level, self.wait, self.banner.text = level, 0, ""
        self.level_text.show_number(level + 1)
        self.rows = rows = [row.strip() for row in LEVELS[level].strip().split("\n")]
        left, top, width, height = self.area
        rail = 1 if self.kit.mono else height // 32 | 1  # odd, so that a wall lies on whole pixels
        across, down = len(rows[0]) - 1, len(rows) - 1
        self.pitch_x, self.pitch_y = (width - rail) / across, (height - rail) / down
        self.left, self.top = left + rail / 2, top + rail / 2
        cell = min(self.pitch_x, self.pitch_y)

        self.world = world = World(self.kit.width, self.kit.height, RATE, drag=1.5)
        view = self.kit.show(world, 40 * cell, background=BOARD, each_step=self.step)
        walls = [line.replace("O", " ").replace("S", " ").replace("G", " ") for line in rows]
        ends = [self.at(a, y) + self.at(b, y) for y in range(down + 1) for a, b in runs(walls[y])]
        for x in range(across + 1):
            column = "".join(line[x] for line in walls)
            ends += [self.at(x, a) + self.at(x, b) for a, b in runs(column)]
        for wall in ends:
            view.paint(world.add_wall(*wall, thickness=rail), WOOD)
        self.sinks = []  # the holes and the goal
        for y, row in enumerate(rows):
            for x, letter in enumerate(row):
                if letter == "O":
                    hole = world.add_region(*self.at(x, y), radius=0.6 * cell)
                    view.paint(hole, HOLE, hollow=self.kit.mono)
                    self.sinks.append(hole)
                elif letter == "G":
                    self.goal = world.add_region(*self.at(x, y), cell, cell)
                    view.paint(self.goal, GOAL)
                elif letter == "S":
                    self.start = self.at(x, y)
        self.ball = world.add_ball(*self.start, max(1.5, 0.4 * cell), elasticity=0.3)
        view.paint(self.ball, 0xF0F4FF)
        self.sinks.append(self.goal)
        world.on_hit = self.on_hit

    def on_hit(self, ball: object, other: object, speed: int) -> None:
        for sink in self.sinks:
            if sink is other and not self.wait:
                self.sink, self.wait = sink, RATE * 2 // 3
                self.kit.tone(1568 if sink is self.goal else 196, 0.3)

    def step(self) -> None:
        if self.wait:  # the ball sinks to the middle of whatever has caught it
            self.ball.vx = 12 * (self.sink.x - self.ball.x)
            self.ball.vy = 12 * (self.sink.y - self.ball.y)
            if not self.banner.text:
                self.wait -= 1
                if not self.wait:
                    self.finish()
        else:
            self.steps += 1
            if self.steps % RATE == 1:
                self.time_text.show_number(self.steps // RATE)

    def finish(self) -> None:
        if self.sink is not self.goal:
            self.ball.x, self.ball.y = self.start
            self.ball.launch(0, 0)
        elif self.level + 1 < len(LEVELS):
            self.open(self.level + 1)
        else:
            self.best = min(self.best, self.steps // RATE)
            self.kit.remember("labyrinth", self.best)
            self.banner.text = f" YOU WIN! \n BEST {self.best:3} "
            self.wait = 1
            print("YOU WIN! Seconds:", self.steps // RATE)


game = Game(Kit())
while True:
    if game.kit.update() == "relaunch":
        game.open(0)
