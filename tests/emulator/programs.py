"""Small programs for the virtual boards, and ways to look at what they did."""

from textwrap import dedent

from tiltball_sim import VirtualBoard

OLED = """
import time, board, busio, displayio, i2cdisplaybus, adafruit_displayio_ssd1306
displayio.release_displays()
i2c = busio.I2C(board.GP5, board.GP4, frequency=400_000)
bus = i2cdisplaybus.I2CDisplayBus(i2c, device_address=0x3C)
display = adafruit_displayio_ssd1306.SSD1306(bus, width=128, height=64, auto_refresh=False)
"""

TFT = """
import time, board, busio, displayio, fourwire, adafruit_st7789
displayio.release_displays()
spi = busio.SPI(board.GP18, board.GP19)
bus = fourwire.FourWire(spi, command=board.GP16, chip_select=board.GP17, reset=board.GP20)
display = adafruit_st7789.ST7789(bus, width=240, height=240, rowstart=80, auto_refresh=False)
"""

SQUARE = """
palette = displayio.Palette(2)
palette[1] = 0xFFFFFF
bitmap = displayio.Bitmap(8, 8, 2)
bitmap.fill(1)
square = displayio.TileGrid(bitmap, pixel_shader=palette, x=40, y=8)
group = displayio.Group()
group.append(square)
display.root_group = group
display.refresh()
"""

FOR_EVER = """
while True:
    time.sleep(1)
"""

# The square slides downhill, and each change of a button and each key is printed.
SLIDER = (
    OLED
    + SQUARE
    + """
import adafruit_lis3dh, keypad, supervisor, sys
sensor = adafruit_lis3dh.LIS3DH_I2C(i2c)
keys = keypad.Keys((board.GP14, board.GP15), value_when_pressed=False)
while True:
    x, y, _ = sensor.acceleration
    square.x = min(120, max(0, square.x - round(x / 3)))
    square.y = min(56, max(0, square.y + round(y / 3)))
    display.refresh()
    if event := keys.events.get():
        print("down" if event.pressed else "up", event.key_number)
    if supervisor.runtime.serial_bytes_available:
        print("key", sys.stdin.read(1))
    time.sleep(0.02)
"""
)


def board_with(*source, board="pico-oled", files=None, **options):
    code = "".join(map(dedent, source))
    return VirtualBoard(board, files={"code.py": code, "boot.py": None, **(files or {})}, **options)


def printed(board):
    """The lines that the program printed in its latest run."""
    output = board.console.rpartition("code.py output:\n")[2]
    return output.partition("\nCode done running.")[0].splitlines()


def output_of(*source, seconds=0, **options):
    with board_with(*source, **options) as board:
        board.run(seconds)
        return printed(board)
