"""Roll the ball to the goal, against the clock. Each win brings a finer maze, with more holes."""

from tiltball.scenes import Scene

# What is known of a cell, in bits.
OPEN_RIGHT = 1
OPEN_DOWN = 2
IN_MAZE = 4
VISITED = 8

GREY, GREEN, RED = 0x90A0B0, 0x30E050, 0xFF3040

# A small heap has no room for the code that draws obstacles, so only the holes use that.
CODE_BYTES = 22_000  # for walls, regions, marks and text
CELL_BYTES = 350  # with some to spare
ROUND_HOLES_BYTES = 21_000


class Maze(Scene):
    wins = 0  # on the class, since each round is a new scene

    def build(self) -> None:
        world = self.make_world(drag=1.5)
        scale = 2 if self.short > 160 else 1
        places = self.lay_out((14 if self.kit.round else 9) * scale)
        self.carve(places[0])
        # One thing of each kind comes before the many walls, since its code needs room to load.
        x, y = self.centre(places.pop())
        side = self.cell * 2 // 3
        self.goal = world.add_region(x, y, side, side)
        self.verdict = self.view.add_text(
            "", self.width / 2, self.height / 2, GREEN, scale, background=0
        )
        world.on_hit = self.on_hit
        self.add_walls(OPEN_DOWN, 1, self.stride)
        self.add_walls(OPEN_RIGHT, self.stride, 1)

        cell = self.cell
        self.start_x, self.start_y = self.centre(places.pop(0))
        radius = min((cell + 1) // 2 / 2, self.short / 24 + 2)
        self.ball = world.add_ball(
            self.start_x, self.start_y, radius, cell, cell, self.elasticity(0.25)
        )
        self.view.paint(self.ball, 0xFFD020, trail=self.trail(0))
        for away in (scale - side, side - scale):
            self.view.add_mark(x + away / 2, y, scale, side, GREEN)
            self.view.add_mark(x, y + away / 2, side, scale, GREEN)
        self.view.add_mark(x, y, side - 4 * scale, side - 4 * scale, GREEN)
        self.add_holes(places)

        timer = "Time 000" if self.width >= 48 else "000"
        y = int(self.top + 0.5) - 5 * scale
        self.timer = self.view.add_text(timer, self.width / 2, y, scale=scale)
        self.steps = self.falling = 0
        self.won_at = -1

    def lay_out(self, bar: int) -> list[int]:
        """Fits a grid under a bar for the timer. Returns the maze's cells, row by row."""
        width, height = self.width - 2, self.height - bar - 1
        cell = max(min(13, (self.short - 10) // 2), self.short // (8 if self.kit.round else 7) - 1)
        cell = max(10, cell * (12 - min(self.wins, 3)) // 12)
        room = max(0, self.free_bytes() - CODE_BYTES) // CELL_BYTES
        most = max(4, self.afford(min((width // cell) * (height // cell), room)))
        while (width // cell) * (height // cell) > most and 2 * cell + 2 <= min(width, height):
            cell += 1
        columns, rows = width // cell, height // cell
        self.cell = cell
        self.thickness = max(1, min(cell // 8, 4))
        shift = self.thickness % 2 / 2  # an odd thickness is centred on a pixel
        self.left = (self.width - columns * cell) // 2 - shift
        self.top = bar + (height + 2 - rows * cell) // 2 - shift
        # A border of unused cells spares every test for an edge.
        self.stride = stride = columns + 2
        self.cells = bytearray(stride * (rows + 2))
        places = [(1 + n // columns) * stride + 1 + n % columns for n in range(columns * rows)]
        places = [place for place in places if self.is_clear_of_rim(place, cell // 2)]
        for place in places:
            self.cells[place] = IN_MAZE
        return places

    def centre(self, place: int) -> tuple[float, float]:
        row, column = divmod(place, self.stride)
        return self.left + (column - 0.5) * self.cell, self.top + (row - 0.5) * self.cell

    def is_clear_of_rim(self, place: int, margin: int) -> bool:
        x, y = self.centre(place)
        x, y = int(2 * x - self.width), int(2 * y - self.height)
        return not self.kit.round or x * x + y * y <= (self.short - 2 * margin) ** 2

    def carve(self, start: int) -> None:
        """A depth-first walk, which leaves one way between any two cells."""
        cells = self.cells
        path = [start]
        while path:
            here = path[-1]
            cells[here] |= VISITED
            ways = (here - 1, here + 1, here - self.stride, here + self.stride)
            fresh = [way for way in ways if cells[way] == IN_MAZE]
            if fresh:
                there = fresh[self.random.randint(0, len(fresh) - 1)]
                cells[min(here, there)] |= OPEN_RIGHT if abs(here - there) == 1 else OPEN_DOWN
                path.append(there)
            else:
                path.pop()

    def add_walls(self, opening: int, along: int, across: int) -> None:
        """One wall for each unbroken run of cells that are closed to the cell `across` further."""
        cells = self.cells
        closed = [
            (cells[place] | cells[place + across]) & IN_MAZE and not cells[place] & opening
            for place in range(len(cells) - across)
        ] + [False] * across
        corner = self.cell / 2  # from a centre to its lower right corner
        for first in range(len(cells)):
            if closed[first] and not closed[first - along]:
                last = first
                while closed[last + along]:
                    last += along
                x1, y1 = self.centre(first - along)
                x2, y2 = self.centre(last)
                self.add_wall(x1 + corner, y1 + corner, x2 + corner, y2 + corner)

    def add_wall(self, x1: float, y1: float, x2: float, y2: float) -> None:
        thick = self.thickness
        self.view.hide(self.world.add_wall(x1, y1, x2, y2, thickness=thick))
        self.view.add_mark((x1 + x2) / 2, (y1 + y2) / 2, x2 - x1 + thick, y2 - y1 + thick, GREY)

    def add_holes(self, places: list[int]) -> None:
        """Each lies towards a corner of its cell, so a ball that hugs the far walls gets by."""
        cell = self.cell
        places = [place for place in places[1:] if self.is_clear_of_rim(place, cell)]
        self.hole_radius = self.ball.radius
        are_round = self.free_bytes() > ROUND_HOLES_BYTES
        self.hole_offset = (cell + 3) // 6
        for _ in range(min(2 * self.wins, len(places) // 6)):
            x, y = self.centre(places.pop(self.random.randint(0, len(places) - 1)))
            x += (2 * self.random.randint(0, 1) - 1) * self.hole_offset
            y += (2 * self.random.randint(0, 1) - 1) * self.hole_offset
            hole = self.world.add_region(x, y, radius=self.hole_radius)
            if are_round:
                self.view.paint(hole, RED, hollow=True)
            else:
                self.view.add_mark(x, y, 1.5 * self.hole_radius, 1.5 * self.hole_radius, RED)

    def on_hit(self, ball: object, other: object, speed: int) -> None:
        if self.won_at >= 0 or self.falling or not isinstance(other, type(self.goal)):
            return
        if other is self.goal:
            Maze.wins += 1
            self.kit.tone(1568, 0.4)
            self.won_at = self.steps
            self.verdict.text = f"WON!\n{self.steps / self.world.rate:.1f} s"
        else:
            self.hole = other
            self.kit.tone(196, 0.3)
            self.falling = self.world.rate // 2

    def update(self) -> None:
        self.steps = min(self.steps + 1, 1 << 29)
        if self.falling:
            # The hole holds the ball for a moment, and then it starts again.
            self.falling -= 1
            self.ball.x = self.hole.x if self.falling else self.start_x
            self.ball.y = self.hole.y if self.falling else self.start_y
            self.ball.launch(0, 0)
        if self.won_at >= 0:
            self.finished = self.steps > self.won_at + 3 * self.world.rate
        elif not self.steps % self.world.rate:
            self.timer.show_number(self.steps // self.world.rate)
