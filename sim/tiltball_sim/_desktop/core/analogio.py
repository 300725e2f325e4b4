"""Analogue inputs. Of the virtual parts, only a stick gives anything between the two levels."""

from ..pins import Peripheral, Pin

__all__ = ["AnalogIn"]

_FULL_SCALE = 0xFFFF


class AnalogIn(Peripheral):
    def __init__(self, pin: Pin) -> None:
        super().__init__(pin=pin)
        self._pin = pin._name

    @property
    def value(self) -> int:
        self._check_alive()
        self._machine.clock.poll()
        return round(self._rig.voltage(self._pin) * _FULL_SCALE)

    @property
    def reference_voltage(self) -> float:
        self._check_alive()
        return 3.3
