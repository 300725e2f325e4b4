"""Single pins."""

from typing import Any

from ..checks import Constant
from ..pins import Peripheral, Pin

__all__ = ["DigitalInOut", "Direction", "DriveMode", "Pull"]


class Direction:
    INPUT = Constant("digitalio.Direction.INPUT")
    OUTPUT = Constant("digitalio.Direction.OUTPUT")


class DriveMode:
    PUSH_PULL = Constant("digitalio.DriveMode.PUSH_PULL")
    OPEN_DRAIN = Constant("digitalio.DriveMode.OPEN_DRAIN")


class Pull:
    UP = Constant("digitalio.Pull.UP")
    DOWN = Constant("digitalio.Pull.DOWN")


class DigitalInOut(Peripheral):
    def __init__(self, pin: Pin) -> None:
        super().__init__(pin=pin)
        self._pin = pin._name
        self._value = False
        self._drive_mode = DriveMode.PUSH_PULL
        self.switch_to_input()

    def switch_to_input(self, pull: Constant | None = None) -> None:
        self._check_alive()
        self._output = False
        self.pull = pull
        self._rig.drive(self._pin, None)

    def switch_to_output(
        self, value: Any = False, drive_mode: Constant = DriveMode.PUSH_PULL
    ) -> None:
        self._output, self._drive_mode = True, drive_mode
        self.value = value

    @property
    def direction(self) -> Constant:
        self._check_alive()
        return Direction.OUTPUT if self._output else Direction.INPUT

    @direction.setter
    def direction(self, direction: Constant) -> None:
        if direction is Direction.OUTPUT:
            self.switch_to_output()
        elif direction is Direction.INPUT:
            self.switch_to_input()
        else:
            raise ValueError("Invalid direction")

    @property
    def value(self) -> bool:
        self._check_alive()
        self._machine.clock.poll()
        if self._output:
            return self._value
        level = self._rig.level(self._pin)
        return self._pull is Pull.UP if level is None else level

    @value.setter
    def value(self, value: Any) -> None:
        self._require(True, "Cannot set value when direction is input.")
        self._value = bool(value)
        floats = self._value and self._drive_mode is DriveMode.OPEN_DRAIN
        self._rig.drive(self._pin, None if floats else self._value)

    @property
    def pull(self) -> Constant | None:
        self._require(False, "Pull not used when direction is output.")
        return self._pull

    @pull.setter
    def pull(self, pull: Constant | None) -> None:
        self._require(False, "Pull not used when direction is output.")
        if pull not in (None, Pull.UP, Pull.DOWN):
            raise TypeError(f"pull must be of type Pull or None, not {type(pull).__name__}")
        self._pull = pull

    @property
    def drive_mode(self) -> Constant:
        self._require(True, "Drive mode not used when direction is input.")
        return self._drive_mode

    @drive_mode.setter
    def drive_mode(self, drive_mode: Constant) -> None:
        self._require(True, "Drive mode not used when direction is input.")
        self.switch_to_output(self._value, drive_mode)

    def _require(self, output: bool, message: str) -> None:
        self._check_alive()
        if self._output != output:
            raise AttributeError(message)
