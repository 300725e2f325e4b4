"""Sand to pour over pegs, ramps and cups. Each round lays out new ones."""

from tiltball.physics.sand.stones import add_stone, finest_sand
from tiltball.scenes import Scene

MOST_CELLS = 128 * 64  # in one bit; a colour screen takes longer to draw, and gets fewer
THEMES = (  # the sand, and the background
    (0xF0B850, 0x101830),
    (0xFF7058, 0x201028),
    (0x70E090, 0x081828),
    (0xF0E0B0, 0x281018),
)


class Sand(Scene):
    def build(self) -> None:
        color, background = THEMES[self.random.randint(0, len(THEMES) - 1)]
        world = self.make_world(30 if self.kit.mono else 25, background=background)
        most = MOST_CELLS if self.kit.mono else MOST_CELLS * 2 // 3
        self.sand = sand = finest_sand(world, most)
        self.view.paint(sand, color)
        self.lay_out()
        # It starts as a cloud, thickest at the top.
        area = self.short * self.short * 0.785 if self.kit.round else self.width * self.height
        grains = int(area * 0.29) // sand.cell**2
        for share in (0.2, 0.5, 1):
            sand.add(self.width / 2, 0, self.width, 2 * share * self.height, grains - sand.count())

    def lay_out(self) -> None:
        """An obstacle in each square of a grid, with room for the sand to pass between them."""
        left, top, width, height = self.area()
        pitch = min(width, height) // 3 if self.width == self.height else self.long // 4
        columns, rows = max(1, round(width / pitch)), max(1, round(height / pitch))
        kinds = (self.add_peg, self.add_ramp, self.add_cup, self.add_ramp)
        kind = self.random.randint(0, len(kinds) - 1)
        size = min(width // columns, height // rows) * 0.3
        for row in range(rows):
            count = columns - (row + rows + 1) % 2 if columns > 1 and rows > 1 else columns
            for column in range(count):
                x = left + width / 2 + (column - (count - 1) / 2) * width / columns
                y = top + height * (row + 1) / (rows + 1)
                kind += self.random.randint(1, 2)
                kinds[kind % len(kinds)](x + self.random.randint(-2, 2), y, size)

    def add_peg(self, x: float, y: float, size: float) -> None:
        radius = round(size * self.random.randint(5, 7) / 10)
        add_stone(self.sand, (x, y, x, y), radius, self.kit.mono)

    def add_ramp(self, x: float, y: float, size: float) -> None:
        rise = size * (-0.7, -0.35, 0.35, 0.7)[self.random.randint(0, 3)]
        self.add_wall(x - size, y - rise, x + size, y + rise)

    def add_cup(self, x: float, y: float, size: float) -> None:
        """Or, upside down, a roof."""
        depth = size * (0.5 if self.random.randint(0, 2) else -0.5)
        self.add_wall(x - size, y - depth, x, y + depth)
        self.add_wall(x + size, y - depth, x, y + depth)

    def add_wall(self, x1: float, y1: float, x2: float, y2: float) -> None:
        add_stone(self.sand, (x1, y1, x2, y2), 1, self.kit.mono)
