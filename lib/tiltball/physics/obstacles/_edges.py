"""The arena's flat edges as surfaces, so that a sweep can answer one together with an obstacle."""

from __future__ import annotations

from .._constants import ONE
from .._fixed import fraction, unit


class Edge:
    """It faces (nx, ny), each of them -1, 0 or 1. Its methods are a Capsule's."""

    elasticity = ONE
    kick = 0
    mover = None

    def __init__(self, name: str, nx: int, ny: int, offset: int) -> None:
        self.handle = name
        self.nx = nx
        self.ny = ny
        self.offset = offset

    def gap(self, x: int, y: int, radius: int) -> int:
        unit.x = self.nx * ONE
        unit.y = self.ny * ONE
        return x * self.nx + y * self.ny + self.offset - radius

    def touch(self, x: int, y: int, dx: int, dy: int, radius: int) -> int:
        """Only for a move that ends past it."""
        gap = self.gap(x, y, radius)
        return fraction(gap, -dx * self.nx - dy * self.ny) if gap > 0 else 0
