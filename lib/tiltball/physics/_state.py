"""The integers that a step works on.

These classes have no properties: on a board, one property makes every store four times slower.
"""

from __future__ import annotations

from ._arguments import length, whole
from ._fixed import PIXEL, TOP_SPEED, divide, normalize

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._course import Course
    from ._crowd import Crowd
    from ._flock import Flock
    from ._hits import Hits

MOST_BODIES = 256
FAR = 1024 * PIXEL


class Body:
    # Only a colliding ball has these: see Kind.collides and Crowd.add.
    mass: int
    high: int
    reach: int
    links: bytearray
    link_byte: int
    link_bit: int
    stopped: int
    expires: int  # and only a particle this
    linked = 0  # how many balls it leans on
    jostled = False
    # A particle makes do with these defaults, which halves its size.
    elasticity = 0
    handle: Any = None
    calm = 0  # checks in a row that found it where it was: near (calm_x, calm_y)
    calm_x = calm_y = 0

    def __init__(self, kind: Kind, x: int, y: int, vx: int, vy: int) -> None:
        self.x = x
        self.y = y
        self.vx = vx
        self.vy = vy
        self.next: Any = None  # in its kind's chain of waking bodies
        self.awake = False
        self.kind = kind
        self.touched = -1  # the last tick on which anything but a flat arena wall moved it


class Kind:
    """Bodies of one size, drag and braking. A step loads those once for all of them."""

    def __init__(self, space: Space, key: tuple[Any, ...]) -> None:
        self.key = key
        half_width, half_height, self.is_box, self.collides, _, _ = key
        self.half_width: int = half_width
        self.half_height: int = half_height
        self.radius: int = normalize(half_width, half_height) if self.is_box else half_width
        self.reach = self.radius * 9 // 8  # along the line that Crowd sorts on
        margin = FAR if space.rim else 0
        self.left: int = half_width - margin
        self.right: int = space.width - half_width + margin
        self.top: int = half_height - margin
        self.bottom: int = space.height - half_height + margin
        self.first: Any = None
        self.flock: Flock | None = None
        self.near_top_speed = False
        self.set_drag(space)

    def set_drag(self, space: Space) -> None:
        drag = self.key[4]
        drag_x, drag_y = space.drag if drag is None else drag
        self.drag = _drag_fraction(drag_x, space.rate) + _drag_fraction(drag_y, space.rate)
        self.has_drag = bool(self.drag[0] or self.drag[2])
        self.set_braking(space)

    def set_braking(self, space: Space) -> None:
        braking = space.braking if self.key[5] is None else self.key[5]
        self.braking = divide(round(braking * PIXEL), space.rate * space.rate) or int(braking > 0)
        self.plain = not self.braking and self.drag[1] <= 1200 and self.drag[3] <= 1200


def _drag_fraction(drag: float, rate: int) -> tuple[int, int]:
    """drag / rate as a fraction whose bottom is even and, for all but the weakest, within 1200."""
    if not drag:
        return 0, 2
    fixed = max(16, round(drag * PIXEL))
    top = max(1, fixed * 1200 // (rate * PIXEL))
    return top, 2 * divide(top * rate * (PIXEL // 2), fixed)


class Space:
    """The inside of a World. Parts that it may never need are None until then, and not loaded."""

    def __init__(self, width: float, height: float, rate: int) -> None:
        self.size = (width, height)  # in pixels, as given
        self.width = length("width", width, 2, 1024)
        self.height = length("height", height, 2, 1024)
        self.rate = whole("rate", rate, 25, 120)
        self.drag: tuple[float, float] = (0, 0)
        self.braking: float = 0
        self.gx = self.gy = 0
        self.pull = 0  # the strength of gravity, never understated
        self.bodies: list[Body] = []
        self.kinds: list[Kind] = []
        self.flocks: list[Flock] = []
        self.crowd: Crowd | None = None
        self.course: Course | None = None
        self.hits: Hits | None = None
        self.rim: Any = None
        self.awake = 0
        self.tick = 0
        self.until_check = 1
        self.edits = 0  # changes when things come or go, so that a view can follow
        # No body is faster than `pace`. While that is a safe pace, none needs a closer look.
        self.pace = 0
        self.safe_pace = TOP_SPEED
        # A fast step is cut into 2^split parts, of which parts_done are behind us.
        self.split = 0
        self.parts_done = 1

    def room(self) -> int:
        """For how many more bodies; at least one."""
        if len(self.bodies) >= MOST_BODIES:
            raise ValueError(f"a world holds from 0 to {MOST_BODIES} bodies")
        return MOST_BODIES - len(self.bodies)

    def wake(self, body: Body) -> None:
        """Also wakes the pile that it is in."""
        body.calm = 0
        body.touched = self.tick
        if not body.awake:
            self.enlist(body)
            if body.linked and self.crowd:
                self.crowd.pile.wake_linked()

    def wake_all(self) -> None:
        for body in self.bodies:
            if body.handle is not None:
                body.calm = 0
                if not body.awake:
                    self.enlist(body)
        if self.crowd:
            self.crowd.pile.wake_linked()

    def enlist(self, body: Body) -> None:
        body.awake = True
        body.next = body.kind.first
        body.kind.first = body
        self.awake += 1

    def drop_sleepers(self, kind: Kind) -> None:
        """Takes the bodies that are no longer awake out of the chain."""
        before = None
        body = kind.first
        while body is not None:
            if body.awake:
                before = body
            else:
                self.awake -= 1
                if before is None:
                    kind.first = body.next
                else:
                    before.next = body.next
            body = body.next
