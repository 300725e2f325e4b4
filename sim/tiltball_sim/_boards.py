"""The virtual boards, written from the makers' facts and not from the library's own table."""

from dataclasses import replace

from . import _pinouts
from ._errors import UserError
from ._parts import Board, Button, Display, I2CPins, OtherChip, Sensor, ShiftPins, SPIPins
from .chips.tft import GLASS, Glass

_PICO_BUS = I2CPins("GP5", "GP4")
_BUS = I2CPins("SCL", "SDA")
_BOTH_NAMES = {"I2C": _BUS, "STEMMA_I2C": _BUS}
_ON_THE_BACK = ("left", "up")


def _neighbours(*addresses: int) -> tuple[OtherChip, ...]:
    return tuple(OtherChip(_BUS, address, bytes(256)) for address in addresses)


_PICO_OLED = Board(
    name="pico-oled",
    description="Raspberry Pi Pico, SSD1306 128x64, LIS3DH breakout, two buttons",
    board_id="raspberry_pi_pico",
    mcu="rp2040",
    pins=_pinouts.PICO,
    display=Display("ssd1306", 128, 64, _PICO_BUS),
    sensor=Sensor("lis3dh", _PICO_BUS),
    buttons={"a": Button("GP14"), "b": Button("GP15")},
    i2c={"STEMMA_I2C": _PICO_BUS},
)

_PICO_TFT = replace(
    _PICO_OLED,
    name="pico-tft",
    description="Raspberry Pi Pico, ST7789 240x240, LIS3DH breakout, two buttons",
    display=Display("st7789", 240, 240, SPIPins("GP18", "GP19", "GP17", "GP16", "GP20", "GP21")),
    settings={"TILTBALL_DISPLAY": "st7789"},
)

_CLUE = Board(
    name="clue",
    description="Adafruit CLUE, ST7789 240x240, LSM6DS33, buttons A and B",
    board_id="clue_nrf52840_express",
    mcu="nrf52840",
    pins=_pinouts.CLUE,
    display=Display(
        "st7789",
        240,
        240,
        SPIPins("TFT_SCK", "TFT_MOSI", "TFT_CS", "TFT_DC", "TFT_RESET", "TFT_BACKLIGHT"),
        glass=Glass((240, 320), 0xA0, colstart=80, inverted=True),
        built_in=True,
        baudrate=60_000_000,
    ),
    sensor=Sensor("lsm6ds", _BUS, mounting=_ON_THE_BACK),
    buttons={"a": Button("BUTTON_A"), "b": Button("BUTTON_B")},
    speaker="SPEAKER",
    other_chips=_neighbours(0x1C, 0x39, 0x44, 0x77),  # compass, light, humidity, pressure
    i2c=_BOTH_NAMES,
    nvm_size=8192,
    free_heap=144_000,
)

_PYBADGE = Board(
    name="pybadge",
    description="Adafruit PyBadge, ST7735R 160x128, LIS3DH, buttons on a shift register",
    board_id="pybadge",
    mcu="samd51",
    pins=_pinouts.PYBADGE,
    display=Display(
        "st7735r",
        160,
        128,
        SPIPins("TFT_SCK", "TFT_MOSI", "TFT_CS", "TFT_DC", "TFT_RST", "TFT_LITE"),
        glass=Glass((128, 160), 0xA0),
        built_in=True,
        baudrate=60_000_000,
    ),
    sensor=Sensor("lis3dh", _BUS, 0x19, mounting=_ON_THE_BACK),
    buttons={
        name: Button(key=key)
        for key, name in enumerate(("b", "a", "start", "select", "right", "down", "up", "left"))
    },
    shift_register=ShiftPins("BUTTON_CLOCK", "BUTTON_OUT", "BUTTON_LATCH"),
    speaker="SPEAKER",
    amplifier="SPEAKER_ENABLE",
    i2c=_BOTH_NAMES,
    missing_modules=frozenset({"i2cdisplaybus"}),
    nvm_size=8192,
    free_heap=140_000,
)

