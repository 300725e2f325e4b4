"""Turns a rectangle at any angle into rows of pixels."""

from __future__ import annotations

from ...physics._constants import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tiltball._viper import Array32

    from ._boxes import BoxFigure

FINE_BITS = const(6)  # of an outline's lengths
UNIT = const(4096)

# The places in an outline.
X = const(0)  # its centre
Y = const(1)
COSINE = const(2)  # of its angle, which is under 90 degrees
SINE = const(3)
HALF_WIDTH = const(4)  # these three are times UNIT
HALF_HEIGHT = const(5)
EDGE = const(6)  # the width of its line, or 0 unless it is hollow


def paint(canvas: Any, box: BoxFigure, x: int, y: int, ink: int) -> None:
    """Each pair of opposite sides leaves a stretch of a row. The box has what those share."""
    outline: Array32 = box.outline
    fill = canvas.fill
    row: int = box.top + y
    end: int = box.bottom + y
    sine = outline[SINE]
    edge = outline[EDGE]
    if not (sine or edge):
        fill(canvas, box.left + x, row, box.right + x, end, ink)
        return
    if row < canvas.top:
        row = canvas.top
    if end > canvas.bottom:
        end = canvas.bottom
    sine |= not sine
    cosine = outline[COSINE]
    half_width = outline[HALF_WIDTH]
    half_height = outline[HALF_HEIGHT]
    x = outline[X] + (x + 1 << FINE_BITS)
    down = (row - y << FINE_BITS) - outline[Y]
    # A colour panel's strip is filled from here, which takes half the time.
    strip = canvas.strip
    first: int = canvas.left
    span = canvas.right - first
    while row < end:
        along = down * sine
        across = down * cosine
        left = (-half_width - along) // cosine
        other = (across - half_height) // sine
        left = x + (left if left > other else other) >> FINE_BITS
        right = (half_width - along) // cosine
        other = (across + half_height) // sine
        right = x + (right if right < other else other) >> FINE_BITS
        if edge:
            start = max(
                (edge - half_width - along) // cosine, (across - half_height + edge) // sine
            )
            stop = min((half_width - edge - along) // cosine, (across + half_height - edge) // sine)
            if start < stop:
                fill(canvas, left, row, x + start >> FINE_BITS, row + 1, ink)
                left = x + stop >> FINE_BITS
        if strip:
            left = left - first if left > first else 0
            right = right - first if right - first < span else span
            if left < right:
                start = row - canvas.top
                canvas.fill_region(strip, left, start, right, start + 1, ink)
        else:
            fill(canvas, left, row, right, row + 1, ink)
        row += 1
        down += 1 << FINE_BITS
