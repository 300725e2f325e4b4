"""A world's moving obstacles, as one of its parts."""

from __future__ import annotations

from .._part import Part

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..obstacles._store import Obstacles
    from ._mover import Mover


class Movers(Part):
    """Keeps a chain of those that are under way. One that has stopped costs nothing."""

    name = "movers"
    rank = 30  # after the contacts, which must see a pile as it stood

    def __init__(self, obstacles: Obstacles) -> None:
        self.obstacles = obstacles
        self.first: Mover | None = None
        # How much of this step's move each ball has made already, pushed by an obstacle.
        self.lead_x = obstacles.space.bodies.column("i")
        self.lead_y = obstacles.space.bodies.column("i")
        obstacles.space.add_part(self)

    def begin_step(self) -> None:
        obstacles = self.obstacles
        if obstacles.leader:
            obstacles.leader = None
            for body in obstacles.space.slots:
                self.lead_x[body] = self.lead_y[body] = 0
        before = None
        mover = self.first
        while mover is not None:
            if mover.begin_step():
                before = mover
            else:
                mover.under_way = False
                if before is None:
                    self.first = mover.next
                else:
                    before.next = mover.next
            mover = mover.next
        if self.first:
            obstacles.space.held = True

    def unlink(self, gone: Mover) -> None:
        mover = self.first
        if mover is gone:
            self.first = gone.next
        while mover is not None:
            if mover.next is gone:
                mover.next = gone.next
            mover = mover.next

    def constrain(self) -> None:
        mover = self.first
        while mover is not None:
            mover.strike_all()
            mover = mover.next

    def is_moving(self) -> bool:
        mover = self.first
        while mover is not None and not mover.is_moving():
            mover = mover.next
        return mover is not None

    def state(self) -> Iterator[int]:
        for capsule in self.obstacles.capsules:
            if capsule.mover:
                yield from capsule.mover.state()
        mover = self.first
        while mover is not None:  # their order decides which strikes first
            yield mover.capsule.slot
            mover = mover.next

    def release(self) -> None:
        self.first = None
