"""Sets up the buttons that this board has."""

from __future__ import annotations

import board

from .._controls import Controls

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType

    from .._types import Keys
    from ._hardware import Hardware

_HELP = "{}: pause\n hold: calibrate\n{}: relaunch\n hold: next scene"
_LONGEST_LABEL = 10  # characters, so that a line of help fits an OLED
# In the order in which they are shifted out. A board with a stick has keys for the first four only.
_SHIFTED = ("b", "a", "start", "select", "right", "down", "up", "left")


def find_controls(hardware: Hardware, acting: bool) -> Controls:
    """Controls for as many buttons as can be had."""
    wiring = hardware.wiring
    keypad = _keypad()
    names = [wiring.pins[role] for role in ("pause", "relaunch") if wiring.pins.get(role)]
    labels, shifted = wiring.labels.split(), wiring.shift_register
    high = (hardware.config.pressed or wiring.pressed) == "high"
    pad = [button.split(":") for button in wiring.pad.split()]
    try:
        pins = names + [pin for _, pin in pad]
        keys = _shifted_keys(keypad) if shifted else _pin_keys(keypad, pins, high)
    except (ValueError, TypeError):  # a pin is in use, or given twice
        from ._faults import free_buttons

        if shifted:
            hardware.notify("The buttons' shift register is in use")
        if pad:
            hardware.notify("A button's pin is in use: only pause and relaunch are read")
        names, labels, shifted, pad = free_buttons(wiring, hardware.notify), [], False, []
        keys = _pin_keys(keypad, names, high)

    if keys is None:
        from .._few_buttons import NoButtons

        return NoButtons()

    event = keypad.Event()
    labels = labels or [name.split("_")[-1][:_LONGEST_LABEL] for name in names]
    if acting and keys.key_count == 1:
        from .._few_buttons import OneButton

        controls: Controls = OneButton(keys, event, labels[0])
    else:
        text = _HELP.format(*labels) if acting else ""
        wired = ("a", "b")[: len(names)] + tuple([name for name, _ in pad])
        controls = Controls(keys, event, _SHIFTED if shifted else wired, text)
        controls.acting = acting
    # A button that is down already is held, but brings no action: it may be stuck or miswired.
    while keys.events.get_into(event):
        controls.note(event.key_number, event.pressed)
    controls.presses = 0
    return controls


def _keypad() -> ModuleType:
    try:
        import keypad

        return keypad
    except ImportError:
        from .. import _polled_keys

        return _polled_keys


def _pin_keys(keypad: ModuleType, names: list[str], high: bool) -> Keys | None:
    pins = [getattr(board, name) for name in names]
    return keypad.Keys(pins, value_when_pressed=high, pull=True) if pins else None


def _shifted_keys(keypad: ModuleType) -> Keys:
    clock, data, latch = (getattr(board, "BUTTON_" + end) for end in ("CLOCK", "OUT", "LATCH"))
    count = _SHIFTED.index("right") if hasattr(board, "JOYSTICK_X") else len(_SHIFTED)
    return keypad.ShiftRegisterKeys(
        clock=clock, data=data, latch=latch, key_count=count, value_when_pressed=True
    )
