"""The command line: find the drive, plan, check, and only then write."""

from __future__ import annotations

import argparse
import platform
import shutil
from functools import partial
from pathlib import Path

from tiltball_sim._errors import UserError
from tiltball_sim.build import compiler, payload
from tiltball_sim.build.bare import without_comments
from tiltball_sim.build.linker import TWIN

from . import _checks
from ._archive import write_archive
from ._board import check_board, is_pico_w
from ._drive import Drive
from ._find import find_drive
from ._plan import Plan
from ._program import Program, read_program
from ._rules import Payload, make_plan
from ._steps import Step

_TRY_AGAIN = "Run the same command again to finish."
_ROOM_FOR_SOURCE = 1.25  # times its size: for whole clusters, the manifest and the owner's files


def add_command(subparsers: argparse._SubParsersAction) -> None:
    """Add the `deploy` sub-command."""
    parser = subparsers.add_parser(
        "deploy",
        help="copy the toy onto a board",
        description="Copy the toy and its drivers onto a board's CIRCUITPY drive. "
        "Any file of yours that has to make way is saved in tiltball-saved/ on the drive.",
    )
    target = parser.add_mutually_exclusive_group()
    target.add_argument(
        "drive",
        metavar="DRIVE",
        nargs="?",
        type=Path,
        help="the drive's path (default: the one board that is plugged in)",
    )
    target.add_argument(
        "--zip",
        metavar="FILE.zip",
        type=Path,
        help="write what an empty drive would get into this file, to be copied by hand",
    )
    parser.add_argument(
        "--source",
        action="store_true",
        help="copy .py files, which can be edited on the drive, in place of compiled .mpy",
    )
    code = parser.add_mutually_exclusive_group()
    code.add_argument(
        "--program", metavar="FILE.py", type=Path, help="install this as code.py, not the toy"
    )
    code.add_argument(
        "--library-only",
        action="store_true",
        help="copy the library and the drivers, and leave code.py alone",
    )
    parser.set_defaults(handler=_deploy)


def _deploy(args: argparse.Namespace) -> int:
    program = read_program(args.program) if args.program else None
    return _to_archive(args, program) if args.zip else _to_drive(args, program)


def _to_drive(args: argparse.Namespace, program: Program | None) -> int:
    drive = Drive(args.drive or find_drive())
    try:
        version = check_board(drive)
        print(f"Deploying to {drive.root}", flush=True)
        reason = _reason_for_source(args.source, version)
        plan = _plan(args, program, version, drive)
        steps = plan.steps()
        _checks.check_writable(drive, steps)
        cure = f"Compiled files are far smaller, but these are source, {reason}."
        _checks.check_space(drive, steps, cure if reason else "Use a board with more flash.")
    except OSError as error:
        raise UserError(f"Cannot read {drive.root}: {error}. Nothing was written.") from error

    _carry_out(drive, steps)

    _report(plan, reason)
    if steps:
        print("Done. Eject the drive before you unplug the board.")
    else:
        print("Already up to date; nothing was written.")
    return 0


def _to_archive(args: argparse.Namespace, program: Program | None) -> int:
    version = compiler.VERSIONS[-1]
    plan = write_archive(args.zip, partial(_plan, args, program, version))
    _report(plan, _reason_for_source(args.source, version))
    print(f"Wrote {args.zip}. Save your own code.py and boot.py from the drive, and delete any")
    print("lib/tiltball there. Then copy what is in the zip's lib, and its other files after that.")
    return 0


def _plan(
    args: argparse.Namespace, program: Program | None, version: int | None, drive: Drive
) -> Plan:
    reason = _reason_for_source(args.source, version)
    shipped = _installed_payload(compiled=not reason)
    # A Pico W's heap has no room for machine code, and its drive has little.
    if not args.zip and is_pico_w(drive):
        for name in [name for name in shipped.library if TWIN in name]:
            del shipped.library[name]
    size = sum(map(len, shipped.sources.values()))
    is_bare = (
        bool(reason)
        and not args.zip
        and shutil.disk_usage(drive.root).total < _ROOM_FOR_SOURCE * size
    )
    if is_bare:
        shipped.library.update({n: without_comments(data) for n, data in shipped.library.items()})
    plan = make_plan(drive, shipped, version, library_only=args.library_only, program=program)
    if is_bare:
        plan.notes.append("The library's comments are left out, since the drive has no room.")
    return plan


def _report(plan: Plan, reason_for_source: str | None) -> None:
    form = f".py source, {reason_for_source}" if reason_for_source else "compiled .mpy files"
    print(f"The library and the drivers are {form}.")
    for note in plan.notes:
        print(note)
    for warning in plan.warnings:
        print(f"Warning: {warning}")


def _reason_for_source(asked: bool, version: int | None) -> str | None:
    if asked:
        return "as --source asks"
    if version not in compiler.VERSIONS:
        return "since the .mpy format of this CircuitPython is not known"
    if not compiler.has_compiler():
        return "since the compiler, mpy-cross, is missing or does not run on this computer"
    return None


def _installed_payload(compiled: bool) -> Payload:
    library = payload.read_files(payload.library_files())
    drivers = payload.read_files(payload.driver_files())
    return Payload(
        library=compiler.compile_files(library) if compiled else library,
        drivers=compiler.compile_files(drivers) if compiled else drivers,
        sources=library | drivers,
        start=payload.read_files(payload.start_files()),
    )


def _carry_out(drive: Drive, steps: list[Step]) -> None:
    total = str(len(steps))
    try:
        for number, step in enumerate(steps, 1):
            print(f"[{number:{len(total)}}/{total}] {step}", flush=True)
            step.apply(drive)
        if steps:
            drive.flush()
    except OSError as error:
        raise UserError(
            f"Writing to {drive.root} failed: {error.strerror or error}. "
            f"{_likely_cause()} {_TRY_AGAIN}"
        ) from error
    except KeyboardInterrupt:
        raise UserError(f"Stopped part-way. {_TRY_AGAIN}") from None


def _likely_cause() -> str:
    if platform.mac_ver()[0].split(".")[:2] in (["14", minor] for minor in "0123"):
        return "macOS 14.0 to 14.3 often fails to write to a small drive: update macOS."
    return "Check that the board is still plugged in."
