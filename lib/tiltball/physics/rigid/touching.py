"""Finds what touches a box. It is loaded for the first `touching()` in a world that has any."""

from __future__ import annotations

from array import array

from .touch_kernels import MARGIN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._rigid import Rigid


def touching(rigid: Rigid, body: int) -> list[Any]:
    """All that a box touches, or the boxes that a ball does."""
    bodies = rigid.bodies
    motion = bodies.vx, bodies.vy, bodies.spin
    # Between two steps the rows are free. They are found as if nothing moved.
    bodies.vx = bodies.vy = bodies.spin = array("i", bytes(4 * bodies.rows))
    try:
        rigid.search.orient(rigid)
        rigid.find_rows(MARGIN + 1)
    finally:
        bodies.vx, bodies.vy, bodies.spin = motion
    found = []
    for row in range(rigid.pinned, rigid.count):
        a, b = rigid.first[row], rigid.second[row]
        if body in (a, b) and min(rigid.goal[3 * row], rigid.goal[3 * row + 1]) <= MARGIN:
            if a and b:
                found.append(bodies.handle[a + b - body])
            elif rigid.half_width[body] and rigid.surface_of(row).handle not in found:
                found.append(rigid.surface_of(row).handle)
    return found
