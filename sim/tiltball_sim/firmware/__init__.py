"""Runs stock CircuitPython for the Pico in rp2040js, against the same chips as the desktop."""

from ._machine import FirmwareMachine
from ._setup import add_command

__all__ = ["FirmwareMachine", "add_command"]
