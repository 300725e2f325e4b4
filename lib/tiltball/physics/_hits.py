"""Keeps a step's hits until it is over, so that the program may change the world as it hears."""

from __future__ import annotations

from ._constants import PIXEL, const
from ._handles import space_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from ._bodies import Body
    from ._space import Space

    Listener = Callable[[Any, Any, int], object]

# The queue is flat, with these slots for each hit.
_BODY = const(0)
_OTHER = const(1)
_SPEED = const(2)
_SLOTS = const(3)

# What lies or rolls on something meets it with one step of gravity. A hit takes more than this.
_STEPS_OF_GRAVITY = const(2)

_ROOM = const(32)
_ROOM_A_BODY = const(4)


def is_hit(space: Space, speed: int, pull: int) -> bool:
    """The one rule, for every pair of things. `pull` is gravity along the normal."""
    return speed > _STEPS_OF_GRAVITY * abs(pull) and speed >= PIXEL // space.rate


class Hits:
    def __init__(self, space: Space) -> None:
        self.listener: Listener | None = None
        self.delivering = False
        self.space = space
        self.queue: list[Any] = []
        self.used = 0

    def grow(self) -> None:
        room = _ROOM + _ROOM_A_BODY * len(self.space.bodies)
        self.queue.extend([None] * (_SLOTS * room - len(self.queue)))

    def judge(self, body: Body, other: object, speed: int, pull: int) -> None:
        if body.handle and is_hit(self.space, speed, pull):
            self.add(body, other, speed)

    def add(self, body: Body, other: object, speed: int) -> None:
        used = self.used
        if used < len(self.queue):
            self.queue[used + _BODY] = body.handle
            self.queue[used + _OTHER] = other
            self.queue[used + _SPEED] = (speed * self.space.rate + PIXEL // 2) // PIXEL
            self.used = used + _SLOTS

    def deliver(self) -> None:
        queue = self.queue
        used = self.used
        self.used = 0
        self.delivering = True
        try:
            for index in range(0, used, _SLOTS):
                body = queue[index + _BODY]
                other = queue[index + _OTHER]
                # An earlier hit may have led to the removal of either, or of the listener.
                if self.listener and space_of(body) and (isinstance(other, str) or space_of(other)):
                    self.listener(body, other, queue[index + _SPEED])
        finally:
            self.delivering = False
