"""Sends the squares of water that have changed straight to a colour panel.

That takes half the time of the compositor's strips, but only as machine code.
"""

from __future__ import annotations

from struct import pack_into

from displayio import Bitmap
from micropython import const

from ..._loading import kernels

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..compositor.bands import Bands
    from . import WaterFigure

painter = kernels("tiltball.view.water.patch_kernels", 5_000)

_MOST_PIXELS = const(1024)  # in a patch: a square of the largest drop
_LONGEST = const(6)  # squares
_BAND_BITS = const(4)
_SET_COLUMNS = const(0x2A)
_SET_ROWS = const(0x2B)
_WRITE = const(0x2C)


class Patches:
    """A canvas, on which to fill a run of squares is to bring it up to date."""

    def __init__(self, water: WaterFigure, bands: Bands) -> None:
        self.water = water
        self.bands = bands
        self.ink = bands.ink(water.look.color)
        area = water.size * water.size
        longest = min(_LONGEST, _MOST_PIXELS // area)
        bitmap: Any = Bitmap(longest * area, 1, 65536)  # which is quick to fill
        self.bitmap = bitmap
        self.pixels = memoryview(bitmap)
        self.views = [self.pixels[: (count + 1) * area] for count in range(longest)]
        self.covered = [0] * len(bands.dirty)  # the cells that hold anything else
        self.fill = _send
        self.left = self.top = self.right = self.bottom = 0  # what the screen has of the world

    def begin_frame(self) -> None:
        bands = self.bands
        bands.damage()
        self.left = max(0, bands.x)
        self.top = max(0, bands.y)
        self.right = min(bands.right, self.water.right + bands.x)
        self.bottom = min(bands.bottom, self.water.bottom + bands.y)
        covered = self.covered
        for band in range(len(covered)):
            covered[band] = 0
        for item in bands.items:
            if item is not self.water:
                for band in range(item.bands & 31, item.bands >> 5):
                    covered[band] |= item.cells


def _send(patches: Patches, start: int, top: int, end: int, bottom: int, ink: int) -> None:
    """A patch is always whole, so one that would reach over an edge is moved in."""
    bands = patches.bands
    size = bottom - top
    if bottom <= patches.top or top >= patches.bottom:
        return
    if bottom > patches.bottom:
        top = patches.bottom - size
    if top < patches.top:
        top = patches.top
    while start < end and start < patches.right:
        count = (end - start) // size
        if count > len(patches.views):
            count = len(patches.views)
        left = start
        start = right = start + count * size
        if right > patches.right:
            right = patches.right
            left = right - count * size
        x1, y1, x2, y2 = bands.on_panel(left, top, right, top + size)
        is_free = left >= patches.left and top + size <= patches.bottom
        if is_free:
            cells = (1 << (x2 - 1) // bands.cell) - 1 << 1 | 1
            cells &= -1 << x1 // bands.cell
            for band in range(y1 >> _BAND_BITS, (y2 - 1 >> _BAND_BITS) + 1):
                is_free = is_free and not patches.covered[band] & cells
        if not is_free:
            bands.fill(bands, left, top, right, top + size, ink)
            continue
        patches.bitmap.fill(bands.background)
        painter.paint(patches, left - bands.x, top - bands.y, right - bands.x)
        pack_into(">HH", bands.columns, 0, x1 + bands.column, x2 + bands.column - 1)
        pack_into(">HH", bands.rows, 0, y1 + bands.row, y2 + bands.row - 1)
        send = bands.send_command
        send(_SET_COLUMNS, bands.columns)
        send(_SET_ROWS, bands.rows)
        send(_WRITE, patches.views[count - 1])
