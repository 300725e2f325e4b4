"""Waits for the console, which is the only stream that a virtual board has to wait for."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from .. import current
from ..checks import ENOENT, os_error
from ..clock import MS

__all__ = ["POLLERR", "POLLHUP", "POLLIN", "POLLOUT", "poll", "select"]

POLLIN, POLLOUT, POLLERR, POLLHUP = 1, 4, 8, 16

_Found = TypeVar("_Found")


class poll:
    def __init__(self) -> None:
        self._masks: dict[object, int] = {}

    def register(self, stream: object, eventmask: int = POLLIN | POLLOUT, /) -> None:
        _events(stream)
        self._masks[stream] = eventmask

    def unregister(self, stream: object, /) -> None:
        self._masks.pop(stream, None)

    def modify(self, stream: object, eventmask: int, /) -> None:
        if stream not in self._masks:
            raise os_error(ENOENT)
        self._masks[stream] = eventmask

    def poll(self, timeout: int | None = -1, /) -> list[tuple[object, int]]:
        """`timeout` is in milliseconds."""

        def ready() -> list[tuple[object, int]]:
            found = ((stream, mask & _events(stream)) for stream, mask in self._masks.items())
            return [(stream, events) for stream, events in found if events]

        return _await(ready, bool, -1 if timeout is None else timeout)

    def ipoll(self, timeout: int | None = -1, flags: int = 0, /) -> Iterator[tuple[object, int]]:
        found = self.poll(timeout)
        if flags & 1:  # one shot
            self._masks |= {stream: 0 for stream, _ in found}
        return iter(found)


def select(
    rlist: Sequence[object],
    wlist: Sequence[object],
    xlist: Sequence[object],
    timeout: float | None = None,
    /,
) -> tuple[list[object], ...]:
    """`timeout` is in seconds."""

    def ready() -> tuple[list[object], ...]:
        wanted = ((rlist, POLLIN), (wlist, POLLOUT), (xlist, POLLERR | POLLHUP))
        return tuple([each for each in streams if _events(each) & mask] for streams, mask in wanted)

    return _await(ready, any, -1 if timeout is None else 1000 * timeout)


def _events(stream: object) -> int:
    machine = current.machine()
    if stream is not machine.interpreter.serial:
        raise OSError("stream operation not supported")
    return POLLOUT | (POLLIN if machine.rig.console.typed else 0)


def _await(look: Callable[[], _Found], enough: Callable[[_Found], bool], ms: float) -> _Found:
    """What `look` finds once that is enough, or after `ms`. Below 0 there is no limit."""
    clock = current.machine().clock
    end = clock.now + ms * MS
    clock.poll()
    while not enough(found := look()) and (ms < 0 or clock.now < end):
        clock.sleep(MS)
    return found
