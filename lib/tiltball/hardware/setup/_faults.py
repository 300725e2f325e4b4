"""Words for what went wrong. docs/troubleshooting.md has each message."""

from __future__ import annotations

import board
from digitalio import DigitalInOut

from .._i2c import answers
from ._boards import BUTTON_ROLES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin

    from .._types import Notify
    from ._boards import Wiring
    from ._buses import Buses
    from ._hardware import Hardware

_ADDRESSES = range(0x08, 0x78)  # I2C reserves the others


def driver_fault(name: str, error: Exception) -> str:
    """Why the module `name` did not load, and the cure."""
    text = str(error)
    if isinstance(error, ImportError) and "'adafruit_" in text:
        # It may be a library that the driver needs.
        name = "adafruit_" + text.split("'adafruit_")[1].split("'")[0].split(".")[0]
        state = "is missing"
    elif "i2cdisplaybus" in text:
        return f"{name} needs i2cdisplaybus, which this board's CircuitPython lacks"
    elif "mpy" in text.lower():
        state = "is an .mpy for another version"
    else:
        state = "is too old or damaged"
    return f"{name} {state}. Run: tiltball deploy"


def bus_report(buses: Buses) -> list[str]:
    """A line for each bus: its pins, and who answered or why it could not be made."""
    lines = []
    for source, i2c in buses.opened.items():
        found = [f"0x{address:02X}" for address in _ADDRESSES if answers(i2c, address)]
        lines.append(f"{_pins(source)}: {', '.join(found) or 'nothing'} answered")
    for source, error in buses.errors.items():
        # A ready-made bus that fails is most often one of those already listed.
        if source not in buses.opened and (" " in source or not lines):
            lines.append(f"{_pins(source)}: {error}")
    return lines or ["This board names no I2C pins: set TILTBALL_SDA_PIN and TILTBALL_SCL_PIN"]


def _pins(source: str) -> str:
    scl, _, sda = source.partition(" ")
    return f"SDA {sda}, SCL {scl}" if sda else f"board.{source}()"


def explain_no_sensor(hardware: Hardware, stranger: str) -> None:
    """`stranger` is an unknown chip that answered where a sensor would, or ""."""
    buses = hardware.buses
    busy = [error for error in buses.errors.values() if isinstance(error, ValueError)]
    if stranger:
        hardware.notify(f"No sensor: unknown chip at {stranger}")
    elif busy and not buses.opened:
        hardware.notify(f"No sensor: {busy[0]}")
    else:
        hardware.notify("No sensor found")
    for line in bus_report(buses):
        print(" ", line)


def free_buttons(wiring: Wiring, notify: Notify) -> list[str]:
    """The buttons' pins, with each busy one named and replaced by the usual pin or by none."""
    names = []
    held = []
    for role in BUTTON_ROLES:
        wanted, usual = wiring.pins.get(role), wiring.usual_pins.get(role)
        for name in (wanted, usual if usual != wanted else None) if wanted else ():
            try:
                if name:
                    held.append(DigitalInOut(getattr(board, name)))
                    names.append(name)
                    break
            except ValueError:
                if name == wanted:
                    notify(f"TILTBALL_{role.upper()}_PIN: {name} is in use")
    for pin in held:
        pin.deinit()
    return names


def is_free(pin: Pin) -> bool:
    """Whether nothing has taken this pin."""
    try:
        DigitalInOut(pin).deinit()
    except ValueError:
        return False
    return True
