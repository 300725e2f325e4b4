"""The owner's choices: the TILTBALL_ lines of settings.toml, listed in docs/settings.md.

The keys are public. This module is private.
"""

from __future__ import annotations

import os

from ._loading import unload

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

ONE_G = 1024  # accelerations are whole numbers, so many to the g
_LARGEST_FILE = 32768  # bytes; reading more would hold up every start
_ST_SIZE = 6  # a board's os.stat gives a plain tuple


class Settings:
    """Each key is an attribute, in lower case and without TILTBALL_. Unset keys read None."""

    scene: str | None
    scenes: list[str] | None
    seconds: int | None
    balls: int | None
    elasticity: float | None
    drag: float | None
    trail: int | None
    axes: tuple[int, int] | None
    level: tuple[int, ...] | None
    usb: str | None
    cpu_mhz: int | None
    native: bool | None
    sound: bool | None
    display: str | None
    width: int | None
    height: int | None
    rotation: int | None
    column_offset: int | None
    row_offset: int | None
    round: bool | None
    bgr: bool | None
    invert: bool | None
    address: int | None
    i2c_khz: int | None
    spi_mhz: float | None
    pressed: str | None

    def __init__(self, values: dict[str, object], problems: list[str]) -> None:
        self.gravity: float = 1
        self.sleep_minutes: float = 10
        self.pins: dict[str, str] = {}  # TILTBALL_SDA_PIN is pins["sda"]
        self.problems = problems
        for name, value in values.items():
            if name.endswith("_pin"):
                self.pins[name.split("_")[0]] = str(value)
            else:
                setattr(self, name, value)

    def __getattr__(self, name: str) -> None:
        return None


def load(notify: Callable[[str], object] = print, path: str = "/settings.toml") -> Settings:
    """Reads the file. A wrong line is described to `notify`, and its key keeps the default.

    Every released boot.py calls this, and one that its owner has edited is never replaced.
    """
    values: dict[str, object] = {}
    problems: list[str] = []
    size = _size(path)
    if size > _LARGEST_FILE:
        problems.append("settings.toml is over 32 KB, so it is not read")
    elif size:
        from .settings_file._file import read

        values, problems = read(path)
        unload("tiltball.settings_file")
    if _size(path + ".txt"):
        problems.append("settings.toml.txt is not read: rename it to settings.toml")
    for problem in problems:
        notify(problem)
    return Settings(values, problems)


def _size(path: str) -> int:
    try:
        return int(os.stat(path)[_ST_SIZE])
    except OSError:
        return 0
