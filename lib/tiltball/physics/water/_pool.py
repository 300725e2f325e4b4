"""A world's water, as one of its parts."""

from __future__ import annotations

from array import array

from tiltball._heap import attempt, keep_reserve
from tiltball._loading import kernels, load

from .._constants import ONE, PIXEL, const
from .._fixed import normalize, rough_length, scale_evenly, square_root, unit
from .._part import Part
from ..chance import Generator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .._handles import Thing
    from .._space import Space
    from ._fences import Fences

MOST_DROPS = const(1023)  # a pair has ten bits for one
_PAIRS_A_DROP = const(8)  # at rest it has six
_BUCKETS = const(256)
_GROWTH = const(16)  # drops

# Water bears its own weight only up to a gravity of a spacing a step squared, over this and its
# depth in drops. It feels no more than that.
_BEARING = const(4)
_BOILING = const(2400)  # a pressure. Walls can make it deeper than the arena does, and reach that

# In 1024ths of the velocity a second.
_DRAG = const(200)
_DRAG_A_CHECK = const(250)  # more while the tilt is steady, so that ripples end
_FREE_CHECKS = const(8)  # before that begins, in which it sloshes
_MOST_DRAG = const(128)  # a step

_CHECKS_A_SECOND = const(2)
_PATIENT_CHECKS = const(20)  # after which a drop that rattles in a nook counts for less
_CALM_CHECKS = const(4)  # in a row, and it sleeps
# It is calm if no drop goes this part of a spacing in a step, nor all of them that between checks.
_SLOW = const(8)
_STILL = const(48)
_CROWD = const(128)  # drops. More must not hide a trickle
_SUM_BITS = const(6)  # that positions lose, for their sum to fit
_SAME_TILT = const(48)  # a change of gravity by less than one part in so many wakes nothing


