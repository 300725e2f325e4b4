"""The one solver for everything that lasts. It keeps the contacts from closing.

Impacts alone cannot hold up a pile, whose weight would need as many passes as it has layers. So
a contact starts from the impulse that it needed on the last step, and two passes are enough.
"""

from __future__ import annotations

from .._constants import ONE, PIXEL, SOLVER_BITS, TO_SOLVER, TOP_SPEED, TOUCHING, const
from .._fixed import capped, dot, fraction, rough_length, scale, unit
from ._rows import ContactTable
from .solver_kernels import FASTEST_IN_A_PILE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .._bodies import Kind
    from .._space import Space
    from .._surfaces import Surface
    from ..joints._islands import Joints

# Two passes hold a pile while a step of gravity is small beside its balls. Each time that is this
# part of the safe speed, an eighth of the smallest radius, it takes one more.
_LEAST_PASSES = const(2)
_MOST_PASSES = const(8)
_LOAD_A_PASS = const(14)
# A light ball between heavy ones takes more. That shows only once no ball is faster than so many
# steps of gravity, and the tilt is steady.
_STILL = const(6)
_PASSES_IF_CRUSHED = const(2)

# A contact starts from so many sixteenths of its last impulse. All of it would make a pile ring.
_WARM_START = const(12)

# A step undoes this many 256ths of an overlap: the least, and one more for each _LOAD_A_FIRMNESS
# of gravity. Too many for a weak pull, and rounding would keep a pile shivering.
_LEAST_FIRMNESS = const(8)
_MOST_FIRMNESS = const(96)
_LOAD_A_FIRMNESS = PIXEL // 512

_FEWEST_IN_A_STACK = const(6)  # contacts

# A ball that came no faster than this and two steps of gravity lies on a surface, and is no hit.
_CREEP = PIXEL // 16

_HALF_LOST = 1 << TO_SOLVER - 1  # which rounds a normal to nearest

# Balls whirl from half the speed that would hold one against the top of the rim. This is one over
# the square of that half, and speeds lose so many bits before they are squared.
_WHIRL = const(4)
_SPEED_BITS = const(8)


def contacts_of(space: Space) -> Contacts:
    return space.find_part(Contacts.name) or Contacts(space)


