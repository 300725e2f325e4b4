"""What a program may know of its interpreter."""

from __future__ import annotations

import sys
from collections import namedtuple
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ..machine import DesktopMachine

VERSION = (10, 2, 1)
RELEASE = ".".join(map(str, VERSION))
BANNER = f"Adafruit CircuitPython {RELEASE} on the desktop"

_Implementation = namedtuple("_Implementation", "name version")
_PLATFORMS = {
    "rp2040": "RP2040",
    "nrf52840": "nRF52840",
    "samd51": "MicroChip SAMD51",
    "esp32s3": "Espressif",
}


def exports(machine: DesktopMachine) -> dict[str, Any]:
    interpreter = machine.interpreter
    return {
        "argv": [],
        "byteorder": "little",
        "exit": sys.exit,
        "implementation": _Implementation("circuitpython", (*VERSION, "")),
        "maxsize": 2**31 - 1,
        "modules": interpreter.modules,
        "path": interpreter.path,
        "platform": _PLATFORMS[machine.rig.board.mcu],
        "version": f"3.4.0; CircuitPython {RELEASE}",
        "version_info": (3, 4, 0),
        **dict.fromkeys(("stdin", "stdout", "stderr"), interpreter.serial),
    }
