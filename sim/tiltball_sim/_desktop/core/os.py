"""The drive and settings.toml."""

import json
import re
from collections import namedtuple
from stat import S_IFDIR, S_IFREG
from typing import Any

from .. import current
from .sys import RELEASE

__all__ = [
    "chdir",
    "getcwd",
    "getenv",
    "listdir",
    "mkdir",
    "remove",
    "rename",
    "rmdir",
    "sep",
    "stat",
    "statvfs",
    "sync",
    "uname",
    "unlink",
    "urandom",
]

sep = "/"

_Uname = namedtuple("_Uname", "sysname nodename release version machine")
_SETTING = re.compile(r'\s*([\w-]+)\s*=\s*(?:("(?:[^"\\]|\\.)*")|([^#]*))')
_FILE_TIME = 946684800  # the same for every file, so that runs repeat
_BLOCK, _BLOCKS = 512, 2009  # a Pico's drive


def uname() -> Any:
    board = current.machine().rig.board
    return _Uname(board.mcu, board.mcu, RELEASE, RELEASE, f"{board.name} with {board.mcu}")


def urandom(size: int) -> bytes:
    return current.machine().entropy.randbytes(size)


def getenv(key: str, default: Any = None) -> Any:
    """Always a string, as from CircuitPython 10.2."""
    path = current.machine().files.locate("/settings.toml")
    for line in path.read_bytes().decode(errors="replace").split("\n") if path.is_file() else ():
        if line.lstrip().startswith("["):
            break
        if (setting := _SETTING.match(line)) and setting[1] == key:
            if setting[2]:
                return json.loads(setting[2], strict=False)
            bare = setting[3].strip()
            return bare if bare and not bare.startswith('"') else default
    return default


def getcwd() -> str:
    return current.machine().files.folder


def chdir(path: str) -> None:
    listdir(path)  # fails unless it is a folder
    files = current.machine().files
    files.folder = files.absolute(path)


def listdir(path: str = "") -> list[str]:
    with current.machine().files.using(path) as folder:
        return sorted(entry.name for entry in folder.iterdir())


def stat(path: str) -> tuple[int, ...]:
    with current.machine().files.using(path) as found:
        mode, size = (S_IFDIR, 0) if found.is_dir() else (S_IFREG, found.stat().st_size)
    return (mode, 0, 0, 0, 0, 0, size, _FILE_TIME, _FILE_TIME, _FILE_TIME)


def statvfs(path: str) -> tuple[int, ...]:
    files = (each for each in current.machine().files.root.rglob("*") if each.is_file())
    # The desktop runs the library's sources, which a board would have at a third of the size.
    sizes = (file.stat().st_size // (3 if "tiltball" in file.parts else 1) for file in files)
    free = max(0, _BLOCKS - sum(-(-size // _BLOCK) for size in sizes))
    return (_BLOCK, _BLOCK, _BLOCKS, free, free, 0, 0, 0, 0, 255)


def mkdir(path: str) -> None:
    with current.machine().files.using(path, writing=True) as folder:
        folder.mkdir()


def rmdir(path: str) -> None:
    with current.machine().files.using(path, writing=True) as folder:
        folder.rmdir()


def remove(path: str) -> None:
    with current.machine().files.using(path, writing=True) as file:
        file.unlink()


unlink = remove


def rename(old_path: str, new_path: str) -> None:
    files = current.machine().files
    with files.using(old_path, writing=True) as file:
        file.replace(files.locate(new_path))


def sync() -> None:
    """Nothing is held back."""
