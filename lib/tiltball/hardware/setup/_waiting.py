"""With no screen to write on: explain on the console, blink, and keep looking."""

from __future__ import annotations

import time

import board
import supervisor
from digitalio import DigitalInOut

from ._faults import bus_report

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .._screen import Screen
    from ._hardware import Hardware

_BLINK_SECONDS = 0.25  # lit, and dark; it looks again after two blinks
_DIM = 32  # of 255, for a NeoPixel


def wait_for_screen(
    hardware: Hardware, problems: list[str], cause: str, connect: Callable[[], Screen | str]
) -> Screen:
    """`cause`, and whatever else `connect` returns, is why there is no screen yet."""
    light = _Light()
    told = ""
    try:
        while True:
            report = _explain(hardware, problems, cause)
            if report != told:
                print(report)
                told = report
                heard = supervisor.runtime.serial_connected
            for lit in (True, False, True, False):
                light.show(lit)
                time.sleep(_BLINK_SECONDS)
                connected = supervisor.runtime.serial_connected
                if connected and not heard:
                    print(report)
                heard = connected
            result = connect()
            if not isinstance(result, str):
                return result
            cause = result
    finally:
        light.release()


def _explain(hardware: Hardware, problems: list[str], cause: str) -> str:
    lines = ["No display found."] + problems
    if cause:
        lines.append(cause)
    else:
        address = hardware.config.address
        lines.append("Looked for an OLED at " + (f"0x{address:02X}" if address else "0x3C, 0x3D"))
        lines += bus_report(hardware.buses)
        lines.append("Check the wires. For a colour screen, set TILTBALL_DISPLAY in settings.toml")
    return "\n  ".join(lines)


class _Light:
    """The board's LED, or its first NeoPixel, or nothing."""

    def __init__(self) -> None:
        self.plain = hasattr(board, "LED")
        self.pins = []
        for name in ("LED",) if self.plain else ("NEOPIXEL", "NEOPIXEL_POWER"):
            try:
                pin = DigitalInOut(getattr(board, name))
            except (AttributeError, ValueError):
                break
            pin.switch_to_output(name == "NEOPIXEL_POWER")
            self.pins.append(pin)

    def show(self, lit: bool) -> None:
        if self.pins and self.plain:
            self.pins[0].value = lit
        elif self.pins:
            from neopixel_write import neopixel_write

            neopixel_write(self.pins[0], bytes((0, _DIM * lit, 0)))

    def release(self) -> None:
        for pin in self.pins:
            pin.deinit()
