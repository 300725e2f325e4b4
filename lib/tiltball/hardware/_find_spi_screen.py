"""Starts a panel on SPI."""

from __future__ import annotations

import board
import busio
import displayio
from fourwire import FourWire

from ._screen import Screen
from ._spi_screen import SPIScreen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from . import Hardware

# The default clock in MHz, within the chip's rating. Then what the driver adds to its start-up
# sequence: the address mode without bgr (None: it adds nothing), and its default for both bgr
# and invert.
_CHIPS = {
    "ST7789": (32, 0xC8, True),
    "ST7735R": (15, 0xC8, False),
    "ILI9341": (10, 0x38, False),
    "GC9A01A": (32, None, False),
}


def spi_screen(
    hardware: Hardware, module: Any, driver: Any, options: dict[str, Any], mono: bool
) -> Screen | str:
    """A Screen, or else the words for why there is none."""
    names = hardware.wiring["spi"]
    for role, index in (("SCK", 0), ("MOSI", 1), ("DC", 3)):
        if not names[index]:
            return f"An SPI screen on this board needs TILTBALL_{role}_PIN"
    sck, mosi, cs, dc, reset, backlight = (name and getattr(board, name) for name in names)
    mhz, access, usual = _CHIPS.get(driver.__name__, (4, None, False))

    spi = None
    try:
        twice = [name for name in names if name and names.count(name) > 1]
        if twice:
            raise ValueError(f"{twice[0]} is used twice")
        spi = _open_spi(sck, mosi, hardware.buses.share)
        baudrate = int((hardware.config.spi_mhz or mhz) * 1000) * 1000
        idle = 0 if cs else 1  # modules without a chip select need a clock that idles high
        bus = FourWire(
            spi,
            command=dc,
            chip_select=cs,
            reset=reset,
            baudrate=baudrate,
            polarity=idle,
            phase=idle,
        )
        display = driver(bus, backlight_pin=backlight, **options)
    except ValueError as error:
        displayio.release_displays()
        if spi and not hardware.buses.share:
            spi.deinit()
        roles = ("SCK", "MOSI", "CS", "DC", "RESET", "BACKLIGHT")
        tried = ", ".join(f"{role} {name}" for role, name in zip(roles, names) if name)
        return f"SPI on {tried}: {error}"

    commands = _commands(getattr(module, "_INIT_SEQUENCE", b""))
    if access:
        access ^= 8 if options.get("bgr", usual) else 0
        commands = [command for command in commands if command[0] != 0x36]
        commands.append(bytes((0x36, access)))
        if options.get("invert", usual):
            commands.append(b"\x21")
    # An OLED's driver alters its list to suit the panel, so that list cannot be sent again.
    return Screen(display, True) if mono else SPIScreen(display, bus, commands)


def _open_spi(sck: Any, mosi: Any, share: bool) -> busio.SPI:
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


def _commands(sequence: bytes) -> list[bytes]:
    """Splits a displayio start-up sequence, leaving out what would make the picture blink."""
    commands = []
    at = 0
    while at < len(sequence):
        count = sequence[at + 1] & 0x7F
        if sequence[at] not in (0x01, 0x20):  # reset, inversion off
            commands.append(bytes(sequence[at : at + 1] + sequence[at + 2 : at + 2 + count]))
        at += 2 + count + (sequence[at + 1] >> 7)
    return commands
