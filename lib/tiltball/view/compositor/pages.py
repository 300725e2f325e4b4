"""For an OLED on I2C, whose memory is pages of 8 rows, with a byte to a column.

A picture of all of it takes only 1 KB, and the bus is slow. So each frame is put together whole,
and compared with the last. Only the sprites and the toy's messages are painted every time.
"""

from __future__ import annotations

from struct import pack_into

from micropython import const

from ..._loading import kernels, load_now
from .._figures import Figure
from ._compositor import Compositor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ...hardware._i2c_screen import I2CScreen
    from ...physics._bodies import Bodies
    from .._label import Label
    from ..drawing._drawing import Drawing
    from ..drawing._looks import Image
    from ..drawing._sprites import Sprite
    from . import page_kernels as _kernels
    from ._stamp import Stamp
    from .planes import Planes
else:
    _kernels = kernels("tiltball.view.compositor.page_kernels", 10_000, load_now)

_LEAD = const(2)  # spare bytes at the start of a plane, as in page_kernels
_CHUNK = const(16)  # columns that are wiped at a time, as in planes
_MESSAGES = const(2)  # the texts that a panel always has
_PRIME = const(16_777_213)
_PIXELS = const(0x40)  # the first byte of a write of pixels; that of commands is 0
_SET_COLUMNS = const(0x21)  # an SSD1306 writes into a window
_SET_PAGES = const(0x22)
_COLUMN_HIGH = const(0x10)  # the other chips are told a page, and a column in two halves
_PAGE = const(0xB0)


