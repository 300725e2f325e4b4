"""Draws a world through displayio."""

from ._view import View

__all__ = ["View"]
