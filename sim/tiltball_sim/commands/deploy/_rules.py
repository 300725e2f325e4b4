"""Decides what happens to each file: whose it is, and whether it stays."""

from dataclasses import dataclass

from ._drive import Drive
from ._manifest import same
from ._modules import can_load, code_files, imported, is_cut_from, module_name
from ._plan import Plan
from ._program import Program, missing_modules

# Of these packages the drivers use only some modules, so an owner's copy need have no more.
_USED_PARTS = {
    "adafruit_bus_device": ("i2c_device",),
    "adafruit_register": ("i2c_bit", "i2c_bits", "i2c_struct", "i2c_struct_array"),
}


@dataclass(frozen=True)
class Payload:
    """The contents of what we ship, by name on the drive."""

    library: dict[str, bytes]
    drivers: dict[str, bytes]
    sources: dict[str, bytes]  # both of those as .py, whichever form is shipped
    start: dict[str, bytes]


def make_plan(
    drive: Drive,
    payload: Payload,
    version: int | None,
    *,
    library_only: bool,
    program: Program | None,
) -> Plan:
    """What it takes to bring the drive, which runs this major `version`, up to date.

    `program` is the owner's, to be code.py in place of the toy.
    """
    plan = Plan(drive, payload.sources)
    if version is None:
        plan.warnings.append(
            "boot_out.txt names no version. tiltball needs CircuitPython 9 or later."
        )

    drivers: dict[str, dict[str, bytes]] = {}
    for name, data in payload.drivers.items():
        drivers.setdefault(module_name(name).partition(".")[0], {})[name] = data
    for driver, files in drivers.items():
        _add_driver(plan, drive, driver, files, payload.sources | files, version)

    _add_library(plan, drive, payload.library)
    _add_boot(plan, drive, payload.start["boot.py"], create=not library_only and program is None)
    if library_only:
        plan.leave("code.py")
    elif program is None:
        _add_code(plan, drive, payload.start["code.py"], claim=True)
    else:
        _add_code(plan, drive, program.data, claim=False)
        plan.warnings += missing_modules(program, drive, payload.library | payload.drivers)
    return plan


def _add_driver(
    plan: Plan,
    drive: Drive,
    driver: str,
    shipped: dict[str, bytes],
    either_form: dict[str, bytes],
    version: int | None,
) -> None:
    """A driver is ours or the owner's as a whole, since two versions of one do not mix."""
    needed = modules = {module_name(name) for name in shipped}
    if driver in _USED_PARTS:
        needed = modules & {driver, *(f"{driver}.{part}" for part in _USED_PARTS[driver])}
    for stem in (driver, f"lib/{driver}"):  # the order in which the board searches
        in_lib = stem != driver
        present = code_files(drive, stem)
        sources = imported(present)
        broken = [
            name
            for module, name in sources.items()
            if module in modules
            if not can_load(name, present[name], version)
            or is_cut_from(name, present[name], either_form.get(name, b""))
        ]
        # A changed .py is an edit of ours. A changed .mpy is another build, as circup installs.
        ours = all(
            plan.is_listed(name)
            or plan.is_ours(name, present[name])
            or same(name, present[name], shipped.get(name))
            for name in sources.values()
        )
        if broken:
            plan.notes.append(f"Replaced {stem}, which is damaged or is for another CircuitPython.")
            # The broken files go last, so that the run after a cut still finds it broken.
            for name in sorted(present, key=broken.__contains__):
                plan.remove(name, present[name])
        elif present and not (in_lib and ours):
            _keep_driver(plan, drive, driver, stem, missing=sorted(needed - sources.keys()))
            return
    if drive.path(driver).is_dir():
        plan.warnings.append(f"The folder {driver} hides lib/{driver}. Move it off the drive.")
    plan.install_modules(f"lib/{driver}", shipped)


def _keep_driver(plan: Plan, drive: Drive, driver: str, stem: str, missing: list[str]) -> None:
    plan.notes.append(f"Kept your {stem}.")
    if missing:
        plan.warnings.append(
            f"Your {stem} lacks {', '.join(missing)}, which some hardware needs. "
            "To get those, move yours off the drive and deploy again."
        )
    for name in code_files(drive, f"lib/{driver}"):
        plan.leave(name)


def _add_library(plan: Plan, drive: Drive, shipped: dict[str, bytes]) -> None:
    plan.install_modules("lib/tiltball", shipped)
    for name in ("tiltball", "tiltball.py", "tiltball.mpy"):
        if drive.has(name):
            plan.warnings.append(f"{name} at the top of the drive hides lib/tiltball. Rename it.")


def _add_boot(plan: Plan, drive: Drive, data: bytes, *, create: bool) -> None:
    """Any boot file but our unedited one stays: the owner's set-up may depend on it."""
    present = drive.read("boot.py")
    if present is None:
        if drive.has("boot.txt"):  # a boot.py would hide it
            plan.notes.append("Kept your boot.txt. The toy does not need its own boot.py.")
        elif create:
            plan.install("boot.py", data)
    elif same("boot.py", present, data) or plan.is_ours("boot.py", present):
        plan.install("boot.py", data)
    else:
        plan.notes.append("Kept your boot.py. The toy does not need its own.")


def _add_code(plan: Plan, drive: Drive, data: bytes, *, claim: bool) -> None:
    plan.install("code.py", data, claim=claim)
    # CircuitPython runs the first of code.txt, code.py, main.py and main.txt.
    if drive.has("code.txt"):
        plan.warnings.append("code.txt runs instead of code.py. Rename it.")
    for name in ("main.py", "main.txt"):
        if drive.has(name):
            plan.notes.append(f"Kept your {name}, which does not run while there is a code.py.")
