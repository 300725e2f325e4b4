"""The board's own names for its pins, buses and display."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from .. import current
from .busio import I2C, SPI

if TYPE_CHECKING:
    from ..machine import DesktopMachine


def exports(machine: DesktopMachine) -> dict[str, Any]:
    board = machine.rig.board
    names = {label: machine.pins.labelled(label) for label in board.pins}
    names |= {name: partial(_shared_bus, I2C, *pins) for name, pins in board.i2c.items()}
    if {"SCK", "MOSI", "MISO"} <= board.pins.keys():
        names["SPI"] = spi_bus
    if machine.displays.built_in is not None:
        names["DISPLAY"] = machine.displays.built_in
    return names | {"board_id": board.board_id}


def spi_bus() -> SPI:
    return _shared_bus(SPI, "SCK", "MOSI", "MISO")


def _shared_bus(make: Callable[..., Any], *labels: str) -> Any:
    machine = current.machine()
    bus = machine.board_buses.get(labels)
    if bus is None or not bus._alive:
        bus = machine.board_buses[labels] = make(*map(machine.pins.labelled, labels))
    return bus
