"""Register-level models of the chips around the processor. They know bytes, not drivers."""

from typing import Protocol

from PIL.Image import Image


class I2CChip(Protocol):
    """Each call is one whole transfer, without the address byte."""

    def write(self, data: bytes) -> None: ...

    def read(self, count: int) -> bytes: ...

    def power_on(self) -> None:
        """Return to the state that follows a loss of power."""


class Panel(Protocol):
    """A display controller with its glass."""

    ram: bytearray
    pixel_bytes: int

    def image(self) -> Image:
        """What the owner sees, in RGB."""

    def power_on(self) -> None: ...
