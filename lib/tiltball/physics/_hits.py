"""Keeps a step's hits until it is over, so that the program may change the world as it hears."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from ._state import Body, Space


class Hits:
    def __init__(self, space: Space, listener: Callable[[Any, Any, int], object]) -> None:
        self.listener = listener
        self.delivering = False
        self.space = space
        self.queue: list[Any] = []
        self.used = 0
        self.grow()

    def grow(self) -> None:
        """Makes room for 32 hits, and 4 more for each body."""
        self.queue.extend([None] * (3 * (32 + 4 * len(self.space.bodies)) - len(self.queue)))

    def add(self, body: Body, other: object, speed: int) -> None:
        used = self.used
        if used < len(self.queue):
            self.queue[used] = body.handle
            self.queue[used + 1] = other
            self.queue[used + 2] = (speed * self.space.rate + 0x4000) >> 15
            self.used = used + 3

    def deliver(self) -> None:
        queue = self.queue
        used = self.used
        self.used = 0
        self.delivering = True
        try:
            for index in range(0, used, 3):
                body = queue[index]
                other = queue[index + 1]
                # An earlier hit may have led to the removal of either, or of the listener.
                if self.space.hits is not self:
                    break
                if body._space is not None and (isinstance(other, str) or other._space is not None):
                    self.listener(body, other, queue[index + 2])
        finally:
            self.delivering = False
