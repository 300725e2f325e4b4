"""The keyboard and mouse, which can be switched off but carry nothing."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..checks import Constant
from ..usb import switch

if TYPE_CHECKING:
    from ..machine import DesktopMachine

__all__ = ["disable"]


def exports(machine: DesktopMachine) -> dict[str, Any]:
    names = [] if "hid" in machine.rig.usb_disabled else ["keyboard", "mouse", "consumer_control"]
    return {"devices": tuple(map(Constant, names))}


def disable() -> None:
    switch("hid", False)
