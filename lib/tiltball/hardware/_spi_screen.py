"""A colour panel on SPI. It never answers, so nothing tells that it has lost power."""

from __future__ import annotations

import time

from ._screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class SPIScreen(Screen):
    def __init__(self, display: Any, bus: Any, commands: list[bytes]) -> None:
        super().__init__(display, False)
        self.bus = bus
        self.commands = commands

    def revive(self) -> None:
        for command in self.commands:
            self.bus.send(command[0], command[1:])
            if command[0] == 0x11:  # leaving sleep takes 5 ms
                time.sleep(0.006)
