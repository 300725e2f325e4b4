"""Integer physics for CircuitPython boards. `tiltball.kit` adds a screen, tilt and buttons."""

from .physics import CLAY, RUBBER, STEEL, Material, Random, World

__all__ = ["CLAY", "RUBBER", "STEEL", "Material", "Random", "World"]
