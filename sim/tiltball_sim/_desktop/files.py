"""The CIRCUITPY drive as a program sees it."""

import posixpath
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any
from weakref import WeakSet

from .checks import EEXIST, EIO, EISDIR, ENOENT, EROFS, os_error


class Files:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.folder = "/"
        self.writable = False
        self._opened: WeakSet[IO[Any]] = WeakSet()

    def absolute(self, path: str) -> str:
        return posixpath.normpath(posixpath.join(self.folder, path))

    def locate(self, path: str) -> Path:
        """Where `path` is on the desktop. As on FAT, the case of its letters does not matter."""
        found = self.root
        for part in filter(None, self.absolute(path).split("/")):
            if "\\" in part or ":" in part:
                raise os_error(ENOENT)
            if not (found / part).exists() and found.is_dir():
                names = (entry.name for entry in found.iterdir())
                part = next((name for name in names if name.lower() == part.lower()), part)
            found /= part
        return found

    def open(self, file: str, mode: str = "r", buffering: int = -1, encoding: Any = None) -> Any:
        with self.using(file, writing=bool(set(mode) & set("wax+"))) as path:
            if "b" in mode:
                opened = path.open(mode)
            else:
                opened = path.open(mode, encoding="utf-8", newline="\n")
        self._opened.add(opened)
        return opened

    @contextmanager
    def using(self, path: str, writing: bool = False) -> Iterator[Path]:
        """Turns the desktop's errors into a board's."""
        if writing and not self.writable:
            raise os_error(EROFS)
        try:
            yield self.locate(path)
        except OSError as error:
            known = error.errno in (ENOENT, EEXIST, EISDIR)
            number = ENOENT if isinstance(error, NotADirectoryError) else EIO
            raise os_error(error.errno if known and error.errno else number) from None

    def reset(self) -> None:
        self.folder = "/"
        for file in list(self._opened):
            file.close()
