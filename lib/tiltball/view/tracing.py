"""Turns a figure into a bitmap for displayio, by having it paint as it does on the compositor."""

from __future__ import annotations

from bitmaptools import fill_region
from displayio import Bitmap
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_WORD = const(32)  # px. A row of a bitmap is whole words


class BitmapCanvas:
    """Its one ink is the value 1."""

    words = strip = None

    def __init__(self, width: int, height: int, transposed: bool = False) -> None:
        self.bitmap = Bitmap(height, width, 2) if transposed else Bitmap(width, height, 2)
        self.transposed = transposed
        self.left = self.top = 0
        self.right = width
        self.bottom = height
        self.fill = _fill

    def ink(self, color: int) -> int:
        return 1


def _fill(canvas: BitmapCanvas, left: int, top: int, right: int, bottom: int, ink: int) -> None:
    left = left if left > canvas.left else canvas.left
    top = top if top > canvas.top else canvas.top
    right = right if right < canvas.right else canvas.right
    bottom = bottom if bottom < canvas.bottom else canvas.bottom
    if canvas.transposed:
        left, top = top, left
        right, bottom = bottom, right
    if left < right and top < bottom:
        fill_region(canvas.bitmap, left, top, right, bottom, ink)


def bitmap_of(figure: Any) -> Bitmap:
    """Of its whole box. A tall one is transposed, since each row takes a word, however short."""
    width, height = figure.right - figure.left, figure.bottom - figure.top
    canvas = BitmapCanvas(width, height, width < _WORD < height)
    figure.paint(canvas, -figure.left, -figure.top)
    return canvas.bitmap
