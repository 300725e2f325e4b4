"""A display that is already running: the program's own, or the one built into the board."""

from __future__ import annotations

import board

from ._screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from . import Hardware


def ready_screen(hardware: Hardware, display: Any) -> Screen | None:
    """None if a panel on a bus must be looked for instead."""
    config = hardware.config
    built_in: Any = getattr(board, "DISPLAY", None)
    upright = hardware.wiring["upright"]

    if display is not None:
        hardware.buses.share = True
    elif config.display and (config.address or "dc" in config.pins):
        return None
    elif not hasattr(built_in, "rotation"):
        config.problems.append("An earlier program released the built-in screen: press reset")
        return None
    elif not hasattr(built_in, "auto_refresh"):
        config.problems.append("The built-in screen is e-paper, which is too slow")
        return None
    else:
        display = built_in
        if config.display:
            hardware.notify("TILTBALL_DISPLAY is not needed: this board has a screen")
        # A rotation outlives a reload, so the one found here may not be the board's own.
        rotation = upright if config.rotation is None else config.rotation
        if rotation is not None:
            upright = upright or 0
            if display.rotation != rotation:
                display.rotation = rotation

    hardware.buses.may_take = False  # this display may be on a ready-made bus
    if display is built_in and upright is not None:
        hardware.turns = (display.rotation - upright) // 90 % 4
    display.auto_refresh = False

    # displayio does not tell a display's colour depth, so go by its driver or its size.
    driver = type(display).__name__
    size = sorted((display.width, display.height))
    oled_size = size in ([64, 128], [32, 128], [40, 72]) and hasattr(display, "bus")
    screen = Screen(display, oled_size or driver[:6] == "SSD130" or driver[:5] == "SH110")
    screen.round = driver.startswith("GC9A01") if config.round is None else config.round
    return screen
