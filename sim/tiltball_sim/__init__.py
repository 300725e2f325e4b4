"""The desktop side of tiltball: virtual boards, the firmware runner and the commands."""

from ._errors import ProgramError
from ._virtual_board import VirtualBoard

__all__ = ["ProgramError", "VirtualBoard"]
