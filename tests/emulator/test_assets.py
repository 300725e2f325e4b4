"""Fonts and sprites, loaded by Adafruit's libraries, on the desktop and on real firmware."""

import io
from importlib.util import find_spec
from pathlib import Path

import pytest
from PIL import Image

from emulator.programs import FOR_EVER, TFT, board_with

WIDTH, HEIGHT = 7, 5
# Colours that 16 bits hold exactly.
COLOURS = [(0, 0, 0), (255, 0, 0), (0, 255, 255), (255, 255, 255)]
BLUE = (0, 0, 255)

FONT = """STARTFONT 2.1
FONT steps
SIZE 3 75 75
FONTBOUNDINGBOX 3 3 0 0
CHARS 1
STARTCHAR A
ENCODING 65
DWIDTH 4 0
BBX 3 3 0 0
BITMAP
80
C0
A0
ENDCHAR
ENDFONT
"""

SHOW = """
import adafruit_imageload
from adafruit_bitmap_font import bitmap_font
inks = displayio.Palette(2)
inks[0], inks[1] = 0x0000FF, 0xFFFFFF
group = displayio.Group()
group.append(displayio.TileGrid(displayio.Bitmap(240, 5, 2), pixel_shader=inks))
for number, name in enumerate({names}):
    bitmap, shader = adafruit_imageload.load(name)
    group.append(displayio.TileGrid(bitmap, pixel_shader=shader, x=10 * number))
glyph = bitmap_font.load_font("steps.bdf").get_glyph(ord("A"))
group.append(displayio.TileGrid(glyph.bitmap, pixel_shader=inks, x=glyph.shift_x, y=10))
display.root_group = group
display.refresh()
print("shown")
"""


def library(name):
    spec = find_spec(name)
    if spec is None:
        pytest.skip(f"{name} is not installed")
    folder = Path(spec.submodule_search_locations[0])
    return {f"lib/{name}/{p.relative_to(folder).as_posix()}": p for p in folder.rglob("*.py")}


def sprites():
    """By file name: the file, and what it should look like on a blue ground."""
    indexed = Image.new("P", (WIDTH, HEIGHT))
    indexed.putpalette([part for colour in COLOURS for part in colour])
    indexed.putdata([n * n // 3 % 4 for n in range(WIDTH * HEIGHT)])
    rgb = indexed.convert("RGB")
    mono = rgb.convert("1", dither=Image.Dither.NONE)
    cut_out = indexed.copy()
    cut_out.putpalette([part for colour in (BLUE, *COLOURS[1:]) for part in colour])
    saved = {
        "2bit.png": (indexed, {}, rgb),
        "8bit.png": (indexed, {"bits": 8}, rgb),
        "clear.png": (indexed, {"transparency": 0}, cut_out),
        "rgb.png": (rgb, {}, rgb),
        "rgba.png": (rgb.convert("RGBA"), {}, rgb),
        "grey.png": (mono.convert("L"), {}, mono),
        "1bit.bmp": (mono, {}, mono),
        "8bit.bmp": (indexed, {}, rgb),
        "rgb.bmp": (rgb, {}, rgb),
        "still.gif": (indexed, {"interlace": False}, rgb),
        "rgb.ppm": (rgb, {}, rgb),
    }
    found = {}
    for name, (image, options, looks) in saved.items():
        file = io.BytesIO()
        image.save(file, Path(name).suffix[1:], **options)
        data = bytearray(file.getvalue())
        if name.endswith(".gif"):
            data[10] |= 0x70  # the colour depth, which Pillow leaves at 1 bit and Adafruit trusts
        found[name] = bytes(data), looks.convert("RGB")
    return found


def check(**options):
    pictures = sprites()
    files = library("adafruit_imageload") | library("adafruit_bitmap_font") | {"steps.bdf": FONT}
    files |= {name: data for name, (data, _) in pictures.items()}
    source = TFT, SHOW.format(names=list(pictures)), FOR_EVER
    with board_with(*source, board="pico-tft", files=files, **options) as board:
        while "shown" not in board.console:
            assert board.seconds < 20
            board.run(0.5)
        board.run(0.1)
        screen = board.image()
    wrong = [
        name
        for number, (name, (_, looks)) in enumerate(pictures.items())
        if screen.crop((10 * number, 0, 10 * number + WIDTH, HEIGHT)).tobytes() != looks.tobytes()
    ]
    assert wrong == []
    letter = [[screen.getpixel((4 + x, 10 + y)) != BLUE for x in range(3)] for y in range(3)]
    assert letter == [[1, 0, 0], [1, 1, 0], [1, 0, 1]]


def test_sprites_and_a_font_show_as_they_were_saved():
    check()


def test_they_do_on_real_firmware(uf2):
    check(firmware=uf2)
