"""Solid boxes, and the solver for what turns as it is pushed. It is loaded for a box or a hinge."""

from ._box import SolidBox, make, shape_of
from ._rigid import rigid_of

__all__ = ["SolidBox", "make", "rigid_of", "shape_of"]