_PYGAMER = replace(
    _PYBADGE,
    name="pygamer",
    description="Adafruit PyGamer, ST7735R 160x128, LIS3DH, four buttons and an analogue stick",
    board_id="pygamer",
    pins=_pinouts.PYGAMER,
    sensor=Sensor("lis3dh", _BUS, 0x18, mounting=_ON_THE_BACK),
    buttons={
        **dict(list(_PYBADGE.buttons.items())[:4]),
        "right": Button("JOYSTICK_X", True, stick=True),
        "down": Button("JOYSTICK_Y", True, stick=True),
        "up": Button("JOYSTICK_Y", False, stick=True),
        "left": Button("JOYSTICK_X", False, stick=True),
    },
)

_GIZMO = Board(
    name="gizmo",
    description="Circuit Playground Bluefruit with a TFT Gizmo 240x240, LIS3DH, buttons A and B",
    board_id="circuitplayground_bluefruit",
    mcu="nrf52840",
    pins=_pinouts.BLUEFRUIT,
    display=Display(
        "st7789",
        240,
        240,
        SPIPins("SCL", "SDA", "RX", "TX", backlight="A3"),
        glass=replace(GLASS["st7789", 240, 240], rotation=180),
    ),
    sensor=Sensor(
        "lis3dh", I2CPins("ACCELEROMETER_SCL", "ACCELEROMETER_SDA"), 0x19, mounting=_ON_THE_BACK
    ),
    buttons={"a": Button("BUTTON_A", True), "b": Button("BUTTON_B", True)},
    speaker="SPEAKER",
    amplifier="SPEAKER_ENABLE",
    i2c={"I2C": _BUS},
    settings={"TILTBALL_DISPLAY": "st7789"},
    nvm_size=8192,
    free_heap=144_000,
)

_WAVESHARE_ROUND = Board(
    name="waveshare-round",
    description="Waveshare RP2040-LCD-1.28, round GC9A01A 240x240, QMI8658, no buttons",
    board_id="waveshare_rp2040_lcd_1_28",
    mcu="rp2040",
    pins=_pinouts.WAVESHARE,
    display=Display(
        "gc9a01a", 240, 240, SPIPins("LCD_CLK", "LCD_DIN", "LCD_CS", "LCD_DC", "LCD_RST", "LCD_BL")
    ),
    sensor=Sensor("qmi8658", I2CPins("IMU_SCL", "IMU_SDA"), mounting=("down", "left")),
)

_WAVESHARE_ROUND_S3 = Board(
    name="waveshare-round-s3",
    description="Waveshare ESP32-S3-LCD-1.28, round GC9A01A 240x240, QMI8658, one button",
    board_id="waveshare_esp32_s3_lcd_1_28",
    mcu="esp32s3",
    pins=_pinouts.WAVESHARE_ESP32S3,
    display=Display(
        "gc9a01a",
        240,
        240,
        SPIPins("SCK", "MOSI", "LCD_CS", "LCD_DC", "LCD_RST", "LCD_BACKLIGHT"),
        built_in=True,
        baudrate=80_000_000,
    ),
    sensor=Sensor("qmi8658", _BUS, mounting=("down", "left")),  # taken to be as on the RP2040's
    buttons={"a": Button("BOOT")},
    i2c={"I2C": _BUS},
    missing_modules=frozenset({"usb_cdc", "usb_hid", "usb_midi"}),
    nvm_size=8192,
    free_heap=2_000_000,
)

