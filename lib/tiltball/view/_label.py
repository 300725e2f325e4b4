"""Lines of text on the screen."""

from __future__ import annotations

from displayio import Bitmap, Group, Palette, TileGrid
from micropython import const

from ._font import COLUMNS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._seam import Canvas, Way

# A letter's place, in pixels. Its first column is blank.
WIDTH = const(6)
HEIGHT = const(8)

_GLYPH = const(WIDTH - 1)
_FIRST = const(32)  # the code of tile 0
_TILES = const(95)
_ZERO = const(16)  # the tile of that digit
MOST_LETTERS = const(512)

_sheet = Bitmap(_TILES * WIDTH, HEIGHT, 2)
_drawn = bytearray(_TILES)


def _tile(letter: str) -> int:
    """Letters are drawn when first used; all at once would delay the start."""
    tile = ord(letter if " " <= letter <= "~" else "?") - _FIRST
    if not _drawn[tile]:
        _drawn[tile] = 1
        for x in range(_GLYPH):
            column = COLUMNS[tile * _GLYPH + x]
            for y in range(HEIGHT):
                if column >> y & 1:
                    _sheet[tile * WIDTH + x + 1, y] = 1
    return tile


class Label:
    """A figure of ASCII, centred on (x, y). With a `ground`, each line is in a solid box."""

    depth = 1
    tiles = None
    shown = True

    def __init__(self, x: float, y: float, ink: int, ground: int | None, scale: int) -> None:
        self.group = Group(scale=scale, x=round(x))
        self._y = round(y)
        self._ink = ink
        self._ground = ground
        self._palette = palette = Palette(2)
        palette[1] = ink
        if ground is None:
            palette.make_transparent(0)
        else:
            palette[0] = ground
        self._text = ""
        self._digits = 0  # at the end of the text
        self._number = -1  # written over them
        self._way: Way | None = None

    def read(self) -> str:
        if self._number < 0:
            return self._text
        digits = str(self._number)
        return self._text[: -self._digits] + "0" * (self._digits - len(digits)) + digits

    def write(self, text: str) -> None:
        if not isinstance(text, str) or len(text) > MOST_LETTERS:
            raise ValueError(f"text must be a string of 0 to {MOST_LETTERS} letters")
        if text == self._text and self._number < 0:
            return
        self._text = text
        self._number = -1
        group = self.group
        while len(group):
            group.pop()
        lines = text.split("\n")
        for row, line in enumerate(lines):
            if line:
                self._add_line(line, row)
        group.y = self._y - len(lines) * HEIGHT * group.scale // 2
        self._digits = len(text) - len(text.rstrip("0123456789"))
        for digit in "0123456789" if self._digits else "":
            _tile(digit)
        self.show_on(self._way)

    def write_number(self, number: int) -> None:
        if not self._digits or number < 0:
            raise ValueError('number must be 0 or more, and the text must end as in "Score 000"')
        self._number = number = min(int(number), 10**self._digits - 1)
        group = self.group
        scale = group.scale
        line: TileGrid = group[len(group) - 1]  # type: ignore[assignment]
        for place in range(line.width - 1, line.width - 1 - self._digits, -1):
            if line[place] != _ZERO + number % 10:
                line[place] = _ZERO + number % 10
                if self._way:
                    left = group.x + (line.x + place * WIDTH) * scale
                    top = group.y + line.y * scale
                    self._way.touch(left, top, left + WIDTH * scale, top + HEIGHT * scale)
            number //= 10

    def show_on(self, way: Way | None) -> None:
        self._way = way
        if way:
            group = self.group
            lines = self._text.split("\n")
            half = (max(len(line) for line in lines) * WIDTH // 2) * group.scale
            bottom = group.y + len(lines) * HEIGHT * group.scale
            way.place(self, group.x - half, group.y, group.x + half, bottom)

    def paint(self, canvas: Canvas) -> None:
        group = self.group
        scale = group.scale
        pitch = WIDTH * scale
        for index in range(len(group)):
            line: TileGrid = group[index]  # type: ignore[assignment]
            left = group.x + line.x * scale
            top = group.y + line.y * scale
            bottom = top + HEIGHT * scale
            if top < canvas.bottom and canvas.top < bottom:
                if self._ground is not None:
                    canvas.fill(left, top, left + line.width * pitch, bottom, self._ground)
                end = min(line.width, (canvas.right - left - 1) // pitch + 1)
                for place in range(max(0, (canvas.left - left) // pitch), end):
                    _paint_letter(canvas, line[place], left + place * pitch, top, scale, self._ink)

    def _add_line(self, line: str, row: int) -> None:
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
            grid[column] = _tile(letter)
        self.group.append(grid)


def _paint_letter(canvas: Canvas, tile: int, x: int, top: int, scale: int, ink: int) -> None:
    """A box for each run of pixels down a column."""
    for at in range(tile * _GLYPH, (tile + 1) * _GLYPH):
        x += scale
        column = COLUMNS[at]
        y = top
        while column:
            while not column & 1:
                column >>= 1
                y += scale
            start = y
            while column & 1:
                column >>= 1
                y += scale
            canvas.fill(x, start, x + scale, y, ink)
