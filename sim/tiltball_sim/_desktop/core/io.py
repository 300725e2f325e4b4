"""Streams in memory, and the drive's `open`."""

from __future__ import annotations

from io import BytesIO, IOBase, StringIO
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ..machine import DesktopMachine

__all__ = ["BytesIO", "IOBase", "StringIO"]


def exports(machine: DesktopMachine) -> dict[str, Any]:
    return {"open": machine.files.open}
