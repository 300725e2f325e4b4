"""Draws a crowd of small sprites straight into an SSD1306.

displayio sends each moved sprite by itself, so 32 balls cost more than the whole screen would.
This draws them all in one buffer, laid out as the panel's 8-row pages, and sends what changed.
"""

from __future__ import annotations

from struct import pack_into

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_TALLEST = 9  # a column then spans two pages at the most
_WHOLE_PAGE = (1 << 26) - 1  # a bit for each five of its 128 columns
_ABOVE = 2  # spare pages above the screen, and one below, save clipping


class Pages:
    def __init__(self, i2c: Any, address: int, height: int, upside_down: bool) -> None:
        self.i2c = i2c
        self.address = address
        self.height = height
        self.upside_down = upside_down
        self.changed = [0] * (_ABOVE + height // 8 + 1)
        self.buffer = bytearray(len(self.changed) * 128)
        self.layout = f"{len(self.buffer)}s"
        self.window = bytearray(b"\x00\x21\x00\x00\x22\x00\x00")

    def adopt(self, sprites: list[list[Any]]) -> bool:
        """Gives each sprite its picture as columns of bits. False if one is too large."""
        stamps = {}
        for sprite in sprites:
            bitmap = sprite[5].bitmap
            if bitmap.height > _TALLEST:
                return False
            if bitmap not in stamps:
                stamps[bitmap] = (self._columns(bitmap), bitmap.width - 1, bitmap.height - 1)
            sprite[6] = stamps[bitmap]
        return True

    def can_show(self, panel: Any, view: Any) -> bool:
        """Whether the sprites are all that there is to see."""
        outer = panel.group
        inner = view.group
        return (
            view._only_sprites
            and len(outer) == len(inner) == outer.scale == inner.scale == 1
            and not (panel.message._text or panel.mark._text or outer.hidden or inner.hidden)
            and not (outer.x or outer.y or inner.x or inner.y)
        )

    def draw(self, sprites: list[list[Any]], everything: bool) -> None:
        if self._note_moves(sprites) or everything:
            self._render(sprites)
            if self.i2c.try_lock():
                try:
                    self._send(everything)
                except OSError:
                    pass  # as displayio does; the screen's own check reports a lost panel
                finally:
                    self.i2c.unlock()

    def _columns(self, bitmap: Any) -> list[int]:
        step = -1 if self.upside_down else 1
        rows = list(range(bitmap.height))[::step]
        return [
            sum(1 << bit for bit, y in enumerate(rows) if bitmap[x, y])
            for x in list(range(bitmap.width))[::step]
        ]

    def _note_moves(self, sprites: list[list[Any]]) -> bool:
        """Sprites keep their place on the panel, with y counted from the first spare page."""
        changed = self.changed
        upside_down = self.upside_down
        bottom = self.height + 16
        moved = False
        for sprite in sprites:
            anchor, x, y, old_x, old_y, _, (_, wide, tall) = sprite
            x = (anchor.x + x) >> 15
            y = ((anchor.y + y) >> 15) + 16
            if upside_down:
                x = 127 - wide - x
                y = bottom + 15 - tall - y
            if y < 7 or y >= bottom or x < 0 or x + wide > 127:
                x = y = 0  # off the screen
            if x != old_x or y != old_y:
                sprite[3] = x
                sprite[4] = y
                moved = True
                x = (2 << (x + wide) // 5) - (1 << x // 5)
                changed[y >> 3] |= x
                changed[y + tall >> 3] |= x
                x = (2 << (old_x + wide) // 5) - (1 << old_x // 5)
                changed[old_y >> 3] |= x
                changed[old_y + tall >> 3] |= x
        return moved

    def _render(self, sprites: list[list[Any]]) -> None:
        buffer = self.buffer
        pack_into(self.layout, buffer, 0, b"")  # clears it natively, with no slice to allocate
        for _, _, _, x, y, _, (columns, _, tall) in sprites:
            x += y >> 3 << 7
            y &= 7
            if y + tall < 8:
                for bits in columns:
                    buffer[x] |= bits << y
                    x += 1
            else:
                for bits in columns:
                    buffer[x] |= bits << y & 255
                    buffer[x + 128] |= bits << y >> 8
                    x += 1

    def _send(self, everything: bool) -> None:
        changed = self.changed
        for page in range(_ABOVE, len(changed) - 1):
            blocks = _WHOLE_PAGE if everything else changed[page]
            changed[page] = end = 0
            while blocks:
                while not blocks & 1:
                    blocks >>= 1
                    end += 5
                start = end
                while blocks & 7:  # a gap of two blocks costs less than a new window
                    blocks >>= 1
                    end += 5
                self._send_run(page, start, end if end < 128 else 128)

    def _send_run(self, page: int, start: int, end: int) -> None:
        window = self.window
        window[2] = start
        window[3] = end - 1
        window[5] = window[6] = page - _ABOVE
        self.i2c.writeto(self.address, window)
        # The byte before the run is borrowed to say that pixels follow.
        lead = (page << 7) + start - 1
        borrowed = self.buffer[lead]
        self.buffer[lead] = 0x40
        self.i2c.writeto(self.address, self.buffer, start=lead, end=(page << 7) + end)
        self.buffer[lead] = borrowed