class Contacts(ContactTable):
    name = "contacts"
    rank = 10

    def __init__(self, space: Space) -> None:
        super().__init__(space)
        self.joints: Joints | None = None
        self.crushed = False  # some contact of a still pile has been, since gravity last changed
        self.gx = self.gy = 0  # the gravity that the remembered impulses are for
        space.add_part(self)

    def constrain(self) -> None:
        space = self.space
        if self.pairs == self.asleep and not self.joints:
            return
        self.end = surfaces = self.pairs
        for kind in space.kinds:
            if kind.collides and kind.first and surfaces > self.asleep:
                self._lean_pile(kind)
        passes = self._warm_start()
        self.kernels.press(self, surfaces, self.end, True)
        if self.joints:
            self.joints.tighten()
        for left in range(passes if self.pairs > self.asleep else 0, 0, -1):
            self.kernels.press(self, self.asleep, self.end, left == 1)
        space.held = True
        space.speed_bound = TOP_SPEED + 1  # to be measured again

    def slow_down(self, ball: int) -> None:
        """A joint can press a ball harder than the solver's products allow. This eases that."""
        bodies = self.bodies
        speed = rough_length(bodies.vx[ball], bodies.vy[ball])
        if speed > FASTEST_IN_A_PILE:
            share = fraction(FASTEST_IN_A_PILE, speed)
            bodies.vx[ball] = scale(bodies.vx[ball], share)
            bodies.vy[ball] = scale(bodies.vy[ball], share)

    def lean(self, ball: int, moving: bool) -> None:
        """Adds a contact, for this step, with each surface that a joined ball may be lying on."""
        space = self.space
        kind = self.bodies.kind[ball]
        x = self.bodies.x[ball]
        y = self.bodies.y[ball]
        if space.rim:
            gap = -space.rim.depth(x, y, kind.radius)
            self.support(space.rim, ball, -unit.x, -unit.y, gap, 0)
        elif not (
            kind.left + TOUCHING <= x <= kind.right - TOUCHING
            and kind.top + TOUCHING <= y <= kind.bottom - TOUCHING
        ):
            self.support(space.edges.left, ball, ONE, 0, x - kind.left, 0)
            self.support(space.edges.right, ball, -ONE, 0, kind.right - x, 0)
            self.support(space.edges.top, ball, 0, ONE, y - kind.top, 0)
            self.support(space.edges.bottom, ball, 0, -ONE, kind.bottom - y, 0)
        if space.solids and kind.collides:
            space.solids.lean(self, ball, moving)

    def support(self, surface: Surface, ball: int, nx: int, ny: int, gap: int, speed: int) -> None:
        """Adds a contact with a surface that comes on at `speed`, if the gap is small enough.

        Without room it adds none, and the surface still stops the ball when that moves.
        """
        row = self.end
        if gap >= TOUCHING or row == self.table.rows:
            return
        bodies = self.bodies
        if not bodies.bonds[ball]:
            closing = speed - dot(bodies.vx[ball], bodies.vy[ball], nx, ny)
            if closing > 3 * self.space.pull + bodies.strain[ball] + _CREEP:
                return  # it is about to bounce
        self.end = row + 1
        self.first[row] = self.impulse[row] = self.grip[row] = self.friction[row] = 0
        self.second[row] = ball
        self.nx[row] = nx + _HALF_LOST >> TO_SOLVER
        self.ny[row] = ny + _HALF_LOST >> TO_SOLVER
        self.goal[row] = speed - gap if gap > 0 else speed
        if bodies.friction[ball]:
            self.friction[row] = min(bodies.friction[ball], surface.friction) >> TO_SOLVER
            self.slide[row] = capped(dot(surface.vy, -surface.vx, nx, ny))

    def state(self) -> Iterator[int]:
        yield from (
            self.gx,
            self.gy,
            self.pair_room,
            self.table.rows,
            self.asleep,
            self.pairs,
            int(self.crushed),
        )
        for row in range(self.pairs):
            yield from (self.space.rank(self.first[row]), self.space.rank(self.second[row]))
            yield from (self.impulse[row], self.grip[row])

    def release(self) -> None:
        self.joints = None

    def _warm_start(self) -> int:
        """Returns how many passes the pile then needs."""
        space = self.space
        pull = space.pull
        # The impulses that held a pile under quite another gravity would make it jump.
        steady = rough_length(space.gx - self.gx, space.gy - self.gy) <= pull >> 1
        self.gx = space.gx
        self.gy = space.gy
        down_x = down_y = 0
        # Lower balls that count as heavier would turn a spring's squeeze into thrust.
        if pull and not space.strain and self._is_stacked():
            down_x = (space.gx << SOLVER_BITS) // pull
            down_y = (space.gy << SOLVER_BITS) // pull
        load = pull + space.strain
        firmness = _LEAST_FIRMNESS + load // _LOAD_A_FIRMNESS
        crushed = self.kernels.warm_start(
            self,
            _WARM_START if steady else 0,
            down_x,
            down_y,
            firmness if firmness < _MOST_FIRMNESS else _MOST_FIRMNESS,
            2 * pull + (space.strain >> 3),
        )
        if space.stirred:
            self.crushed = False
        elif crushed and space.speed_bound < _STILL * pull:
            self.crushed = True
        passes = _LEAST_PASSES + _LOAD_A_PASS * load // space.safe_speed
        passes = passes if passes < _MOST_PASSES else _MOST_PASSES
        return passes + _PASSES_IF_CRUSHED if self.crushed else passes

    def _lean_pile(self, kind: Kind) -> None:
        """Joined balls get their contacts later, each with its island."""
        space = self.space
        bodies = self.bodies
        if space.rim:
            space.rim.kernels.lean_on_rim(space.rim, kind, self)
        else:
            self.search.lean_on_edges(self, kind, space.edges.left.friction >> TO_SOLVER)
        ball = kind.first
        while space.solids and ball:
            if bodies.bonds[ball] and not bodies.joined[ball]:
                space.solids.lean(self, ball, True)
            ball = bodies.following[ball]

    def _is_stacked(self) -> bool:
        """Whether a pile stands on something."""
        space = self.space
        if self.pairs - self.asleep < _FEWEST_IN_A_STACK or self.end == self.pairs:
            return False
        if space.rim:
            # Lower balls that count as heavier would drive a whirling ring round the rim for ever.
            ball = self.second[self.asleep]
            speed = rough_length(self.bodies.vx[ball], self.bodies.vy[ball]) >> _SPEED_BITS
            return _WHIRL * speed * speed < space.pull * (space.rim.radius >> 2 * _SPEED_BITS)
        return True
