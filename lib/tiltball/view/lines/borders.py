"""The arena's edge, square or round. It is loaded only for a view that shows one."""

from __future__ import annotations

from math import ceil, sqrt

from ._figures import Stroke

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._seam import Canvas


class Frame(Stroke):
    """The outermost pixels of its box."""

    def paint(self, canvas: Canvas) -> None:
        right = self.right
        bottom = self.bottom
        if canvas.top < 1:
            canvas.fill(0, 0, right, 1, self.color)
        if canvas.left < 1:
            canvas.fill(0, 0, 1, bottom, self.color)
        if canvas.bottom >= bottom:
            canvas.fill(0, bottom - 1, right, bottom, self.color)
        if canvas.right >= right:
            canvas.fill(right - 1, 0, right, bottom, self.color)


class Ring(Stroke):
    """The outermost pixels of the largest circle in its box."""

    def paint(self, canvas: Canvas) -> None:
        x = self.right / 2
        y = self.bottom / 2
        outer = x if x < y else y
        inner = outer - 1
        wide = max(x - canvas.left, canvas.right - x)
        tall = max(y - canvas.top, canvas.bottom - y)
        if wide * wide + tall * tall < inner * inner:
            return
        for row in range(canvas.top, canvas.bottom):
            square = (row + 0.5 - y) ** 2
            if square < outer * outer:
                left = ceil(x - 0.5 - sqrt(outer * outer - square))
                end = ceil(x - 0.5 - sqrt(inner * inner - square) if square < inner * inner else x)
                canvas.fill(left, row, end, row + 1, self.color)
                canvas.fill(self.right - end, row, self.right - left, row + 1, self.color)
