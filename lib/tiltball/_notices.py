"""Messages that take turns on the screen, each for long enough to read."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .view._panel import Panel

_MOST_WAITING = 12


class Notices:
    def __init__(self) -> None:
        self.busy = False
        self._waiting: list[str] = []
        self._pages: list[str] = []
        self._page = ""
        self._left = 0
        self._is_title = False

    def add(self, text: str) -> None:
        print(text)
        if text not in self._waiting and len(self._waiting) < _MOST_WAITING:
            self._waiting.append(text)
            self.busy = True
        if self._is_title:
            self._left = 0

    def title(self, panel: Panel, text: str) -> None:
        """Shown briefly, and only if nothing more important is."""
        if self._is_title or not self.busy:
            panel.say(panel.paginate(text)[0])
            self._left = 700
            self._is_title = self.busy = True

    def interrupt(self) -> None:
        """Something else has written over the message, which will be shown again."""
        if self._left > 0 and not self._is_title:
            self._pages.insert(0, self._page)
        self._left = 0
        self.busy = True

    def update(self, panel: Panel, elapsed: int) -> None:
        self._left -= elapsed
        if self._left > 0:
            return
        self._is_title = False
        if self._waiting and not self._pages:
            self._pages = panel.paginate(self._waiting.pop(0))
        self.busy = bool(self._pages)
        self._page = page = self._pages.pop(0) if self._pages else ""
        self._left = 2000 + 50 * len(page) if page else 0
        panel.say(page)
