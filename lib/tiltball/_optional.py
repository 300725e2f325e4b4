"""The code that only some worlds need. A small heap cannot hold all of it at once."""

from __future__ import annotations

import sys

from .settings import _unload

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# By the part of a world that needs them.
_MODULES = {
    "crowd": "physics._supports physics._solver physics._pile physics._impact physics._crowd",
    "course": "physics._chart physics._capsule physics._course physics._obstacles"
    " physics._regions view._capsules view._scenery",
    "flocks": "physics._flock physics._emitter",
}


def parts_of(world: Any) -> list[str]:
    return [part for part in _MODULES if world and getattr(world._space, part)]


def unload_all_but(parts: list[str]) -> None:
    for part, modules in _MODULES.items():
        for module in () if part in parts else modules.split():
            if "tiltball." + module in sys.modules:
                _unload("tiltball." + module)


def load_only(parts: list[str]) -> bool:
    """Returns whether that changed what is loaded."""
    before = sorted(sys.modules)
    unload_all_but(parts)
    try:
        for part in parts:
            for module in _MODULES[part].split():
                __import__("tiltball." + module)
    except MemoryError:
        pass
    return sorted(sys.modules) != before
