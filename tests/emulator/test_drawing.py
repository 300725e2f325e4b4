"""What reaches the glass, against pictures drawn by Pillow and by real firmware."""

import io
from dataclasses import replace

import pytest
from PIL import Image

from emulator.programs import FOR_EVER, OLED, SQUARE, TFT, board_with, output_of, printed
from tiltball_sim._boards import BOARDS
from tiltball_sim._parts import Display

PICO, PICO_TFT = BOARDS["pico-oled"], BOARDS["pico-tft"]
I2C_PINS, SPI_PINS = PICO.display.pins, PICO_TFT.display.pins

# Every kind of change, picked by a generator that gives the same numbers on any interpreter.
SHUFFLE = """
import vectorio
state = 1
def pick(count):
    global state
    state = state * 75 % 65537
    return state % count

palette = displayio.Palette(2)
palette[1] = 0xFFFFFF
palette.make_transparent(0)
bitmap = displayio.Bitmap(7, 5, 2)
bitmap.fill(1)
group = displayio.Group()
shapes = [displayio.TileGrid(bitmap, pixel_shader=palette) for _ in range(4)]
shapes.append(vectorio.Rectangle(pixel_shader=palette, width=7, height=5, color_index=1))
for shape in shapes:
    group.append(shape)
display.root_group = group
for _ in range(CHANGES):
    shape, change = shapes[pick(5)], pick(40)
    if change == 0:
        display.root_group = None
        display.root_group = group
    elif change < 4:
        shape.hidden = not shape.hidden
    elif change < 7:
        group.remove(shape)
        group.insert(pick(4), shape)
    elif change < 25:
        shape.x, shape.y = pick(display.width + 6) - 5, pick(display.height + 4) - 3
    else:
        display.refresh()
for shape in shapes[:2]:
    shape.hidden = False
display.refresh()
for shape in shapes:
    if not shape.hidden:
        print(shape.x, shape.y)
print("drawn")
"""


def shuffled(setup, board, changes=500, rotation=0, **options):
    """The picture after the shuffle, the picture that it should be, and the pixel bytes sent."""
    turn = f"display.rotation = (display.rotation + {rotation}) % 360\nCHANGES = {changes}\n"
    with board_with(setup, turn, SHUFFLE, FOR_EVER, board=board, **options) as running:
        while "drawn" not in running.console:
            running.run(0.5)
        running.run(0.5)
        picture = running.image().rotate(rotation, expand=True)
        expected = Image.new("RGB", picture.size)
        for line in printed(running)[:-1]:
            x, y = map(int, line.split())
            expected.paste("white", (x, y, x + 7, y + 5))
        assert expected.getbbox()
        return picture.tobytes(), expected.tobytes(), running.pixel_bytes


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize(("setup", "board"), [(OLED, PICO), (TFT, PICO_TFT)], ids=["oled", "tft"])
def test_partial_updates_leave_nothing_behind(setup, board, rotation):
    picture, expected, _ = shuffled(setup, board, rotation=rotation)
    assert picture == expected


PANELS = [
    ("ssd1306", 128, 32, ""),
    ("sh1106", 128, 64, "colstart=2"),
    ("sh1107", 128, 64, ""),
    ("sh1107", 128, 128, "display_offset=0"),
    ("st7789", 240, 135, "rowstart=40, colstart=53, rotation=270"),
    ("st7789", 320, 240, "rotation=90"),
    ("st7735r", 160, 128, "rotation=90, bgr=True"),
    ("st7735r", 128, 128, "colstart=2, rowstart=3"),
    ("ili9341", 320, 240, ""),
    ("gc9a01a", 240, 240, ""),
]


def panel(chip, width, height, arguments):
    """The set-up code that Adafruit's examples give for a panel, and a Pico wired to it."""
    mono = chip[:2] in ("ss", "sh")
    module = f"adafruit_displayio_{chip}" if mono else f"adafruit_{chip}"
    setup = (OLED if mono else TFT).partition("display = ")[0] + (
        f"import {module}\ndisplay = {module}.{chip.upper()}"
        f"(bus, width={width}, height={height}, auto_refresh=False, {arguments})\n"
    )
    return setup, replace(
        PICO, display=Display(chip, width, height, I2C_PINS if mono else SPI_PINS)
    )


@pytest.mark.parametrize(("chip", "width", "height", "arguments"), PANELS)
def test_each_panel_shows_what_its_driver_draws(chip, width, height, arguments):
    setup, board = panel(chip, width, height, arguments)
    mono = board.display.pins == I2C_PINS
    colour = "palette[1] = 0xFFFFFF" if mono else "palette[1] = 0xFF0000"
    move = f"\n{colour}\nsquare.x = 100\nsquare.y = 24\ndisplay.refresh()\n"
    with board_with(setup, SQUARE, move, board=board) as running:
        assert running.image().getbbox() == (100, 24, 108, 32)
        assert running.image().getpixel((100, 24)) == ((255, 255, 255) if mono else (255, 0, 0))


