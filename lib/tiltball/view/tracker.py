"""Keeps a figure on an obstacle that moves. Loaded only for a view that shows one."""

from __future__ import annotations

from ..physics._constants import PIXEL, PIXEL_BITS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .drawing._drawing import Drawing
    from .scenery._scenery import Shape

_HALF = PIXEL // 2


class Tracker:
    """Unless the obstacle turns, its figure goes by whole pixels."""

    def __init__(self, shape: Shape, figure: Any) -> None:
        self.shape = shape
        self.figure = figure
        self._note_shape()

    def follow(self, drawing: Drawing) -> None:
        shape = self.shape
        figure = self.figure
        turned = shape.x2 - shape.x1 != self.run or shape.y2 - shape.y1 != self.rise
        if turned and not figure.image:
            if not figure.turns:
                figure.turns = True
                drawing.discard(figure)  # its layer was for one shape
                drawing.enliven()
            drawing.touch(figure)
            figure.set_shape(shape.x1, shape.y1, shape.x2, shape.y2, shape.radius)
            self._note_shape()
            drawing.changed(figure)
            return
        x = ((shape.x1 + shape.x2 >> 1) + self.dx >> PIXEL_BITS) - figure.left
        y = ((shape.y1 + shape.y2 >> 1) + self.dy >> PIXEL_BITS) - figure.top
        if x or y:
            drawing.touch(figure)
            figure.set_box(figure.left + x, figure.top + y, figure.right + x, figure.bottom + y)
            drawing.changed(figure)

    def _note_shape(self) -> None:
        shape = self.shape
        self.run = shape.x2 - shape.x1
        self.rise = shape.y2 - shape.y1
        # From its middle to the figure's corner. The extra half pixel rounds to nearest.
        self.dx = (self.figure.left << PIXEL_BITS) - (shape.x1 + shape.x2 >> 1) + _HALF
        self.dy = (self.figure.top << PIXEL_BITS) - (shape.y1 + shape.y2 >> 1) + _HALF
