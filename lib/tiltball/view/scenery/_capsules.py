"""Turns a peg or a wall into pixels."""

from __future__ import annotations

from math import ceil, floor, sqrt

from displayio import Bitmap

from .._shapes import fill_row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def outline(capsule: Any) -> tuple[float, ...]:
    """Its ends and radius in pixels. A wall with no thickness is drawn one pixel wide."""
    ends = (capsule.x1, capsule.y1, capsule.x2, capsule.y2, max(capsule.radius, 0x4000))
    return tuple(value / 0x8000 for value in ends)


def picture(ends: tuple[float, ...], radius: float) -> Bitmap:
    x1, y1, x2, y2 = ends
    bitmap = Bitmap(ceil(max(x1, x2) + radius), ceil(max(y1, y2) + radius), 2)
    fill_capsule(bitmap, ends + (radius,))
    return bitmap


def fill_capsule(bitmap: Bitmap, shape: tuple[float, ...]) -> None:
    """It is convex, so each row is one run, between the outermost crossings of its edge."""
    x1, y1, x2, y2, radius = shape
    lean = half = rise = 0.0
    if y1 != y2:
        length = sqrt((x2 - x1) ** 2 + (y2 - y1) ** 2)
        lean = (x2 - x1) / (y2 - y1)
        half = radius * length / abs(y2 - y1)
        rise = radius * (x2 - x1) / length * (1 if y2 > y1 else -1)
    top = min(y1, y2)
    bottom = max(y1, y2)
    for row in range(max(0, floor(top - radius)), min(bitmap.height, ceil(bottom + radius))):
        y = row + 0.515625  # just off the centre, so that a line on a pixel's edge picks one side
        crossings = []
        for end_x, end_y in ((x1, y1), (x2, y2)):
            if abs(y - end_y) < radius:
                reach = sqrt(radius * radius - (y - end_y) ** 2)
                crossings += [end_x - reach, end_x + reach]
        if half:
            for side in (-1, 1):
                if top <= y + side * rise <= bottom:
                    crossings.append(x1 + (y - y1) * lean + side * half)
        if crossings:
            fill_row(bitmap, row, min(crossings), max(crossings), 1)
