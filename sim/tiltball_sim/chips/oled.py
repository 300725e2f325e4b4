"""One-bit OLED controllers on I2C. A byte of their RAM is a column of eight pixels in a page."""

import random
from typing import ClassVar

from PIL import Image, ImageChops

_ONE_BYTE_FOLLOWS = 0x80  # bits of the control byte
_DATA = 0x40
_STATUS_OFF = 0x40
_HORIZONTAL, _VERTICAL, _PAGE = range(3)
_Turn = Image.Transpose


class Oled:
    """What the three controllers share: the control byte, page addressing and most commands."""

    COLUMNS = 128
    PAGES = 8
    STATUS_ID = 0
    ARGUMENTS: ClassVar[dict[int, int]] = dict.fromkeys(b"\x81\xa8\xad\xd3\xd5\xd9\xda\xdb", 1)

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.pixel_bytes = 0
        self.power_on()

    def power_on(self) -> None:
        # RAM starts as snow, so a program that leaves part of it unwritten is found out.
        self.ram = bytearray(random.Random(0).randbytes(self.COLUMNS * self.PAGES))
        self.on = False
        self.contrast = 0x7F
        self._command = bytearray()
        self._column = self._page = self._start_line = self._offset = 0
        self._lines = self.PAGES * 8
        self._inverted = self._all_lit = self._segments_flipped = self._scan_flipped = False
        self._interleaved = True
        self._powered = True

    def read(self, count: int) -> bytes:
        return bytes([self.STATUS_ID | (0 if self.on else _STATUS_OFF)]) * count

    def write(self, data: bytes) -> None:
        at = 0
        while at < len(data):
            control = data[at]
            end = at + 2 if control & _ONE_BYTE_FOLLOWS else len(data)
            payload = data[at + 1 : end]
            if control & _DATA:
                self.pixel_bytes += len(payload)
                self._store(payload)
            else:
                for byte in payload:
                    self._take_command_byte(byte)
            at = end

    def image(self) -> Image.Image:
        if not (self.on and self._powered):
            return Image.new("RGB", (self.width, self.height))
        pixels = Image.new("1", (self.COLUMNS, self.PAGES * 8), 255)
        if not self._all_lit:
            for page in range(self.PAGES):
                cells = bytes(self.ram[page * self.COLUMNS : (page + 1) * self.COLUMNS])
                strip = Image.frombytes("1", (8, self.COLUMNS), cells, "raw", "1;R")
                pixels.paste(strip.transpose(_Turn.TRANSPOSE), (0, page * 8))
            if self._inverted:
                pixels = ImageChops.invert(pixels)
        return self._through_glass(pixels).convert("RGB")

    def _take_command_byte(self, byte: int) -> None:
        self._command.append(byte)
        if len(self._command) > self.ARGUMENTS.get(self._command[0], 0):
            command, *arguments = self._command
            self._command = bytearray()
            self._obey(command, arguments)

    def _obey(self, command: int, arguments: list[int]) -> None:
        if command < 0x10:
            self._column = self._column & 0xF0 | command
        elif command < 0x20:
            self._column = self._column & 0x0F | (command & 0x0F) << 4
        elif 0x40 <= command < 0x80:
            self._start_line = command & 0x3F
        elif command == 0x81:
            self.contrast = arguments[0]
        elif command in (0xA0, 0xA1):
            self._segments_flipped = command == 0xA1
        elif command in (0xA4, 0xA5):
            self._all_lit = command == 0xA5
        elif command in (0xA6, 0xA7):
            self._inverted = command == 0xA7
        elif command == 0xA8:
            self._lines = arguments[0] % (self.PAGES * 8) + 1
        elif command in (0xAE, 0xAF):
            self.on = command == 0xAF
        elif 0xB0 <= command < 0xB0 + self.PAGES:
            self._page = command & 0x0F
        elif 0xC0 <= command < 0xD0:
            self._scan_flipped = bool(command & 0x08)
        elif command == 0xD3:
            self._offset = arguments[0]
        elif command == 0xDA:
            self._interleaved = bool(arguments[0] & 0x10)

    def _store(self, cells: bytes) -> None:
        """Page addressing: the column counter stops at the end of the page."""
        cells = cells[: max(0, self.COLUMNS - self._column)]
        at = self._page * self.COLUMNS + self._column
        self.ram[at : at + len(cells)] = cells
        self._column += len(cells)

    def _through_glass(self, pixels: Image.Image) -> Image.Image:
        """Modules mount the glass so that it is upright with both scan directions flipped."""
        if not self._segments_flipped:
            pixels = pixels.transpose(_Turn.FLIP_LEFT_RIGHT)
        left = (self.COLUMNS - self.width) // 2
        glass = Image.new("1", (self.width, self.height))
        for y in range(self.height):
            # Tall glass takes its lines from the two banks of 32 pins in turn; short glass
            # from one bank. Set up for the other kind, a picture is squashed or striped.
            line = self.height - 1 - y
            pin = line // 2 + line % 2 * 32 if self.height > 32 else line
            line = pin % 32 * 2 + pin // 32 if self._interleaved else pin
            if line < self._lines:
                row = self._lines - 1 - line if self._scan_flipped else line
                row = (row + self._start_line + self._offset) % 64
                glass.paste(pixels.crop((left, row, left + self.width, row + 1)), (0, y))
        return glass


