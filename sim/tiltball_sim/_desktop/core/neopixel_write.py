"""A NeoPixel is lit or dark; its colour is not kept."""

from typing import Any

from .. import current
from ..checks import byte_view, of_type
from .digitalio import DigitalInOut

__all__ = ["neopixel_write"]

_BYTE = 10_000  # nanoseconds, at 800 kHz


def neopixel_write(digitalinout: DigitalInOut, buf: Any) -> None:
    of_type(digitalinout, DigitalInOut, "digitalinout")._check_alive()
    colours = byte_view(buf)
    machine = current.machine()
    machine.rig.light_neopixel(digitalinout._pin, any(colours))
    machine.clock.spend(_BYTE * len(colours))
