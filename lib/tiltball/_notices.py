"""Messages that take turns on the screen, each for long enough to read."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .view._panel import Panel

_MOST_WAITING = 12


class Notices:
    def __init__(self) -> None:
        self.busy = False
        self.waiting: list[str] = []
        self.pages: list[str] = []
        self.page = ""
        self.left = 0
        self.is_title = False

    def add(self, text: str) -> None:
        print(text)
        if text not in self.waiting and len(self.waiting) < _MOST_WAITING:
            self.waiting.append(text)
            self.busy = True
        if self.is_title:
            self.left = 0

    def title(self, panel: Panel, text: str) -> None:
        """Shown briefly, and only if nothing more important is."""
        if self.is_title or not self.busy:
            panel.say(panel.paginate(text)[0])
            self.left = 700
            self.is_title = self.busy = True

    def interrupt(self) -> None:
        """Something else has written over the message, which will be shown again."""
        if self.left > 0 and not self.is_title:
            self.pages.insert(0, self.page)
        self.left = 0
        self.busy = True

    def update(self, panel: Panel, elapsed: int) -> None:
        self.left -= elapsed
        if self.left > 0:
            return
        self.is_title = False
        if self.waiting and not self.pages:
            self.pages = panel.paginate(self.waiting.pop(0))
        self.busy = bool(self.pages)
        self.page = page = self.pages.pop(0) if self.pages else ""
        self.left = 2000 + 50 * len(page) if page else 0
        panel.say(page)
