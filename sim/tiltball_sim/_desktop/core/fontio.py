"""The types that fonts are made of."""

from .terminalio import BuiltinFont, Glyph

__all__ = ["BuiltinFont", "Glyph"]
