"""Functions to call when the program ends."""

from collections.abc import Callable
from functools import partial

from .. import current

__all__ = ["register", "unregister"]


def register(func: Callable[..., object], /, *args: object, **kwargs: object) -> Callable:
    if not callable(func):
        raise TypeError(f"'{type(func).__name__}' object isn't callable")
    current.machine().interpreter.at_exit.append(partial(func, *args, **kwargs))
    return func


def unregister(func: Callable[..., object], /) -> None:
    calls = current.machine().interpreter.at_exit
    calls[:] = [call for call in calls if call.func is not func]
