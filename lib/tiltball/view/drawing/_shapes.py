"""Makes the small bitmaps that bodies are drawn with.

Their pixels are 0 for clear, 1 for its colour, 2 for its shade and 3 for its highlight.
"""

from __future__ import annotations

from math import ceil, sqrt

from bitmaptools import fill_region
from displayio import Bitmap, Palette


def fill_row(bitmap: Bitmap, y: int, left: float, right: float, value: int) -> None:
    """Fills the pixels whose centres lie between `left` and `right`."""
    first = max(0, ceil(left - 0.5))
    end = min(bitmap.width, ceil(right - 0.5))
    if first < end and 0 <= y < bitmap.height:
        fill_region(bitmap, first, y, end, y + 1, value)


def fill_disc(bitmap: Bitmap, x: float, y: float, radius: float, value: int) -> None:
    for row in range(int(y - radius), ceil(y + radius)):
        square = radius * radius - (row + 0.5 - y) ** 2
        if square > 0:
            fill_row(bitmap, row, x - sqrt(square), x + sqrt(square), value)


def ring_width(diameter: float) -> float:
    """Of the line that a hollow round thing is drawn with."""
    return max(1.1, diameter / 8)


def frame_width(width: int, height: int) -> int:
    """Of the line that a hollow box is drawn with."""
    return max(1, min(width, height) // 10)


def ball(size: int, mono: bool, hollow: bool) -> Bitmap:
    bitmap = Bitmap(size, size, 4)
    middle = size / 2
    radius = middle if size != 3 else 1.2  # three pixels look round only as a cross
    shaded = size > 4 and not (mono or hollow)
    fill_disc(bitmap, middle, middle, radius, 2 if shaded else 1)
    if shaded:
        fill_disc(bitmap, middle * 0.88, middle * 0.88, radius * 0.8, 1)
        fill_disc(bitmap, middle * 0.66, middle * 0.66, max(0.8, radius * 0.27), 3)
    elif hollow and size > 3:
        fill_disc(bitmap, middle, middle, radius - ring_width(size), 0)
    return bitmap


def box(width: int, height: int, hollow: bool) -> Bitmap:
    bitmap = Bitmap(width, height, 4)
    bitmap.fill(1)
    edge = frame_width(width, height)
    if hollow and min(width, height) > 2 * edge:
        fill_region(bitmap, edge, edge, width - edge, height - edge, 0)
    return bitmap


def mix(color: int, other: int, share: float) -> int:
    """`share` of the first colour, and the rest of the other."""
    result = 0
    for shift in (0, 8, 16):
        result |= (
            round((color >> shift & 255) * share + (other >> shift & 255) * (1 - share)) << shift
        )
    return result


def make_palette(color: int, shaded: bool) -> Palette:
    colors = Palette(4)
    colors.make_transparent(0)
    colors[1] = color
    colors[2] = mix(color, 0, 0.6) if shaded else color
    colors[3] = mix(color, 0xFFFFFF, 0.25) if shaded else color
    return colors
