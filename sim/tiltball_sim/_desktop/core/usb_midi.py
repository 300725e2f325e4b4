"""The MIDI ports, which can be switched off but carry nothing."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..checks import Constant
from ..usb import switch

if TYPE_CHECKING:
    from ..machine import DesktopMachine

__all__ = ["disable"]


def exports(machine: DesktopMachine) -> dict[str, Any]:
    names = [] if "midi" in machine.rig.usb_disabled else ["in", "out"]
    return {"ports": tuple(map(Constant, names))}


def disable() -> None:
    switch("midi", False)
