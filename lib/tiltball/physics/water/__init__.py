"""Water: drops that keep their distance from each other. docs/water.md says how."""

from __future__ import annotations

from .. import _arguments as arguments
from .._constants import LARGEST_SIDE, PIXEL, const
from .._fixed import normalize
from .._handles import Thing
from ._pool import MOST_DROPS, Pool

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .._space import Space

    Box = tuple[int, int, int, int]

_LARGEST_DROP = const(32)  # px
_MOST_SQUARES = const(16384)  # of a drop's size in the world. Each takes 4 bytes to draw


class Water(Thing):
    """Drops of a liquid, from `World.add_water`. Balls and water do not meet.

    A rectangle is a centre (x, y) and a size, in pixels. It holds the drops whose centres it does.
    """

    _noun = "water"
    _state: Pool

    def __init__(self, space: Space, drop: int) -> None:
        if space.find_part(Pool.name):
            raise ValueError("a world holds one water, and this one has it already")
        drop = arguments.whole("drop", drop, 2, min(_LARGEST_DROP, int(min(space.size)) // 2))
        width, height = space.size
        if width * height > _MOST_SQUARES * drop * drop:
            raise ValueError(f"drop={drop} is too fine for a world of this size: use a larger drop")
        super().__init__(space, Pool(space, drop, self))
        space.add_part(self._state)
        space.observers.append(self._state)
        space.announce(self, True)

    @property
    def drop(self) -> int:
        """The distance between drops at rest, in pixels."""
        return self._state.size

    @property
    def positions(self) -> list[tuple[float, float]]:
        """A new list of the drops' centres, in pixels."""
        pool = self._state
        return [(pool.x[drop] / PIXEL, pool.y[drop] / PIXEL) for drop in range(1, pool.count + 1)]

    def add(self, x: float, y: float, width: float, height: float, count: int | None = None) -> int:
        """Fills a rectangle's free places, or `count` of them at random. Returns how many."""
        self._home()
        pool = self._state
        box = _box(x, y, width, height)
        wanted = min(_limit(count), MOST_DROPS - pool.count)
        left, top, right, bottom = box
        near = pool.spacing
        others = list(_drops_in(pool, (left - near, top - near, right + near, bottom + near)))
        free = sum(1 for _ in _free_places(pool, box, others))
        added = wanted = min(wanted, free)
        pool.reserve(pool.count + wanted)
        for place in _free_places(pool, box, others):
            if pool.random.below(free) < wanted:
                pool.add(*place)
                wanted -= 1
            free -= 1
        if added:
            pool.recount()
        return added

    def take(
        self, x: float, y: float, width: float, height: float, count: int | None = None
    ) -> int:
        """Removes the drops in a rectangle, or `count` of them at random. Returns how many."""
        self._home()
        pool = self._state
        drops = list(_drops_in(pool, _box(x, y, width, height)))
        taken = wanted = min(_limit(count), len(drops))
        while wanted:
            chosen = pool.random.below(len(drops)) < wanted
            drop = drops.pop()
            if chosen:
                pool.remove(drop)
                wanted -= 1
        if taken:
            pool.recount()
        return taken

    def count(
        self,
        x: float | None = None,
        y: float | None = None,
        width: float | None = None,
        height: float | None = None,
    ) -> int:
        """How many drops there are in a rectangle or, with no arguments, in all."""
        if x is None and y is None and width is None and height is None:
            return self._state.count
        box = _box(x, y, width, height)  # type: ignore[arg-type]
        return sum(1 for _ in _drops_in(self._state, box))

    def _leave(self, space: Space) -> None:
        space.observers.remove(self._state)
        space.remove_part(self._state)


def _box(x: float, y: float, width: float, height: float) -> Box:
    x = arguments.length("x", x, -LARGEST_SIDE, 2 * LARGEST_SIDE)
    y = arguments.length("y", y, -LARGEST_SIDE, 2 * LARGEST_SIDE)
    across = arguments.length("width", width, 0, 2 * LARGEST_SIDE) >> 1
    down = arguments.length("height", height, 0, 2 * LARGEST_SIDE) >> 1
    return x - across, y - down, x + across, y + down


def _limit(count: int | None) -> int:
    return MOST_DROPS if count is None else arguments.whole("count", count, 0, 1_000_000)


def _drops_in(pool: Pool, box: Box) -> Iterator[int]:
    left, top, right, bottom = box
    for drop in range(1, pool.count + 1):
        if top <= pool.y[drop] < bottom and left <= pool.x[drop] < right:
            yield drop


def _free_places(pool: Pool, box: Box, others: list[int]) -> Iterator[tuple[int, int]]:
    """Of a honeycomb in the box, those that are clear of walls and of the other drops."""
    spacing = pool.spacing
    near = spacing * 3 // 4
    middle_x, middle_y = pool.left + pool.right >> 1, pool.top + pool.bottom >> 1
    columns = _spread(box[0], box[2], pool.space.width, spacing)
    rows = _spread(box[1], box[3], pool.space.height, spacing)
    shift = spacing >> 2 if len(columns) > 1 < len(rows) else 0
    for y in rows:
        y = max(pool.top, min(y, pool.bottom))
        taken = [pool.x[drop] for drop in others if -near < pool.y[drop] - y < near]
        shift = -shift
        for x in columns:
            x = max(pool.left, min(x + shift, pool.right))
            if pool.radius and normalize(x - middle_x, y - middle_y) >= middle_x - pool.left:
                continue
            if not any(-near < other - x < near for other in taken) and (
                not pool.fences or pool.fences.is_clear(x, y)
            ):
                yield x, y


def _spread(start: int, end: int, side: int, pitch: int) -> range:
    """As many places as fit between the two and in the world, and one in any gap at all."""
    start, end = max(start, 0), min(end, side)
    count = max(1, (end - start) // pitch) if start < end else 0
    first = start + end - (count - 1) * pitch >> 1
    return range(first, first + count * pitch, pitch)
