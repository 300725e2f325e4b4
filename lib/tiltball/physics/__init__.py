"""The physics core: integers only, with no hardware, clock or drawing. See docs/design.md."""

from ._arguments import CLAY, RUBBER, STEEL, Material
from ._world import World

__all__ = ["CLAY", "RUBBER", "STEEL", "Material", "World"]
