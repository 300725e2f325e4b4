"""Draws water as one body. Loaded only for a world that has any. docs/water.md says how."""

from __future__ import annotations

from array import array

from micropython import const

from ..._loading import kernels, load, need
from .._figures import Figure

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ...physics.water._pool import Pool
    from .._figures import Canvas
    from ..compositor.bands import Bands
    from ..drawing._drawing import Drawing
    from ..drawing._looks import Cache, Look
    from . import water_kernels as _kernels
    from ._patches import Patches
else:
    _kernels = kernels("tiltball.view.water.water_kernels", 12_000)

_PLAIN = const(0x2090FF)
_WET = const(128)  # as in water_kernels


def change(drawing: Drawing) -> None:
    """Gives a drawing the figure for its world's water, as that comes, goes or is painted."""
    pool: Pool | None = drawing.space.find_part("water")
    look = drawing.look_of(pool.handle, _PLAIN) if pool else None
    look = look and drawing.cache.look(look.color)
    old = drawing.water
    if old and not (old.pool is pool and old.look is look):
        drawing.discard(old)
        drawing.water = None
    if pool and look and not drawing.water:
        drawing.water = water = WaterFigure(drawing, pool, look)
        drawing.touch(water)
        drawing.lively = True


class WaterFigure(Figure):
    """The world is cut into squares of a drop's size, whose corners are nodes.

    A node has a level, for how much water is near it. There is a spare ring of them all around.
    """

    look: Look

    def __init__(self, drawing: Drawing, pool: Pool, look: Look) -> None:
        self.drawing = drawing
        self.pool = pool
        self.look = look
        self.set_box(0, 0, drawing.width, drawing.height)
        self.size = pool.size
        self.columns = drawing.width // pool.size + 1
        self.rows = drawing.height // pool.size + 1
        self.stride = self.columns + 3
        nodes = self.stride * (self.rows + 3)
        self.sums = array("H", bytes(2 * nodes))
        self.levels, self.old_levels = bytearray(nodes), bytearray(nodes)
        self.shore = _shore(self) if drawing.space.rim else array("i")
        self.changes = -1  # the pool's, when the levels were worked out
        self.patches: Patches | None = None
        # Loaded now, since it gains more than the compositor's own machine code would.
        is_wanted = _is_machine_code(_kernels) and not drawing.cache.mono
        self.patching: Any = is_wanted and load("tiltball.view.water._patches")

    def follow(self) -> None:
        if not self.drawing.compositor or self.drawing.cache.mono:
            self.patches = None
            if self._measure():
                self.drawing.changed(self)

    def send_changes(self, bands: Bands, everything: bool) -> None:
        """For a colour panel, before it sends its dirty cells."""
        if not self._measure() or everything:
            return
        canvas: Any = bands.damage()
        if self.patching and _is_machine_code(self.patching.painter):
            if not (self.patches and self.patches.bands is bands):
                self.patches = self.patching.Patches(self, bands)
            canvas = self.patches
            canvas.begin_frame()
        _kernels.paint_changes(canvas, self, bands.x, bands.y)

    def paint(self, canvas: Canvas, x: int, y: int) -> None:
        _kernels.paint(canvas, self, x, y, canvas.ink(self.look.color))

    def show(self, cache: Cache) -> None:
        self._measure()
        need("tiltball.view.strips").retrace(self, 0, 0, self.right, self.bottom)

    def _measure(self) -> bool:
        """False if the water is as it was."""
        if self.changes == self.pool.changes:
            return False
        self.changes = self.pool.changes
        self.levels, self.old_levels = self.old_levels, self.levels
        _kernels.measure(self, self.pool)
        return True


def _shore(water: WaterFigure) -> array[int]:
    """The nodes beside a round arena's rim, each with the level that keeps the water within it."""
    shore = array("i")
    size, width, height = water.size, water.right, water.bottom
    for node in range(len(water.levels)):
        x = (node % water.stride - 1) * size - width / 2
        y = (node // water.stride - 1) * size - height / 2
        inside = (min(width, height) / 2 - (x * x + y * y) ** 0.5) / size
        if -2 < inside < 1:
            shore.append(node << 8 | max(0, int(_WET + inside * _WET)))
    return shore


def _is_machine_code(module: Any) -> bool:
    return module.__name__.endswith("_armv6m")
