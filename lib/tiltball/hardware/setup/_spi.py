"""Starts a panel on SPI."""

from __future__ import annotations

import board
import busio
import displayio
from fourwire import FourWire
from micropython import const

from .._screen import Screen
from .._spi_screen import SPIScreen
from . import OLEDS
from ._boards import SPI_ROLES
from ._panels import CONTROLLERS
from ._sequence import commands, lend, sequence_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType

    from busdisplay import BusDisplay
    from microcontroller import Pin

    from .._types import DriverOptions
    from ._hardware import Hardware
    from ._panels import Controller

# Commands that all the colour chips share.
_RESET = const(0x01)
_INVERSION_OFF = const(0x20)
_INVERSION_ON = const(0x21)
_ADDRESS_MODE = const(0x36)
_BGR = const(0x08)  # a bit of the address mode

_LONG_DELAY = b"\x80\xff"  # in a start-up sequence: no data, then half a second


def spi_screen(
    hardware: Hardware, chip: str, module: ModuleType, options: DriverOptions
) -> Screen | str:
    """`module` is the chip's driver. A Screen, or else the words for why there is none."""
    names = {role: name for role, name in hardware.wiring.pins.items() if name}
    for role in ("sck", "mosi", "dc"):
        if role not in names:
            return f"An SPI screen on this board needs TILTBALL_{role.upper()}_PIN"
    roles = [role for role in SPI_ROLES if role in names]
    pins = {role: getattr(board, names[role]) for role in roles}
    controller = CONTROLLERS[chip]

    spi = None
    try:
        used = [names[role] for role in roles]
        for name in used:
            if used.count(name) > 1:
                raise ValueError(f"{name} is used twice")
        spi = _open_spi(pins["sck"], pins["mosi"], hardware.buses.share)
        bus = _open_bus(spi, pins, hardware.config.spi_mhz or controller.spi_mhz)
        display = _start(module, chip, bus, pins.get("backlight"), options)
    except ValueError as error:
        displayio.release_displays()
        if spi and not hardware.buses.share:
            spi.deinit()
        tried = ", ".join(f"{role.upper()} {names[role]}" for role in roles)
        return f"SPI on {tried}: {error}"

    if chip in OLEDS:
        # Its driver alters the sequence to suit the panel, so that cannot be sent again.
        screen = Screen(display, True)
    else:
        screen = SPIScreen(display, bus, _revival(module, controller, options))
    screen.shared_bus = spi
    return screen


def _open_spi(sck: Pin, mosi: Pin, share: bool) -> busio.SPI:
    try:
        return busio.SPI(sck, mosi)
    except ValueError:
        if (sck, mosi) != (getattr(board, "SCK", None), getattr(board, "MOSI", None)):
            raise
    # The program has the board's ready-made bus, or an earlier one's display kept it.
    if share:
        return board.SPI()
    board.SPI().deinit()
    return busio.SPI(sck, mosi)


def _open_bus(spi: busio.SPI, pins: dict[str, Pin], mhz: float) -> FourWire:
    idle = 0 if "cs" in pins else 1  # modules without a chip select need a clock that idles high
    try:
        return FourWire(
            spi,
            command=pins["dc"],
            chip_select=pins.get("cs"),
            reset=pins.get("reset"),
            baudrate=_real_clock(spi, int(mhz * 1000) * 1000),
            polarity=idle,
            phase=idle,
        )
    except TypeError:
        if "cs" in pins:
            raise
    raise ValueError("a screen with no CS pin needs CircuitPython 9.1 or later")


def _real_clock(spi: busio.SPI, wanted: int) -> int:
    """What the bus makes of this clock.

    Asked for any other, an ESP32 before CircuitPython 10.3 sets its bus up anew for each command.
    """
    if not spi.try_lock():
        return wanted
    spi.configure(baudrate=wanted)
    spi.unlock()
    return spi.frequency


def _start(
    module: ModuleType, chip: str, bus: FourWire, backlight: Pin | None, options: DriverOptions
) -> BusDisplay:
    """Runs the driver, with no longer delays than the chip needs."""
    usual = sequence_of(module)
    wake_ms = CONTROLLERS[chip].wake_ms
    if wake_ms:
        quicker = usual.replace(_LONG_DELAY, _LONG_DELAY[:1] + bytes((wake_ms,)))
        lend(module, quicker)
    try:
        driver = getattr(module, chip.upper())
        return driver(bus, backlight_pin=backlight, auto_refresh=False, **options)
    finally:
        lend(module, usual)


def _revival(
    module: ModuleType, controller: Controller, options: DriverOptions
) -> list[tuple[int, bytes]]:
    """What the driver sends at start-up, without what would make the picture blink."""
    left_out = [_RESET, _INVERSION_OFF]
    added = []
    if controller.address_mode:
        left_out.append(_ADDRESS_MODE)
        bgr = _BGR if options.get("bgr", controller.bgr_and_invert) else 0
        added.append((_ADDRESS_MODE, bytes((controller.address_mode ^ bgr,))))
        if options.get("invert", controller.bgr_and_invert):
            added.append((_INVERSION_ON, b""))
    return [
        (command, data) for command, data in commands(module) if command not in left_out
    ] + added
