"""What CircuitPython would import from a drive, and whether it could load it."""

import ast
import re
import warnings
from collections.abc import Iterable
from pathlib import PurePosixPath

from tiltball_sim.build import compiler

from ._drive import Drive
from ._mpy_file import is_whole


def module_name(name: str) -> str:
    """The module that a file holds: lib/a/b.mpy holds a.b."""
    path = name.lower().removeprefix("lib/").rpartition(".")[0]
    return path.removesuffix("/__init__").replace("/", ".")


def code_files(drive: Drive, stem: str) -> dict[str, bytes]:
    """The .py and .mpy files of the module or package at `stem`, such as lib/adafruit_lis3dh."""
    files = {}
    for name in (f"{stem}.py", f"{stem}.mpy", *drive.entries(stem)):
        path = PurePosixPath(name)
        if path.suffix in (".py", ".mpy") and not path.name.startswith("."):
            data = drive.read(name)
            if data is not None:
                files[name] = data
    return files


def imported(names: Iterable[str]) -> dict[str, str]:
    """The file that each module comes from: a package hides a module, and a .py its .mpy."""
    weakest_first = sorted(names, key=lambda name: ("/__init__." in name, name.endswith(".py")))
    return {module_name(name): name for name in weakest_first}


def can_load(name: str, data: bytes, version: int | None) -> bool:
    """False for a driver that this major version of CircuitPython is known to reject."""
    if name.endswith(".mpy"):
        if len(data) < 4 or data[:1] != b"C" or data[1] < compiler.FORMAT:
            return False
        if data[1] > compiler.FORMAT and version in compiler.VERSIONS:
            return False
        if data[1:3] == bytes([compiler.FORMAT, 0]) and not is_whole(data):
            return False
    elif not _parses(data):
        return False
    # Version 10 dropped displayio.Display for busdisplay. An .mpy spells out its names too.
    words = set(re.findall(rb"\w+", data))
    uses_old_base = {b"displayio", b"Display"} <= words and b"busdisplay" not in words
    return version == 9 or not uses_old_base


def is_cut_from(name: str, data: bytes, whole: bytes) -> bool:
    """Whether a copy of `whole` stopped early. Flash that was never written reads as 00 or FF."""
    if "/__init__." in name and not data:
        return False  # as many packages' are
    return not data.startswith(whole) and whole.startswith(data.rstrip(b"\x00\xff"))


def _parses(source: bytes) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(source.decode("utf-8-sig", "replace"))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True
