"""A new maze each round. Roll the ball to the goal, against the clock."""

from tiltball.scenes import Scene


class Maze(Scene):
    def build(self) -> None:
        world = self.make_world(drag=1.5)
        left, top, width, height = self.area()
        scale = 2 if self.short > 160 else 1
        bar = 0 if self.kit.round else 9 * scale  # on a round screen the timer fits above
        self.cell = cell = max(min(13, (self.short - 10) // 2), min(width, height) // 7 - 1)
        self.columns = (width - 2) // cell
        self.rows = (height - bar - 1) // cell
        self.left = left + (width - self.columns * cell) // 2
        self.top = top + bar + (height - bar + 1 - self.rows * cell) // 2
        self.add_walls(self.carve(), thickness=max(1, cell // 8))

        start_x, start_y = self.left + cell / 2, self.top + cell / 2
        radius = (cell + 1) // 2 / 2
        ball = world.add_ball(start_x, start_y, radius, cell, cell, self.elasticity(0.25))
        goal_x, goal_y = start_x + (self.columns - 1) * cell, start_y + (self.rows - 1) * cell
        self.goal = world.add_region(goal_x, goal_y, cell * 2 // 3, cell * 2 // 3)
        self.view.paint(ball, 0xFFD020, trail=self.trail(0))
        self.view.paint(self.goal, 0x30E050, hollow=True)
        timer = "Time 000" if width >= 48 else "000"
        self.timer = self.view.add_text(timer, self.width / 2, self.top - 5 * scale, scale=scale)
        self.verdict = self.view.add_text(
            "", self.width / 2, self.height / 2, 0x30E050, scale, background=0
        )
        world.on_hit = self.on_hit
        self.steps = 0
        self.won_at = -1

    def carve(self) -> bytearray:
        """A depth-first walk. Each cell's bit 1 opens it to the right, and bit 2 downwards."""
        openings = bytearray(self.columns * self.rows)
        visited = {0}
        path = [0]
        while path:
            here = path[-1]
            ways = [here - self.columns, here + self.columns]
            ways += [here - 1] if here % self.columns else []
            ways += [here + 1] if (here + 1) % self.columns else []
            ways = [way for way in ways if 0 <= way < len(openings) and way not in visited]
            if not ways:
                path.pop()
                continue
            there = ways[self.random.randint(0, len(ways) - 1)]
            openings[min(here, there)] |= 2 if abs(here - there) == self.columns else 1
            visited.add(there)
            path.append(there)
        return openings

    def add_walls(self, openings: bytearray, thickness: int) -> None:
        """One wall for each unbroken run, along the rows and then along the columns."""
        for bit, lines, length in ((2, self.rows, self.columns), (1, self.columns, self.rows)):
            for line in range(lines + 1):
                start = 0
                for end in range(length + 1):
                    row, column = (line - 1, end) if bit == 2 else (end, line - 1)
                    if end == length or (line and openings[row * self.columns + column] & bit):
                        if start < end:
                            ends = (
                                (start, line, end, line) if bit == 2 else (line, start, line, end)
                            )
                            self.add_wall(ends, thickness)
                        start = end + 1

    def add_wall(self, ends: tuple[int, ...], thickness: int) -> None:
        # An odd thickness is centred on a pixel, and an even one between two.
        left, top = self.left - thickness % 2 / 2, self.top - thickness % 2 / 2
        x1, y1, x2, y2 = (end * self.cell for end in ends)
        self.world.add_wall(left + x1, top + y1, left + x2, top + y2, thickness=thickness)

    def on_hit(self, ball: object, other: object, speed: int) -> None:
        if other is self.goal and self.won_at < 0:
            self.won_at = self.steps
            self.verdict.text = f"WON!\n{self.steps / self.world.rate:.1f} s"

    def update(self) -> None:
        self.steps = min(self.steps + 1, 1 << 29)
        if self.won_at >= 0:
            self.finished = self.steps > self.won_at + 3 * self.world.rate
        elif not self.steps % self.world.rate:
            self.timer.show_number(self.steps // self.world.rate)
