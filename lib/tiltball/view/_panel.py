"""Gets a view onto a display by the cheapest way, with the toy's messages over it."""

from __future__ import annotations

from displayio import Group

from ._text import HEIGHT, WIDTH, Text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._view import View

_CROWD = 17  # with fewer sprites displayio keeps up, and Pages is not worth its 4 KB


class Panel:
    def __init__(self, screen: Any) -> None:
        self.group = Group()  # the view, and whatever the program adds
        self.view: View | None = None
        self.use_pages = screen.page_bus is not None
        self.screen = screen
        self.width: int = screen.display.width
        self.height: int = screen.display.height
        self.pages: Any = None
        self.cast: Any = None  # the list of sprites that the next two were worked out for
        self.fits_pages = False
        self.screenful = 0
        self.paging = False
        self.stale = True

        scale = 2 if min(self.width, self.height) > 160 or self.width >= 240 else 1
        margin = 7 if screen.round else 8
        self.columns = self.width * margin // (8 * WIDTH * scale)
        self.rows = self.height // (HEIGHT * scale * (2 if screen.round else 1))
        white = (0, 0xFFFFFF)
        self.message = Text("", self.width // 2, self.height // 2, white, scale)
        mark_x = self.width // 2 if screen.round else self.width - 7 * scale
        self.mark = Text("", mark_x, (12 if screen.round else 5) * scale, white, scale)
        self.root = Group()
        for layer in (self.group, self.mark._group, self.message._group):
            self.root.append(layer)

    def show(self, view: View | None) -> None:
        if self.view is not None and self.view.group in self.group:
            self.group.remove(self.view.group)
        self.view = view
        self.cast = self.pages = None
        self.paging = False
        self.stale = True
        if view is not None:
            self.group.insert(0, view.group)

    def invalidate(self) -> None:
        """The panel has lost its picture."""
        self.stale = True

    def say(self, text: str) -> None:
        """Shows one of the pages from `paginate`, or none for ""."""
        self.message.text = text

    def mark_paused(self, paused: bool) -> None:
        self.mark.text = "||" if paused else ""

    def paginate(self, text: str) -> list[str]:
        lines = []
        for paragraph in text.split("\n"):
            line = ""
            for word in paragraph.split():
                if line and len(line) + len(word) >= self.columns:
                    lines.append(line)
                    line = ""
                line = f"{line} {word}" if line else word
                while len(line) > self.columns:
                    lines.append(line[: self.columns])
                    line = line[self.columns :]
            lines.append(line)
        return ["\n".join(lines[top : top + self.rows]) for top in range(0, len(lines), self.rows)]

    def draw(self, frozen: bool = False) -> None:
        view = self.view
        whole = self.stale
        self.stale = False
        if view is not None:
            if not frozen or self.cast is None:
                view._follow()
            if view._sprites is not self.cast:
                whole = whole or self.paging
                self.prepare()
            if self.fits_pages and self.pages.can_show(self, view):
                if not self.paging:
                    for sprite in view._sprites:
                        sprite[3] = sprite[4] = 0
                self.pages.draw(view._sprites, whole or not self.paging)
                self.paging = True
                return
            # displayio never merges the areas that it sends; past a screenful, send one.
            whole = view._place(self.paging or whole) > self.screenful or whole or self.paging
            self.paging = False
        display = self.screen.display
        if whole:
            display.root_group = None
            display.root_group = self.root
        display.refresh()

    def prepare(self) -> None:
        """Allocates all that drawing the view will need."""
        view: Any = self.view
        if view._edits != view._space.edits:
            view._recast()
        self.paging = False
        sprites = self.cast = view._sprites
        mono = self.screen.mono
        cost = 1
        for sprite in sprites:
            width, height = sprite[5].tile_width, sprite[5].tile_height
            # In pixels. An OLED takes whole pages, and 16 bytes to open each area.
            cost += (width + 2) * (height + 9) + 128 if mono else (width + 3) * (height + 3)
        self.screenful = self.width * self.height * len(sprites) * 5 // (4 * cost)
        space = view._space
        self.fits_pages = False
        fills = (space.width >> 15, space.height >> 15) == (self.width, self.height)
        if self.use_pages and fills and view._only_sprites and len(sprites) >= _CROWD:
            if self.pages is None:
                from ._pages import Pages

                i2c, address = self.screen.page_bus
                self.pages = Pages(i2c, address, self.height, self.screen.display.rotation != 0)
            self.fits_pages = self.pages.adopt(sprites)
