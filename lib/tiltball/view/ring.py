"""The edge of a round arena. It is loaded only for a view that shows one."""

from __future__ import annotations

from math import ceil, sqrt

from .._loading import need
from ._figures import Figure

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._figures import Canvas
    from .drawing._looks import Cache, Look


class Ring(Figure):
    """The outermost pixels of the largest circle in the world."""

    look: Look

    def __init__(self, look: Look, width: int, height: int) -> None:
        self.look = look
        self.set_box(0, 0, width, height)

    def paint(self, canvas: Canvas, x: int, y: int) -> None:
        middle_x = self.right / 2
        middle_y = self.bottom / 2
        outer = middle_x if middle_x < middle_y else middle_y
        inner = outer - 1
        wide = max(middle_x + x - canvas.left, canvas.right - middle_x - x)
        tall = max(middle_y + y - canvas.top, canvas.bottom - middle_y - y)
        if wide * wide + tall * tall < inner * inner:
            return
        ink = canvas.ink(self.look.color)
        for row in range(canvas.top, canvas.bottom):
            square = (row - y + 0.5 - middle_y) ** 2
            if square < outer * outer:
                left = ceil(middle_x - 0.5 - sqrt(outer * outer - square))
                hole = 0.5 + sqrt(inner * inner - square) if square < inner * inner else 0
                end = ceil(middle_x - hole)
                canvas.fill(canvas, x + left, row, x + end, row + 1, ink)
                canvas.fill(canvas, x + self.right - end, row, x + self.right - left, row + 1, ink)

    def show(self, cache: Cache) -> None:
        need("tiltball.view.strips").retrace(self, 0, 0, self.right, self.bottom)
