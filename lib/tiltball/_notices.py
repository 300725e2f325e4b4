"""Messages that take turns on the screen, each for long enough to read."""

from __future__ import annotations

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .view._panel import Panel

_MOST_WAITING = const(12)
_TITLE_MS = const(700)
_LEAST_MS = const(2000)  # for a screenful, and some more for each letter
_LETTER_MS = const(50)


class Notices:
    def __init__(self) -> None:
        self.busy = False
        self.waiting: list[str] = []
        self.screenfuls: list[str] = []  # the rest of the message that is being shown
        self.shown = ""
        self.left = 0  # ms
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
            panel.say(text)
            self.left = _TITLE_MS
            self.is_title = self.busy = True

    def interrupt(self) -> None:
        """Something else has written over the message, which will be shown again."""
        if self.left > 0 and not self.is_title:
            self.screenfuls.insert(0, self.shown)
        self.left = 0
        self.busy = True

    def update(self, panel: Panel, elapsed: int) -> None:
        self.left -= elapsed
        if self.left > 0:
            return
        self.is_title = False
        if self.waiting and not self.screenfuls:
            self.screenfuls = panel.wrap(self.waiting.pop(0))
        self.busy = bool(self.screenfuls)
        self.shown = text = self.screenfuls.pop(0) if self.screenfuls else ""
        self.left = _LEAST_MS + _LETTER_MS * len(text) if text else 0
        panel.message.write(text)
