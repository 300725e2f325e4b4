"""The integers that a step works on.

These classes have no properties: on a board, one property makes every store four times slower.
"""

from __future__ import annotations

from ._constants import FAR, PIXEL, const
from ._fixed import divide, normalize

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ._handles import Thing
    from ._space import Space

    # Half the width and height, whether it is a box, whether it collides, and its own drag and
    # braking, or None for the world's.
    Traits = tuple[int, int, bool, bool, tuple[float, float] | None, float | None]

# The largest divisor of a drag whose product with the top speed is a small integer.
_LARGEST_DIVISOR = const(1200)
_WEAKEST_DRAG = PIXEL // 2048  # a second; a weaker one acts as this


class Body:
    """The state of a ball, a box or a particle."""

    # Only a ball has these.
    mass = 0
    stopped: int  # the axes on which it has met an edge, in a step that is cut into substeps

    # The contacts give a colliding ball these.
    extent: int  # its radius, on the broad phase's axis
    high: int  # where it ends on that axis
    neighbours: bytearray  # a bit for each ball that it is in contact with
    slot_byte: int  # and which bit is its own
    slot_bit: int
    bonds = 0  # how many contacts it has
    stay = stay_x = stay_y = 0  # for how many checks it has had bonds near that place
    jostled = False  # a ball has hit it since the program last moved it

    # How much of this step's move it has made already, pushed by an obstacle that moves.
    lead_x = lead_y = 0

    # The joints give a ball these.
    joined = False
    mates: Sequence[Body] = ()  # the balls that it is joined to and does not meet

    expires: int  # only a particle has this: the steps that it has left

    # A particle makes do with these defaults, which halves its size.
    elasticity = 0
    handle: Thing | None = None
    calm = 0  # checks in a row that found it where it was: near (calm_x, calm_y)
    calm_x = calm_y = 0

    def __init__(self, kind: Kind, x: int, y: int, vx: int, vy: int) -> None:
        self.x = x
        self.y = y
        self.vx = vx
        self.vy = vy
        self.next: Body | None = None  # in its kind's chain of waking bodies
        self.awake = False
        self.kind = kind
        self.touched = -1  # the last tick on which anything but a flat edge moved it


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
        # Where a centre may be. In a round arena the rim is the only edge.
        margin = FAR if space.rim else 0
        self.left = half_width - margin
        self.right = space.width - half_width + margin
        self.top = half_height - margin
        self.bottom = space.height - half_height + margin
        self.first: Body | None = None  # of the waking bodies
        self.count = 0  # of all of them
        self.emitter: Thing | None = None  # if they are particles
        self.near_top_speed = False
        self.set_drag(space)

    def set_drag(self, space: Space) -> None:
        drag_x, drag_y = self.own_drag or space.drag
        loss_x, divisor_x = _drag_fraction(drag_x, space.rate)
        loss_y, divisor_y = _drag_fraction(drag_y, space.rate)
        self.drag = (loss_x, divisor_x, loss_y, divisor_y)
        self.has_drag = bool(loss_x or loss_y)
        self.set_braking(space)

    def set_braking(self, space: Space) -> None:
        braking = space.braking if self.own_braking is None else self.own_braking
        self.braking = divide(round(braking * PIXEL), space.rate * space.rate) or int(braking > 0)
        _, divisor_x, _, divisor_y = self.drag
        # Whether the fused loop, `fly`, can move it.
        self.plain = not self.braking and max(divisor_x, divisor_y) <= _LARGEST_DIVISOR


def _drag_fraction(drag: float, rate: int) -> tuple[int, int]:
    """drag / rate as a loss over an even divisor, which only the weakest make too large."""
    if not drag:
        return 0, 2
    fixed = max(_WEAKEST_DRAG, round(drag * PIXEL))
    loss = max(1, fixed * _LARGEST_DIVISOR // (rate * PIXEL))
    return loss, 2 * divide(loss * rate * (PIXEL // 2), fixed)
