"""A display and a sensor that you set up yourself, on a Pico wired as in docs/wiring.md."""

# The type stubs know neither a board's pins nor the display drivers.
# mypy: disable-error-code="attr-defined, import-untyped"

import adafruit_lis3dh
import board
import busio
import displayio

from tiltball import World
from tiltball.kit import Kit

displayio.release_displays()
i2c = busio.I2C(board.GP5, board.GP4, frequency=400_000)
while not i2c.try_lock():
    pass
has_oled = 0x3C in i2c.scan()
i2c.unlock()

if has_oled:
    from adafruit_displayio_ssd1306 import SSD1306
    from i2cdisplaybus import I2CDisplayBus

    display = SSD1306(I2CDisplayBus(i2c, device_address=0x3C), width=128, height=64)
else:
    from adafruit_st7789 import ST7789
    from fourwire import FourWire

    spi = busio.SPI(board.GP18, board.GP19)
    bus = FourWire(spi, command=board.GP16, chip_select=board.GP17, reset=board.GP20)
    display = ST7789(bus, width=240, height=240, rowstart=80, backlight_pin=board.GP21)

# The program holds the I2C pins, so the Kit cannot look for a sensor there: hand it one.
kit = Kit(display, adafruit_lis3dh.LIS3DH_I2C(i2c))
world = World(kit.width, kit.height, drag=0.5)
world.add_ball(kit.width / 2, kit.height / 2, radius=kit.height // 10, vx=80)
kit.show(world, gravity=kit.width * 2)
while True:
    kit.update()
