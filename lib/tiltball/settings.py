"""The owner's choices: the TILTBALL_ lines of settings.toml, listed in docs/settings.md."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_LARGEST_FILE = 32768
_LONGEST_LINE = 256
_MOST_LINES = 100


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
    if size > _LARGEST_FILE:
        config.problems.append("settings.toml is over 32 KB, so it is not read")
    elif size:
        _read(path, config)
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


def _read(path: str, config: Settings) -> None:
    lines = []
    rest = b""
    try:
        with open(path, "rb") as file:
            # In pieces, so that other programs' lines never fill the heap.
            while True:
                piece = file.read(512)
                *whole, rest = (rest + piece.replace(b"\r", b"\n")).split(b"\n")
                rest = rest[:_LONGEST_LINE]
                for line in whole if piece else [rest]:
                    key = line.split(b"=")[0].split(b"#")[0].lower()
                    if b"tilt" in key or b"ball" in key or b"t\0i\0l\0t" in key:
                        lines.append(line[:_LONGEST_LINE])
                if not piece or len(lines) > _MOST_LINES:
                    break
    except OSError:
        config.problems.append("settings.toml cannot be read")
        return
    if len(lines) > _MOST_LINES:
        config.problems.append("settings.toml has over 100 TILTBALL_ lines, so it is not read")
    elif lines:
        from tiltball._settings_lines import parse

        parse(lines, config)
        _unload("tiltball._settings_")


def _unload(prefix: str) -> None:
    """Gives back the heap of the modules whose names start so. They can be imported again."""
    for name in [name for name in sys.modules if name.startswith(prefix)]:
        del sys.modules[name]
        package, _, child = name.rpartition(".")
        if hasattr(sys.modules.get(package), child):
            delattr(sys.modules[package], child)