def test_the_wrong_driver_leaves_snow():
    with board_with(OLED, SQUARE, board=panel("sh1106", 128, 64, "")[1]) as board:
        assert board.image().convert("1").histogram()[255] > 1000


@pytest.mark.parametrize(("setup", "board"), [(OLED, PICO), (TFT, PICO_TFT)], ids=["oled", "tft"])
def test_real_firmware_draws_the_same_and_sends_as_many_bytes(uf2, setup, board):
    picture, _, sent = shuffled(setup, board, changes=120)
    real_picture, _, really_sent = shuffled(setup, board, changes=120, firmware=uf2)
    assert picture == real_picture
    assert sent == pytest.approx(really_sent, rel=0.02)


def test_lines_choose_the_pixels_that_real_firmware_does(uf2):
    source = """
        import bitmaptools, displayio
        bitmap = displayio.Bitmap(9, 9, 2)
        for end in range(81):
            bitmap.fill(0)
            bitmaptools.draw_line(bitmap, 4, 5, end % 9 * 2 - 5, end // 9, 1)
            print(*[index for index in range(81) if bitmap[index]])
    """
    assert output_of(source) == output_of(source, firmware=uf2, seconds=1)


def test_a_still_picture_sends_nothing():
    loop = "while True:\n display.refresh()\n time.sleep(0.02)"
    with board_with(OLED, SQUARE, loop) as board:
        before = board.bus_bytes
        board.run(1)
        assert board.bus_bytes == before


def test_auto_refresh_draws_while_the_program_waits():
    source = "\nsquare.x = 0\ndisplay.auto_refresh = True\nwhile True: pass"
    with board_with(OLED, SQUARE, source) as board:
        assert board.image().getbbox() == (0, 8, 8, 16)


def test_pages_written_past_displayio_reach_the_glass():
    source = """
        bus.send(0x21, bytes([2, 3, 0x22, 7, 7]))
        i2c.try_lock()
        i2c.writeto(0x3C, b"..\\x40\\x80\\x80..", start=2, end=5)
    """
    with board_with(OLED, "display.refresh()", source) as board:
        assert board.image().getbbox() == (2, 63, 4, 64)


def test_a_refresh_ignores_an_unplugged_display_and_a_locked_bus():
    source = """
        time.sleep(3)
        square.x = 0
        print(display.refresh(), i2c.try_lock(), display.refresh())
    """
    with board_with(OLED, SQUARE, source) as board:
        board.run(0)
        board.do("unplug display")
        board.run(3)
        assert printed(board) == ["True True True"]
        board.do("plug display")
        assert board.image().getbbox() is None


def test_a_late_frame_is_skipped_when_there_is_a_target():
    source = """
        time.sleep(0.1)
        print(display.refresh(target_frames_per_second=50))
        print(display.refresh(target_frames_per_second=50))
    """
    assert output_of(OLED, SQUARE, source) == ["False", "True"]


def test_red_is_dark_on_an_oled_and_a_value_past_the_palette_is_clear():
    with board_with(OLED, SQUARE.replace("0xFFFFFF", "0xFF0000")) as board:
        assert board.image().getbbox() is None
    past_the_end = SQUARE.replace("8, 8, 2", "1, 1, 4").replace("fill(1)", "fill(2)")
    with board_with(OLED, past_the_end) as board:
        assert board.image().getbbox() is None


def test_a_bmp_on_the_drive_can_be_shown():
    picture, file = Image.new("RGB", (8, 4), (0, 255, 0)), io.BytesIO()
    picture.save(file, "BMP")
    source = """
        picture = displayio.OnDiskBitmap("/green.bmp")
        display.root_group.append(displayio.TileGrid(picture, pixel_shader=picture.pixel_shader))
        display.refresh()
    """
    with board_with(TFT, source, board=PICO_TFT, files={"green.bmp": file.getvalue()}) as board:
        assert board.image().getbbox() == (0, 0, 8, 4)
        assert board.image().getpixel((7, 3)) == (0, 255, 0)


def test_the_built_in_font_is_a_sheet_of_tiles():
    source = """
        from terminalio import FONT
        width, height = FONT.get_bounding_box()
        text = displayio.TileGrid(
            FONT.bitmap, pixel_shader=palette, tile_width=width, tile_height=height
        )
        text[0] = FONT.get_glyph(ord("_")).tile_index
        group[0] = text
        display.refresh()
    """
    with board_with(OLED, SQUARE, source) as board:
        left, top, right, bottom = board.image().getbbox()
        assert (right - left, bottom - top) == (5, 1)
        assert top > 8
