"""Sets up the buttons that this board has."""

from __future__ import annotations

import board

from ._controls import Controls

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from . import Hardware


def find_controls(hardware: Hardware) -> Controls:
    wiring = hardware.wiring
    names = wiring["buttons"]
    try:
        keys, event = _scan(hardware, names)
    except (ValueError, TypeError):  # a pin is in use, or given twice
        from ._faults import free_buttons

        if wiring.get("shift_register"):
            hardware.notify("The buttons' shift register is in use")
            wiring["shift_register"] = False
        names = free_buttons(hardware)
        keys, event = _scan(hardware, names)

    if keys is None:
        from ._few_buttons import NoButtons

        return NoButtons()
    keys.events.clear()  # a button that is down already is stuck or miswired, not pressed

    labels = [name.split("_")[-1][:10] for name in names if name]
    if wiring["labels"] and names is wiring["buttons"]:
        labels = wiring["labels"].split()
    if keys.key_count == 1:
        from ._few_buttons import OneButton

        return OneButton(keys, event, labels[0])
    text = f"{labels[0]}: pause\n hold: calibrate\n{labels[1]}: relaunch\n hold: next scene"
    return Controls(keys, event, 1 if wiring.get("shift_register") else 0, text)


def _scan(hardware: Hardware, names: list[Any]) -> tuple[Any, Any]:
    """A scanner and an event to read it into, or None and None."""
    keypad: Any
    try:
        import keypad
    except ImportError:
        from . import _polled_keys as keypad

    pins = [getattr(board, name) for name in names if name]
    if hardware.wiring.get("shift_register"):
        clock, data, latch = (getattr(board, "BUTTON_" + end) for end in ("CLOCK", "OUT", "LATCH"))
        # B and A are the first two to be shifted out.
        keys = keypad.ShiftRegisterKeys(
            clock=clock, data=data, latch=latch, key_count=2, value_when_pressed=True
        )
    elif pins:
        high = (hardware.config.pressed or hardware.wiring["pressed"]) == "high"
        keys = keypad.Keys(pins, value_when_pressed=high, pull=True)
    else:
        return None, None
    return keys, keypad.Event()
