"""Gets a view onto a display by the cheapest way, with the toy's messages over it."""

from __future__ import annotations

from displayio import Group

from ._text import HEIGHT, WIDTH, Text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._view import View

_CROWD = 10  # with fewer sprites, displayio is as fast as Pages


class Panel:
    def __init__(self, screen: Any) -> None:
        self.group = Group()  # the view, and whatever the program adds
        self.view: View | None = None
        self.use_pages = screen.page_bus is not None
        self._screen = screen
        self._width: int = screen.display.width
        self._height: int = screen.display.height
        self._pages: Any = None
        self._cast: Any = None  # the list of sprites that the next two were worked out for
        self._fits_pages = False
        self._screenful = 0
        self._paging = False
        self._stale = True

        scale = 2 if min(self._width, self._height) > 160 or self._width >= 240 else 1
        margin = 7 if screen.round else 8
        self._columns = self._width * margin // (8 * WIDTH * scale)
        self._rows = self._height // (HEIGHT * scale * (2 if screen.round else 1))
        white = (0, 0xFFFFFF)
        self._message = Text("", self._width // 2, self._height // 2, white, scale)
        mark_x = self._width // 2 if screen.round else self._width - 7 * scale
        self._mark = Text("", mark_x, (12 if screen.round else 5) * scale, white, scale)
        self._root = Group()
        for layer in (self.group, self._mark._group, self._message._group):
            self._root.append(layer)

    def show(self, view: View | None) -> None:
        if self.view is not None and self.view.group in self.group:
            self.group.remove(self.view.group)
        self.view = view
        self._cast = self._pages = None
        self._paging = False
        self._stale = True
        if view is not None:
            self.group.insert(0, view.group)

    def invalidate(self) -> None:
        """The panel has lost its picture."""
        self._stale = True

    def say(self, text: str) -> None:
        """Shows one of the pages from `paginate`, or none for ""."""
        self._message.text = text

    def mark_paused(self, paused: bool) -> None:
        self._mark.text = "||" if paused else ""

    def paginate(self, text: str) -> list[str]:
        lines = []
        for paragraph in text.split("\n"):
            line = ""
            for word in paragraph.split():
                if line and len(line) + len(word) >= self._columns:
                    lines.append(line)
                    line = ""
                line = f"{line} {word}" if line else word
                while len(line) > self._columns:
                    lines.append(line[: self._columns])
                    line = line[self._columns :]
            lines.append(line)
        return [
            "\n".join(lines[top : top + self._rows]) for top in range(0, len(lines), self._rows)
        ]

    def draw(self, frozen: bool = False) -> None:
        view = self.view
        whole = self._stale
        self._stale = False
        if view is not None:
            if not frozen or self._cast is None:
                view._follow()
            if view._sprites is not self._cast:
                whole = whole or self._paging
                self.prepare()
            if self._fits_pages and self._pages.can_show(self, view):
                if not self._paging:
                    for sprite in view._sprites:
                        sprite[3] = sprite[4] = 0
                self._pages.draw(view._sprites, whole or not self._paging)
                self._paging = True
                return
            # displayio never merges the areas that it sends; past a screenful, send one.
            whole = view._place(self._paging or whole) > self._screenful or whole or self._paging
            self._paging = False
        display = self._screen.display
        if whole:
            display.root_group = None
            display.root_group = self._root
        display.refresh()

    def prepare(self) -> None:
        """Allocates all that drawing the view will need."""
        view: Any = self.view
        if view._edits != view._space.edits:
            view._recast()
        self._paging = False
        sprites = self._cast = view._sprites
        mono = self._screen.mono
        cost = 1
        for sprite in sprites:
            width, height = sprite[5].tile_width, sprite[5].tile_height
            # In pixels. An OLED takes whole pages, and 16 bytes to open each area.
            cost += (width + 2) * (height + 9) + 128 if mono else (width + 3) * (height + 3)
        self._screenful = self._width * self._height * len(sprites) * 5 // (4 * cost)
        space = view._space
        self._fits_pages = False
        fills = (space.width >> 15, space.height >> 15) == (self._width, self._height)
        if self.use_pages and fills and view._only_sprites and len(sprites) >= _CROWD:
            if self._pages is None:
                from ._pages import Pages

                i2c, address = self._screen.page_bus
                self._pages = Pages(i2c, address, self._height, self._screen.display.rotation != 0)
            self._fits_pages = self._pages.adopt(sprites)