class Pages(Compositor):
    REVERSE = 2  # an ink that turns pixels over
    LEAD = _LEAD
    planes: Planes | None = None  # once there is a figure, or a text of the program's

    def __init__(self, screen: I2CScreen, drawing: Drawing, fixed: list[Label]) -> None:
        super().__init__(screen, drawing, fixed)
        self.screen = screen
        self.pitch = self.width + -self.width % _CHUNK
        size = _LEAD + self.pitch * (self.height + 7 >> 3)
        self.layout = f"{size}s"  # with which pack_into copies a plane, and allocates nothing
        self.frame = bytearray(size)
        self.shown = bytearray(size)
        self.plane = self.frame  # that is being painted
        self.frame_words, self.shown_words = _words(self.frame), _words(self.shown)
        self.frame_pages, self.shown_pages = self._pages(self.frame), self._pages(self.shown)
        self.changed = self.lost = True  # `frame` is out of date; what the panel has is unknown
        self.signature = -1  # of the bodies in the last frame, if they were at rest
        self.window = bytearray((0, _SET_COLUMNS, 0, 0, _SET_PAGES, 0, 0) if screen.windowed else 4)

    def ink(self, color: int) -> int:
        """By the brightness that displayio works out."""
        if color == 0xFFFFFF:
            return 1
        return ((color >> 16) * 19 + (color >> 8 & 255) * 182 + (color & 255) * 54) // 255 >> 7

    def convert(self, stamp: Stamp, rows: list[bytes], inks: dict[int, int]) -> None:
        stamp.pixels = _shifted(rows, inks, 1)
        if 0 in inks.values():
            stamp.dark = _shifted(rows, inks, 0)

    def refresh(self) -> bool:
        self.changed = True
        drawing = self.drawing
        if not self.planes and (drawing.figures or drawing.labels or len(self.fixed) > _MESSAGES):
            self.planes = load_now("tiltball.view.compositor.planes").Planes(self)
        return super().refresh()

    def release(self) -> None:
        super().release()
        self.planes = None

    def put(self, image: Image, x: int, y: int) -> None:
        stamp = image.stamp
        x, y, _, _ = self.corner_of(stamp, x, y)
        _kernels.put(self, stamp, x, y)

    def touch_part(self, figure: Figure, left: int, top: int, right: int, bottom: int) -> None:
        if self.planes:
            self.planes.touch(self.locate(figure, left, top, right, bottom), figure.is_text)
        else:
            self.changed = True

    def erase(self, item: Figure | Sprite) -> None:
        self.changed = True
        if isinstance(item, Figure):
            self.touch(item)

    def scroll(self, x: int, y: int) -> None:
        self.changed = True
        if self.planes:
            self.planes.scroll(x, y)
        self.x, self.y = x, y

    def send(self, everything: bool) -> None:
        self.lost = self.lost or everything
        self.use(_kernels.fill)
        if self.planes:
            self.planes.repaint(everything)
        bodies = self.drawing.space.bodies
        signature = -1 if self.drawing.space.awake else _signature(bodies)
        if (
            self.changed
            or signature < 0
            or signature != self.signature
            or self.drawing.sprites.leaders
        ):
            self.signature = signature
            self.changed = True
            self._compose()
            i2c = self.screen.i2c
            if i2c.try_lock():
                try:
                    self._send_changes()
                except OSError:
                    pass  # as displayio does; the screen's own check reports a lost panel
                finally:
                    i2c.unlock()

    def send_run(self, page: int, start: int, end: int) -> None:
        """From one column up to another."""
        if end > self.width:
            end = self.width
        screen = self.screen
        column = start + self.column
        window = self.window
        if screen.windowed:
            window[2] = column
            window[3] = end - 1 + self.column
            window[5] = window[6] = page
        else:
            window[1] = _COLUMN_HIGH | column >> 4
            window[2] = column & 15
            window[3] = _PAGE | page
        screen.i2c.writeto(screen.address, window)
        # The byte before the run is borrowed, to say that pixels follow.
        frame = self.frame
        lead = page * self.pitch + start + _LEAD - 1
        borrowed = frame[lead]
        frame[lead] = _PIXELS
        screen.i2c.writeto(screen.address, frame, start=lead, end=lead + 1 + end - start)
        frame[lead] = borrowed

    def _compose(self) -> None:
        pack_into(self.layout, self.frame, 0, self.planes.under if self.planes else b"")
        self.plane = self.frame
        self.aim(0, 0, self.width, self.height)
        _kernels.put_sprites(self)
        for label in self.labels:
            if label.left < label.right and not (self.planes and label.ground is None):
                self.paint_text(label, not self.planes)
        if self.planes:
            self.planes.lay_letters_over()

    def _send_changes(self) -> None:
        lost = self.lost
        self.lost = True  # unless it all gets through
        for page in range(len(self.frame_pages)):
            if lost:
                self.send_run(page, 0, self.width)
            elif self.frame_pages[page] != self.shown_pages[page]:
                _kernels.send_changes(self, page)
        pack_into(self.layout, self.shown, 0, self.frame)
        self.changed = self.lost = False

    def _pages(self, plane: bytearray) -> list[memoryview]:
        view = memoryview(plane)
        return [view[at : at + self.pitch] for at in range(_LEAD, len(plane), self.pitch)]


def _signature(bodies: Bodies) -> int:
    """A number that changes as any body moves or turns."""
    xs, ys, rolled = bodies.x, bodies.y, bodies.rolled
    total = 0
    for slot in range(bodies.rows):
        total = (total * 17 + xs[slot] + 3 * ys[slot] + rolled[slot]) % _PRIME
    return total


def _words(plane: bytearray) -> Any:
    return memoryview(plane).cast("H")


def _shifted(rows: list[bytes], inks: dict[int, int], ink: int) -> bytearray:
    """The pixels of one ink, as a page that ends at the first row, and as one for each later."""
    width = len(rows[0])
    pages = bytearray(width * (len(rows) + 7))
    bits = bytes([(inks.get(value) == ink) << 7 for value in range(max(map(max, rows)) + 1)])
    at = 0
    for row in rows:
        for value in row:
            pages[at] = pages[at - width] >> 1 | bits[value]  # the last are still blank
            at += 1
    for later in range(at, len(pages)):
        pages[later] = pages[later - width] >> 1
    return pages
