"""A display on I2C. Blinka's own does not probe, and raises errors that the firmware ignores."""

from typing import Any

from ..checks import byte_view, in_range, integer, of_type
from ..display_bus import COMMAND, DisplayBus
from ..pins import Pin, given
from .busio import I2C

__all__ = ["I2CDisplayBus"]


class I2CDisplayBus(DisplayBus):
    def __init__(self, i2c_bus: I2C, *, device_address: int, reset: Pin | None = None) -> None:
        self._address = integer(device_address)
        super().__init__(of_type(i2c_bus, I2C, "i2c_bus"), **given(reset=reset))
        if not i2c_bus._write(device_address, b""):
            self.deinit()
            raise ValueError(f"Unable to find I2C Display at {device_address:x}")
        self._machine.displays.bus = self

    def send(self, command: int, data: Any) -> None:
        commands = bytes([in_range(command, 0, 255, "command")]) + byte_view(data)
        self._await_transaction()
        self._send(COMMAND, None, commands)
        self._end_transaction()

    def _send(self, kind: int, chip_select: object, data: bytes) -> None:
        if kind == COMMAND:
            self._wires._write(self._address, bytes(b for byte in data for b in (0x80, byte)))
        else:
            self._wires._write(self._address, b"\x40" + data)
