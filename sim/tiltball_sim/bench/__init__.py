"""`tiltball bench`: how fast the toy runs on real firmware. docs/performance.md has the method."""

from ._command import add_command

__all__ = ["add_command"]
