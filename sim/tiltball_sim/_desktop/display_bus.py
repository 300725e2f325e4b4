"""What the two display buses share. Blinka's display calls the methods with underscores."""

from typing import Any

from . import current
from .clock import MS
from .pins import Peripheral

COMMAND, DATA = 0, 1  # Blinka's numbers for what is being sent


class DisplayBus(Peripheral):
    def __init__(self, wires: Any, **pins: Any) -> None:
        current.machine().displays.check_room_for_bus()
        wires._check_alive()
        super().__init__(**pins)
        self._wires = wires
        self._pins = {argument: pin._name for argument, pin in pins.items()}
        if "reset" in pins:
            self.reset()

    def reset(self) -> None:
        if "reset" not in self._pins:
            raise RuntimeError("No reset pin")
        for level in (False, True):
            self._drive("reset", level)
            self._machine.clock.spend(MS)

    def _drive(self, pin: str, level: bool) -> None:
        if pin in self._pins:
            self._rig.drive(self._pins[pin], level)

    def _free(self) -> bool:
        return self._wires._alive and not self._wires._locked

    def _begin_transaction(self) -> bool:
        return self._wires._alive and self._wires.try_lock()

    def _await_transaction(self) -> None:
        self._check_alive()
        while not self._begin_transaction():
            self._machine.clock.poll()

    def _end_transaction(self) -> None:
        self._wires._locked = False
