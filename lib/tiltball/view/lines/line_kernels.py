"""Turns a line into runs of pixels."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tiltball._viper import Array8, Array16

    from ._lines import Segment

_LEAD = 2  # spare bytes at the start of an OLED's plane
_LONGEST_PLOTTED = 8  # px. A longer run is quicker to fill than to store pixel by pixel


def paint(canvas: Any, line: Segment, x: int, y: int, ink: int) -> None:
    """Goes along its longer side, over the part that the canvas and the world have."""
    at: int = canvas.left
    end: int = canvas.right
    low: int = canvas.top
    high: int = canvas.bottom
    if at < x:
        at = x
    if low < y:
        low = y
    if end > x + line.drawing.width:
        end = x + line.drawing.width
    if high > y + line.drawing.height:
        high = y + line.drawing.height
    start = line.left + x
    side = line.top + y
    along = line.right + x - 1 - start
    across = line.bottom + y - 1 - side
    steep = across > along
    if steep:
        along, across = across, along
        start, side = side, start
        at, low = low, at
        end, high = high, end
    # From here on `low` and `high` count runs, from the line's first.
    lean: int = line.lean
    if lean < 0:
        side += across
        low, high = side + 1 - high, side + 1 - low
    else:
        low -= side
        high -= side
    if high <= 0 or low > across:
        return
    first = start - -(2 * low - 1) * along // (2 * across) if low > 0 else start
    after = start - -(2 * high - 1) * along // (2 * across) if high <= across else start + along + 1
    if at < first:
        at = first
    if end > after:
        end = after

    if canvas.words and across * _LONGEST_PLOTTED > along:
        forwards: int = canvas.step_y if steep else canvas.step_x
        sideways: int = canvas.step_x if steep else canvas.step_y
        origin = canvas.origin + at * forwards + side * sideways
        sideways *= lean
        across += across
        rise = (at - start) * across + along
        along += along
        pitch: int = canvas.pitch
        if pitch:
            plane: Array8 = canvas.words
            for _ in range(at, end):
                run = origin + rise // along * sideways
                plane[_LEAD + (run >> 11) * pitch + (run & 255)] |= ink << (run >> 8 & 7)
                origin += forwards
                rise += across
        else:
            words: Array16 = canvas.words
            for _ in range(at, end):
                words[origin + rise // along * sideways] = ink
                origin += forwards
                rise += across
        return
    fill = canvas.fill
    while at < end:
        run = 0
        after = end
        if across:
            run = (2 * (at - start) * across + along) // (2 * along)
            after = start - -(2 * run + 1) * along // (2 * across)
            if after > end:
                after = end
        run = side + lean * run
        if steep:
            fill(canvas, run, at, run + 1, after, ink)
        else:
            fill(canvas, at, run, after, run + 1, ink)
        at = after
