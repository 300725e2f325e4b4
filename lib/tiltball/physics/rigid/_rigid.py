"""The solver for touches that have an arm: all of a box's, and hinges.

Each step finds what may touch by its end, and lets no gap close by more than it has. So nothing
sinks in first. What has hit is bounced after the move, from where it has landed.
"""

from __future__ import annotations

from .._constants import COARSE, PIXEL, TO_SOLVER, TOP_SPEED, const
from .._fixed import dot, scale
from .._impact import is_hit
from .._part import Part
from ._rows import RigidTable
from .touch_kernels import BODY_BITS, MARGIN, PAIRS, SOME_ASLEEP, SOME_AWAKE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._space import Space
    from .._surfaces import Surface
    from ..joints._islands import Joints

_MOST_PASSES = const(10)
_SETTLED_BITS = const(3)  # the passes end when none changes more than gravity without these bits
_NOISE = const(16)  # or than this

# A box rocks if it is slower than so many steps of gravity, and its spin, which is more than one
# without so many bits, has turned about so many more times than seconds have passed.
_SLOW = const(3)
_FAINT_BITS = const(5)
_MOST_SWINGS = const(4)

_WIDEST_MARGIN = 12 * PIXEL
_LEAST_PUSH = PIXEL // 32  # the speed at which overlap is undone, with no gravity


def rigid_of(space: Space) -> Rigid:
    return space.find_part(Rigid.name) or Rigid(space)


class Rigid(RigidTable):
    """Piles and rods are solved between its start and its passes, and so bear a box's weight."""

    name = "rigid"
    rank = 12

    def __init__(self, space: Space) -> None:
        super().__init__(space)
        self.margin = 0  # things that stay further apart get no row
        self.under_way = self.bounces = False
        self.reported = 0  # the key of the last hit
        start = Part()
        start.constrain = self.start
        space.add_part(start)
        space.add_part(self)
        space.observers.append(self)

    def start(self) -> None:
        space = self.space
        space.held = True
        if self.hinges:
            self.hinges.turn_balls(-1)
        found = self.search.orient(self)
        if not found & SOME_AWAKE:
            self.count = 0
            self.margin = MARGIN
            self.search.find_pairs(self, False)
            self.under_way = False
            if not self.count:
                return
        if found & SOME_ASLEEP:
            self.wake_bound(True)
        self.under_way = True
        if self.hinges:
            self.hinges.lay_rows()
        push = 2 * space.pull + space.strain + _LEAST_PUSH
        self.find_rows(MARGIN)
        blow = self.kernels.prepare(self, push)
        if blow > MARGIN << COARSE:  # what is struck may go as far, and must meet what is there
            self.find_rows(min(blow, _WIDEST_MARGIN) >> COARSE)
            self.kernels.prepare(self, push)
        self.kernels.press(self, True)
        if self.hinges:
            self.hinges.turn_motors(True)
        self._rein_in()

    def find_rows(self, margin: int) -> None:
        self.margin = margin
        self.count = self.pinned
        if self.surfaces:
            self.surfaces.find(self)
        self.search.find_pairs(self, True)

    def constrain(self) -> None:
        if self.under_way:
            space = self.space
            self._solve(space.find_part("joints"))
            if not (space.stirred or self.pinned):
                self._end_rocking()
            self.stacks.plant(self)
            if self.hinges:
                self.hinges.turn_balls(1)
            for kind in space.kinds:
                if kind.is_box and kind.collides:
                    space.motion.turn(space, kind)
            space.speed_bound = TOP_SPEED + 1  # to be measured again

    def collide(self) -> None:
        space = self.space
        if self.under_way and space.substep >> space.halvings:
            self.bounces = False
            self.reported = -1
            self.kernels.remember(self)
            if self.bounces:
                self._solve(None)
                self._rein_in()
                space.speed_bound = TOP_SPEED + 1

    def strike(self, row: int, speed: int) -> int:
        """Reports a point that has come at that speed, and returns its rebound."""
        space = self.space
        bodies = self.bodies
        a = self.first[row]
        b = self.second[row]
        pull = dot(space.gx, space.gy, self.nx[row] << TO_SOLVER, self.ny[row] << TO_SOLVER)
        if not is_hit(space, speed, pull):
            return 0
        pair = self.key[row]
        if a and b:
            if speed <= space.pull:  # within a stack, that is the solver's noise
                return 0
            other = bodies.handle[a]
            elasticity = bodies.elasticity[a]
            kick = 0
        else:
            b += a
            pair |= 0 if pair >= PAIRS else 3  # a wall or the rim may have four rows
            surface = self.surface_of(row)
            other = surface.handle
            elasticity = surface.elasticity
            kick = surface.kick
        if space.hits and pair != self.reported:
            self.reported = pair
            space.hits.add(b, other, speed)
        rebound = max(scale(speed, min(elasticity, bodies.elasticity[b])), kick)
        if rebound <= abs(pull):  # gravity would undo it in a step
            return 0
        self.bounces = True
        return rebound

    def surface_of(self, row: int) -> Surface:
        code = self.key[row] & (1 << BODY_BITS) - 1
        if self.key[row] >= PAIRS:
            return self.space.edges.all[code]
        return self.surfaces.surface_for(self.space, code)

    def slow_down(self, body: int) -> None:
        """By an eighth. The kernel calls it for a body that is too fast for its products."""
        bodies = self.bodies
        bodies.vx[body] -= bodies.vx[body] >> 3
        bodies.vy[body] -= bodies.vy[body] >> 3
        bodies.spin[body] -= bodies.spin[body] >> 3

    def _solve(self, joints: Joints | None) -> None:
        settled = (self.space.pull >> _SETTLED_BITS) + _NOISE
        for count in range(_MOST_PASSES):
            change = self.hinges.turn_motors(False) if self.hinges else 0
            # A rod knows only its own ends, and not what holds those or hangs on them.
            if joints and count and joints.tighten_again(self.bound):
                change = settled
            # A hinge's arc is known only from the spin that a first pass has found.
            if self.kernels.press(self, False) + change < settled and (
                count or not (self.pinned or joints)
            ):
                return

    def _end_rocking(self) -> None:
        """The passes lag behind a heap, which can keep it rocking for ever."""
        bodies = self.bodies
        rate = self.space.rate
        pull = self.space.pull
        for body in range(1, self.top):
            spin = bodies.spin[body]
            if self.half_width[body] and (spin or self.rocking[body]):
                rocking = max(self.rocking[body] - 1, 0)
                if abs(bodies.vx[body]) + abs(bodies.vy[body]) + abs(spin) > _SLOW * pull:
                    rocking = 0
                elif abs(spin) > pull >> _FAINT_BITS and (spin > 0) != self.clockwise[body]:
                    self.clockwise[body] = spin > 0
                    rocking = min(rocking + rate, (_MOST_SWINGS + 2) * rate)
                self.rocking[body] = rocking
                if rocking > _MOST_SWINGS * rate and bodies.touched[body] == self.space.tick:
                    self.slow_down(body)

    def _rein_in(self) -> None:
        """What comes next takes only speeds that are within its bounds."""
        space = self.space
        for kind in space.kinds:
            space.motion.limit_speeds(space, kind)
