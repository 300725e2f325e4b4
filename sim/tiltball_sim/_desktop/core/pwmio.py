"""A pulsed pin counts as high whenever it has any duty: enough for a backlight or an LED.

A speaker on it hears the frequency.
"""

from .. import current
from ..checks import at_least, in_range
from ..pins import Peripheral, Pin
from ..ports import PORTS

__all__ = ["PWMOut"]

_IN_USE = "Internal resource(s) in use"


class PWMOut(Peripheral):
    def __init__(
        self,
        pin: Pin,
        *,
        duty_cycle: int = 0,
        frequency: int = 500,
        variable_frequency: bool = False,
    ) -> None:
        machine = current.machine()
        machine.pins.check_free(pin=pin)
        self._pin = pin._name
        self._frequency = at_least(frequency, 1, "frequency")
        self._variable = variable_frequency
        in_range(duty_cycle, 0, 0xFFFF, "duty_cycle")
        if pin._name in PORTS[machine.rig.board.mcu].pins_without_timers:
            raise ValueError("Invalid pin")
        if machine.rig.board.mcu == "rp2040":
            self._check_slice([each for each in machine.pins.holders() if isinstance(each, PWMOut)])
        super().__init__(pin=pin)
        self.duty_cycle = duty_cycle

    def _check_slice(self, others: list["PWMOut"]) -> None:
        """An RP2040's pins go round 16 channels, and each pair of those has one frequency."""
        if any(other._channel == self._channel for other in others):
            raise RuntimeError(_IN_USE)
        for other in others:
            if other._channel // 2 == self._channel // 2:
                if self._variable:
                    raise ValueError("Invalid variable_frequency")
                if other._variable:
                    raise RuntimeError(_IN_USE)
                if other._frequency != self._frequency:
                    raise ValueError("Invalid frequency")

    @property
    def _channel(self) -> int:
        return int(self._pin.removeprefix("GPIO")) % 16

    @property
    def duty_cycle(self) -> int:
        return self._duty_cycle

    @duty_cycle.setter
    def duty_cycle(self, value: int) -> None:
        self._check_alive()
        self._duty_cycle = in_range(value, 0, 0xFFFF, "duty_cycle")
        self._rig.drive(self._pin, value > 0)
        self._rig.pulse(self._pin, self._frequency if 0 < value < 0xFFFF else 0)

    @property
    def frequency(self) -> int:
        return self._frequency

    @frequency.setter
    def frequency(self, value: int) -> None:
        if not self._variable:
            raise AttributeError("Invalid variable_frequency")
        self._frequency = at_least(value, 1, "frequency")
        self.duty_cycle = self._duty_cycle
