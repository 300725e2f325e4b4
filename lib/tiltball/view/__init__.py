"""Draws a world. docs/drawing.md says how."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._view import View

__all__ = ["View"]


def __getattr__(name: str) -> object:
    """Loads View on first use: the start-up screen needs only this package's text."""
    if name != "View":
        raise AttributeError(f"module 'tiltball.view' has no attribute '{name}'")
    from ._view import View

    return View
