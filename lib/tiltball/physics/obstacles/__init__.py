"""Pegs and walls. It is loaded for a world's first, or for its first region."""

from ._handles import Peg, Wall

__all__ = ["Peg", "Wall"]
