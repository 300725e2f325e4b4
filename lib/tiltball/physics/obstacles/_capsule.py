"""The one shape of all obstacles: the points within a radius of a line. A peg's has no length."""

from __future__ import annotations

from .._circles import touch_circle
from .._constants import ONE, PIXEL, const
from .._fixed import distance, dot, fraction, normalize, rough_length, scale, unit
from .._surfaces import Surface

# A ball that is deeper than this in a flat side is pushed out, even if it is leaving. Less is
# rounding, and pushing a ball out for that would make it shiver.
SUNK = PIXEL // 512

# A path that cuts no deeper than this into a round end misses it. So a ball rolls smoothly over
# the joint of two walls, and into a gap of exactly its own width.
_GRAZE = PIXEL // 128

# Distances lose so many bits before they are squared, which leaves 64ths of a pixel.
_COARSE = const(9)
_COARSE_ERROR = const(3)


class Capsule(Surface):
    slot: int  # in the index
    pivot: tuple[int, ...] = ()  # from the first end to where it turns, unless that is its middle
    is_area = False
    along_x, along_y = ONE, 0  # its direction. Most are level, and are smaller without their own
    skew = 0  # by how much its rounded direction misses the second end of a long, slanted wall

    def __init__(self, ends: list[int], radius: int) -> None:
        self.x1, self.y1, self.x2, self.y2 = ends
        self.radius = radius
        x = self.x2 - self.x1
        y = self.y2 - self.y1
        normalize(x, y)
        if unit.y or unit.x != ONE:
            self.along_x = unit.x
            self.along_y = unit.y
        self.length = dot(x, y, unit.x, unit.y)
        skew = dot(y, -x, unit.x, unit.y)
        if abs(skew) > SUNK:
            self.skew = skew

    def gap(self, x: int, y: int, radius: int) -> int:
        x -= self.x1
        y -= self.y1
        if self.length:
            along = dot(x, y, self.along_x, self.along_y)
            if along > self.length:
                x -= self.x2 - self.x1
                y -= self.y2 - self.y1
            elif along >= 0:
                across = dot(y, -x, self.along_x, self.along_y)
                if self.skew:
                    across -= scale(self.skew, fraction(along, self.length))
                return self._face(across) - self.radius - radius
        return distance(x, y) - self.radius - radius

    def touch(self, x: int, y: int, dx: int, dy: int, radius: int) -> int:
        reach = self.radius + radius
        x -= self.x1
        y -= self.y1
        if not self.length:
            return _touch_end(x, y, dx, dy, reach)
        across = dot(y, -x, self.along_x, self.along_y)
        closing = dot(dy, -dx, self.along_x, self.along_y)
        if self.skew:
            along = max(0, min(dot(x, y, self.along_x, self.along_y), self.length))
            across -= scale(self.skew, fraction(along, self.length))
        if across >= 0:
            gap = across - reach
            closing = -closing
        else:
            gap = -across - reach
        if gap >= closing and gap >= -SUNK:
            return -1
        time = fraction(gap, closing) if gap > 0 else 0
        along = self._along(x, y, dx, dy, time) if time else dot(x, y, self.along_x, self.along_y)
        if 0 <= along <= self.length:
            self._face(across)
            return time if closing > 0 or gap < -SUNK else -1
        if along < 0:
            time = _touch_end(x, y, dx, dy, reach)
        else:
            time = _touch_end(x - self.x2 + self.x1, y - self.y2 + self.y1, dx, dy, reach)
        if time < 0 and 0 <= gap + _GRAZE < closing:
            # It has grazed the end, and may come down on the side beyond.
            time = fraction(gap + _GRAZE, closing)
            self._face(across)
            return time if 0 <= self._along(x, y, dx, dy, time) <= self.length else -1
        return time

    def _along(self, x: int, y: int, dx: int, dy: int, time: int) -> int:
        along = dot(x, y, self.along_x, self.along_y)
        return along + scale(dot(dx, dy, self.along_x, self.along_y), time)

    def _face(self, across: int) -> int:
        side = 1 if across >= 0 else -1
        unit.x = -self.along_y * side
        unit.y = self.along_x * side
        return across * side


def _touch_end(x: int, y: int, dx: int, dy: int, reach: int) -> int:
    if (
        (x > reach and x + dx > reach)
        or (y > reach and y + dy > reach)
        or (x < -reach and x + dx < -reach)
        or (y < -reach and y + dy < -reach)
    ):
        return -1
    # Most passes end here, with no root taken.
    coarse_x = x >> _COARSE
    coarse_y = y >> _COARSE
    outer = (reach >> _COARSE) + _COARSE_ERROR
    outer *= outer
    if coarse_x * coarse_x + coarse_y * coarse_y <= outer:
        gap = distance(x, y) - reach
        closing = -dot(dx, dy, unit.x, unit.y)
        if gap < -_GRAZE:
            return 0
        if closing <= gap or closing <= 0:
            return -1
        if gap <= SUNK and 4 * closing > rough_length(dx, dy):
            return 0  # too steep to graze
    else:
        step_x = dx >> _COARSE
        step_y = dy >> _COARSE
        if coarse_x * step_x + coarse_y * step_y >= 0:
            return -1
        coarse_x += step_x
        coarse_y += step_y
        if (
            coarse_x * step_x + coarse_y * step_y < 0
            and coarse_x * coarse_x + coarse_y * coarse_y > outer
        ):
            return -1
    return touch_circle(x, y, dx, dy, reach, _GRAZE)
