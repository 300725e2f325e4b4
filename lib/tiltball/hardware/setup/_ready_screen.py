"""A display that is already running: the program's own, or the one built into the board."""

from __future__ import annotations

import board
from supervisor import runtime

from .._screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busdisplay import BusDisplay

    from ._hardware import Hardware

_OLED_SIZES = ([64, 128], [32, 128], [40, 72])


def built_in_screen(hardware: Hardware, display: BusDisplay) -> Screen | str:
    """`display` is `board.DISPLAY`. A Screen, or else the words for why it cannot be used."""
    if not hasattr(display, "rotation"):
        return "An earlier program released the built-in screen: press reset"
    if not hasattr(display, "auto_refresh"):
        return "The built-in screen is e-paper, which is too slow"
    config = hardware.config
    original = _is_original(hardware, display)
    upright = hardware.wiring.upright if original else None
    if config.display:
        hardware.notify("TILTBALL_DISPLAY is not needed: this board has a screen")
    # A rotation outlives a reload, so the one found here may not be the board's own.
    rotation = upright if config.rotation is None else config.rotation
    if rotation is not None and display.rotation % 90:
        # The M5StickC Plus starts at a rotation of 1. From there any other garbles the picture.
        hardware.notify("TILTBALL_ROTATION: this board's screen cannot be turned")
        rotation = None
    if rotation is None:
        return _borrow(hardware, display, None, original)
    if display.rotation != rotation:
        display.rotation = rotation
    return _borrow(hardware, display, upright or 0, original)


def own_screen(hardware: Hardware, display: BusDisplay) -> Screen:
    """The program's display, at the rotation that the program gave it."""
    original = _is_original(hardware, display)
    return _borrow(hardware, display, hardware.wiring.upright if original else None, original)


def _is_original(hardware: Hardware, display: BusDisplay) -> bool:
    """Whether this is the display that the firmware started, which the board table describes.

    `board.DISPLAY` names a slot. After a release the next display takes it, until a reset.
    """
    # From CircuitPython 9.2.5 a release clears `runtime.display`. Before, only the size can tell.
    primary = getattr(runtime, "display", display)
    if display is not primary or display is not getattr(board, "DISPLAY", None):
        return False
    glass = hardware.wiring.glass
    size = (display.width, display.height)
    return not glass or size == ((glass[1], glass[0]) if display.rotation % 180 else glass[:2])


def _borrow(hardware: Hardware, display: BusDisplay, upright: int | None, original: bool) -> Screen:
    display.auto_refresh = False
    # displayio does not tell a display's colour depth, so go by its driver or its size.
    driver = type(display).__name__
    oled_size = sorted((display.width, display.height)) in _OLED_SIZES and hasattr(display, "bus")
    screen = Screen(display, oled_size or driver.startswith("SSD130") or driver.startswith("SH110"))
    screen.borrowed = True
    wiring = hardware.wiring
    screen.round = driver.startswith("GC9A01") or (original and wiring.display == "gc9a01a")
    if hardware.config.round is not None:
        screen.round = hardware.config.round
    if original and wiring.glass:
        screen.origin = wiring.glass[2:]
        if wiring.on_board_spi:
            screen.shared_bus = board.SPI()
    if upright is not None:
        screen.turns = (display.rotation - upright) // 90 % 4
    return screen
