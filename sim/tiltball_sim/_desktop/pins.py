"""The processor's pins, and who holds each."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any, Self

from .._rig import Rig
from . import current
from .checks import Native, of_type


class Pin(Native):
    def __init__(self, name: str, label: str) -> None:
        self._name = name  # the processor's
        self._label = label  # the board's

    def __repr__(self) -> str:
        return f"board.{self._label}"


class Pins:
    def __init__(self, rig: Rig) -> None:
        self._rig = rig
        self._holders: dict[Pin, Peripheral] = {}
        self.by_name: dict[str, Pin] = {}
        for label, name in rig.board.pins.items():
            self.by_name.setdefault(name, Pin(name, label))

    def labelled(self, label: str | None) -> Any:
        return label and self.by_name[self._rig.board.pins[label]]

    def holders(self) -> list[Peripheral]:
        return list(dict.fromkeys(self._holders.values()))

    def check_free(self, **pins: Any) -> None:
        seen = []
        for argument, pin in pins.items():
            if of_type(pin, Pin, argument) in self._holders or pin in seen:
                raise ValueError(f"{pin._label} in use")
            seen.append(pin)

    def claim(self, holder: Peripheral, **pins: Any) -> None:
        self.check_free(**pins)
        self._holders |= dict.fromkeys(pins.values(), holder)

    def release(self, holder: Peripheral) -> None:
        for pin in [pin for pin, held_by in self._holders.items() if held_by is holder]:
            del self._holders[pin]
            self._rig.drive(pin._name, None)
            self._rig.pulse(pin._name, 0)

    def reset(self, keep: Collection[object] = ()) -> None:
        for holder in self.holders():
            if holder not in keep:
                holder.deinit()


class Peripheral(Native):
    """Holds pins until `deinit`, or until the program ends."""

    def __init__(self, **pins: Any) -> None:
        self._machine = current.machine()
        self._rig = self._machine.rig
        self._machine.pins.claim(self, **pins)
        self._alive = True

    def deinit(self) -> None:
        self._alive = False
        self._machine.pins.release(self)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.deinit()

    def _check_alive(self) -> None:
        if not self._alive:
            raise ValueError(
                "Object has been deinitialized and can no longer be used. Create a new object."
            )


def given(**pins: Any) -> dict[str, Any]:
    """The optional pins that are not None."""
    return {argument: pin for argument, pin in pins.items() if pin is not None}
