"""Named pairs of bounce and weight."""

from __future__ import annotations

from ._arguments import checked


class Material:
    """What a ball is made of.

    `elasticity`, from 0 to 1, is the share of its speed that a bounce keeps. `density`, from
    0.125 to 16, gives a mass of density * radius^2, with the radius in pixels.
    """

    def __init__(self, elasticity: float, density: float = 1) -> None:
        self.elasticity: float = checked("elasticity", elasticity, 0, 1)
        self.density: float = checked("density", density, 0.125, 16)


RUBBER = Material(0.875, 1)
STEEL = Material(0.625, 8)
CLAY = Material(0.0625, 2)
