"""A world's pegs and walls, as water meets them. It is loaded only for a world that has any."""

from __future__ import annotations

from array import array

from tiltball._loading import kernels

from .._constants import FAR, SHARE_BITS, TOP_SPEED, const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..obstacles._capsule import Capsule
    from ._pool import Pool

COARSE_BITS = const(9)
DIRECTION_BITS = const(12)

# The numbers of a fence. A pose is its first end and its direction. The box around all that it can
# reach in this step is in the world's units.
NOW = const(0)
BEFORE = const(4)
LENGTH = const(8)
REACH = const(9)
LEFT = const(10)
TOP = const(11)
RIGHT = const(12)
BOTTOM = const(13)
FIELDS = const(14)

# What a pass does.
CLEAR = const(0)  # pushes out every drop that is too near
MEND = const(1)  # only those that have crossed it
UNDO = const(2)  # puts those back where they began the step

# Pushing a drop out of one wall may push it through another, or out of the arena.
_PASSES = (CLEAR, MEND, MEND, UNDO)
_JUMP = 2 * TOP_SPEED >> COARSE_BITS  # a wall that goes further in a step was put there


class Fences:
    def __init__(self, pool: Pool, capsules: list[Capsule]) -> None:
        self.pool = pool
        self.kernels = kernels("tiltball.physics.water.fence_kernels", 12_000)
        self.capsules = capsules
        self.numbers: dict[Capsule, array[int]] = {}

    def catch_up(self) -> None:
        """With the pegs and walls that have come or gone."""
        for capsule in [each for each in self.numbers if each not in self.capsules]:
            del self.numbers[capsule]
        for capsule in self.capsules:
            if capsule not in self.numbers:
                fence = array("i", [0] * FIELDS)
                fence[LENGTH] = capsule.length >> COARSE_BITS
                fence[REACH] = self.reach_of(capsule) >> COARSE_BITS
                _follow(fence, capsule)
                _follow(fence, capsule)  # so that it has not moved
                self.numbers[capsule] = fence

    def reach_of(self, capsule: Capsule) -> int:
        """Drops keep about so far from its line. Nearer, they would show through a thin wall."""
        spacing = self.pool.spacing
        return max(capsule.radius, spacing >> 1) + spacing * 3 // 4

    def is_clear(self, x: int, y: int) -> bool:
        return all(each.gap(x, y, self.reach_of(each) - each.radius) >= 0 for each in self.capsules)

    def hold(self) -> None:
        pool = self.pool
        for capsule in self.capsules:
            if capsule.mover:
                _follow(self.numbers[capsule], capsule)
        for task in _PASSES:
            moved = 0
            for capsule in self.capsules:
                moved += self.kernels.repel(pool, self.numbers[capsule], task)
            if not moved:
                return
            pool.kernels.confine(pool, FAR)


def _follow(fence: array[int], capsule: Capsule) -> None:
    """Gives it the capsule's pose, and a box around that and the last."""
    x = capsule.x1 >> COARSE_BITS
    y = capsule.y1 >> COARSE_BITS
    for field in range(BEFORE):
        fence[BEFORE + field] = fence[field]
    fence[NOW] = x
    fence[NOW + 1] = y
    fence[NOW + 2] = capsule.along_x >> SHARE_BITS - DIRECTION_BITS
    fence[NOW + 3] = capsule.along_y >> SHARE_BITS - DIRECTION_BITS
    way = max(abs(x - fence[BEFORE]), abs(y - fence[BEFORE + 1]))
    if way > _JUMP:
        _follow(fence, capsule)
        return
    turn = abs(fence[NOW + 2] - fence[BEFORE + 2]) + abs(fence[NOW + 3] - fence[BEFORE + 3])
    near = fence[REACH] + way + ((fence[LENGTH] >> 4) * turn >> 8) << COARSE_BITS
    fence[LEFT] = min(capsule.x1, capsule.x2) - near
    fence[TOP] = min(capsule.y1, capsule.y2) - near
    fence[RIGHT] = max(capsule.x1, capsule.x2) + near
    fence[BOTTOM] = max(capsule.y1, capsule.y2) + near
