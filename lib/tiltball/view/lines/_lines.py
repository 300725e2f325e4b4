"""Figures that are one pixel wide, and are cut off at the world's edges."""

from __future__ import annotations

from micropython import const

from ..._loading import kernels, need
from ...physics._arguments import checked
from ...physics._constants import PIXEL_BITS
from .._figures import Box, Figure

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .._figures import Canvas
    from ..drawing._drawing import Drawing
    from ..drawing._looks import Cache, Look
    from . import line_kernels as _kernels
else:
    _kernels = kernels("tiltball.view.lines.line_kernels", 16_000)

_PLAIN = const(0x90A0B0)
_FURTHEST = const(2048)  # px from the corner, for a line's end


class Line:
    """A line that only shows, from `View.add_line`."""

    # To write one of these is an error, and not idle.
    x1, y1, x2, y2, color, hidden = (property() for _ in range(6))

    def __init__(self, segment: Segment) -> None:
        self._drawing = segment.drawing
        self._figure = segment

    def move_ends(self, x1: float, y1: float, x2: float, y2: float) -> None:
        """Puts its ends in these pixels of the world, without allocating."""
        self._figure.move(_pixel("x1", x1), _pixel("y1", y1), _pixel("x2", x2), _pixel("y2", y2))


class Segment(Figure):
    """The pixels from one corner of its box to the opposite one."""

    look: Look
    thickness = 2

    def __init__(self, drawing: Drawing, look: Look) -> None:
        self.drawing = drawing
        self.look = look

    def move(self, x1: int, y1: int, x2: int, y2: int) -> None:
        lean = 0 if x1 == x2 or y1 == y2 else 1 if (x1 < x2) == (y1 < y2) else -1
        left = x1 if x1 < x2 else x2
        top = y1 if y1 < y2 else y2
        right = x1 + x2 + 1 - left
        bottom = y1 + y2 + 1 - top
        if (
            left != self.left
            or right != self.right
            or top != self.top
            or bottom != self.bottom
            or lean != self.lean
        ):
            self.drawing.touch(self)
            self.set_box(left, top, right, bottom)
            self.lean = lean
            self.drawing.changed(self)

    def paint(self, canvas: Canvas, x: int, y: int) -> None:
        _kernels.paint(canvas, self, x, y, canvas.ink(self.look.color))

    def show(self, cache: Cache) -> None:
        right, bottom = min(self.right, self.drawing.width), min(self.bottom, self.drawing.height)
        strips = need("tiltball.view.strips")
        strips.retrace(self, max(self.left, 0), max(self.top, 0), right, bottom)


class Lines:
    def __init__(self, drawing: Drawing) -> None:
        self.drawing = drawing
        self.figures: list[Figure] = []  # the arena's edge, and the program's lines
        self.followed: dict[object, Segment] = {}  # for each Link or Capsule

    def add_line(self, ends: tuple[float, float, float, float], color: int) -> Line:
        segment = Segment(self.drawing, self.drawing.cache.look(color))
        line = Line(segment)
        line.move_ends(*ends)
        self.figures.append(segment)
        self.drawing.edited = self.drawing.lively = True
        return line

    def add_border(self, color: int) -> None:
        drawing = self.drawing
        look = drawing.cache.look(color)
        if drawing.space.rim:
            self.figures.append(
                need("tiltball.view.ring").Ring(look, drawing.width, drawing.height)
            )
            drawing.enliven()
        else:
            self.figures += Box(look, 0, 0, drawing.width, drawing.height).outline(1)

    def change(self) -> list[Figure]:
        """Catches up with the joints, and with walls that no scenery draws. Returns the figures."""
        drawing = self.drawing
        joints, solids = drawing.space.find_part("joints"), drawing.space.solids
        things: list[Any] = solids.capsules if solids and not drawing.scenery else []
        followed = {}
        figures = self.figures[:]
        for thing in things + joints.links if joints else things:
            look = drawing.look_of(thing.handle, _PLAIN)
            if look:
                look = drawing.cache.look(look.color)
                segment = self.followed.get(thing)
                if segment is None or segment.look is not look:
                    segment = Segment(drawing, look)
                    _follow(thing, segment)
                    drawing.lively = True
                followed[thing] = segment
                figures.append(segment)
        for thing, segment in self.followed.items():
            if followed.get(thing) is not segment:
                drawing.discard(segment)
        self.followed = followed
        return figures

    def follow(self) -> None:
        for thing in self.followed:
            _follow(thing, self.followed[thing])


def _follow(thing: Any, segment: Segment) -> None:
    if hasattr(thing, "x1"):
        x1, y1 = thing.x1, thing.y1
        x2, y2 = thing.x2, thing.y2
    else:
        x1, y1 = thing.end_x(thing.a), thing.end_y(thing.a)
        x2, y2 = thing.end_x(thing.b), thing.end_y(thing.b)
    segment.move(x1 >> PIXEL_BITS, y1 >> PIXEL_BITS, x2 >> PIXEL_BITS, y2 >> PIXEL_BITS)


def _pixel(name: str, value: float) -> int:
    return int(checked(name, value, -_FURTHEST, _FURTHEST) // 1)
