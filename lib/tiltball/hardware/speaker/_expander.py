"""A MEMENTO switches its amplifier with pin 0 of an AW9523, whose other pins are left alone."""

from __future__ import annotations

import atexit

from micropython import const

from .._i2c import answers, transfer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busio import I2C

_ADDRESS = const(0x58)
_LEVELS = b"\x02"
_INPUTS = b"\x04"
_CONTROL = b"\x11"
_PUSH_PULL = const(0x10)  # without it, the first eight pins can only pull low
_PIN = const(1)


class ExpanderPin:
    def __init__(self, buses: list[I2C]) -> None:
        found = [i2c for i2c in buses if answers(i2c, _ADDRESS)]
        if not found:
            raise ValueError("its amplifier does not answer")
        self._i2c = found[0]
        self._read = bytearray(1)
        self._written = bytearray(2)
        self._on = False
        self._change(_INPUTS, _PIN, False)
        self._change(_CONTROL, _PUSH_PULL, True)
        self._at_exit = self.deinit
        atexit.register(self._at_exit)  # the chip outlasts the program

    @property
    def value(self) -> bool:
        return self._on

    @value.setter
    def value(self, on: bool) -> None:
        self._on = on
        self._change(_LEVELS, _PIN, on)

    def deinit(self) -> None:
        self.value = False
        atexit.unregister(self._at_exit)

    def _change(self, register: bytes, bit: int, on: bool) -> None:
        if transfer(self._i2c, _ADDRESS, register, self._read):
            self._written[0] = register[0]
            self._written[1] = self._read[0] & ~bit | bit * on
            transfer(self._i2c, _ADDRESS, self._written)  # type: ignore[arg-type]
