"""With no screen to write on: explain on the console, blink, and keep looking."""

from __future__ import annotations

import time

import board
import supervisor
from digitalio import DigitalInOut

from ._faults import bus_report
from ._screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from . import Hardware


def wait_for_screen(hardware: Hardware, cause: str, connect: Callable[[], Screen | str]) -> Screen:
    """`cause`, and whatever else `connect` returns, is why there is no screen yet."""
    light = _Light()
    told = ""
    try:
        while True:
            report = _explain(hardware, cause)
            if report != told:
                print(report)
                told = report
                heard = supervisor.runtime.serial_connected
            for lit in (True, False, True, False):
                light.show(lit)
                time.sleep(0.25)
                connected = supervisor.runtime.serial_connected
                if connected and not heard:
                    print(report)
                heard = connected
            result = connect()
            if isinstance(result, Screen):
                return result
            cause = result
    finally:
        light.release()


def _explain(hardware: Hardware, cause: str) -> str:
    lines = ["No display found."] + hardware.config.problems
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

            neopixel_write(self.pins[0], bytes((0, 32 * lit, 0)))

    def release(self) -> None:
        for pin in self.pins:
            pin.deinit()
