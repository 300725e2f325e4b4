"""Adafruit Blinka's displayio, loaded into a table of its own and wired to the virtual board.

Imported in the usual way it would look for real pins, start a refresh thread and really sleep.
"""

import builtins
import threading
from importlib.machinery import PathFinder
from importlib.util import module_from_spec, resolve_name
from types import SimpleNamespace
from typing import Any

from . import current
from .clock import SECOND
from .core import fourwire, i2cdisplaybus
from .pins import Pin

_PACKAGES = ("bitmaptools", "busdisplay", "displayio", "paralleldisplaybus", "vectorio")


class _NoThread(threading.Thread):
    def start(self) -> None:
        """The virtual clock does the refreshing."""


_modules: dict[str, Any] = {
    "circuitpython_typing": SimpleNamespace(ReadableBuffer=Any, WriteableBuffer=Any),
    "digitalio": SimpleNamespace(),
    "fourwire": fourwire,
    "i2cdisplaybus": i2cdisplaybus,
    "microcontroller": SimpleNamespace(Pin=Pin),
    "threading": SimpleNamespace(Event=threading.Event, RLock=threading.RLock, Thread=_NoThread),
    "time": SimpleNamespace(
        monotonic=lambda: current.machine().clock.now / SECOND,
        sleep=lambda seconds: current.machine().clock.spend(round(seconds * SECOND)),
    ),
}


def load(name: str) -> Any:
    parent, _, child = name.rpartition(".")
    search = load(parent).__path__ if parent else None
    if name not in _modules:
        spec = PathFinder.find_spec(name, search)
        if not (spec and spec.loader):
            raise ImportError(f"{name} is missing from adafruit-blinka-displayio")
        module = _modules[name] = module_from_spec(spec)
        vars(module)["__builtins__"] = _BUILTINS
        spec.loader.exec_module(module)
        if parent:
            setattr(_modules[parent], child, module)
    return _modules[name]


def _import(
    name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
) -> Any:
    if level:
        name = resolve_name("." * level + name, globals["__package__"])
    top = name.partition(".")[0]
    if top not in _PACKAGES and top not in _modules:
        return builtins.__import__(name, fromlist=fromlist)
    module = load(name)
    return module if fromlist else _modules[top]


_BUILTINS = vars(builtins) | {"__import__": _import}

displayio = load("displayio")  # vectorio cannot be imported before it
