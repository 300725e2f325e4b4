"""A display on SPI. Blinka's own cannot be released."""

from typing import Any

from ..checks import byte_view, in_range, integer, of_type
from ..display_bus import COMMAND, DATA, DisplayBus
from ..pins import Pin, given
from .busio import SPI

__all__ = ["FourWire"]


class FourWire(DisplayBus):
    def __init__(
        self,
        spi_bus: SPI,
        *,
        command: Pin | None = None,
        chip_select: Pin | None = None,
        reset: Pin | None = None,
        baudrate: int = 24_000_000,
        polarity: int = 0,
        phase: int = 0,
    ) -> None:
        in_range(polarity, 0, 1, "polarity")
        in_range(phase, 0, 1, "phase")
        self._baudrate = integer(baudrate)
        pins = given(command=command, chip_select=chip_select, reset=reset)
        super().__init__(of_type(spi_bus, SPI, "spi_bus"), **pins)
        self._drive("chip_select", True)
        self._machine.displays.bus = self

    def send(self, command: int, data: Any, *, toggle_every_byte: bool = False) -> None:
        first, rest = bytes([in_range(command, 0, 255, "command")]), byte_view(data)
        self._await_transaction()
        self._send(COMMAND, None, first)
        self._send(DATA, None, rest)
        self._end_transaction()

    def _begin_transaction(self) -> bool:
        if not super()._begin_transaction():
            return False
        self._wires._set_frequency(self._baudrate)
        self._drive("chip_select", False)
        return True

    def _send(self, kind: int, chip_select: object, data: Any) -> None:
        self._drive("command", kind == DATA)
        self._wires._write(bytes(data))

    def _end_transaction(self) -> None:
        self._drive("chip_select", True)
        super()._end_transaction()
