"""A world's obstacles and regions, as one of its parts."""

from __future__ import annotations

from .._constants import TOUCHING
from .._fixed import unit
from .._part import Part
from ._index import Index
from ._sweep import Sweep

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .._bodies import Body
    from .._part import SupportList
    from .._space import Space
    from ._area import Area
    from ._capsule import Capsule


class Obstacles(Part):
    name = "obstacles"
    rank = 20

    def __init__(self, space: Space) -> None:
        self.space = space
        self.index = Index(max(space.width, space.height))
        self.capsules: list[Capsule] = []
        self.areas: list[Area] = []
        self.sweep = Sweep(space, self.index, self.areas).move
        self.leading = False  # some ball has a lead in this step
        space.solids = self
        space.add_part(self)

    def add(self, capsule: Capsule) -> None:
        self.index.add(capsule)
        self.capsules.append(capsule)
        self.wake_near(capsule, TOUCHING)

    def remove(self, capsule: Capsule) -> None:
        self.capsules.remove(capsule)
        self.index.remove(capsule)
        if capsule.mover:
            capsule.mover.leave()
        self.wake_near(capsule, TOUCHING)

    def wake_near(self, capsule: Capsule, margin: int) -> None:
        """Wakes the balls whose gap to it is under `margin`, and whatever lies on those."""
        near = capsule.radius + margin
        left = min(capsule.x1, capsule.x2) - near
        right = max(capsule.x1, capsule.x2) + near
        top = min(capsule.y1, capsule.y2) - near
        bottom = max(capsule.y1, capsule.y2) + near
        for ball in self.space.bodies:
            radius = ball.kind.radius
            if (
                top - radius < ball.y < bottom + radius
                and left - radius < ball.x < right + radius
                and ball.kind.collides
                and (ball.awake or capsule.gap(ball.x, ball.y, radius) < margin)
            ):
                self.space.wake(ball)

    def move_balls(self) -> None:
        sweep = self.sweep
        leading = self.leading
        for kind in self.space.kinds:
            ball = kind.first if kind.collides else None
            while ball is not None:
                if leading:
                    sweep(ball, ball.vx - ball.lead_x, ball.vy - ball.lead_y)
                else:
                    sweep(ball, ball.vx, ball.vy)
                ball = ball.next

    def find_supports(self, ball: Body, supports: SupportList) -> None:
        radius = ball.kind.radius
        x = ball.x
        y = ball.y
        for number in range(self.index.search(x, y, 0, 0, radius + TOUCHING)):
            capsule = self.index.found[number]
            if capsule.mover is None or not capsule.mover.supports(ball, supports):
                gap = capsule.gap(x, y, radius)
                if gap < TOUCHING:
                    supports.add(ball, unit.x, unit.y, gap, 0)

    def state(self) -> Iterator[int]:
        for capsule in self.capsules:
            yield from (capsule.x1, capsule.y1, capsule.x2, capsule.y2)
            yield from (
                capsule.radius,
                capsule.elasticity,
                capsule.kick,
                capsule.pivot,
                capsule.slot,
            )
        yield from self.index.vacant_slots
        for area in self.areas:
            yield from (area.x1, area.y1, area.x2, area.y2, area.radius)

    def release(self) -> None:
        self.capsules, self.index.blocks, self.index.found = [], [], []
        self.areas.clear()
