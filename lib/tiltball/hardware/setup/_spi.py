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

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType

    from microcontroller import Pin

    from .. import Hardware
    from .._types import DriverOptions
    from ._panels import Controller

# Commands that all the colour chips share.
_RESET = const(0x01)
_INVERSION_OFF = const(0x20)
_INVERSION_ON = const(0x21)
_ADDRESS_MODE = const(0x36)
_BGR = const(0x08)  # a bit of the address mode

# In a displayio start-up sequence, a command is followed by the length of its data. This bit of
# the length says that a delay follows the data.
_HAS_DELAY = const(0x80)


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
        driver = getattr(module, chip.upper())
        display = driver(bus, backlight_pin=pins.get("backlight"), auto_refresh=False, **options)
    except ValueError as error:
        displayio.release_displays()
        if spi and not hardware.buses.share:
            spi.deinit()
        tried = ", ".join(f"{role.upper()} {names[role]}" for role in roles)
        return f"SPI on {tried}: {error}"

    if chip in OLEDS:
        # Its driver alters the sequence to suit the panel, so that cannot be sent again.
        return Screen(display, True)
    sequence = getattr(module, "_INIT_SEQUENCE", b"")
    return SPIScreen(display, bus, _revival(sequence, controller, options))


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
    return FourWire(
        spi,
        command=pins["dc"],
        chip_select=pins.get("cs"),
        reset=pins.get("reset"),
        baudrate=int(mhz * 1000) * 1000,
        polarity=idle,
        phase=idle,
    )


def _revival(
    sequence: bytes, controller: Controller, options: DriverOptions
) -> list[tuple[int, bytes]]:
    """What the driver sends at start-up, without what would make the picture blink."""
    commands = []
    at = 0
    while at < len(sequence):
        command, length = sequence[at : at + 2]
        end = at + 2 + (length & ~_HAS_DELAY)
        replaced = command == _ADDRESS_MODE and controller.address_mode
        if command not in (_RESET, _INVERSION_OFF) and not replaced:
            commands.append((command, bytes(sequence[at + 2 : end])))
        at = end + 1 if length & _HAS_DELAY else end
    if controller.address_mode:
        bgr = _BGR if options.get("bgr", controller.bgr_and_invert) else 0
        commands.append((_ADDRESS_MODE, bytes((controller.address_mode ^ bgr,))))
        if options.get("invert", controller.bgr_and_invert):
            commands.append((_INVERSION_ON, b""))
    return commands
