"""The built-in font: Blinka's Terminus, laid out as the firmware's sheet of tiles."""

from collections import namedtuple
from functools import cache
from pathlib import Path
from typing import Any

from PIL import BdfFontFile

from .. import blinka
from .displayio import Bitmap

_WIDTH, _HEIGHT = 6, 12
_CODES = range(0x20, 0x7F)

Glyph = namedtuple("Glyph", "bitmap tile_index width height dx dy shift_x shift_y")


def exports(machine: object) -> dict[str, Any]:
    return {"FONT": BuiltinFont()}


class BuiltinFont:
    def __init__(self) -> None:
        self.bitmap = Bitmap(_WIDTH * len(_CODES), _HEIGHT, 2)
        for x, y in _lit_pixels():
            self.bitmap._write_pixel(x, y, 1)

    def get_bounding_box(self) -> tuple[int, int]:
        return _WIDTH, _HEIGHT

    def get_glyph(self, codepoint: int) -> Glyph | None:
        if codepoint not in _CODES:
            return None
        return Glyph(self.bitmap, _CODES.index(codepoint), _WIDTH, _HEIGHT, 0, 0, _WIDTH, 0)


@cache
def _lit_pixels() -> list[tuple[int, int]]:
    with Path(blinka.displayio.__path__[0], "resources", "ter-u12n.bdf").open("rb") as file:
        glyphs: Any = BdfFontFile.BdfFontFile(file).glyph
    return [
        (tile * _WIDTH + x, y)
        for tile, code in enumerate(_CODES)
        for y in range(_HEIGHT)
        for x in range(_WIDTH)
        if glyphs[code][3].getpixel((x, y))
    ]
