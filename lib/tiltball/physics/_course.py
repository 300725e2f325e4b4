"""Moves balls among obstacles. Each move is traced, so nothing can be jumped over."""

from __future__ import annotations

from ._chart import Chart
from ._fixed import PIXEL, dot, normalize, part, rough_length, unit
from ._surfaces import deflect
from ._walls import confine

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from ._capsule import Capsule
    from ._state import Body, Space

_SKIN = PIXEL // 256  # left between ball and wall, so that a ball rolls smoothly over a joint
_TURNS = 5
_LONGEST = 128 * PIXEL  # a longer way in is from where the program put it, and is not traced


class Course:
    def __init__(self, space: Space) -> None:
        self.space = space
        self.chart = Chart(max(space.width, space.height))
        self.obstacles: list[Capsule] = []
        self.regions: list[Any] = []
        self.roaming: list[Any] = []  # a Paddle for each obstacle that the program has moved

    def move_all(self) -> None:
        for kind in self.space.kinds:
            ball = kind.first if kind.collides else None
            while ball is not None:
                self.travel(ball, ball.vx, ball.vy)
                ball = ball.next

    def travel(self, ball: Body, dx: int, dy: int, last: Capsule | None = None) -> None:
        """Moves a ball by (dx, dy). At each touch it bounces, and slides the rest of the way."""
        space = self.space
        radius = ball.kind.radius
        found = self.chart.found
        confined = False
        for _ in range(_TURNS):
            x = ball.x
            y = ball.y
            count = self.chart.search(
                (x if dx > 0 else x + dx) - radius,
                (y if dy > 0 else y + dy) - radius,
                (x + dx if dx > 0 else x) + radius,
                (y + dy if dy > 0 else y) + radius,
            )
            first = None
            soonest = nx = ny = 0
            for index in range(count):
                capsule = found[index]
                if capsule is not last:
                    time = capsule.touch(x, y, dx, dy, radius)
                    if time >= 0 and (first is None or time < soonest):
                        first = capsule
                        soonest = time
                        nx = unit.x
                        ny = unit.y

            if first is not None:
                part_x = part(dx, soonest) if soonest else 0
                part_y = part(dy, soonest) if soonest else 0
                if confined or not soonest or self._inside(ball, x + part_x, y + part_y):
                    past = _SKIN if soonest else _SKIN - first.gap(x, y, radius)
                    self._advance(ball, part_x, part_y)
                    dx -= part_x
                    dy -= part_y
                    past = max(0, past - dot(dx, dy, nx, ny))
                    dx += part(past, nx)
                    dy += part(past, ny)
                    own = dot(first.vx, first.vy, nx, ny) if first.vx or first.vy else 0
                    deflect(space, ball, first.handle, nx, ny, past, first.elasticity, own)
                    if own:
                        space.pace = max(space.pace, rough_length(ball.vx, ball.vy))
                    last = first
                    confined = False
                    continue

            ball.x = x + dx
            ball.y = y + dy
            turned = not confined and confine(space, ball)
            if not (turned or self.regions):
                return
            dx = ball.x - x
            dy = ball.y - y
            ball.x = x
            ball.y = y
            # The arena's wall has changed the path, and the new one must be traced as well.
            clear = not (count or space.rim or ball.touched == space.tick)
            if not turned or clear or rough_length(dx, dy) > _LONGEST:
                self._advance(ball, dx, dy)
                return
            last = None
            confined = True
        confine(space, ball)  # it may have been put there, past the arena's edge
        # It is wedged. What gravity has just added must not pile up as speed.
        if rough_length(ball.vx, ball.vy) <= 4 * space.pull:
            ball.vx = ball.vy = 0

    def find_supports(self, ball: Body, free: Any, support: Callable[..., Any]) -> Any:
        radius = ball.kind.radius
        reach = radius + PIXEL // 2
        x = ball.x
        y = ball.y
        for index in range(self.chart.search(x - reach, y - reach, x + reach, y + reach)):
            capsule = self.chart.found[index]
            gap = capsule.gap(x, y, radius) - _SKIN
            if gap < PIXEL // 2:
                own = max(0, dot(capsule.vx, capsule.vy, unit.x, unit.y)) if capsule.paddle else 0
                free = support(self.space, free, ball, unit.x >> 5, unit.y >> 5, gap, own)
        return free

    def _inside(self, ball: Body, x: int, y: int) -> bool:
        kind = ball.kind
        if self.space.rim is not None:
            return self.space.rim.depth(x, y, kind.radius) <= 0
        return kind.left <= x <= kind.right and kind.top <= y <= kind.bottom

    def _advance(self, ball: Body, dx: int, dy: int) -> None:
        hits = self.space.hits
        if hits is not None:
            for region in self.regions:
                if region.is_entered(ball.x, ball.y, dx, dy):
                    hits.add(ball, region.handle, normalize(ball.vx, ball.vy))
        ball.x += dx
        ball.y += dy