_WIO_TERMINAL = Board(
    name="wio-terminal",
    description="Seeed Wio Terminal, ILI9341 320x240, LIS3DH, three buttons and a five-way switch",
    board_id="seeeduino_wio_terminal",
    mcu="samd51",
    pins=_pinouts.WIO_TERMINAL,
    display=Display(
        "ili9341",
        320,
        240,
        SPIPins("TFT_SCK", "TFT_MOSI", "TFT_CS", "TFT_DC", "TFT_RESET", "TFT_BACKLIGHT"),
        glass=Glass((240, 320), 0xE8),
        built_in=True,
        baudrate=60_000_000,
    ),
    sensor=Sensor("lis3dh", I2CPins("GYROSCOPE_SCL", "GYROSCOPE_SDA"), mounting=("up", "right")),
    buttons={
        "a": Button("BUTTON_1"),
        "b": Button("BUTTON_2"),
        "start": Button("BUTTON_3"),
        "select": Button("SWITCH_PRESS"),
        **{way: Button(f"SWITCH_{way.upper()}") for way in ("right", "down", "up", "left")},
    },
    speaker="BUZZER",
    i2c={"I2C": _BUS},
    missing_modules=frozenset({"codeop", "vectorio"}),
    nvm_size=8192,
    free_heap=140_000,
)

_FEATHER_TFT = Board(
    name="feather-tft",
    description="Adafruit Feather ESP32-S3 TFT, ST7789 240x135, LIS3DH breakout, one button",
    board_id="adafruit_feather_esp32s3_tft",
    mcu="esp32s3",
    pins=_pinouts.FEATHER_TFT,
    display=Display(
        "st7789",
        240,
        135,
        SPIPins("SCK", "MOSI", "TFT_CS", "TFT_DC", "TFT_RESET", "TFT_BACKLIGHT"),
        glass=Glass((240, 320), 0x60, colstart=40, rowstart=53, inverted=True),
        built_in=True,
        baudrate=40_000_000,
        on_board_spi=True,
    ),
    sensor=Sensor("lis3dh", _BUS),
    buttons={"a": Button("BUTTON")},
    other_chips=_neighbours(0x36),  # battery gauge
    i2c=_BOTH_NAMES,
    nvm_size=8192,
    free_heap=2_000_000,
)

_FEATHER_OLED = Board(
    name="feather-oled",
    description="Adafruit Feather RP2040, SSD1306 128x32 wing, LIS3DH breakout, buttons A to C",
    board_id="adafruit_feather_rp2040",
    mcu="rp2040",
    pins=_pinouts.FEATHER_RP2040,
    display=Display("ssd1306", 128, 32, _BUS),
    sensor=Sensor("lis3dh", _BUS),
    buttons={"a": Button("D9"), "b": Button("D6"), "c": Button("D5")},
    i2c=_BOTH_NAMES,
    settings={"TILTBALL_HEIGHT": 32},
)

_STEMMA_QT = I2CPins("SCL1", "SDA1")
_QT_PY_OLED = Board(
    name="qtpy-oled",
    description="Adafruit QT Py ESP32-S3, SSD1306 128x64, LIS3DH breakout, one button",
    board_id="adafruit_qtpy_esp32s3_nopsram",
    mcu="esp32s3",
    pins=_pinouts.QT_PY_ESP32S3,
    display=Display("ssd1306", 128, 64, _STEMMA_QT),
    sensor=Sensor("lis3dh", _STEMMA_QT),
    buttons={"a": Button("BUTTON")},
    i2c={"I2C": _BUS, "STEMMA_I2C": _STEMMA_QT},
    nvm_size=8192,
)

BOARDS = {
    board.name: board
    for board in (
        _PICO_OLED,
        _PICO_TFT,
        _CLUE,
        _PYBADGE,
        _PYGAMER,
        _GIZMO,
        _WAVESHARE_ROUND,
        _WAVESHARE_ROUND_S3,
        _WIO_TERMINAL,
        _FEATHER_TFT,
        _FEATHER_OLED,
        _QT_PY_OLED,
    )
}


def find_board(name: str) -> Board:
    if name not in BOARDS:
        raise UserError(f"There is no board {name!r}. The boards are: {', '.join(BOARDS)}.")
    return BOARDS[name]
