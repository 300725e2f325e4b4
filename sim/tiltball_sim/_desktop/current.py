"""Which board the running code is on. Each has a thread, so several can exist at once."""

from __future__ import annotations

import threading
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .machine import DesktopMachine

_thread = threading.local()


def enter(board: DesktopMachine) -> None:
    _thread.machine = board


def is_board() -> bool:
    """False in a test's own thread, from which it may call its program's functions."""
    return hasattr(_thread, "machine")


def machine() -> DesktopMachine:
    try:
        return _thread.machine
    except AttributeError:
        raise RuntimeError("Only the board's own program can use its hardware.") from None
