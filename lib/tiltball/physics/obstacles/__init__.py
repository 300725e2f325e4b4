"""Pegs and walls. It is loaded for a world's first, or for its first region."""

from . import _legs  # noqa: F401  The largest, so a plain copy compiles it while it has room
from ._handles import Peg, Wall

__all__ = ["Peg", "Wall"]
