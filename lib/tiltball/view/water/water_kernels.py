"""Turns drops into levels on a grid, and those into boxes.

A pixel is wet if the level, taken in straight lines between the four nodes around it, is `WET` or
more. That is a level's top bit, so one operation tells whether a square is all wet, or all dry.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tiltball._viper import Array8, Array16, Array32

    from ...physics.water._pool import Pool
    from .._figures import Canvas
    from . import WaterFigure

WET = 128
_BITS = 6  # of a place within a square
_SIDE = 1 << _BITS
_REACH = 96 * 96  # the square of one and a half sides
_FULL = 530  # a sum at which the level stops rising. It is wet from a third of that


def measure(water: WaterFigure, pool: Pool) -> None:
    """Each drop adds to the nine nodes nearest to it: 324 to one that it lies on."""
    at = rest = 0  # the busiest locals come first
    sums: Array16 = water.sums
    levels: Array8 = water.levels
    xs: Array32 = pool.x
    ys: Array32 = pool.y
    stride: int = water.stride
    unit = pool.spacing >> _BITS
    for drop in range(1, pool.count + 1):
        x = xs[drop] // unit + (_SIDE >> 1)
        y = ys[drop] // unit + (_SIDE >> 1)
        first = (y >> _BITS) * stride + (x >> _BITS)
        x = (x & _SIDE - 1) + (_SIDE >> 1)
        y = (y & _SIDE - 1) + (_SIDE >> 1)
        for at in range(first, first + 3):
            rest = _REACH - x * x - y * y
            if rest > 0:
                sums[at] = sums[at] + (rest * rest >> 18) & 0xFFFF
            rest += 2 * _SIDE * y - _SIDE * _SIDE
            if rest > 0:
                sums[at + stride] = sums[at + stride] + (rest * rest >> 18) & 0xFFFF
            rest += 2 * _SIDE * y - 3 * _SIDE * _SIDE
            if rest > 0:
                sums[at + 2 * stride] = sums[at + 2 * stride] + (rest * rest >> 18) & 0xFFFF
            x -= _SIDE
    for at in range(len(water.levels)):
        rest = sums[at]
        if rest:
            sums[at] = 0
            # Bent so as to rise evenly across the shore, which is then straight.
            rest = 255 if rest >= _FULL else 4 * WET * rest // (rest + _FULL)
        levels[at] = rest
    shore: Array32 = water.shore
    for number in range(len(water.shore)):
        at = shore[number] >> 8
        most = shore[number] & 255
        rest = levels[at] * 255 // (most + 1)  # water that is near the rim reaches it
        levels[at] = rest if rest < most else most


def paint_changes(canvas: Canvas, water: WaterFigure, x: int, y: int) -> None:
    """Fills each run of squares that may look different than by the old levels."""
    levels: Array8 = water.levels
    old: Array8 = water.old_levels
    stride: int = water.stride
    size: int = water.size
    columns: int = water.columns
    fill = canvas.fill
    for row in range(water.rows):
        at = (row + 1) * stride + 1
        start = -1
        were_all = were_any = had_changed = 0
        for column in range(columns + 2):
            upper = levels[at]
            lower = levels[at + stride]
            old_upper = old[at]
            old_lower = old[at + stride]
            are_all = upper & lower & old_upper & old_lower
            are_any = upper | lower | old_upper | old_lower
            has_changed = upper ^ old_upper | lower ^ old_lower
            if (
                (are_all & were_all ^ (are_any | were_any)) & WET
                and has_changed | had_changed
                and 0 < column <= columns
            ):
                if start < 0:
                    start = column - 1
            elif start >= 0:
                top = y + row * size
                fill(canvas, x + start * size, top, x + (column - 1) * size, top + size, 0)
                start = -1
            were_all = are_all
            were_any = are_any
            had_changed = has_changed
            at += 1


def paint(canvas: Canvas, water: WaterFigure, x: int, y: int, ink: int) -> None:
    """A run of wet squares is one box. In a square of the shore, so are rows that are alike."""
    levels: Array8 = water.levels
    stride: int = water.stride
    size: int = water.size
    fill = canvas.fill
    # In the world, as all that follows.
    first = max(canvas.left - x, 0) // size
    right = min(canvas.right - x, water.right)
    top = max(canvas.top - y, 0)
    last_bottom = min(canvas.bottom - y, water.bottom)
    while top < last_bottom:
        row = top // size
        bottom = min((row + 1) * size, last_bottom)
        at = (row + 1) * stride + first + 1
        left = run = first * size
        while left < right:
            upper_left = levels[at]
            upper_right = levels[at + 1]
            lower_left = levels[at + stride]
            lower_right = levels[at + stride + 1]
            if not upper_left & upper_right & lower_left & lower_right & WET:
                if run < left:
                    fill(canvas, x + run, y + top, x + left, y + bottom, ink)
                run = left + size
                if (upper_left | upper_right | lower_left | lower_right) & WET:
                    # The levels at the ends of a row of pixels, over `WET`, times twice the size.
                    down = 2 * (top - row * size) + 1
                    near = 2 * size * (upper_left - WET) + down * (lower_left - upper_left)
                    far = 2 * size * (upper_right - WET) + down * (lower_right - upper_right)
                    box_top = top
                    box_left = box_right = 0
                    for line in range(top, bottom + 1):
                        start = left
                        end = run if near >= 0 or far >= 0 else left
                        if near ^ far < 0:
                            shore = left + (2 * size * near // (near - far) + 1 >> 1)
                            start = left if near >= 0 else shore
                            end = shore if near >= 0 else run
                        if start != box_left or end != box_right or line == bottom:
                            if box_right > right:
                                box_right = right
                            if box_left < box_right:
                                fill(
                                    canvas, x + box_left, y + box_top, x + box_right, y + line, ink
                                )
                            box_left = start
                            box_right = end
                            box_top = line
                        near += 2 * (lower_left - upper_left)
                        far += 2 * (lower_right - upper_right)
            left += size
            at += 1
        if run < right:
            fill(canvas, x + run, y + top, x + right, y + bottom, ink)
        top = bottom
