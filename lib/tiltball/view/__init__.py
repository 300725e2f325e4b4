"""Draws a world. docs/drawing.md says how."""

from .._loading import load
from ._panel import Panel as Panel  # here, so that a deployed board has them as one module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .drawing import View

__all__ = ["View"]


def __getattr__(name: str) -> object:
    """Loads View on first use: the start-up screen needs only this package's text."""
    if name != "View":
        raise AttributeError(f"module 'tiltball.view' has no attribute '{name}'")
    return load("tiltball.view.drawing").View
