"""Finds the balls that may have met, by sorting them along a line and sweeping it."""

from __future__ import annotations

from ._fixed import PIXEL, TOP_SPEED
from ._impact import meet
from ._pile import Pile
from ._state import FAR
from ._walls import STOPPED_X, STOPPED_Y, confine

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._state import Body, Space


class Crowd:
    def __init__(self, space: Space) -> None:
        self.space = space
        self.pile = Pile(space)
        self.order: list[Body] = []  # by `high`
        self.widest = 0
        self.link_bytes = 0
        self.vacant: list[tuple[int, int]] = []

    def add(self, ball: Body) -> None:
        number = len(self.order)
        if number == 8 * self.link_bytes:
            self.link_bytes += 16
            for other in self.order:
                other.links.extend(bytes(16))
        ball.links = bytearray(self.link_bytes)  # a bit for each ball that it may lean on
        ball.link_byte, ball.link_bit = (
            self.vacant.pop() if self.vacant else (number >> 3, 1 << (number & 7))
        )
        ball.high = ball.linked = 0
        ball.reach = ball.kind.reach
        ball.jostled = False
        self.pile.reserve(len(self.order) + 1)
        self.order.append(ball)
        self.space.wake(ball)
        self._note_sizes()

    def remove(self, ball: Body) -> None:
        self.pile.unlink(ball)
        self.order.remove(ball)
        self.vacant.append((ball.link_byte, ball.link_bit))

    def _note_sizes(self) -> None:
        radii = [kind.radius for kind in self.space.kinds if kind.collides]
        self.widest = 2 * max(radii)
        # Moving less than its own width, no ball can pass another's centre unnoticed.
        self.space.safe_pace = min(min(radii) * 15 // 8, 12 * PIXEL)

    def move_in_parts(self, split: int) -> None:
        """Cuts the step into 2^split, so that fast balls meet things in the right order."""
        space = self.space
        space.split = split
        for ball in self.order:
            ball.stopped = 0
        for done in range(1, (1 << split) + 1):
            space.parts_done = done
            for ball in self.order:
                if ball.awake:
                    dx = 0 if ball.stopped & STOPPED_X else _slice(ball.vx, done, split)
                    dy = 0 if ball.stopped & STOPPED_Y else _slice(ball.vy, done, split)
                    if space.course is None:
                        ball.x += dx
                        ball.y += dy
                        confine(space, ball)
                    else:
                        space.course.travel(ball, dx, dy)
            self.collide()
        space.split = 0
        space.parts_done = 1

    def collide(self) -> None:
        """Resolves the hits of the move just made.

        The line is x + y/2, so that a row along any wall is spread out on it. Each ball covers
        the stretch from `low` to `high` that it passed over. The order changes little between
        steps, so one loop keeps it by insertion and looks back at the balls still in reach.
        """
        # The busiest locals come first: a board reaches its first 16 fastest.
        ball = other = self.order[0] if self.order else self
        x = y = low = high = index = back = 0
        order = self.order
        split = self.space.split
        highest = highest_awake = -FAR
        far = self.widest + min(2 * self.space.pace >> split, 2 * TOP_SPEED)
        near = -far
        for ball in order:
            x = ball.x
            y = ball.y
            if ball.awake:
                high = x + (y >> 1)
                low = (ball.vx + (ball.vy >> 1)) >> split
                back = ball.reach
                if low > 0:
                    low = high - low - back
                    high += back
                else:
                    high, low = high - low + back, high - back
                ball.high = high
                if high > highest_awake:
                    highest_awake = high
            else:
                high = ball.high
                low = x + (y >> 1) - ball.reach
                if low >= highest_awake:
                    low = high  # only sleepers are in reach
            if highest > low:
                back = index
                while back:
                    back -= 1
                    other = order[back]
                    if other.high <= low:
                        break
                    if other.high > high:
                        order[back] = ball
                        order[back + 1] = other
                    if (
                        near < other.y - y < far
                        and not other.links[ball.link_byte] & ball.link_bit
                        and near < other.x - x < far
                    ):
                        meet(self, other, ball)
            if high > highest:
                highest = high
            index += 1  # noqa: SIM113 - enumerate allocates


def _slice(speed: int, done: int, split: int) -> int:
    """One part of a move. The parts add up to exactly the whole, alike for both signs."""
    size = speed if speed > 0 else -speed
    size = (size * done >> split) - (size * (done - 1) >> split)
    return size if speed > 0 else -size
