"""Moves balls among obstacles. Each move is swept, so nothing can be jumped over."""

from __future__ import annotations

from .._arena import confine
from .._bounce import bounce
from .._constants import PIXEL, TOUCHING
from .._fixed import capped, dot, normalize, rough_length, scale, unit
from .._part import Part
from ._index import Index

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .._bodies import Body
    from .._part import SupportList
    from .._space import Space
    from ._area import Area
    from ._capsule import Capsule
    from ._mover import Mover

_SKIN = PIXEL // 256  # left between ball and wall, so that a ball rolls smoothly over a joint
_TURNS = 5
_LONGEST = 128 * PIXEL  # a longer way in is from where the program put it, and is not swept


class Obstacles(Part):
    name = "obstacles"
    rank = 20

    def __init__(self, space: Space) -> None:
        self.space = space
        self.index = Index(max(space.width, space.height))
        self.capsules: list[Capsule] = []
        self.areas: list[Area] = []
        self.movers: list[Mover] = []  # one for each obstacle that the program has moved
        space.solids = self
        space.add_part(self)

    def begin_step(self) -> None:
        for mover in self.movers:
            mover.strike()

    def state(self) -> Iterator[int]:
        for shape in self.capsules + self.areas:
            yield from (shape.x1, shape.y1, shape.x2, shape.y2, shape.radius, shape.elasticity)

    def release(self) -> None:
        self.capsules, self.areas, self.movers = [], [], []
        self.index.blocks = []

    def move_balls(self) -> None:
        for kind in self.space.kinds:
            ball = kind.first if kind.collides else None
            while ball is not None:
                self.sweep(ball, ball.vx, ball.vy)
                ball = ball.next

    def sweep(self, ball: Body, dx: int, dy: int, last: Capsule | None = None) -> None:
        """Moves a ball by (dx, dy). At each touch it bounces, and slides the rest of the way."""
        space = self.space
        radius = ball.kind.radius
        found = self.index.found
        confined = False
        for _ in range(_TURNS):
            x = ball.x
            y = ball.y
            count = self.index.search(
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
                part_x = scale(dx, soonest) if soonest else 0
                part_y = scale(dy, soonest) if soonest else 0
                if confined or not soonest or self._inside(ball, x + part_x, y + part_y):
                    depth = _SKIN if soonest else _SKIN - first.gap(x, y, radius)
                    self._advance(ball, part_x, part_y)
                    dx -= part_x
                    dy -= part_y
                    depth = max(0, depth - dot(dx, dy, nx, ny))
                    dx += scale(depth, nx)
                    dy += scale(depth, ny)
                    own = dot(first.vx, first.vy, nx, ny) if first.vx or first.vy else 0
                    deflect(space, ball, first.handle, nx, ny, depth, first.elasticity, own)
                    if own:
                        space.note_speed(ball)
                    last = first
                    confined = False
                    continue

            ball.x = x + dx
            ball.y = y + dy
            turned = not confined and confine(space, ball)
            if not (turned or self.areas):
                return
            dx = ball.x - x
            dy = ball.y - y
            ball.x = x
            ball.y = y
            # The arena's wall has changed the path, and the new one must be swept as well.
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

    def find_supports(self, ball: Body, supports: SupportList) -> None:
        radius = ball.kind.radius
        near = radius + TOUCHING
        x = ball.x
        y = ball.y
        for index in range(self.index.search(x - near, y - near, x + near, y + near)):
            capsule = self.index.found[index]
            gap = capsule.gap(x, y, radius) - _SKIN
            if gap < TOUCHING:
                own = max(0, dot(capsule.vx, capsule.vy, unit.x, unit.y)) if capsule.mover else 0
                supports.add(ball, unit.x, unit.y, gap, own)

    def _inside(self, ball: Body, x: int, y: int) -> bool:
        kind = ball.kind
        if self.space.rim is not None:
            return self.space.rim.depth(x, y, kind.radius) <= 0
        return kind.left <= x <= kind.right and kind.top <= y <= kind.bottom

    def _advance(self, ball: Body, dx: int, dy: int) -> None:
        hits = self.space.hits
        if hits is not None:
            for area in self.areas:
                if area.is_entered(ball.x, ball.y, dx, dy):
                    hits.add(ball, area.handle, normalize(ball.vx, ball.vy))
        ball.x += dx
        ball.y += dy


def deflect(
    space: Space, ball: Body, other: object, nx: int, ny: int, depth: int, elasticity: int, own: int
) -> None:
    """Bounces a ball off a surface that faces (nx, ny) and moves that way at the speed `own`."""
    ball.touched = space.tick
    speed = own - dot(ball.vx, ball.vy, nx, ny)
    change = bounce(space, ball, other, speed, depth, -dot(space.gx, space.gy, nx, ny), elasticity)
    if change:
        ball.vx = capped(ball.vx + scale(change, nx))
        ball.vy = capped(ball.vy + scale(change, ny))
