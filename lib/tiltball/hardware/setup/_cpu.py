"""Sets the processor's clock, where no bus would be left at a wrong speed.

A bus works out its divider once, when it is made. After a change from 125 to 200 MHz an RP2040's
I2C would run 1.6 times as fast, and its SPI and UART at 0.38 of their speed.
"""

from __future__ import annotations

import sys

import board
import microcontroller

from ._faults import is_free

_MHZ = 1_000_000


def set_clock(mhz: int, display_running: bool) -> str:
    """Call before any bus is made. Returns "", or else words for why the clock stays as it is."""
    cpu = microcontroller.cpu
    if cpu.frequency == mhz * _MHZ:
        return ""  # it outlasts a reload, so whatever is running was made at this clock
    if sys.platform != "RP2040":
        return "only an RP2040's clock can be set"
    if _has_radio():
        return "it would upset this board's radio"
    if display_running:
        return "it would upset a screen that is already running"
    # Nothing tells which buses a program has made, but each of them holds pins.
    for name in dir(board):
        pin = getattr(board, name)
        if isinstance(pin, microcontroller.Pin) and not is_free(pin):
            return f"it would upset what is already on {name}"
    try:
        cpu.frequency = mhz * _MHZ
    except ValueError:
        return f"the RP2040 cannot make {mhz} MHz"
    return ""


def _has_radio() -> bool:
    """A Pico W's radio is on a bus that the firmware makes, with a fixed divider."""
    try:
        import cyw43  # noqa: F401
    except ImportError:
        return False
    return True
