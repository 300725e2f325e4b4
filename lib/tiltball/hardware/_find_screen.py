"""Chooses the screen: the program's own, the board's own, or a panel on a bus."""

from __future__ import annotations

import board
import displayio

from ._buses import transfer
from ._screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from . import Hardware


def find_screen(hardware: Hardware, display: Any) -> Screen:
    config = hardware.config
    if display is not None or hasattr(board, "DISPLAY"):
        from ._find_ready_screen import ready_screen

        screen = ready_screen(hardware, display)
        if screen:
            return screen

    # A display outlives a reload and keeps its pins.
    displayio.release_displays()
    chip = config.display or hardware.wiring["display"]
    options: dict[str, Any] = {"width": 128, "height": 64, "rotation": 0}
    rotation = 0
    if chip != "ssd1306" or config.width or config.height or config.column_offset:
        from ._find_panel import panel_options

        options, rotation = panel_options(hardware, chip)
    options["auto_refresh"] = False

    screen = _connect(hardware, chip, options)
    if not isinstance(screen, Screen):
        from ._find_waiting import wait_for_screen

        screen = wait_for_screen(hardware, screen, lambda: _connect(hardware, chip, options))

    if config.rotation is not None:
        rotation = config.rotation
    if rotation != options["rotation"]:
        screen.display.rotation = rotation
    hardware.turns = (rotation - options["rotation"]) // 90 % 4
    screen.round = chip == "gc9a01a" if config.round is None else config.round
    if chip != "ssd1306" or options["width"] != 128 or rotation % 180:
        screen.page_bus = None
    return screen


def _connect(hardware: Hardware, chip: str, options: dict[str, Any]) -> Any:
    """A Screen, or else the words for why there is none: "" if no panel answered."""
    config = hardware.config
    mono = chip in ("ssd1306", "sh1106", "sh1107")
    name = ("adafruit_displayio_" if mono else "adafruit_") + chip
    try:
        module = __import__(name)
        driver = getattr(module, chip.upper())
    except Exception as error:  # a damaged file can raise anything
        from ._faults import driver_fault

        return driver_fault(name, error)

    if not mono or "dc" in config.pins:
        from ._find_spi_screen import spi_screen

        return spi_screen(hardware, module, driver, options, mono)

    from ._i2c_screen import I2CScreen

    for i2c in hardware.buses.each():
        for address in (config.address,) if config.address else (0x3C, 0x3D):
            if transfer(i2c, address, b""):
                try:
                    screen = I2CScreen((i2c, address), driver, options, hardware.notify)
                except ValueError:  # gone again, as a loose wire is
                    return ""
                screen.page_bus = (i2c, address)
                return screen
    return ""
