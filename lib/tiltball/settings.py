"""The owner's choices: the TILTBALL_ lines of settings.toml, listed in docs/settings.md.

The keys are public. This module is private.
"""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class Settings:
    """Each key is an attribute, in lower case and without TILTBALL_. Unset keys read None."""

    def __init__(self) -> None:
        self.gravity: float = 1
        self.pins: dict[str, str] = {}  # TILTBALL_SDA_PIN is pins["sda"]
        self.problems: list[str] = []

    def __getattr__(self, name: str) -> Any:
        return None


def load(notify: Callable[[str], object] = print, path: str = "/settings.toml") -> Settings:
    """Reads the file. A wrong line is described to `notify`, and its key keeps the default."""
    config = Settings()
    size = _size(path)
    if size > 32768:
        config.problems.append("settings.toml is over 32 KB, so it is not read")
    elif size:
        from tiltball._settings_file import read

        read(path, config)
        _unload("tiltball._settings_")
    if _size(path + ".txt"):
        config.problems.append("settings.toml.txt is not read: rename it to settings.toml")
    for problem in config.problems:
        notify(problem)
    return config


def _size(path: str) -> int:
    try:
        return os.stat(path)[6]
    except OSError:
        return 0


def _unload(prefix: str) -> None:
    """Gives back the heap of the modules whose names start so. They can be imported again."""
    for name in [name for name in sys.modules if name.startswith(prefix)]:
        del sys.modules[name]
        package, _, child = name.rpartition(".")
        if hasattr(sys.modules.get(package), child):
            delattr(sys.modules[package], child)
