"""A display that is already running: the program's own, or the one built into the board."""

from __future__ import annotations

import board

from .._screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busdisplay import BusDisplay

    from .. import Hardware

_OLED_SIZES = ([64, 128], [32, 128], [40, 72])


def built_in_screen(hardware: Hardware, display: BusDisplay) -> Screen | str:
    """`display` is `board.DISPLAY`. A Screen, or else the words for why it cannot be used."""
    if not hasattr(display, "rotation"):
        return "An earlier program released the built-in screen: press reset"
    if not hasattr(display, "auto_refresh"):
        return "The built-in screen is e-paper, which is too slow"
    config, upright = hardware.config, hardware.wiring.upright
    if config.display:
        hardware.notify("TILTBALL_DISPLAY is not needed: this board has a screen")
    # A rotation outlives a reload, so the one found here may not be the board's own.
    rotation = upright if config.rotation is None else config.rotation
    if rotation is not None and display.rotation % 90:
        # The M5StickC Plus starts at a rotation of 1. From there any other garbles the picture.
        hardware.notify("TILTBALL_ROTATION: this board's screen cannot be turned")
        rotation = None
    if rotation is None:
        return _borrow(hardware, display, None)
    if display.rotation != rotation:
        display.rotation = rotation
    return _borrow(hardware, display, upright or 0)


def own_screen(hardware: Hardware, display: BusDisplay) -> Screen:
    """The program's display, at the rotation that the program gave it."""
    built_in = display is getattr(board, "DISPLAY", None)
    return _borrow(hardware, display, hardware.wiring.upright if built_in else None)


def _borrow(hardware: Hardware, display: BusDisplay, upright: int | None) -> Screen:
    display.auto_refresh = False
    # displayio does not tell a display's colour depth, so go by its driver or its size.
    driver = type(display).__name__
    oled_size = sorted((display.width, display.height)) in _OLED_SIZES and hasattr(display, "bus")
    screen = Screen(display, oled_size or driver.startswith("SSD130") or driver.startswith("SH110"))
    screen.borrowed = True
    round_glass = hardware.config.round
    screen.round = driver.startswith("GC9A01") if round_glass is None else round_glass
    if display is getattr(board, "DISPLAY", None):
        screen.origin = hardware.wiring.origin
    if upright is not None:
        screen.turns = (display.rotation - upright) // 90 % 4
    return screen
