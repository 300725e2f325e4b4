"""Turns a peg or a wall into rows of pixels."""

from __future__ import annotations

from ...physics._constants import SHARE_BITS, const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tiltball._viper import Array32

    from .._figures import Canvas

# Fraction bits of an outline's lengths, which are from the corner of its box. With more, the
# longest wall times a share would leave the small integers.
FINE_BITS = const(5)

# The places in an outline.
X1 = const(0)  # the upper end
Y1 = const(1)
X2 = const(2)
Y2 = const(3)
RADIUS = const(4)
INNER_RADIUS = const(5)  # 0 unless it is hollow
UNIT_X = const(6)  # its direction, in shares
UNIT_Y = const(7)
SLOPE = const(8)  # across for each step down, as a share; 0 if it is level

_FINE = const(1 << FINE_BITS)
_HALF = const(_FINE // 2)
_SPAN_BITS = const(12)
_SPAN_END = const((1 << _SPAN_BITS) - 1)


def paint(canvas: Canvas, numbers: Array32, x: int, y: int, ink: int) -> None:
    """With the corner of its box at (x, y)."""
    outline: Array32 = numbers
    fill = canvas.fill
    radius = outline[RADIUS]
    slope = outline[SLOPE]
    top = outline[Y1]
    bottom = outline[Y2]
    if slope:
        # Only the part of its line that passes the canvas counts.
        run = abs(outline[X2] - outline[X1])
        near = (canvas.left - x << FINE_BITS) - radius - _FINE - outline[X1]
        far = (canvas.right - x << FINE_BITS) + radius + _FINE - outline[X1]
        if slope < 0:
            near, far = -far, -near
            slope = -slope
        if far < 0 or near > run:
            return
        if far < run:
            bottom = top + (far << SHARE_BITS) // slope
        if near > 0:
            top += (near << SHARE_BITS) // slope
    row = top - radius >> FINE_BITS
    if row < canvas.top - y:
        row = canvas.top - y
    end = (bottom + radius >> FINE_BITS) + 1
    if end > canvas.bottom - y:
        end = canvas.bottom - y
    alike_to = 0 if outline[UNIT_X] else bottom >> FINE_BITS  # along an upright wall
    # Between its round ends, a solid slanted wall has two straight sides.
    slope = outline[SLOPE]
    drop = radius * outline[UNIT_X] >> SHARE_BITS
    aside = radius * outline[UNIT_Y] >> SHARE_BITS
    round_rows = drop if drop > 0 else -drop
    straight = outline[Y2] - round_rows if slope and not outline[INNER_RADIUS] else 0
    round_rows += outline[Y1]
    while row < end:
        middle = (row << FINE_BITS) + _HALF
        if round_rows <= middle < straight:
            middle -= outline[Y1]
            left = outline[X1] - aside + ((middle - drop) * slope >> SHARE_BITS) + _HALF - 1
            right = outline[X1] + aside + ((middle + drop) * slope >> SHARE_BITS) + _HALF
            middle = row + y
            fill(canvas, (left >> FINE_BITS) + x, middle, (right >> FINE_BITS) + x, middle + 1, ink)
            row += 1
            continue
        after = alike_to if row < alike_to and middle > top else row + 1
        outer: int = _span(numbers, middle, radius)
        if outer:
            left = (outer >> _SPAN_BITS) + x
            if outline[INNER_RADIUS]:
                inner: int = _span(numbers, middle, outline[INNER_RADIUS])
                if inner:
                    fill(canvas, left, row + y, (inner >> _SPAN_BITS) + x, after + y, ink)
                    left = (inner & _SPAN_END) + x
            fill(canvas, left, row + y, (outer & _SPAN_END) + x, after + y, ink)
        row = after


def _span(numbers: Array32, y: int, radius: int) -> int:
    """The first pixel at that height and the one after the last, packed; or 0 if it has none."""
    outline: Array32 = numbers
    down = y - outline[Y1]
    past = y - outline[Y2]
    if down <= -radius or past >= radius:
        return 0
    # The left side is `aside` from the line, and `drop` lower. The right side is its opposite.
    drop = radius * outline[UNIT_X] >> SHARE_BITS
    aside = radius * outline[UNIT_Y] >> SHARE_BITS
    upper = lower = 0  # half the width of each round end
    if down < drop or down < -drop:
        upper = _half_chord(radius, down)
    if past == down:
        lower = upper
    elif past >= drop or past >= -drop:
        lower = _half_chord(radius, past)
    if down < drop:
        left = outline[X1] - upper
    elif past >= drop:
        left = outline[X2] - lower
    else:
        left = outline[X1] - aside + ((down - drop) * outline[SLOPE] >> SHARE_BITS)
    if down < -drop:
        right = outline[X1] + upper
    elif past >= -drop:
        right = outline[X2] + lower
    else:
        right = outline[X1] + aside + ((down + drop) * outline[SLOPE] >> SHARE_BITS)
    return left + _HALF - 1 >> FINE_BITS << _SPAN_BITS | right + _HALF >> FINE_BITS


def _half_chord(radius: int, height: int) -> int:
    """Of the points strictly inside a circle, at that height from its centre. Newton's method."""
    square = radius * radius - height * height - 1
    if square <= 0:
        return 0
    while radius * radius > square:
        radius = radius + square // radius >> 1
    return radius
