"""A display, with what the view must know about it."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busdisplay import BusDisplay


class Screen:
    """`display` has auto_refresh off.

    `origin` is the column and row of the chip's memory at which the glass begins, if they are
    known. The view may then send pixels itself.
    """

    def __init__(self, display: BusDisplay, mono: bool) -> None:
        self.display = display
        self.mono = mono
        self.round = False
        self.origin: tuple[int, int] | None = None
        self.turns = 0  # quarter turns of the picture from the board's upright
        self.borrowed = False  # the program or the firmware made the display

    def check(self, now: int) -> bool:
        """Call once a frame. True when `display` was set up afresh and must be redrawn."""
        return False

    def revive(self) -> None:
        """Wakes a panel whose loss cannot be seen. Redraw everything afterwards."""
