"""Draws solid boxes, which turn. Loaded only for a world that has any."""

from ._boxes import Boxes

__all__ = ["Boxes"]
