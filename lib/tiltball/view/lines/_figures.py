"""Figures that are one pixel wide. They paint themselves without allocating."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._seam import Canvas


class Stroke:
    """It lies within the box from `left`, `top` to `right`, `bottom`."""

    depth = -0.5  # over the scenery, and under the sprites
    tiles = None

    def __init__(self, color: int, width: int = 1, height: int = 1) -> None:
        self.color = color
        self.shown = False
        self.left = self.top = 0
        self.right = width
        self.bottom = height

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError


class Segment(Stroke):
    """The pixels from (x1, y1) to (x2, y2), and both of those."""

    def __init__(self, color: int) -> None:
        super().__init__(color)
        self.x1 = self.y1 = self.x2 = self.y2 = 0

    def set_ends(self, x1: int, y1: int, x2: int, y2: int) -> None:
        self.x1 = x1
        self.y1 = y1
        self.x2 = x2
        self.y2 = y2
        self.left = x1 if x1 < x2 else x2
        self.top = y1 if y1 < y2 else y2
        self.right = x1 + x2 + 1 - self.left
        self.bottom = y1 + y2 + 1 - self.top

    def paint(self, canvas: Canvas) -> None:
        """Goes along its longer side, and fills a box for each run of pixels that is wanted."""
        along = self.right - self.left - 1
        across = self.bottom - self.top - 1
        steep = across > along
        falls = (self.x1 < self.x2) == (self.y1 < self.y2)
        if steep:
            along, across = across, along
            start = self.top
            side = self.left if falls else self.right - 1
            at, end = canvas.top, canvas.bottom
            low, high = canvas.left, canvas.right
        else:
            start = self.left
            side = self.top if falls else self.bottom - 1
            at, end = canvas.left, canvas.right
            low, high = canvas.top, canvas.bottom
        if at < start:
            at = start
        if end > start + along:
            end = start + along + 1
        while at < end:
            run = 0
            after = end
            if across:
                run = (2 * (at - start) * across + along) // (2 * along)
                after = start - -(2 * run + 1) * along // (2 * across)
                if after > end:
                    after = end
            run = side + run if falls else side - run
            if low <= run < high:
                if steep:
                    canvas.fill(run, at, run + 1, after, self.color)
                else:
                    canvas.fill(at, run, after, run + 1, self.color)
            at = after
