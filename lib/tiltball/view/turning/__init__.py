"""Draws a wall that turns. Loaded only for a world that has one."""

from __future__ import annotations

from displayio import TileGrid

from ...physics._constants import PIXEL, PIXEL_BITS
from ..scenery._capsules import outline_of, paint_capsule
from ..scenery._sheet import BitmapCanvas

TYPE_CHECKING = False
if TYPE_CHECKING:
    from displayio import Palette

    from ...physics._space import Space
    from ...physics.obstacles._capsule import Capsule
    from .._seam import Canvas, Way
    from .._sprites import Look


class TurningPiece:
    """A figure that is painted afresh as it turns, without allocating. The world's edges cut it.

    Its bitmap holds it at any angle. That slides only when it must, since displayio then redraws
    all of it, and otherwise only what was painted.
    """

    depth = -1
    tiles = picture = None

    def __init__(self, space: Space, wall: Capsule, look: Look, palette: Palette) -> None:
        self.wall = wall
        self.look = look
        self.ink = palette[1] or 0
        self.outline = list(outline_of(wall))
        self.width = space.width >> PIXEL_BITS
        self.height = space.height >> PIXEL_BITS
        side = (wall.length + 2 * self.outline[-1] + 3 * PIXEL) >> PIXEL_BITS
        self.canvas = BitmapCanvas(min(side, self.width), min(side, self.height))
        self.layer = TileGrid(self.canvas.bitmap, pixel_shader=palette)
        self.left = self.top = self.right = self.bottom = 0
        self.moved = True
        self.follow(None)

    def move(self, wall: object, way: Way | None) -> None:
        """It is painted once a frame, however many steps that has."""
        self.moved = True

    def follow(self, way: Way | None) -> None:
        if not self.moved:
            return
        self.moved = False
        layer = self.layer
        canvas = self.canvas
        x = layer.x
        y = layer.y
        canvas.fill(self.left - x, self.top - y, self.right - x, self.bottom - y, 0)
        self._measure()
        layer.x = x = min(self.left, max(x, self.right - canvas.right), self.width - canvas.right)
        layer.y = y = min(
            self.top, max(y, self.bottom - canvas.bottom), self.height - canvas.bottom
        )
        paint_capsule(canvas, self.outline, 1, -x, -y, self.look.hollow)  # type: ignore[arg-type]
        self.show_on(way)

    def show_on(self, way: Way | None) -> None:
        if way is None:
            return
        if self.look.palette:
            way.give_up()
        elif self.left < self.right and self.top < self.bottom:
            way.place(self, self.left, self.top, self.right, self.bottom)
        else:
            way.place(self, -1, -1, 0, 0)

    def paint(self, canvas: Canvas) -> None:
        paint_capsule(canvas, self.outline, self.ink, 0, 0, self.look.hollow)  # type: ignore[arg-type]

    def _measure(self) -> None:
        wall = self.wall
        outline = self.outline
        outline[0] = x1 = wall.x1
        outline[1] = y1 = wall.y1
        outline[2] = x2 = wall.x2
        outline[3] = y2 = wall.y2
        radius = outline[-1]
        self.left = max(0, min(x1, x2) - radius >> PIXEL_BITS)
        self.top = max(0, min(y1, y2) - radius >> PIXEL_BITS)
        self.right = min(self.width, -(-max(x1, x2) - radius >> PIXEL_BITS))
        self.bottom = min(self.height, -(-max(y1, y2) - radius >> PIXEL_BITS))
