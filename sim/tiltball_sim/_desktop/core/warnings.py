"""Warnings, which go to the board's console."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ..machine import DesktopMachine


def exports(machine: DesktopMachine) -> dict[str, Any]:
    chosen = "always"

    def warn(message: str, category: type[Warning] = Warning) -> None:
        if not (isinstance(category, type) and issubclass(category, Warning)):
            raise TypeError("category must be a subclass of Warning")
        if chosen == "error":
            raise category(message)
        if chosen == "always":
            machine.interpreter.serial.print(f"{category.__name__}: {message}")

    def simplefilter(action: str, /) -> None:
        nonlocal chosen
        if action not in ("always", "error", "ignore"):
            raise ValueError
        chosen = action

    return {"warn": warn, "simplefilter": simplefilter}
