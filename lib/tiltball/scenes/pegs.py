"""A Galton board: balls keep falling through the pegs, and the bins' counts make a bell curve."""

from tiltball.scenes import Scene

ROUND_PEGS_BYTES = 30_000  # a smaller heap is spared the code that draws obstacles
PATIENCE = 6  # seconds, after which a ball that has not landed is dropped again
COLORS = (0xFF5040, 0xFF9020, 0x40D060, 0x30A0FF, 0xB060FF)  # of the bars, from the middle out


class Pegs(Scene):
    def build(self) -> None:
        count = self.count(8, most=32)
        # On a round screen the total goes under the bins, where the rim closes in.
        self.floor = self.height * 4 // 5 if self.kit.round else self.height
        across = self.width * 4 // 5 if self.kit.round else self.width
        # Few balls get few rows, so that a short heap is spared pegs as well.
        rows = max(2, min(7, count + 3, (self.floor - 6) // 11, across // 10 - 1))
        self.gap = gap = min(across // (rows + 1), self.floor // (rows + 1) * 9 // 8 + 1) // 2 * 2
        rate = 60 if count <= 6 * self.speedup else 40
        world = self.make_world(rate, gravity=32 * gap, drag=0.5, contacts=False)
        radius = gap * 13 / 64
        self.middle = self.width // 2
        self.top = radius + 1
        for row in range(rows):
            y = int(3 * radius) + 3 + row * (gap * 5 + 4 >> 3)
            for place in range(row + 1):
                x = self.middle + (2 * place - row) * gap // 2
                peg = world.add_peg(x, y, gap * 13 / 128)
                if not row:  # now that the code for pegs has taken its share
                    are_round = self.free_bytes() > ROUND_PEGS_BYTES
                if not are_round:
                    self.view.hide(peg)
                    self.view.add_mark(x, y, gap // 6, gap // 6, 0x90A0B0)
        self.rim = y + radius

        self.left = self.middle - (rows + 1) * gap // 2
        self.counts = [0] * (rows + 1)
        self.bars = [
            self.view.add_mark(0, 0, 0, 0, COLORS[abs(2 * number - rows) // 2])
            for number in range(rows + 1)
        ]
        scale = 2 if self.short > 160 else 1
        x, y = (
            (self.middle, (self.floor + self.height) // 2 - 4)
            if self.kit.round
            else (13 * scale, 5 * scale)
        )
        self.total = self.view.add_text("0000" if self.width > 40 else "", x, y, scale=scale)

        # Drag across the board makes a ball forget its last bounce, so each peg is a fair toss.
        bounce = self.elasticity(0.625)
        self.balls = [
            world.add_ball(self.middle, self.top, radius, elasticity=bounce, drag=(4.5, 0.5))
            for _ in range(count)
        ]
        for ball in self.balls:
            self.view.paint(ball, 0xFFD020)
        self.interval = max(1, 3 * rate // count)  # steps from one ball to the next
        self.patience = PATIENCE * rate
        self.ages = [0] * count  # in steps; 0 for a ball that waits at the top
        self.wait = 0
        self.relaunch()

    def relaunch(self) -> None:
        for number in range(len(self.counts)):
            self.counts[number] = 0
        self.unit = self.gap / 8  # the height of one ball in a bar
        self.show_counts()

    def update(self) -> None:
        self.wait = max(0, self.wait - 1)
        for number in range(len(self.balls)):
            ball = self.balls[number]
            if self.ages[number]:
                self.ages[number] = (self.ages[number] + 1) % self.patience
                if ball.y > self.rim and self.has_landed(ball.x, ball.y):
                    self.ages[number] = 0
            if not self.ages[number]:
                ball.x = self.middle
                ball.y = self.top
                ball.launch(90, 0)
                if not self.wait:
                    ball.x += (self.random.randint(-32, 31) + 0.5) * self.gap / 256
                    ball.vy = self.gap * 2
                    self.wait = self.interval
                    self.ages[number] = 1

    def has_landed(self, x: float, y: float) -> bool:
        """Counts a ball that has reached the top of its bar."""
        number = int((x - self.left) // self.gap)
        if not 0 <= number < len(self.bars):
            return y + self.gap / 3 >= self.floor  # it has missed the bins
        if y + self.gap / 3 < self.floor - self.counts[number] * self.unit:
            return False
        self.counts[number] += 1
        if self.counts[number] * self.unit > self.floor - self.rim - self.gap / 3:
            self.unit *= 0.75
            self.show_counts()
        else:
            self.show_count(number)
        return True

    def show_counts(self) -> None:
        for number in range(len(self.bars)):
            self.show_count(number)

    def show_count(self, number: int) -> None:
        height = 1 + int(self.counts[number] * self.unit)
        x = self.left + (number + 0.5) * self.gap
        self.bars[number].place(x, self.floor - height / 2, self.gap - 2, height)
        if self.width > 40:
            self.total.show_number(sum(self.counts))
