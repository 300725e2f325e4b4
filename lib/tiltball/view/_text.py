"""Text on the screen."""

from __future__ import annotations

from displayio import Bitmap, Group, Palette, TileGrid

from ._font import COLUMNS

WIDTH = 6
HEIGHT = 8

_sheet = Bitmap(95 * WIDTH, HEIGHT, 2)
_drawn = bytearray(95)


def _tile(code: int) -> int:
    """Letters are drawn when first used; all at once would delay the start."""
    tile = code - 32 if 32 <= code < 127 else ord("?") - 32
    if not _drawn[tile]:
        _drawn[tile] = 1
        for x in range(5):
            column = COLUMNS[tile * 5 + x]
            for y in range(HEIGHT):
                if column >> y & 1:
                    _sheet[tile * WIDTH + x + 1, y] = 1
    return tile


class Text:
    """Lines of ASCII on a solid ground. `x` and `y` are the centre, as for everything else."""

    def __init__(self, text: str, x: float, y: float, colors: tuple[int, int], scale: int) -> None:
        self._group = Group(scale=scale)
        self._palette = Palette(2)
        self._palette[0], self._palette[1] = colors
        self._centre = (round(x), round(y))
        self._text = ""
        self._line: TileGrid | None = None  # the last
        self._digits = 0
        self._overwritten = False
        self.text = text

    @property
    def text(self) -> str:
        return self._text

    @text.setter
    def text(self, text: str) -> None:
        if not isinstance(text, str) or len(text) > 512:
            raise ValueError("text must be a string of 0 to 512 letters")
        if text == self._text and not self._overwritten:
            return
        self._overwritten = False
        self._text = text
        group = self._group
        while len(group):
            group.pop()
        lines = text.split("\n")
        for row, line in enumerate(lines):
            self._line = self._add_line(line, row) if line else None
        group.x = self._centre[0]
        group.y = self._centre[1] - len(lines) * HEIGHT * group.scale // 2
        self._digits = len(lines[-1]) - len(lines[-1].rstrip("0123456789"))
        if self._digits:
            for code in b"0123456789":
                _tile(code)

    def show_number(self, number: int) -> None:
        """Writes over the digits that end the text, without allocating. Too large shows 9s."""
        line = self._line
        if line is None or not self._digits or number < 0:
            raise ValueError('number must be 0 or more, and the text must end as in "Score 000"')
        number = min(int(number), 10**self._digits - 1)
        for place in range(line.width - 1, line.width - 1 - self._digits, -1):
            if line[place] != 16 + number % 10:
                line[place] = 16 + number % 10
            number //= 10
        self._overwritten = True

    def _add_line(self, line: str, row: int) -> TileGrid:
        grid = TileGrid(
            _sheet,
            pixel_shader=self._palette,
            width=len(line),
            height=1,
            tile_width=WIDTH,
            tile_height=HEIGHT,
            x=-len(line) * WIDTH // 2,
            y=row * HEIGHT,
        )
        for column, letter in enumerate(line):
            grid[column] = _tile(ord(letter))
        self._group.append(grid)
        return grid
