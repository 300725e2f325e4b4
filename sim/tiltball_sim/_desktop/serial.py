"""The console as a program sees it: `print`, `input`, `sys.stdin` and `sys.stdout`."""

from __future__ import annotations

import codecs
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from .checks import writable_view
from .clock import MS

if TYPE_CHECKING:
    from .machine import DesktopMachine


class Serial:
    def __init__(self, machine: DesktopMachine) -> None:
        self._clock = machine.clock
        self._typed = machine.rig.console.typed
        self.output: Callable[[str], object] = machine.rig.console.write

    def write(self, text: str | bytes) -> int:
        self.output(text if isinstance(text, str) else bytes(text).decode(errors="replace"))
        self._clock.printed()
        return len(text)

    def flush(self) -> None:
        """Nothing is held back."""

    def readinto(self, buffer: Any) -> int:
        view = writable_view(buffer)
        while len(self._typed) < len(view):
            self._clock.sleep(MS)
        view[:] = self._typed[: len(view)].replace(b"\r", b"\n")
        del self._typed[: len(view)]
        return len(view)

    def read(self, count: int = 1) -> str:
        """Like a board, this waits for all the bytes of `count` characters."""
        decoder, byte, text = codecs.getincrementaldecoder("utf-8")("replace"), bytearray(1), ""
        while len(text) < count:
            self.readinto(byte)
            text += decoder.decode(byte)
        return text

    def readline(self) -> str:
        line = ""
        while not line.endswith("\n"):
            line += self.read()
        return line

    def print(
        self,
        *values: object,
        sep: str = " ",
        end: str = "\n",
        file: Any = None,
        flush: bool = False,
    ) -> None:
        (file or self).write(sep.join(map(str, values)) + end)

    def input(self, prompt: object = "") -> str:
        self.write(str(prompt))
        line = self.readline()
        self.write(line)
        return line[:-1]
