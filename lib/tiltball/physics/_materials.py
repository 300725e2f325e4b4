"""Named pairs of bounce and weight."""

from __future__ import annotations

from ._arguments import checked


class Material:
    """A ball of it has this elasticity, and a mass of density * radius^2."""

    def __init__(self, elasticity: float, density: float = 1) -> None:
        self.elasticity: float = checked("elasticity", elasticity, 0, 1)
        self.density: float = checked("density", density, 0.125, 16)


RUBBER = Material(0.875, 1)
STEEL = Material(0.625, 8)
CLAY = Material(0.0625, 2)