class SSD1306(Oled):
    """Adds a write window, and a charge pump without which the glass stays dark."""

    STATUS_ID = 0x06
    ARGUMENTS: ClassVar[dict[int, int]] = {
        **Oled.ARGUMENTS,
        **{0x20: 1, 0x21: 2, 0x22: 2, 0x8D: 1},
        **{0x26: 6, 0x27: 6, 0x29: 5, 0x2A: 5, 0xA3: 2},  # scrolling: taken and ignored
    }

    def power_on(self) -> None:
        super().power_on()
        self._powered = False
        self._mode = _PAGE
        self._first_column, self._last_column = 0, 127
        self._first_page, self._last_page = 0, 7

    def _obey(self, command: int, arguments: list[int]) -> None:
        if command == 0x20:
            self._mode = min(arguments[0] & 3, _PAGE)
        elif command == 0x21:
            self._first_column, self._last_column = arguments[0] & 127, arguments[1] & 127
            self._column = self._first_column
        elif command == 0x22:
            self._first_page, self._last_page = arguments[0] & 7, arguments[1] & 7
            self._page = self._first_page
        elif command == 0x8D:
            self._powered = bool(arguments[0] & 0x04)
        else:
            super()._obey(command, arguments)
            self._column &= 127

    def _store(self, cells: bytes) -> None:
        for cell in cells:
            self.ram[self._page * 128 + self._column] = cell
            if self._mode == _VERTICAL:
                if self._next_page():
                    self._next_column()
            elif self._next_column() and self._mode == _HORIZONTAL:
                self._next_page()

    def _next_column(self) -> bool:
        wrapped = self._column == self._last_column
        self._column = self._first_column if wrapped else (self._column + 1) & 127
        return wrapped

    def _next_page(self) -> bool:
        wrapped = self._page == self._last_page
        self._page = self._first_page if wrapped else (self._page + 1) & 7
        return wrapped


class SH1106(Oled):
    """132 columns behind 128 of glass, and no write window: an SSD1306 driver leaves snow."""

    COLUMNS = 132
    STATUS_ID = 0x08


class SH1107(Oled):
    """128x128 of RAM whose columns are the scan lines, so that the glass is mounted sideways."""

    PAGES = 16
    STATUS_ID = 0x07
    ARGUMENTS: ClassVar[dict[int, int]] = {**Oled.ARGUMENTS, 0xDC: 1}

    def _obey(self, command: int, arguments: list[int]) -> None:
        if command == 0xDC:
            self._start_line = arguments[0]
        elif not 0x40 <= command < 0x80:
            super()._obey(command, arguments)

    def _through_glass(self, pixels: Image.Image) -> Image.Image:
        glass_offset = 0x60 if self.height == 64 else 0
        pixels = ImageChops.offset(pixels, glass_offset - self._offset - self._start_line, 0)
        pixels = pixels.crop((0, 0, self._lines, self.width))
        if self._scan_flipped:
            pixels = pixels.transpose(_Turn.FLIP_LEFT_RIGHT)
        if self._segments_flipped:
            pixels = pixels.transpose(_Turn.FLIP_TOP_BOTTOM)
        return pixels.crop((0, 0, self.height, self.width)).transpose(_Turn.ROTATE_90)


OLEDS: dict[str, type[Oled]] = {"ssd1306": SSD1306, "sh1106": SH1106, "sh1107": SH1107}
