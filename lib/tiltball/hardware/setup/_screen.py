"""Chooses the screen: the program's own, the board's own, or a panel on a bus."""

from __future__ import annotations

import board
import displayio

from ..._loading import load
from .._i2c import answers
from . import OLEDS
from ._sequence import lend, oled_sequence, sequence_of, without_pauses

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busdisplay import BusDisplay

    from ...settings import Settings
    from .._screen import Screen
    from .._types import Driver, DriverOptions, Notify
    from ._hardware import Hardware

# The settings that only some panels take.
_OF_A_WIRED_PANEL = "width height column_offset row_offset bgr invert address reset_pin dc_pin "
_OF_SPI = "spi_mhz sck_pin mosi_pin cs_pin backlight_pin "
_NOT_OF_CHIP = {
    "ssd1306": "row_offset bgr invert ",
    "sh1106": "bgr invert ",
    "sh1107": "row_offset bgr invert ",
    "gc9a01a": "bgr invert ",
}


def find_screen(hardware: Hardware, display: BusDisplay | None) -> Screen:
    """Does not return until there is one."""
    config = hardware.config
    if display is not None:
        from ._ready_screen import own_screen

        _set_clock(hardware, True)
        # Only on the console: these may be right for the toy, which shares the file.
        unused = "display rotation " + _OF_A_WIRED_PANEL + _OF_SPI
        _name_unused(config, unused, "the program's own display", print)
        return own_screen(hardware, display)
    replaced = config.display and (config.address or "dc" in config.pins)
    if replaced or not hasattr(board, "DISPLAY"):
        return _wired_screen(hardware, hardware.problems)
    from ._ready_screen import built_in_screen

    found = built_in_screen(hardware, board.DISPLAY)
    if isinstance(found, str):
        return _wired_screen(hardware, hardware.problems + [found])
    _set_clock(hardware, True)
    _name_unused(config, _OF_A_WIRED_PANEL + _OF_SPI, "the built-in screen", hardware.notify)
    return found


def _name_unused(config: Settings, names: str, panel: str, tell: Notify) -> None:
    for name in names.split():
        if getattr(config, name) is not None or name.replace("_pin", "") in config.pins:
            tell(f"TILTBALL_{name.upper()} does not apply to {panel}")


def _set_clock(hardware: Hardware, display_running: bool) -> None:
    """Done here, since its one chance is between the last program's display and ours."""
    if hardware.config.cpu_mhz:
        from ._cpu import set_clock

        if refusal := set_clock(hardware.config.cpu_mhz, display_running):
            hardware.notify(f"TILTBALL_CPU_MHZ is not used: {refusal}")


def _wired_screen(hardware: Hardware, problems: list[str]) -> Screen:
    """`problems` are told if there is no screen, as they may be the cause."""
    config = hardware.config
    # A display outlives a reload and keeps its pins.
    displayio.release_displays()
    _set_clock(hardware, False)
    chip = config.display or hardware.wiring.display
    on_spi = chip not in OLEDS or "dc" in config.pins
    _name_unused(config, _NOT_OF_CHIP.get(chip, ""), "the " + chip, hardware.notify)
    if on_spi:
        _name_unused(config, "address", "a screen on SPI", hardware.notify)
    else:
        _name_unused(config, _OF_SPI, "a screen on I2C", hardware.notify)
    options: DriverOptions = {"width": 128, "height": 64, "rotation": 0}
    rotation = 0
    # The usual panel starts sooner without the table.
    if chip != "ssd1306" or config.width or config.height or config.column_offset:
        from ._panels import panel_options

        options, rotation = panel_options(hardware, chip)

    screen = _connect(hardware, chip, options)
    if isinstance(screen, str):
        from ._waiting import wait_for_screen

        screen = wait_for_screen(
            hardware, problems, screen, lambda: _connect(hardware, chip, options)
        )

    if config.rotation is not None:
        rotation = config.rotation
    if rotation != options["rotation"]:
        screen.display.rotation = rotation
    screen.turns = (rotation - options["rotation"]) // 90 % 4
    screen.round = chip == "gc9a01a" if config.round is None else config.round
    # Left to displayio: an OLED on SPI or with a row offset, and a narrow SSD1306, whose driver
    # has offsets of its own.
    narrow = chip == "ssd1306" and options["width"] != 128
    if not (screen.mono and (narrow or on_spi or options.get("rowstart"))):
        screen.origin = (options.get("colstart", 0), options.get("rowstart", 0))
    return screen


def _connect(hardware: Hardware, chip: str, options: DriverOptions) -> Screen | str:
    """A Screen, or else the words for why there is none: "" if no panel answered."""
    config = hardware.config
    name = ("adafruit_displayio_" if chip in OLEDS else "adafruit_") + chip
    try:
        module = load(name)
        driver = getattr(module, chip.upper())
    except Exception as error:  # a damaged file can raise anything
        from ._faults import driver_fault

        return driver_fault(name, error)

    if chip not in OLEDS or "dc" in config.pins:
        from ._spi import spi_screen

        return spi_screen(hardware, chip, module, options)
    usual, sequence = sequence_of(module), oled_sequence(chip, module, options)
    if chip == "ssd1306" and options["width"] == 128:  # for narrower glass the driver adds to it
        lend(module, without_pauses(module))
    try:
        return _i2c_screen(hardware, driver, options, sequence) or ""
    finally:
        lend(module, usual)


def _i2c_screen(
    hardware: Hardware, driver: Driver, options: DriverOptions, sequence: bytes
) -> Screen | None:
    from .._i2c_screen import I2CScreen

    name, wanted = hardware.wiring.oled_reset, hardware.config.address
    for i2c in hardware.buses.each():
        reset = None
        if name:
            from ._faults import is_free

            reset = getattr(board, name) if is_free(getattr(board, name)) else None
        for address in (wanted,) if wanted else (0x3C, 0x3D):
            # A panel that needs a reset may not answer until its display bus has given one.
            if not (reset or answers(i2c, address)):
                continue
            try:
                screen = I2CScreen(i2c, address, driver, options, sequence, reset, hardware.notify)
            except ValueError:  # not there, or gone again as a loose wire is
                continue
            if name and not reset:
                hardware.notify(f"TILTBALL_RESET_PIN: {name} is in use")
            return screen
    return None
