"""What a program holds of a drawing."""

from __future__ import annotations

from ..._heap import attempt
from ..._loading import need
from ...physics._arguments import whole
from ...physics._handles import Thing, space_of
from ._drawing import Drawing
from ._looks import WHITE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from displayio import Bitmap, Palette

    from ...physics import World
    from ...physics._handles import BodyHandle
    from ..lines import Line
    from ..marks import Mark
    from ..text import Text
    from ._looks import Look

_LARGEST = 4096  # px, of the window


class View:
    """Keeps `group`, a displayio Group, looking like a world, at one pixel to the pixel.

    Colours are 0xRRGGBB. With `mono`, everything is white on black. `border` is a colour for
    the arena's edge. `size` is the width and height of the window onto the world.
    """

    def __init__(
        self,
        world: World,
        *,
        mono: bool = False,
        background: int = 0,
        border: int | None = None,
        size: tuple[int, int] | None = None,
    ) -> None:
        space = space_of(world)
        if space is None:
            raise ValueError(f"world must be a World, not {world!r}")
        if border is not None:
            border = _color("border", border)
        if size is not None:
            if not (isinstance(size, (tuple, list)) and len(size) == 2):
                raise ValueError(f"size must be a width and a height, not {size!r}")
            size = (whole("size", size[0], 1, _LARGEST), whole("size", size[1], 1, _LARGEST))
        self._drawing = Drawing(space, mono, 0 if mono else _color("background", background), size)
        self.group = self._drawing.group
        if border is not None:
            self._drawing.need_lines().add_border(border)

    def paint(
        self,
        thing: Thing,
        color: int | None = None,
        *,
        hollow: bool = False,
        trail: int = 0,
        bitmap: Bitmap | None = None,
        palette: Palette | None = None,
    ) -> None:
        """Sets the look of anything in the world. `color` is 0xRRGGBB, and white by default.

        A `hollow` thing is an outline. A `trail` is 0 to 8 fading images behind a body. A `bitmap`
        is drawn centred on the thing, with `palette`. A joint takes only the colour.
        """
        cache = self._drawing.cache
        color = WHITE if color is None else _color("color", color)
        look = cache.look(color, bool(hollow), whole("trail", trail, 0, 8))
        if trail and bitmap is None and hasattr(thing, "width") and getattr(thing, "collides", 0):
            raise ValueError("a solid box has no trail, unless it has a bitmap")
        if bitmap is not None or palette is not None:
            look = need("tiltball.view.art").own_look(cache, look, bitmap, palette)
        self._set_look(thing, look)

    def hide(self, thing: Thing) -> None:
        """Stops drawing anything in the world, until it is painted again."""
        self._set_look(thing, None)

    def set_backdrop(self, bitmap: Bitmap | None, palette: Palette | None = None) -> None:
        """Repeats a picture under all else, to fill the world. None takes it away."""
        palette = need("tiltball.view.art").palette_for(bitmap, palette)
        need("tiltball.view.backdrop").replace(self._drawing, bitmap, palette)

    def look_at(self, x: float, y: float) -> None:
        """Centres the window on that point of the world, as far as the world reaches."""
        self._drawing.need_camera().look_at(x, y)

    def follow(self, body: BodyHandle | None) -> None:
        """Looks at a ball or a box after each frame's steps. None stops that."""
        self._drawing.need_camera().set_body(body)

    def add_text(
        self,
        text: str,
        x: float,
        y: float,
        color: int = WHITE,
        scale: int = 1,
        *,
        background: int | None = None,
    ) -> Text:
        """Puts lines of ASCII over the world, centred on the pixel (x, y).

        A letter is 6 by 8 pixels, times `scale`. With a `background`, each line has a box of that
        colour behind it.
        """
        drawing = self._drawing
        return need("tiltball.view.text").add_text(
            drawing, drawing.cache.mono, text, (x, y), color, scale, background
        )

    def add_line(self, x1: float, y1: float, x2: float, y2: float, color: int = WHITE) -> Line:
        """Draws a line between two pixels of the world, under the bodies. Nothing hits it."""
        return self._drawing.need_lines().add_line((x1, y1, x2, y2), _color("color", color))

    def add_mark(self, x: float, y: float, width: float, height: float, color: int = WHITE) -> Mark:
        """Puts a rectangle, in pixels around (x, y), under the obstacles. It only shows."""
        drawing = self._drawing
        mark = need("tiltball.view.marks").Mark(drawing, _color("color", color))
        mark.place(x, y, width, height)
        drawing.marks.append(mark._figure)
        drawing.edited = True
        return mark

    def remove(self, item: Text | Line | Mark) -> None:
        """Takes away a text, a line or a mark of this view. Doing so again does nothing."""
        drawing = self._drawing
        figure: Any = getattr(item, "_figure", None)
        if figure is None or item._drawing is not drawing:
            raise ValueError(f"{item!r} is not a text, a line or a mark of this view")
        for figures in (
            drawing.labels,
            drawing.marks,
            drawing.lines.figures if drawing.lines else [],
        ):
            if figure in figures:
                figures.remove(figure)
                drawing.discard(figure)
                if figure.is_text:
                    drawing.layers.texts.remove(figure.group)

    def update(self) -> None:
        """Brings `group` up to date. Only what has moved by a pixel is touched."""
        drawing = self._drawing
        drawing.follow(False)
        if drawing.compositor is None:
            drawing.layers.update(drawing)

    def release(self) -> None:
        """Stops following the world, and gives back the heap. The view is not used again."""
        self._drawing.release()

    def _set_look(self, thing: Thing, look: Look | None) -> None:
        drawing = self._drawing
        if space_of(thing) is not drawing.space or not isinstance(thing, Thing):
            raise ValueError(f"{thing!r} is not part of this view's world")
        if thing not in drawing.looks or drawing.looks[thing] is not look:
            attempt("paint", drawing.looks.__setitem__, thing, look)  # the table grows in one piece
            drawing.edited = True


def drawing_of(view: View) -> Drawing:
    """For the panel. It is not public."""
    return view._drawing


def _color(name: str, value: int) -> int:
    return whole(name, value, 0, WHITE)
