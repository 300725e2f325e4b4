"""What happens when a board's heap runs short. Nothing else looks at the heap, or collects it.

Some things only make a program faster, such as machine code and the compositor's buffers. Each is
offered here, and gives way before an error is raised: the last that was offered goes first.
"""

from __future__ import annotations

import gc

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Protocol, TypeVar

    Result = TypeVar("Result")

    class Luxury(Protocol):
        def give_way(self) -> None:
            """Lets go of its heap. The program goes on, but more slowly."""


# Bytes that are left to the program, for its own variables and the garbage of a frame.
_reserve = 4_000
_AMPLE = 150_000  # nothing asks for more
_PIECE = 1024

IS_SOURCE = __file__.endswith(".py")  # which is larger, and must be compiled in the heap

_offered: list[Luxury] = []


def free_bytes() -> int:
    """It takes a collection, which is about 20 ms on a Pico."""
    gc.collect()
    return gc.mem_free()  # type: ignore[attr-defined]


def _measure() -> int:
    """After a reload the heap is in several stretches, and `mem_free` counts only the largest."""
    count = free_bytes()
    if count < _AMPLE:
        pieces: list[bytearray] = []
        try:
            while len(pieces) < _AMPLE // _PIECE:
                pieces.append(bytearray(_PIECE - 32))  # a bytearray takes so many more
        except MemoryError:
            pass
        count = max(count, len(pieces) * _PIECE)
        pieces.clear()
        gc.collect()
    return count


FREE_AT_START = 0 if IS_SOURCE else _measure()  # only the compiled form goes by it


def has_room(count: int) -> bool:
    """For so many bytes and the reserve. It collects only if it must."""
    count += _reserve
    return gc.mem_free() >= count or free_bytes() >= count  # type: ignore[attr-defined]


def set_reserve(count: int) -> None:
    global _reserve
    _reserve = count


def tidy() -> None:
    """Call it before making what will last. Strewn among garbage, that would cut up the heap."""
    gc.collect()


def tidy_if_short() -> None:
    """The same, between many small things."""
    if hasattr(gc, "mem_free"):  # the physics alone also runs on a desktop's Python
        has_room(20_000)


def offer(luxury: Luxury) -> None:
    if luxury not in _offered:
        _offered.append(luxury)


def withdraw(luxury: Luxury) -> None:
    if luxury in _offered:
        _offered.remove(luxury)


def keep_reserve(more: int = 0) -> None:
    """Call it when something has grown. It is slow, so not for every small thing."""
    while _offered and not has_room(more):
        _offered.pop().give_way()


def attempt(purpose: str, action: Callable[..., Result], *arguments: object) -> Result:
    """Returns `action(*arguments)`, which must be safe to repeat after a MemoryError."""
    while True:
        try:
            return action(*arguments)
        except MemoryError:
            if not _offered:
                break
        _offered.pop().give_way()
    raise shortage(purpose)


def shortage(purpose: str) -> MemoryError:
    """The error that names the cause, and its cure."""
    free = free_bytes()
    if IS_SOURCE:
        cure = "Run: tiltball deploy"
    elif free > 20_000:
        cure = "They are in small pieces: make large things first, and call kit.preload()"
    else:
        cure = "Use fewer things, or fewer kinds of thing"
    return MemoryError(f"no memory for {purpose}, with {free} bytes free. {cure}")
