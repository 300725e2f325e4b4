"""Figures: all that is drawn and is not a body.

Lengths are in whole pixels, and a box leaves out its right and bottom.
"""

from __future__ import annotations

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, Protocol

    from .drawing._looks import Cache, Image, Look

    Fill = Callable[[Any, int, int, int, int, int], None]

    class Canvas(Protocol):
        """What a figure paints on. Only what lies within its box is wanted."""

        left: int
        top: int
        right: int
        bottom: int
        # fill(canvas, left, top, right, bottom, ink) paints a box, which may be empty or reach
        # outside. It is no method, so that it can be a kernel, and be held without allocating.
        fill: Fill
        # If not None, the pixel (x, y) is words[origin + x * step_x + y * step_y]. But on an OLED,
        # which has a `pitch`, that sum is 256 times its row, and its column.
        words: Any
        strip: Any  # if not None, a bitmap of just its box

        def ink(self, color: int) -> int:
            """What `fill` takes for 0xRRGGBB."""


FAR = const(20_000)  # further than anything is drawn


class Figure:
    """It lies within its box. displayio draws its `layer`, and the compositor has it `paint`."""

    # Methods of a subclass. `paint(canvas, x, y)` has the world's corner at (x, y), gives
    # displayio's pixels, and allocates nothing. `show` makes the layer, or brings that up to date.
    paint: Callable[[Canvas, int, int], None]
    show: Callable[[Cache], None]

    left = top = right = bottom = 0
    look: Look | None = None
    image: Image | None = None  # if it is a picture
    layer: Any = None  # only while displayio draws it
    # Two hints, by which the compositor sends less than the box. The figure is no more than a
    # square of `thickness` that goes from corner to corner: down to the right if `lean` is 1, and
    # up if it is -1. If it is 0, the figure is alike all along, but for that much at each end.
    thickness = FAR
    lean = 0
    cells = bands = 0  # the compositor's notes of where it is
    slot = 0  # only a sprite has one
    is_small_peg = False
    boxes: Any = None  # that make it up, if the compositor has noted them
    solid = False  # sand keeps off its pixels
    is_text = fixed = False  # fixed to the screen, and not to the world

    def set_box(self, left: int, top: int, right: int, bottom: int) -> None:
        self.left = left
        self.top = top
        self.right = right
        self.bottom = bottom


class Box(Figure):
    thickness = 0
    look: Look

    def __init__(self, look: Look, left: int, top: int, right: int, bottom: int) -> None:
        self.look = look
        self.set_box(left, top, right, bottom)

    def paint(self, canvas: Canvas, x: int, y: int) -> None:
        ink = canvas.ink(self.look.color)
        canvas.fill(canvas, self.left + x, self.top + y, self.right + x, self.bottom + y, ink)

    def outline(self, edge: int) -> list[Figure]:
        """Boxes for its outer pixels."""
        look, left, top, right, bottom = self.look, self.left, self.top, self.right, self.bottom
        return [
            Box(look, left, top, right, top + edge),
            Box(look, left, top, left + edge, bottom),
            Box(look, right - edge, top, right, bottom),
            Box(look, left, bottom - edge, right, bottom),
        ]

    def show(self, cache: Cache) -> None:
        shape = self.layer
        if shape is None:
            try:
                from vectorio import Rectangle
            except ImportError:  # as on a Wio Terminal
                from ._tiled_rectangle import Rectangle  # type: ignore[assignment]

            shape = Rectangle(pixel_shader=self.look.palette, width=1, height=1, x=-1, y=-1)
            shape.color_index = 1
        width = self.right - self.left
        height = self.bottom - self.top
        if width and height:
            # displayio redraws one box around all that a shape has left, so the move comes last.
            if shape.hidden or width != shape.width or height != shape.height:
                shape.width = width
                shape.height = height
                shape.hidden = False
            shape.x = self.left
            shape.y = self.top
        elif not shape.hidden:
            shape.hidden = True  # since a Rectangle has a pixel at least
        self.layer = shape
