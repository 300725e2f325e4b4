"""A timer. The neck is shut, and the clock says when each grain is let through."""

from supervisor import ticks_ms

from tiltball._clock import since
from tiltball.kit import loop_of
from tiltball.physics.sand.stones import add_stone, finest_sand
from tiltball.scenes import Scene

MOST_CELLS = 128 * 64  # in one bit; a colour screen takes longer to draw, and gets fewer
TRICKLE_STEPS = 3  # grains go through once in so many, since each time leaves much garbage
SAND, SPENT, BACKGROUND = 0xF0B850, 0xFF5040, 0x101830
STANDING = 0.3  # in g along the glass, and more than across it
BLINK_MS, BLINKING_MS = 400, 8000
BEEPS = 3  # with the first blinks

# One side of a bulb, from the neck out, as shares of half the glass's length and of half its width.
OUTLINE = ((0.12, 0.15), (0.5, 0.78), (0.68, 0.96), (0.84, 1), (1, 0.92))
FILLED = 0.78  # of a bulb's length


class Hourglass(Scene):
    """Its ends are -1, at the top or the left of the screen, and 1."""

    def build(self) -> None:
        self.loop = loop_of(self.kit)
        self.duration = 1000 * (self.loop.settings.seconds or 60)
        world = self.make_world(25, background=BACKGROUND)
        self.lying = self.width > self.height
        self.sand = finest_sand(world, MOST_CELLS if self.kit.mono else MOST_CELLS * 2 // 3)
        self.cell = cell = self.sand.cell
        thickness = cell if self.kit.mono else 2.5 * cell
        self.length = self.long * (0.42 if self.kit.round else 0.5) - thickness / 2  # of a bulb
        self.girth = min(self.short / 2 - thickness / 2, self.length * 0.68)
        self.add_glass(thickness)
        self.view.paint(self.sand, SAND)

        self.full_end = self.upper_end() or -1
        self.grains = self.fill(self.full_end)
        self.passed = self.elapsed = 0  # grains and milliseconds, away from the full end
        self.then = -1
        self.steps = 0
        self.started = False
        self.left = self.duration
        self.over_for = -1  # milliseconds since it ran out
        self.add_texts()

    def add_texts(self) -> None:
        """The time left, where there is room beside the neck, and the word for the end."""
        scale = 2 if self.short > 128 else 1
        half = (4 if self.lying else 15 if self.duration >= 600_000 else 12) * scale
        beside = min(self.girth * 0.6 + half / 2, self.short / 2 - half)
        self.has_clock = beside > half
        self.clock = self.view.add_text("", *self.point(0, beside), scale=scale)
        self.shown = -1  # seconds
        scale = max(1, min(self.width // 56, self.height // 16))
        self.verdict = self.view.add_text("", *self.point(0, 0), 0xFFFFFF, scale, background=SPENT)

    def point(self, along: float, across: float) -> tuple[float, float]:
        """On the screen, from pixels along the glass and across it from the neck."""
        x, y = (along, across) if self.lying else (across, along)
        return self.width / 2 + x, self.height / 2 + y

    def box(
        self, end: int, near: float, far: float, half: float
    ) -> tuple[float, float, float, float]:
        """A rectangle in one bulb, from `near` to `far` pixels from the neck."""
        size = (far - near, 2 * half) if self.lying else (2 * half, far - near)
        return self.point(end * (near + far) / 2, 0) + size

    def add_glass(self, thickness: float) -> None:
        neck = 1.5 * self.cell if self.kit.mono else self.cell
        side: list[tuple[float, float]] = [(self.cell, neck)]
        side += [(along * self.length, across * self.girth) for along, across in OUTLINE]
        lines = list(zip([(-side[0][0], neck)] + side, side))
        lines += [((-a, b), (-c, d)) for (a, b), (c, d) in lines[1:]]
        lines += [((a, -b), (c, -d)) for (a, b), (c, d) in lines]
        along, across = side[-1]
        lines += [((end, -across), (end, across)) for end in (-along, along)]
        for start, end in lines:
            add_stone(
                self.sand, self.point(*start) + self.point(*end), thickness / 2, self.kit.mono
            )

    def fill(self, end: int) -> int:
        """Slice by slice, so that none lands outside the glass."""
        count = 0
        near = width = 0.0
        along = 0
        for far, far_width in OUTLINE:
            while along < min(far, FILLED) * self.length:
                half = width + (far_width - width) * (along / self.length - near) / (far - near)
                after = along + 2 * self.cell
                count += self.sand.add(*self.box(end, along, after, half * self.girth))
                along = after
            near, width = far, far_width
        return count

    def upper_end(self) -> int:
        """0 while it lies on its side."""
        along, across = self.kit.tilt_y, self.kit.tilt_x
        if self.lying:
            along, across = across, along
        if abs(along) < max(STANDING, abs(across)):
            return 0
        return -1 if along > 0 else 1

    def update(self) -> None:
        # Steps fall behind on a slow bus, so time is read from the clock. A pause does not count.
        now = ticks_ms()
        paused = self.then < 0 or self.loop.was_frozen or self.loop.prompt
        gap = 0 if paused else since(self.then, now)
        self.then = now
        upper = self.upper_end()
        if upper and not self.started:
            self.started = True
            self.finished = upper != self.full_end  # a new glass has its sand at the top
        direction = upper * self.full_end
        self.elapsed = max(0, min(self.elapsed + direction * gap, self.duration))
        due = self.grains * (self.elapsed // 10) // (self.duration // 10) - self.passed
        self.steps = (self.steps + 1) % TRICKLE_STEPS
        if due and not self.steps:
            way = 1 if due > 0 else -1
            self.passed += way * self.let_through(way * self.full_end, way * due)
        if direction:
            self.left = self.elapsed if direction < 0 else self.duration - self.elapsed
            if self.left:
                self.loop.stay_awake()
        self.tell(gap)

    def let_through(self, end: int, count: int) -> int:
        """From near the neck in that end, to just past it. Returns how many found room."""
        added = 0
        reach = 5 * self.cell
        while added < count and reach < self.length:
            added += self.sand.add(*self.box(-end, 0, reach, self.cell), count - added)
            reach += reach // 2
        taken = 0
        reach = 7 * self.cell
        while taken < added:
            taken += self.sand.take(*self.box(end, 0, reach, reach / 2), added - taken)
            reach += reach // 2
        return added

    def tell(self, gap: int) -> None:
        seconds = (self.left + 999) // 1000
        if seconds != self.shown:
            if not (seconds and self.shown):
                self.view.paint(self.sand, SAND if seconds else SPENT)
            self.shown = seconds
            shows = seconds and self.has_clock
            self.clock.text = f"{seconds // 60}:{seconds % 60:02}" if shows else ""
        self.over_for = -1 if seconds else min(self.over_for + gap + 1, BLINKING_MS)
        lit = self.over_for >= 0 and not self.over_for // BLINK_MS % 2
        if lit and not self.verdict.text and self.over_for < BEEPS * 2 * BLINK_MS:
            self.kit.tone(1760, BLINK_MS / 2000)
        self.verdict.text = "TIME" if lit else ""
