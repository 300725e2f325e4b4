"""Rectangles that only show: dots, bars and decoration. Loaded only for a view that has any."""

from __future__ import annotations

from ..physics._arguments import checked
from ._figures import Box

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .drawing._drawing import Drawing

_FURTHEST = 4096  # px


class Mark:
    """A rectangle under the obstacles and the bodies, from `View.add_mark`."""

    # To write one of these is an error, and not idle.
    x, y, width, height, color, hidden = (property() for _ in range(6))

    def __init__(self, drawing: Drawing, color: int) -> None:
        self._drawing = drawing
        self._figure = Box(drawing.cache.look(color), 0, 0, 0, 0)

    def place(self, x: float, y: float, width: float, height: float) -> None:
        """Sets its centre and size, in pixels, without allocating. With no size it is hidden."""
        width = round(checked("width", width, 0, _FURTHEST))
        height = round(checked("height", height, 0, _FURTHEST))
        left = int((checked("x", x, -_FURTHEST, _FURTHEST) + (1 - width) / 2) // 1)
        top = int((checked("y", y, -_FURTHEST, _FURTHEST) + (1 - height) / 2) // 1)
        box = self._figure
        right = left + width
        bottom = top + height
        if left != box.left or top != box.top or right != box.right or bottom != box.bottom:
            self._drawing.touch(box)
            box.set_box(left, top, right, bottom)
            self._drawing.changed(box)