class Pool(Part):
    """It also observes the world, for pegs and walls. A drop's velocity is its last move."""

    name = "water"
    rank = 50
    fences: Fences | None = None

    def __init__(self, space: Space, size: int, handle: Thing) -> None:
        self.space = space
        self.handle = handle
        self.random = Generator(0)
        self.kernels = kernels("tiltball.physics.water.flow_kernels", 16_000)
        self.size = size  # in pixels
        self.spacing = spacing = size * PIXEL
        # Where a drop's centre may be.
        rim = space.rim
        reach = rim.radius - spacing // 4 if rim else 0
        self.radius = reach >> 10
        self.left = rim.x - reach if rim else spacing // 4
        self.top = rim.y - reach if rim else spacing // 4
        self.right = space.width - self.left
        self.bottom = space.height - self.top

        self.count = 0
        self.x, self.y, self.old_x, self.old_y = (array("i") for _ in range(4))
        self.pressure, self.near_x, self.near_y, self.pairs = (array("i") for _ in range(4))
        self.following, self.ends = array("H"), array("H")
        self.heads = array("H", bytes(2 * _BUCKETS))
        self.changes = 0  # counts round, for whoever draws it
        self.gx = self.gy = self.most_pull = self.bearing = 0  # as the water feels it
        self.calm_gx = self.calm_gy = 0  # the world's, when it last woke the water
        self.drag = self.calm = self.until_check = self.fastest = 0
        self.checks = 0  # for sleep, since it last woke
        self.sum_x = self.sum_y = 0  # of the positions, at the last check
        self.awake = False
        self.added(handle)

    def reserve(self, count: int) -> None:
        if count >= len(self.ends):
            attempt("more water", self._grow, min(count + _GROWTH, MOST_DROPS) + 1)
            keep_reserve()

    def add(self, x: int, y: int) -> None:
        """There must be room. Call `recount` afterwards."""
        self.count = drop = self.count + 1
        self.x[drop] = self.old_x[drop] = x
        self.y[drop] = self.old_y[drop] = y
        self.pressure[drop] = 0

    def remove(self, drop: int) -> None:
        """The last takes its number. Call `recount` afterwards."""
        for column in (self.x, self.y, self.old_x, self.old_y, self.pressure):
            column[drop] = column[self.count]
        self.count -= 1

    def recount(self) -> None:
        across = min(self.space.width, self.space.height) // self.spacing
        depth = max(square_root(self.count) + 1, self.count // across)
        self.bearing = self.spacing // (_BEARING * depth)
        self.changes = self.changes + 1 & ONE - 1
        self.wake()

    def wake(self) -> None:
        self.awake = True
        self.calm = self.fastest = self.checks = 0
        self.most_pull = self.bearing
        self.until_check = self.space.rate // _CHECKS_A_SECOND
        self.drag = _DRAG // self.space.rate
        self.calm_gx = self.space.gx
        self.calm_gy = self.space.gy

    def added(self, thing: Thing) -> None:
        solids = self.space.solids
        if solids and (thing is self.handle or hasattr(thing, "move_to")):
            if not self.fences:
                self.fences = load("tiltball.physics.water._fences").Fences(self, solids.capsules)
            self.fences.catch_up()
            self.wake()

    removed = added

    def moved(self, thing: Thing) -> None:
        self.wake()

    def is_moving(self) -> bool:
        return self.count > 0 and (self.awake or self._is_tilted())

    def end_step(self) -> None:
        if self._is_tilted():
            self.wake()
        if not self.awake:
            return
        self.gx = self.space.gx
        self.gy = self.space.gy
        if self.space.pull > self.most_pull and normalize(self.gx, self.gy) > self.most_pull:
            self.gx = scale_evenly(self.most_pull, unit.x)
            self.gy = scale_evenly(self.most_pull, unit.y)
        self.fastest = max(self.fastest, self.kernels.advance(self))
        self.kernels.find_pairs(self)
        self.kernels.push_apart(self)
        self.kernels.confine(self, self.spacing)
        if self.fences:
            self.fences.hold()
        self.changes = self.changes + 1 & ONE - 1
        self.until_check -= 1
        if not self.until_check:
            self._check_sleep()

    def state(self) -> Iterator[int]:
        yield from (self.size, self.count, int(self.awake), self.calm, self.until_check)
        yield from (self.fastest, self.drag, self.calm_gx, self.calm_gy, len(self.pairs))
        yield from (self.checks, self.most_pull, self.sum_x, self.sum_y)
        yield from (self.random.first, self.random.second)
        for column in (self.x, self.y, self.old_x, self.old_y, self.pressure):
            yield from column[1 : self.count + 1]

    def release(self) -> None:
        self.count = 0
        self.x = self.y = self.old_x = self.old_y = self.pressure = array("i")
        self.near_x = self.near_y = self.pairs = self.x
        self.fences = None

    def _check_sleep(self) -> None:
        """Drops never quite stop jostling, so it goes by whether the body of them still moves."""
        rate = self.space.rate
        self.until_check = rate // _CHECKS_A_SECOND
        sum_x = sum_y = pressure = 0
        for drop in range(1, self.count + 1):
            sum_x += self.x[drop] >> _SUM_BITS
            sum_y += self.y[drop] >> _SUM_BITS
            if self.pressure[drop] > pressure:
                pressure = self.pressure[drop]
        self.checks = min(self.checks + 1, _PATIENT_CHECKS)
        if self.checks > _FREE_CHECKS:
            pull = min(self.space.pull, self.most_pull)
            if pressure > _BOILING:
                self.most_pull = max(pull >> 1, self.bearing >> 2)
            # Waves go as the root of gravity. With more drag, water would creep to its level.
            if self.drag * self.drag < pull or not pull:
                self.drag = min(self.drag + _DRAG_A_CHECK // rate, _MOST_DRAG)
        way = rough_length(sum_x - self.sum_x, sum_y - self.sum_y)
        leeway = min(self.count, _CROWD) * (self.spacing >> _SUM_BITS) // _STILL
        if self.checks == _PATIENT_CHECKS:
            way >>= 2
            self.fastest >>= 1
        self.calm = self.calm + 1 if way <= leeway and self.fastest * _SLOW < self.spacing else 0
        self.sum_x, self.sum_y, self.fastest = sum_x, sum_y, 0
        if self.calm == _CALM_CHECKS:
            self.awake = False
            for drop in range(1, self.count + 1):
                self.old_x[drop] = self.x[drop]
                self.old_y[drop] = self.y[drop]

    def _is_tilted(self) -> bool:
        space = self.space
        change = rough_length(space.gx - self.calm_gx, space.gy - self.calm_gy)
        return change * _SAME_TILT > space.pull

    def _grow(self, rows: int) -> None:
        """The largest goes first, and the one that `reserve` looks at last."""
        self.pairs.extend(array("i", bytes(4 * (_PAIRS_A_DROP * rows - len(self.pairs)))))
        for column in (
            self.x, self.y, self.old_x, self.old_y, self.pressure, self.near_x, self.near_y
        ):  # fmt: skip
            column.extend(array("i", bytes(4 * (rows - len(column)))))
        for column in (self.following, self.ends):
            column.extend(array("H", bytes(2 * (rows - len(column)))))
