"""Keeps a figure for each obstacle that is near the window. The others cost nothing."""

from __future__ import annotations

from micropython import const

from ..._heap import tidy_if_short
from ..._loading import need
from ...physics._constants import PIXEL, PIXEL_BITS
from .._figures import FAR
from ._capsule import CapsuleFigure

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from ...physics.obstacles._capsule import Capsule
    from ...physics.obstacles.regions import Area
    from .._figures import Figure
    from ..drawing._drawing import Drawing
    from ..drawing._looks import Look
    from ..tracker import Tracker

    Shape = Capsule | Area

_PICTURES = "tiltball.view.scenery.pictures"
_PLAIN = const(0x90A0B0)
_NEAR = const(24)  # px. The window may move so far before the obstacles are looked through again
_HALF = PIXEL // 2


class Scenery:
    def __init__(self, drawing: Drawing) -> None:
        self.drawing = drawing
        self.figures: dict[Shape, Figure] = {}
        self.followed: dict[Shape, Tracker] = {}  # for those that have moved
        self.x = self.y = 0  # where the window was, at the last change
        self.culled = True
        self.outline: Any = None  # of the last fixed wall that was given a figure

    def follow(self) -> None:
        drawing = self.drawing
        x = drawing.camera_x - drawing.slide_x - self.x
        y = drawing.camera_y - drawing.slide_y - self.y
        if not (-_NEAR <= x <= _NEAR and -_NEAR <= y <= _NEAR and self.culled == drawing.culls):
            drawing.edited = True
        for shape in self.followed:
            self.followed[shape].follow(drawing)

    def change(self) -> list[Figure]:
        """Catches up with the world. Returns the figures: regions, then the rest, oldest first."""
        figures = []
        for shape, look in self._shown():
            figures.append(self._figure_for(shape, look))
        if len(figures) < len(self.figures):
            kept = {id(figure) for figure in figures}
            for shape in [each for each in self.figures if id(self.figures[each]) not in kept]:
                self._drop(shape)
        return figures

    def _shown(self) -> Iterator[tuple[Shape, Look]]:
        drawing = self.drawing
        self.x = drawing.camera_x - drawing.slide_x
        self.y = drawing.camera_y - drawing.slide_y
        self.culled = drawing.culls
        near = _NEAR + 1 if self.culled else FAR
        width, height = drawing.size
        left, right = _fixed(self.x - near), _fixed(self.x + width + near)
        top, bottom = _fixed(self.y - near), _fixed(self.y + height + near)
        obstacles = drawing.space.find_part("obstacles")
        looks = drawing.looks
        # A bitmap of the program's may reach far past its obstacle.
        pictures = [look.bitmap for look in set(looks.values()) if look and look.bitmap]
        spill = max([max(each.width, each.height) for each in pictures] + [0]) * _HALF
        plain = drawing.cache.look(_PLAIN)
        for shapes in (obstacles.areas, obstacles.capsules):
            for shape in shapes:
                reach = shape.radius + spill
                if shape.mover or (
                    (shape.x1 - reach < right or shape.x2 - reach < right)
                    and (shape.x1 + reach > left or shape.x2 + reach > left)
                    and (shape.y1 - reach < bottom or shape.y2 - reach < bottom)
                    and (shape.y1 + reach > top or shape.y2 + reach > top)
                ):
                    look = looks.get(shape.handle, not shape.is_area and plain)
                    if look:
                        yield shape, look

    def _figure_for(self, shape: Shape, look: Look) -> Figure:
        figure = self.figures.get(shape)
        if figure and (figure.look is not look or (shape.mover and shape not in self.followed)):
            self._drop(shape)
            figure = None
        if figure is None:
            if not (self.drawing.edits or len(self.figures) % 4):
                tidy_if_short()
            figure = self._make_figure(shape, look)
            if figure.is_small_peg:  # traced from here, since Python's stack is deep by then
                figure = need(_PICTURES).picture_of(figure, self.drawing.cache)
            self.figures[shape] = figure
            if look.bitmap or shape.is_area:
                figure.solid = False
            self.drawing.touch(figure)
            if shape.mover:
                self.followed[shape] = need("tiltball.view.tracker").Tracker(shape, figure)
        return figure

    def _make_figure(self, shape: Shape, look: Look) -> Figure:
        if look.bitmap or shape.is_area or (shape.x1, shape.y1) == (shape.x2, shape.y2):
            return need(_PICTURES).make_figure(shape, look, self.drawing.cache)
        figure = CapsuleFigure(look)
        figure.set_shape(shape.x1, shape.y1, shape.x2, shape.y2, shape.radius)
        if not shape.mover:  # a row of walls that are alike shares one outline
            if figure.outline == self.outline:
                figure.outline = self.outline
            self.outline = figure.outline
        return figure

    def _drop(self, shape: Shape) -> None:
        self.drawing.discard(self.figures.pop(shape))
        self.followed.pop(shape, None)


def _fixed(pixels: int) -> int:
    return max(-FAR, min(pixels, FAR)) << PIXEL_BITS
