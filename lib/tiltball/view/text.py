"""What a program holds of a text. Loaded only for one that has any."""

from __future__ import annotations

from ..physics._arguments import checked, whole
from ._label import HEIGHT, WIDTH, ZERO, Label, tile_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._panel import Panel
    from .drawing._drawing import Drawing

_WHITE = 0xFFFFFF
_FURTHEST = 16_000  # px, since displayio keeps a position in 16 bits


class Text:
    """Words on the screen, from `View.add_text`."""

    # To write one of these is an error, and not idle.
    color, scale, background, hidden = (property() for _ in range(4))

    def __init__(self, label: Label, text: str) -> None:
        self._figure = label
        self._digits = 0  # at the end of the text
        self._number = -1  # written over them
        self.text = text
        self._drawing: Drawing | Panel | None = None

    @property
    def x(self) -> float:
        """Of its centre. `move_to` changes it."""
        return self._figure.x

    @property
    def y(self) -> float:
        """Of its centre. `move_to` changes it."""
        return self._figure.y

    @property
    def text(self) -> str:
        """What it shows: up to 512 letters, with a newline between lines."""
        if self._number < 0:
            return self._figure.text
        digits = str(self._number)
        return self._figure.text[: -self._digits] + "0" * (self._digits - len(digits)) + digits

    @text.setter
    def text(self, text: str) -> None:
        self._figure.write(text, self._number >= 0)
        self._number = -1
        self._digits = len(text) - len(text.rstrip("0123456789"))
        for digit in "0123456789" if self._digits else "":
            tile_of(digit)

    def show_number(self, number: int) -> None:
        """Writes over the digits that end the text, without allocating. Too large shows 9s."""
        if not self._digits or number < 0:
            raise ValueError('number must be 0 or more, and the text must end as in "Score 000"')
        self._number = number = min(int(number), 10**self._digits - 1)
        label = self._figure
        compositor = label.owner and label.owner.compositor
        group = label.group
        scale = group.scale
        line: Any = group[len(group) - 1]
        for place in range(line.width - 1, line.width - 1 - self._digits, -1):
            if line[place] != ZERO + number % 10:
                line[place] = ZERO + number % 10
                if compositor:
                    left = group.x + (line.x + place * WIDTH) * scale
                    top = group.y + line.y * scale
                    right = left + WIDTH * scale
                    compositor.touch_part(label, left, top, right, top + HEIGHT * scale)
            number //= 10

    def move_to(self, x: float, y: float) -> None:
        """Centres it there, without allocating."""
        label = self._figure
        checked("x", x, -_FURTHEST, _FURTHEST)
        checked("y", y, -_FURTHEST, _FURTHEST)
        moved = round(x) != round(label.x) or round(y) != round(label.y)
        label.x = x
        label.y = y
        if moved:
            label.place(label.right - label.left, label.bottom - label.top)


def add_text(
    owner: Drawing | Panel,
    mono: bool,
    text: str,
    centre: tuple[float, float],
    color: int,
    scale: int,
    background: int | None,
) -> Text:
    """For a View, and for the Kit. It is not public."""
    color = whole("color", color, 0, _WHITE)
    if background is not None:
        background = whole("background", background, 0, _WHITE)
    if mono:
        color, background = _WHITE, background and 0
    x, y = (checked(name, value, -_FURTHEST, _FURTHEST) for name, value in zip("xy", centre))
    handle = Text(Label(x, y, color, background, whole("scale", scale, 1, 8)), text)
    handle._drawing = owner
    owner.add_label(handle._figure)
    return handle
