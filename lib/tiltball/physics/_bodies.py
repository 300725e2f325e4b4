"""The integers that a step works on.

These classes have no properties: on a board, one property makes every store four times slower.
"""

from __future__ import annotations

from ._constants import FAR, PIXEL, const
from ._fixed import divide, normalize
from ._table import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._handles import Thing
    from ._space import Space

    # Half the width and height, whether it is a box, whether it collides, and its own drag and
    # braking, or None for the world's.
    Traits = tuple[int, int, bool, bool, tuple[float, float] | None, float | None]

# The largest divisor of a drag whose product with the top speed is a small integer.
_LARGEST_DIVISOR = const(1200)
_WEAKEST_DRAG = PIXEL // 2048  # a second; a weaker one acts as this


class Bodies(Table):
    """Each ball, box or particle is a row, and is known by that slot. The first is the ground's."""

    def __init__(self, rate: int) -> None:
        super().__init__()
        self.rate = rate
        self.x = self.column("i")
        self.y = self.column("i")
        self.vx = self.column("i")
        self.vy = self.column("i")
        self.spin = self.column("i")  # the speed of a ball's own rim, clockwise
        self.rolled = self.column("i")  # its angle, as a length along that rim
        self.radius = self.column("i")
        self.mass = self.column("i")
        self.elasticity = self.column("H")
        self.friction = self.column("H")
        self.life = self.column("H")  # the steps that a particle has left
        self.bonds = self.column("B")  # how many balls it is in contact with
        self.joined = self.column("B")
        self.strain = self.column("i")  # the most speed that springs can have given it in this step

        # For sleep.
        self.awake = self.column("B")
        self.following = self.column("H")  # the next waking body of its kind, or 0
        self.touched = self.column("H")  # the last tick on which more than a flat edge moved it
        self.jostled = self.column("B")  # a ball has hit it since the program last moved it
        self.calm = self.column("B")  # checks in a row that found it near (calm_x, calm_y)
        self.calm_x = self.column("i")
        self.calm_y = self.column("i")
        self.calm_spin = self.column("i")  # at the last check
        self.stay = self.column("B")  # the same, for a ball that is bonded, and a wider leeway
        self.stay_x = self.column("i")
        self.stay_y = self.column("i")

        self.kind: list[Any] = [None]  # None in a vacant slot
        self.handle: list[Any] = [None]  # a particle's is its emitter
        self.reserve(1)

    def vacant_slot(self) -> int:
        """The lowest, all zeros. It stays vacant until it is given a kind."""
        kinds = self.kind  # slot 0 is no body's
        slot = kinds.index(None, 1) if kinds.count(None) > 1 else len(kinds)
        self.reserve(slot + 1)
        for column in self.columns:
            column[slot] = 0
        return slot

    def _grow(self, rows: int) -> None:
        Table._grow(self, rows)
        for column in (self.handle, self.kind):
            while len(column) < rows:
                column.append(None)


class Remains:
    """What can still be read of a body that has left its world, as slot 0."""

    def __init__(self, bodies: Bodies, slot: int) -> None:
        self.rate = bodies.rate
        self.x, self.y = (bodies.x[slot],), (bodies.y[slot],)
        self.vx, self.vy = (bodies.vx[slot],), (bodies.vy[slot],)
        self.spin, self.rolled = (bodies.spin[slot],), (bodies.rolled[slot],)
        self.elasticity, self.friction = (bodies.elasticity[slot],), (bodies.friction[slot],)
        self.mass, self.kind = (bodies.mass[slot],), (bodies.kind[slot],)


class Kind:
    """Bodies of one size, drag and braking. A step loads those once for all of them."""

    def __init__(self, space: Space, traits: Traits) -> None:
        self.traits = traits
        half_width, half_height, self.is_box, self.collides, self.own_drag, self.own_braking = (
            traits
        )
        self.half_width = half_width
        self.half_height = half_height
        self.radius = normalize(half_width, half_height) if self.is_box else half_width
        self.reach = self.radius  # to a corner. A solid box's radius becomes that of its core
        self.degree = divide(self.radius * 71, 4068)  # of its rim: that fraction is pi / 180
        # Where a centre may be. In a round arena the rim is the only edge.
        margin = FAR if space.rim else 0
        self.left = half_width - margin
        self.right = space.width - half_width + margin
        self.top = half_height - margin
        self.bottom = space.height - half_height + margin
        self.first = 0  # of the waking bodies
        self.count = 0  # of all of them
        self.emitter: Thing | None = None  # if they are particles
        self.turns = False  # some have been given friction or a spin
        self.set_drag(space)

    def set_drag(self, space: Space) -> None:
        drag_x, drag_y = self.own_drag or space.drag
        self.loss_x, self.divisor_x = _drag_fraction(drag_x, space.rate)
        self.loss_y, self.divisor_y = _drag_fraction(drag_y, space.rate)
        self.spin_loss, self.spin_divisor = _drag_fraction((drag_x + drag_y) / 2, space.rate)
        self.has_drag = bool(self.loss_x or self.loss_y)
        self.set_braking(space)

    def set_braking(self, space: Space) -> None:
        braking = space.braking if self.own_braking is None else self.own_braking
        self.braking = divide(round(braking * PIXEL), space.rate * space.rate) or int(braking > 0)
        # Whether the quick loops, `fly` and `fall`, can speed it up.
        self.plain = not self.braking and max(self.divisor_x, self.divisor_y) <= _LARGEST_DIVISOR


def _drag_fraction(drag: float, rate: int) -> tuple[int, int]:
    """drag / rate as a loss over an even divisor, which only the weakest make too large."""
    if not drag:
        return 0, 2
    fixed = max(_WEAKEST_DRAG, round(drag * PIXEL))
    loss = max(1, fixed * _LARGEST_DIVISOR // (rate * PIXEL))
    return loss, 2 * divide(loss * rate * (PIXEL // 2), fixed)
