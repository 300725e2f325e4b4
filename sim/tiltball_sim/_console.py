"""The USB serial console."""

from collections.abc import Callable


class Console:
    def __init__(self) -> None:
        self.connected = True  # while False, what the board prints is lost
        self.typed = bytearray()  # waiting for the board to read it
        self.echo: Callable[[str], object] | None = None
        self._printed: list[str] = []

    def write(self, text: str) -> None:
        if self.connected:
            self._printed.append(text)
            if self.echo:
                self.echo(text)

    @property
    def text(self) -> str:
        return "".join(self._printed)

    @property
    def recent(self) -> str:
        """The end of `text`, without the cost of joining it all."""
        return "".join(self._printed[-50:])
