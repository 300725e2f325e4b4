"""All loading and unloading of code, by whole packages.

A board keeps every module that it has imported in its heap, which cannot hold all of them. So
code is loaded when it is needed, and unloaded when it has done its work.
"""

from __future__ import annotations

import sys

from ._heap import attempt, keep_reserve, tidy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import ModuleType
    from typing import Any

# The optional packages that have been asked for, and whether the present scene did so.
_needed: dict[str, bool] = {}


def load(name: str) -> ModuleType:
    """Imports a package or a module by its full name, and returns it."""
    if name not in sys.modules:
        attempt(name, load_now, name)
        keep_reserve()
    return sys.modules[name]


def load_now(name: str) -> ModuleType:
    """As `load`, but for what is itself a luxury: nothing gives way to it."""
    tidy()  # so that code fills the heap's lowest gaps, and leaves the rest in one piece
    return __import__(name, None, None, ["__name__"])


def machine_code() -> Any:
    """The module that loads it, or None if this board runs bytecode."""
    return sys.modules.get("tiltball._native")


def kernels(name: str, room: int = 25_000, load: Callable[[str], ModuleType] = load) -> Any:
    """The module of kernels of that full name, as machine code if so many bytes are free.

    It stays until the package that holds it is unloaded.
    """
    return (machine_code() and machine_code().twin_of(name, room)) or load(name)


def unload(name: str, *, for_good: bool = False) -> None:
    """Gives back the heap of a package and its modules, once nothing else refers to them.

    A board's collector takes stale words on the stack for references, and one such word can keep a
    whole module. `for_good` empties the modules too, so none of their code may still be in use.
    """
    for each in [each for each in sys.modules if each == name or each.startswith(name + ".")]:
        if for_good:
            sys.modules[each].__dict__.clear()
        del sys.modules[each]
    parent, _, child = name.rpartition(".")
    if parent in sys.modules and child in sys.modules[parent].__dict__:
        delattr(sys.modules[parent], child)


def need(name: str) -> ModuleType:
    """Loads a package that only some scenes use. The toy unloads it when they are over."""
    _needed[name] = True
    return load(name)


def is_needed(name: str) -> bool:
    return _needed.get(name, False)


def forget_needs() -> None:
    """A new scene begins, and has needed nothing yet."""
    for name in _needed:
        _needed[name] = False


def unload_unneeded(for_good: bool) -> None:
    for name, needed in _needed.items():
        if not needed and name in sys.modules:
            unload(name, for_good=for_good)


def load_needed(for_good: bool) -> bool:
    """Loads what the scene has asked for, as far as there is room. False if it had it all.

    Raises MemoryError if it gets no further.
    """
    before = sorted(sys.modules)
    unload_unneeded(for_good)
    try:
        for name, needed in list(_needed.items()):
            if needed:
                load(name)
    except MemoryError:
        if sorted(sys.modules) == before:
            raise
    return sorted(sys.modules) != before
