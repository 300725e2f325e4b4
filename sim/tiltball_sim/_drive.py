"""Lays out a temporary CIRCUITPY folder, so that a run changes none of the user's files."""

import codecs
import json
import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from ._errors import UserError
from .build.payload import as_deployed, driver_files, library_files, start_files

CODE_NAMES = ("code.txt", "code.py", "main.py", "main.txt")  # in the order a board tries them
BOOT_NAMES = ("boot.py", "boot.txt")
LARGEST_DRIVE = 32 << 20  # twice the flash of any board here
MOST_FILES = 5000

_KEY = re.compile(r"[A-Za-z0-9_-]+")
_LINE_KEY = re.compile(rb"\s*([A-Za-z0-9_-]+)\s*=")


@dataclass(frozen=True)
class Drive:
    """The recipe for a drive. With no program and no folder it holds the toy."""

    program: Path | None = None  # becomes code.py
    folder: Path | None = None  # laid out like CIRCUITPY
    files: Mapping[str, bytes | str | Path | None] = field(default_factory=dict)  # None: left out
    defaults: Mapping[str, object] = field(default_factory=dict)  # unless settings.toml has them
    overrides: Mapping[str, object] = field(default_factory=dict)  # whatever settings.toml has
    on_firmware: bool = False  # the installed library and drivers go on as `deploy` writes them
    source: bool = False  # and as `deploy --source` does

    def write(self, target: Path, before: Mapping[str, bytes] | None = None) -> dict[str, bytes]:
        """Fill the folder `target`, and return its files. Pass those as `before` to update it.

        An update touches only what has changed, so files that the board wrote stay.
        """
        before, contents = before or {}, self._contents()
        for name in before.keys() - contents.keys():
            (target / name).unlink(missing_ok=True)
        for name, data in contents.items():
            if data != before.get(name):
                (target / name).parent.mkdir(parents=True, exist_ok=True)
                (target / name).write_bytes(data)
        return contents

    def stamps(self) -> dict[Path, tuple[int, int]]:
        """Differs after any of the files behind the drive has been saved, added or removed."""
        paths = (*self.sources().values(), *self.files.values())
        found = {path: path.stat() for path in paths if isinstance(path, Path)}
        return {path: (stat.st_mtime_ns, stat.st_size) for path, stat in found.items()}

    def sources(self) -> dict[str, Path]:
        """The files that the drive is made from, by their names on it."""
        own = self._own()
        return self._installed(own) | own

    def _own(self) -> dict[str, Path]:
        own = dict(_walk(self.folder)) if self.folder else start_files()
        if self.program:
            own = {name: path for name, path in own.items() if name not in CODE_NAMES}
            own["code.py"] = self.program
        return own

    def _installed(self, own: Mapping[str, Path]) -> dict[str, Path]:
        """The library and the drivers, but for those that the user brings."""
        taken = {_module(name) for name in (*own, *self.files) if self.files.get(name, 1)}
        installed = library_files() | driver_files()
        return {name: path for name, path in installed.items() if _module(name) not in taken}

    def _contents(self) -> dict[str, bytes]:
        own = self._own()
        contents = {name: read_file(path) for name, path in self._installed(own).items()}
        if self.on_firmware:
            contents = as_deployed(contents, source=self.source)
            for name in (name for name in self.files if name.endswith(".py")):
                contents.pop(f"{name.removesuffix('.py')}.mpy", None)  # left out in either form
        contents |= {name: read_file(path) for name, path in own.items()}
        for name, data in self.files.items():
            if PurePosixPath(name).is_absolute() or ".." in PurePosixPath(name).parts:
                raise UserError(f"{name!r} is not a path inside the drive.")
            if data is None:
                contents = {n: d for n, d in contents.items() if not f"{n}/".startswith(f"{name}/")}
            elif isinstance(data, Path):
                contents[name] = read_file(data)
            else:
                contents[name] = data.encode() if isinstance(data, str) else data
        if not any(name in contents for name in CODE_NAMES):
            raise UserError(f"{self.folder or 'The drive'} has no code.py or main.py to run.")
        if self.defaults or self.overrides:
            text = contents.get("settings.toml", b"")
            contents["settings.toml"] = merge_settings(text, self.defaults, self.overrides)
        return contents


def read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_DRIVE + 1)
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from error
    if len(data) > LARGEST_DRIVE:
        raise UserError(f"{path} is larger than {LARGEST_DRIVE >> 20} MB.")
    return data


def merge_settings(
    text: bytes, defaults: Mapping[str, object], overrides: Mapping[str, object]
) -> bytes:
    """Add keys to a settings.toml. Its other lines keep their bytes and their numbers."""
    mark = codecs.BOM_UTF8 if text.startswith(codecs.BOM_UTF8) else b""
    lines = text.removeprefix(mark).splitlines(keepends=True)
    end = next((n for n, line in enumerate(lines) if line.lstrip().startswith(b"[")), len(lines))
    present = [(found := _LINE_KEY.match(line)) and found[1].decode().upper() for line in lines]
    replaced = {key.upper() for key in overrides}
    kept = [b"\n" if present[n] in replaced else lines[n] for n in range(end)]
    wanted = {k: v for k, v in defaults.items() if k.upper() not in {*present[:end], *replaced}}
    added = [_settings_line(key, value) for key, value in {**wanted, **overrides}.items()]
    if added and kept and not kept[-1].endswith(b"\n"):
        kept[-1] += b"\n"
    return mark + b"".join(kept + added + lines[end:])


def _settings_line(key: str, value: object) -> bytes:
    if not _KEY.fullmatch(key):
        raise UserError(f"{key!r} is not a settings key: use letters, digits and underscores.")
    text = str(value).lower() if isinstance(value, bool) else str(value)
    # Whole numbers and strings are all that every version of CircuitPython reads.
    if not re.fullmatch(r"0|-?[1-9][0-9]*", text):
        text = json.dumps(text, ensure_ascii=False)
    return f"{key} = {text}\n".encode(errors="replace")


def _module(name: str) -> str:
    """The top-level module that a file on the drive belongs to."""
    first, slash, _ = name.removeprefix("lib/").partition("/")
    if not name.endswith((".py", ".mpy")):
        return ""
    return first if slash else first.rpartition(".")[0]


def _walk(folder: Path) -> Iterator[tuple[str, Path]]:
    if not folder.is_dir():
        raise UserError(f"{folder} is not a folder.")
    size = count = 0
    for parent, folders, names in os.walk(folder, followlinks=True):
        folders[:] = sorted(name for name in folders if not _is_clutter(name))
        for path in (Path(parent, name) for name in sorted(names) if not _is_clutter(name)):
            if path.is_file():
                size += path.stat().st_size
                count += 1
                yield path.relative_to(folder).as_posix(), path
        count += len(folders)
        if size > LARGEST_DRIVE or count > MOST_FILES:
            raise UserError(
                f"{folder} is too large for a CIRCUITPY drive: "
                f"the limits are {LARGEST_DRIVE >> 20} MB and {MOST_FILES} files."
            )


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name in ("__pycache__", "System Volume Information")
