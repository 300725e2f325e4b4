"""A box that loses nothing and bounces for ever, weaving its path. Tilt bends that gently."""

from bitmaptools import fill_region
from displayio import Bitmap, Palette

from tiltball.scenes import Scene

RUBY = (0xF02028, 0xFFA898, 0xFF6858, 0xB81420, 0x800C18)  # the face, and its four facets
STEPS_A_DOT = 3


class Elastic(Scene):
    def build(self) -> None:
        world = self.make_world(gravity=self.short // 3, background=0x0C4820)
        left, top, _, _ = self.area()
        side = max(8, self.short // 7)
        self.box = world.add_box(
            left + side / 2,
            top + side / 2,
            side,
            side,
            vx=self.long // 2,
            vy=self.short * 3 // 4,
            elasticity=self.elasticity(1),
        )
        bitmap, palette = cut_gem(side, self.kit.mono)
        self.view.paint(self.box, RUBY[0], trail=self.trail(0), bitmap=bitmap, palette=palette)
        self.dots = [self.view.add_mark(0, 0, 0, 0, 0x80E090) for _ in range(self.afford(80))]
        self.size = 1 + self.short // 100
        self.steps = 0

    def update(self) -> None:
        # Dots at equal times lie at equal distances, for as long as no speed is lost.
        self.steps = (self.steps + 1) % (STEPS_A_DOT * len(self.dots))
        if not self.steps % STEPS_A_DOT:
            self.dots[self.steps // STEPS_A_DOT].place(self.box.x, self.box.y, self.size, self.size)


def cut_gem(side: int, mono: bool) -> tuple[Bitmap, Palette]:
    """A square with a bevel, lit from the top left. One bit has a black line for the bevel."""
    bitmap = Bitmap(side, side, len(RUBY))
    palette = Palette(len(RUBY))
    for number, color in enumerate(RUBY):
        palette[number] = (0 if number else 0xFFFFFF) if mono else color
    for near in range(1, 2) if mono else range(side // 5):
        far = side - near
        fill_region(bitmap, near, near, far, near + 1, 1)
        fill_region(bitmap, near, near, near + 1, far, 2)
        fill_region(bitmap, far - 1, near, far, far, 3)
        fill_region(bitmap, near, far - 1, far, far, 4)
    return bitmap, palette
