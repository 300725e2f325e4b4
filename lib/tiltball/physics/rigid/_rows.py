"""The tables of the solver for boxes and hinges, and how their bodies sleep and wake."""

from __future__ import annotations

from tiltball._loading import kernels, need

from .._constants import COARSE, FAR, ONE
from .._part import Part
from .._sleep import CALM
from .._table import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from .._space import Space
    from . import press_kernels as _press
    from . import stack_kernels as _stack
    from . import touch_kernels as _touch
    from .hinges import Hinges
else:
    _press = kernels("tiltball.physics.rigid.press_kernels")
    _stack = kernels("tiltball.physics.rigid.stack_kernels", 60_000)
    _touch = kernels("tiltball.physics.rigid.touch_kernels")


class RigidTable(Part):
    """The boxes, and the balls that touch one or have a hinge, are *bound*. They sleep as one."""

    def __init__(self, space: Space) -> None:
        self.space = space
        self.bodies = space.bodies
        self.kernels = _press
        self.search = _touch
        self.stacks = _stack
        self.hinges: Hinges | None = None
        self.surfaces: Any = None  # the module, once there is a peg, a wall or a rim

        # By slot, in coarse lengths. The ground's is given the shape of each surface in turn.
        self.shapes = shapes = Table()
        self.half_width = shapes.column("H")  # 0 for a ball
        self.half_height = shapes.column("H")
        self.skin = shapes.column("H")  # a ball's radius
        self.reach = shapes.column("H")  # where its spin is measured: at the rim, or a corner
        self.meets = shapes.column("B")
        self.bound = shapes.column("B")
        self.cosine = shapes.column("i")
        self.sine = shapes.column("i")
        self.swing = shapes.column("H")  # how far its spin takes a corner in a step
        self.far_x = shapes.column("H")  # how far from its centre it can get in a step
        self.far_y = shapes.column("H")
        self.clockwise = shapes.column("B")  # as it last turned
        self.rocking = shapes.column("H")  # a second of steps for each swing, less those since
        self.planted = shapes.column("B")  # these are for `plant`
        self.base = shapes.column("H")  # the row that it stands by
        self.order = shapes.column("H")
        self.ride_x = shapes.column("i")  # the velocity of the surface under its stack
        self.ride_y = shapes.column("i")
        self.load_x = shapes.column("i")
        self.load_y = shapes.column("i")
        self.load_spin = shapes.column("i")
        shapes.reserve(1)
        self.reach[0] = ONE
        self.top = 1  # past the highest slot

        # A row for each hinge, and then for each two things that may touch in this step.
        self.table = table = Table()
        self.key = table.column("i")  # which two. The rows are found in this order
        self.old_key = table.column("i")  # of the last step, up to FAR
        self.first = table.column("H")
        self.second = table.column("H")
        self.nx = table.column("i")  # the normal, from the first to the second
        self.ny = table.column("i")
        self.share = table.column("H")  # of an impulse, what the second takes
        self.friction = table.column("H")
        self.pinned = self.count = 0  # where the hinges end, and all the rows

        # Three for each row: a push at each end of the touch, and then the grip along it.
        self.points = points = Table()
        self.arm_a = points.column("i")  # how much of each body's spin counts there
        self.arm_b = points.column("i")
        self.give = points.column("H")  # the speed that comes of an impulse, or 0 if not in use
        self.goal = points.column("i")  # first the gap, and then the least speed of parting
        self.carried = points.column("i")  # the speed of a surface that moves
        self.closing = points.column("i")  # the speed at which they came or left, if they were free
        self.impulse = points.column("i")
        self.old_impulse = points.column("i")
        self.rows_needed = 6

        self.make_room(0)
        self.old_key[0] = FAR
        for body in space.slots:
            if space.bodies.mass[body]:  # it is no particle
                self.make_room(body)
                self.add_body(body)
        self.added(None)

    def make_room(self, body: int) -> None:
        self.shapes.reserve(body + 1)
        rows = self.rows_needed + 3 + (self.surfaces.rows_for(self.space) if self.surfaces else 0)
        self.points.reserve(3 * rows)
        self.table.reserve(rows)

    def add_body(self, body: int) -> None:
        bodies = self.bodies
        kind = bodies.kind[body]
        self.reach[body] = kind.reach >> COARSE
        self.meets[body] = kind.collides
        self.top = max(self.top, body + 1)
        if not kind.is_box:
            self.skin[body] = self.reach[body]
        elif kind.collides:
            self.half_width[body] = kind.half_width >> COARSE
            self.half_height[body] = kind.half_height >> COARSE
            self.bound[body] = 1
            # To the rest of a step it is a small ball at its centre, its *core*. That is swept,
            # so whatever the solver has missed, no box gets through a wall.
            core = bodies.radius[body] = kind.radius = min(kind.half_width, kind.half_height) >> 1
            if not self.space.rim:
                kind.left = kind.top = core
                kind.right = self.space.width - core
                kind.bottom = self.space.height - core
        self.rows_needed += self._rows_for(body)
        self.space.held = True

    def remove_body(self, body: int) -> None:
        self.rows_needed -= self._rows_for(body)
        for column in self.shapes.columns:
            column[body] = 0

    def disturb(self, body: int) -> None:
        self.rocking[body] = 0
        if self.bound[body]:
            self.wake_bound(False)

    def wake_bound(self, late: bool) -> None:
        for body in range(1, self.top):
            if self.bound[body] and not self.bodies.awake[body]:
                self.space.wake(body)
                if late:  # it has missed this step's gravity, which its remembered impulses bear
                    self.bodies.vx[body] += self.space.gx
                    self.bodies.vy[body] += self.space.gy

    def spread_unrest(self) -> bool:
        calm = self.bodies.calm
        restless = spread = False
        for _ in range(2):
            for body in range(1, self.top):
                if self.bound[body]:
                    if calm[body] < CALM:
                        restless = True
                    elif restless:
                        calm[body] = CALM - 1
                        spread = True
        return spread

    def added(self, thing: object) -> None:
        """As one of the observers. A step must find the code for obstacles loaded."""
        if self.space.solids or self.space.rim:
            self.surfaces = need("tiltball.physics.rigid.surfaces")
            self.make_room(0)

    removed: Any = Part._pass
    moved: Any = Part._pass

    def state(self) -> Iterator[int]:
        yield self.table.rows
        for body in self.space.slots:  # their order decides that of the rows
            yield body < self.top and 2 * body + self.bound[body]
            yield body < self.top and 2 * self.rocking[body] + self.clockwise[body]
        for row in range(self.table.rows):
            if self.old_key[row] == FAR:
                return
            yield self.old_key[row]
            yield from self.old_impulse[3 * row : 3 * row + 3]

    def release(self) -> None:
        self.hinges = self.surfaces = None

    def _rows_for(self, body: int) -> int:
        """Shapes on a plane touch under three times each. Few of a ball's touches are a box's."""
        return 3 if self.half_width[body] else 2 * self.meets[body]
