"""Which board the running code is on. Each has a thread, so several can exist at once."""

from __future__ import annotations

import threading
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .machine import DesktopMachine

_thread = threading.local()


def enter(board: DesktopMachine) -> None:
    _thread.machine = board


def machine() -> DesktopMachine:
    return _thread.machine
