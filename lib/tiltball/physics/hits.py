"""Keeps a step's hits until it is over, so that the program may change the world as it hears.

It is loaded for a program's first `on_hit`.
"""

from __future__ import annotations

from ._constants import PIXEL, const
from ._handles import space_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from ._space import Space

    Listener = Callable[[Any, Any, int], object]

# The queue is in small blocks, since a well-used heap has no large gap. A hit has these slots.
_BODY = const(0)
_OTHER = const(1)
_SPEED = const(2)
_SLOTS = const(3)
_BLOCK = const(16)  # hits

_ROOM = const(32)
_ROOM_A_BODY = const(4)


class Hits:
    def __init__(self, space: Space) -> None:
        self.listener: Listener | None = None
        self.delivering = False
        self.space = space
        self.blocks: list[list[Any]] = []
        self.room = self.used = 0

    def grow(self, coming: int) -> None:
        """Makes room for the hits of the bodies that there are, and of so many more."""
        room = max(self.room, _ROOM + _ROOM_A_BODY * (len(self.space.slots) + coming))
        while _BLOCK * len(self.blocks) < room:
            self.blocks.append([None] * (_SLOTS * _BLOCK))
        self.room = room

    def add(self, body: int, other: object, speed: int) -> None:
        used = self.used
        if used < self.room:
            self.used = used + 1
            block = self.blocks[used // _BLOCK]
            at = used % _BLOCK * _SLOTS
            block[at + _BODY] = self.space.bodies.handle[body]
            block[at + _OTHER] = other
            block[at + _SPEED] = (speed * self.space.rate + PIXEL // 2) // PIXEL or 1

    def deliver(self) -> None:
        used = self.used
        self.used = 0
        self.delivering = True
        try:
            for number in range(used):
                block = self.blocks[number // _BLOCK]
                at = number % _BLOCK * _SLOTS
                body = block[at + _BODY]
                other = block[at + _OTHER]
                # An earlier hit may have led to the removal of either, or of the listener.
                if self.listener and space_of(body) and (isinstance(other, str) or space_of(other)):
                    self.listener(body, other, block[at + _SPEED])
        except TypeError as error:
            # A board cannot ask a function what it takes, and its own message names none.
            if "positional argument" in str(error):
                raise TypeError(f"in the call on_hit(body, other, speed): {error}") from error
            raise
        finally:
            self.delivering = False
