"""Decides what happens to each file: whose it is, and whether it stays."""

from dataclasses import dataclass

from tiltball_sim.deploy._drive import Drive
from tiltball_sim.deploy._manifest import same
from tiltball_sim.deploy._modules import can_load, code_files, imported, module_name
from tiltball_sim.deploy._plan import Plan


@dataclass(frozen=True)
class Payload:
    """The contents of what we ship, by name on the drive."""

    library: dict[str, bytes]
    drivers: dict[str, bytes]
    start: dict[str, bytes]


def make_plan(drive: Drive, payload: Payload, version: int | None, *, library_only: bool) -> Plan:
    """What it takes to bring the drive, which runs this major `version`, up to date."""
    plan = Plan(drive)
    if version is None:
        plan.warnings.append("boot_out.txt names no version. tiltball needs CircuitPython 9 or 10.")

    drivers: dict[str, dict[str, bytes]] = {}
    for name, data in payload.drivers.items():
        drivers.setdefault(module_name(name).partition(".")[0], {})[name] = data
    for driver, files in drivers.items():
        _add_driver(plan, drive, driver, files, version)

    _add_library(plan, drive, payload.library)
    _add_boot(plan, drive, payload.start["boot.py"], create=not library_only)
    if library_only:
        plan.leave("code.py")
    else:
        _add_code(plan, drive, payload.start["code.py"])
    return plan


def _add_driver(
    plan: Plan, drive: Drive, driver: str, shipped: dict[str, bytes], version: int | None
) -> None:
    """A driver is ours or the owner's as a whole, since two versions of one do not mix."""
    needed = {module_name(name) for name in shipped}
    for stem in (driver, f"lib/{driver}"):  # the order in which the board searches
        in_lib = stem != driver
        present = code_files(drive, stem)
        sources = imported(present)
        broken = [
            name
            for module, name in sources.items()
            if module in needed and not can_load(name, present[name], version)
        ]
        ours = all(
            in_lib and (plan.is_listed(name) or same(present[name], shipped.get(name)))
            for name in sources.values()
        )
        if broken:
            plan.notes.append(f"Replaced {stem}, which this CircuitPython cannot load.")
            # The broken files go last, so that the run after a cut still finds it broken.
            for name in sorted(present, key=broken.__contains__):
                plan.remove(name, present[name])
        elif not ours:
            _keep_driver(plan, stem, shipped, missing=sorted(needed - sources.keys()))
            return
        elif in_lib:
            plan.retire(stem, shipped)
    if drive.path(driver).is_dir():
        plan.warnings.append(f"The folder {driver} hides lib/{driver}. Move it off the drive.")
    for name, data in shipped.items():
        plan.install(name, data)


def _keep_driver(plan: Plan, stem: str, shipped: dict[str, bytes], missing: list[str]) -> None:
    plan.notes.append(f"Kept your {stem}.")
    if missing:
        plan.warnings.append(
            f"Your {stem} lacks {', '.join(missing)}, which some hardware needs. "
            "To get those, move yours off the drive and deploy again."
        )
    for name in shipped:
        plan.leave(name)


def _add_library(plan: Plan, drive: Drive, shipped: dict[str, bytes]) -> None:
    plan.retire("lib/tiltball", shipped)
    for name, data in shipped.items():
        plan.install(name, data)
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
    elif same(present, data) or plan.is_ours("boot.py", present):
        plan.install("boot.py", data)
    else:
        plan.notes.append("Kept your boot.py. The toy does not need its own.")


def _add_code(plan: Plan, drive: Drive, data: bytes) -> None:
    plan.install("code.py", data)
    # CircuitPython runs the first of code.txt, code.py, main.py and main.txt.
    if drive.has("code.txt"):
        plan.warnings.append("code.txt runs instead of code.py. Rename it to start the toy.")
    for name in ("main.py", "main.txt"):
        if drive.has(name):
            plan.notes.append(f"Kept your {name}, which does not run while there is a code.py.")
