"""Finds the balls that may have met, by sorting them along an axis and pruning."""

from __future__ import annotations

from .._constants import FAR, TOP_SPEED
from ._impact import meet, separate

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._bodies import Body
    from ._graph import ContactGraph


class BroadPhase:
    def __init__(self, graph: ContactGraph) -> None:
        self.graph = graph
        self.balls: list[Body] = []  # by `high`
        self.in_order = False  # false once the program has added or moved one
        self.widest = 0

    def find_pairs(self) -> None:
        """Calls `meet` for each pair that may have touched in the move just made.

        The axis is x + y/2, so that a row along any edge is spread out on it. Each ball covers
        the stretch from `low` to `high` that it passed over. The order changes little between
        steps, so one loop keeps it by insertion and looks back at the balls that overlap.
        """
        # The busiest locals come first: a board reaches its first 16 fastest.
        ball = other = self.balls[0]
        x = y = low = high = index = back = 0
        self.in_order = True
        balls = self.balls
        graph = self.graph
        halvings = graph.space.halvings
        highest = highest_awake = -FAR
        far = self.widest + min(2 * graph.space.speed_bound >> halvings, 2 * TOP_SPEED)
        near = -far
        for ball in balls:
            x = ball.x
            y = ball.y
            if ball.awake:
                high = x + (y >> 1)
                low = (ball.vx + (ball.vy >> 1)) >> halvings
                back = ball.extent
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
                low = x + (y >> 1) - ball.extent
                if low >= highest_awake:
                    low = high  # only sleepers overlap it
            if highest > low:
                back = index
                while back:
                    back -= 1
                    other = balls[back]
                    if other.high <= low:
                        break
                    if other.high > high:
                        balls[back] = ball
                        balls[back + 1] = other
                    if (
                        near < other.y - y < far
                        and not other.neighbours[ball.slot_byte] & ball.slot_bit
                        and near < other.x - x < far
                    ):
                        meet(graph, other, ball)
                        if graph.overlap:
                            separate(graph, other, ball)
                            x = ball.x  # `meet` can square only a distance under `far`
                            y = ball.y
            if high > highest:
                highest = high
            index += 1  # noqa: SIM113 - enumerate allocates
