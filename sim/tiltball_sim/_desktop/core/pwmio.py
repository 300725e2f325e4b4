"""A pulsed pin counts as high whenever it has any duty: enough for a backlight or an LED."""

from ..checks import at_least, in_range
from ..pins import Peripheral, Pin

__all__ = ["PWMOut"]


class PWMOut(Peripheral):
    def __init__(
        self,
        pin: Pin,
        *,
        duty_cycle: int = 0,
        frequency: int = 500,
        variable_frequency: bool = False,
    ) -> None:
        super().__init__(pin=pin)
        self._pin = pin._name
        self._frequency = at_least(frequency, 1, "frequency")
        self._variable = variable_frequency
        self.duty_cycle = duty_cycle

    @property
    def duty_cycle(self) -> int:
        return self._duty_cycle

    @duty_cycle.setter
    def duty_cycle(self, value: int) -> None:
        self._check_alive()
        self._duty_cycle = in_range(value, 0, 0xFFFF, "duty_cycle")
        self._rig.drive(self._pin, value > 0)

    @property
    def frequency(self) -> int:
        return self._frequency

    @frequency.setter
    def frequency(self, value: int) -> None:
        if not self._variable:
            raise AttributeError("Invalid variable_frequency")
        self._frequency = at_least(value, 1, "frequency")
