"""The reasons to refuse a drive, all found before anything is written."""

import os
import re
import shutil
import sys
from pathlib import Path, PurePosixPath

from tiltball_sim._errors import UserError
from tiltball_sim.deploy._drive import SCRATCH, Drive
from tiltball_sim.deploy._find import is_mounted_read_only
from tiltball_sim.deploy._steps import Step, Write

_OLDEST = 9
_FOLDER_ENTRY = 128  # bytes that FAT spends on a name of up to 39 characters
_SIDECAR = 4096  # macOS may add this to a file until we remove it


def circuitpython_version(drive: Drive) -> int | None:
    """The major version that the board reports, or None if it reports none."""
    if not drive.root.is_dir():
        raise UserError(f"{drive.root} is not a folder. Give the path of the CIRCUITPY drive.")
    report = drive.read("boot_out.txt")
    if report is None:
        if drive.has("INFO_UF2.TXT"):
            cure = "It is a boot loader's: copy CircuitPython from circuitpython.org onto it first."
        else:
            cure = "Give the top folder of CIRCUITPY. If this is it, reset the board and try again."
        raise UserError(
            f"{drive.root} has no boot_out.txt, so it is not a CircuitPython drive. {cure}"
        )
    found = re.search(rb"CircuitPython ((\d{1,3})\.[\w.-]+)", report)
    if found is None:
        return None
    if int(found[2]) < _OLDEST:
        raise UserError(
            f"{drive.root} runs CircuitPython {found[1].decode()}, and tiltball needs {_OLDEST} "
            "or later. Update the board from circuitpython.org. Nothing was written."
        )
    return int(found[2])


def check_writable(drive: Drive, steps: list[Step]) -> None:
    if not steps:
        return
    if not os.access(drive.root, os.W_OK) or is_mounted_read_only(drive.root):
        raise UserError(
            f"{drive.root} is read-only. If the board's boot.py calls storage.remount(), start "
            "the board in safe mode, which skips boot.py. Otherwise plug it in again; a drive "
            "that stays read-only needs repair. Nothing was written."
        )
    for name in {SCRATCH} | {step.name for step in steps if isinstance(step, Write)}:
        if drive.path(name).is_dir():
            raise _in_the_way(drive.path(name), "a folder where a file belongs")
    for step in steps:
        for folder in _folders(step.name):
            if drive.path(folder).is_file():
                raise _in_the_way(drive.path(folder), "a file where a folder belongs")
        for path in map(drive.path, (step.name, *_folders(step.name))):
            if path.exists() and not os.access(path, os.W_OK):
                raise UserError(f"{path} is read-only. Make it writable. Nothing was written.")


def check_space(drive: Drive, steps: list[Step]) -> None:
    usage = shutil.disk_usage(drive.root)
    needed = _peak_growth(drive, steps, _cluster_size(drive.root, usage.total))
    if needed > usage.free:
        raise UserError(
            f"{drive.root} is too full: this needs {_round_up(needed, 1024) // 1024} KB and "
            f"{usage.free // 1024} KB are free. Move some files off it and empty its trash. "
            "Nothing was written."
        )


def _peak_growth(drive: Drive, steps: list[Step], cluster: int) -> int:
    """The most that the steps add at any moment: a new file is whole before the old one goes."""
    sizes: dict[str, int] = {}
    new_folders: set[str] = set()
    growth = peak = 0
    for step in steps:
        path = drive.path(step.name)
        old = sizes.get(step.name, _round_up(path.stat().st_size, cluster) if path.is_file() else 0)
        new = 0
        if isinstance(step, Write):
            new = _round_up(len(step.data), cluster)
            folders = {name for name in _folders(step.name) if not drive.has(name)} - new_folders
            new_folders |= folders
            growth += cluster * len(folders) + (0 if path.exists() else _FOLDER_ENTRY)
            peak = max(peak, growth + new + max(_SIDECAR, cluster))
        growth += new - old
        sizes[step.name] = new
    return peak


def _cluster_size(root: Path, total: int) -> int:
    if sys.platform == "win32":
        # Python cannot ask there. CircuitPython formats with clusters no larger than these.
        return 1024 if total < 4 * 1024 * 1024 else 4096
    return os.statvfs(root).f_frsize


def _round_up(size: int, unit: int) -> int:
    return -(-size // unit) * unit


def _folders(name: str) -> list[str]:
    return [str(folder) for folder in PurePosixPath(name).parents[:-1]]


def _in_the_way(path: Path, what: str) -> UserError:
    return UserError(f"{path} is {what}. Rename it. Nothing was written.")
