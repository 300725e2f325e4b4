"""What a program holds of a drawing."""

from __future__ import annotations

from .._loading import need
from ..physics._arguments import checked, whole
from ..physics._handles import space_of
from ._drawing import Drawing
from ._label import Label
from ._sprites import WHITE, Look

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from displayio import Bitmap, Palette

    from ..physics import World
    from ..physics._handles import Thing
    from .lines import Line
    from .marks import Mark

_FURTHEST = 16_000  # px, since displayio keeps a position in 16 bits


class View:
    """Keeps `group`, a displayio Group, looking like a world, at one pixel to the pixel.

    Colours are 0xRRGGBB. With `mono`, everything is white on black. `border` is a colour for
    the arena's edge.
    """

    def __init__(
        self, world: World, *, mono: bool = False, background: int = 0, border: int | None = None
    ) -> None:
        space = space_of(world)
        if space is None:
            raise ValueError(f"world must be a World, not {world!r}")
        if border is not None:
            border = _color("border", border)
        self._drawing = Drawing(space, mono, 0 if mono else _color("background", background))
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
        drawing = self._drawing
        if space_of(thing) is not drawing.space:
            raise ValueError(f"{thing!r} is not part of this view's world")
        color = WHITE if color is None else _color("color", color)
        trail = whole("trail", trail, 0, 8)
        if bitmap is None and palette is None:
            look = drawing.cache.look(color, bool(hollow), trail)
        else:
            palette = palette or getattr(bitmap, "pixel_shader", None)
            look = Look(color, bool(hollow), trail, bitmap, palette)
        drawing.changes[thing] = look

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
        label = new_label(text, x, y, color, scale, background, self._drawing.cache.mono)
        self._drawing.add_label(label)
        return Text(label)

    def add_line(self, x1: float, y1: float, x2: float, y2: float, color: int = WHITE) -> Line:
        """Draws a line between two pixels of the world, under the bodies. Nothing hits it."""
        return self._drawing.need_lines().add_line((x1, y1, x2, y2), _color("color", color))

    def remove(self, item: Text | Line) -> None:
        """Takes away what `add_text` or `add_line` returned. Doing so again does nothing."""
        drawing = self._drawing
        figure = figure_of(item)
        if figure in drawing.labels:
            drawing.remove_label(figure)
        elif drawing.lines and figure in drawing.lines.figures:
            drawing.lines.remove(figure)
        elif figure is None or figure.shown:
            raise ValueError(f"{item!r} is not a text or a line of this view")

    def add_mark(self, x: float, y: float, width: float, height: float, color: int = WHITE) -> Mark:
        """Puts a rectangle, in pixels around (x, y), under all else. It only shows."""
        return need("tiltball.view.marks").add_mark(self._drawing, (x, y, width, height), color)

    def update(self) -> None:
        """Brings `group` up to date. Only what has moved by a pixel is touched."""
        self._drawing.follow()
        self._drawing.place_tiles()

    def release(self) -> None:
        """Stops following the world, and gives back the heap. The view is not used again."""
        self._drawing.release()


class Text:
    """Words on the screen, from `View.add_text`."""

    def __init__(self, label: Label) -> None:
        self._figure = label

    @property
    def text(self) -> str:
        """What it shows: up to 512 letters, with a newline between lines."""
        return self._figure.read()

    @text.setter
    def text(self, text: str) -> None:
        self._figure.write(text)

    def show_number(self, number: int) -> None:
        """Writes over the digits that end the text, without allocating. Too large shows 9s."""
        self._figure.write_number(number)


def new_label(
    text: str, x: float, y: float, color: int, scale: int, background: int | None, mono: bool
) -> Label:
    """Checks the arguments of `add_text`, for the Kit too. It is not public."""
    color = _color("color", color)
    if background is not None:
        background = _color("background", background)
    if mono:
        color, background = WHITE, background and 0
    x, y = checked("x", x, -_FURTHEST, _FURTHEST), checked("y", y, -_FURTHEST, _FURTHEST)
    label = Label(x, y, color, background, whole("scale", scale, 1, 8))
    label.write(text)
    return label


def figure_of(item: object) -> Any:
    """What is behind a Text or a Line. None for anything else."""
    return getattr(item, "_figure", None)


def drawing_of(view: View) -> Drawing:
    """For the panel. It is not public."""
    return view._drawing


def _color(name: str, value: int) -> int:
    return whole(name, value, 0, WHITE)
