"""Collects the changes to a drive, and puts them in order.

The order is what makes a cut harmless:

1. the owner's files are saved;
2. files that are no longer wanted go, which makes room for the rest;
3. the manifest claims both the old and the new contents of all that will change;
4. the new files are written;
5. the manifest forgets the old contents;
6. code.py is written, so that the toy starts only once all of it is there.
"""

from itertools import accumulate, count
from pathlib import PurePosixPath

from . import _manifest
from ._drive import Drive
from ._manifest import Manifest, digest, same, was_released
from ._modules import code_files, imported, module_name
from ._steps import Remove, Step, Write

_SAVED = "tiltball-saved"


class Plan:
    def __init__(self, drive: Drive, sources: dict[str, bytes]) -> None:
        """`sources` are this release's modules as .py, which are ours even if copied by hand."""
        self.notes: list[str] = []
        self.warnings: list[str] = []
        self._drive = drive
        self._sources = {name.lower(): data for name, data in sources.items()}
        self._saves: dict[str, bytes] = {}
        self._removals: list[str] = []
        self._writes: dict[str, bytes] = {}
        # The manifest as it is now, what it must also claim during the run, and as it ends up.
        self._before: Manifest = {}
        self._outgoing: Manifest = {}
        self._after: Manifest = {}
        try:
            self._before = _manifest.load(drive)
        except _manifest.DamagedError:
            self._save(_manifest.NAME, "the damaged")

    def is_ours(self, name: str, data: bytes) -> bool:
        """Whether we put these very contents here, or they are the source of a release."""
        # Whatever the manifest says, we write only modules in lib/, and the start files.
        starts_toy = name in ("boot.py", "code.py") and b"tiltball" in data.lower()
        listed = digest(name, data) in self._before.get(name, ()) or was_released(name, data)
        is_source = same(name, data, self._sources.get(name))
        return is_source or (listed and (name.startswith("lib/") or starts_toy))

    def is_listed(self, name: str) -> bool:
        """Whether we put a source file here, edited since or not."""
        return name.endswith(".py") and name in self._before

    def install(self, name: str, data: bytes, *, claim: bool = True) -> None:
        """Put a file in place, saving what is there unless it is ours.

        A file that we do not claim is the owner's, so a later run saves it in its turn.
        """
        key = name.lower()
        if claim:
            self._after[key] = {digest(key, data)}
        present = None if key in self._removals else self._drive.read(name)
        if same(key, present, data):
            return
        if present is not None and self.is_ours(key, present):
            self._outgoing[key] = {digest(key, present)}
        elif present is not None:
            self._save(key, "your")
        self._writes[name] = data

    def install_modules(self, stem: str, shipped: dict[str, bytes]) -> None:
        """Make `shipped` what the board imports from `stem`, such as lib/tiltball."""
        present = code_files(self._drive, stem)
        self._clear_rivals(present, shipped)
        self._clear_folders(stem, shipped)
        self._retire(stem, present, shipped)
        for name, data in shipped.items():
            self.install(name, data)

    def leave(self, name: str) -> None:
        """Change nothing, but go on remembering the file if it is ours."""
        present = self._drive.read(name)
        if present is not None and name in self._before and self.is_ours(name, present):
            self._after[name] = set(self._before[name])

    def remove(self, name: str, data: bytes) -> None:
        """Remove the file that holds `data`, saving it unless it is ours."""
        if name not in self._removals:
            if not self.is_ours(name, data) and "/__pycache__/" not in name:
                self._save(name, "your")
            self._removals.append(name)

    def _clear_rivals(self, present: dict[str, bytes], shipped: dict[str, bytes]) -> None:
        """Deal with other files that hold a shipped module, as a .py does beside its .mpy."""
        wanted = {module_name(name): (name.lower(), data) for name, data in shipped.items()}
        for rival, data in present.items():
            module = module_name(rival)
            name, contents = wanted.get(module, (rival, data))
            if name == rival or rival in self._removals:
                continue
            if imported([name, rival])[module] == rival:
                # What the rival hides goes first, or a cut would bring it to light.
                if name in present and not same(name, present[name], contents):
                    self.remove(name, present[name])
                self.remove(rival, data)
            elif self.is_ours(rival, data):
                self.remove(rival, data)
            elif rival.endswith(".mpy") and not same(name, present.get(name), contents):
                self.notes.append(f"Kept your {rival}, but the board loads the .py beside it.")

    def _clear_folders(self, stem: str, shipped: dict[str, bytes]) -> None:
        """Empty each folder that has a shipped module's name, since the board would import it."""
        for name in self._drive.entries(stem):
            if _hides_module(name, shipped) and (data := self._drive.read(name)) is not None:
                self.remove(name, data)

    def _retire(self, stem: str, present: dict[str, bytes], shipped: dict[str, bytes]) -> None:
        """Remove what an earlier release put under `stem` and this one does not ship."""
        retired = self._before.keys() - {name.lower() for name in shipped}
        for name, data in present.items():
            if name not in shipped and self.is_ours(name, data):
                self.remove(name, data)
            elif name in retired and self.is_listed(name) and name not in self._removals:
                self.notes.append(f"Kept {name}, which you edited. tiltball no longer uses it.")
        entries = self._drive.entries(stem)
        for folder in reversed(entries):
            inside = f"{folder}/"
            was_used = any(name.startswith(inside) for name in (*retired, *self._removals))
            staying = (n for n in (*entries, *shipped) if n not in self._removals)
            is_empty = not any(name.startswith(inside) for name in staying)
            unwanted = is_empty and (was_used or _hides_module(inside, shipped))
            if unwanted and self._drive.path(folder).is_dir():
                self._removals.append(folder)

    def steps(self) -> list[Step]:
        after = dict(self._after)
        # code.py is written after the last manifest, which must therefore admit both contents.
        if "code.py" in self._writes:
            if both := after.get("code.py", set()) | self._outgoing.get("code.py", set()):
                after["code.py"] = both
        elif "code.py" in after and after["code.py"] <= self._before.get("code.py", set()):
            after["code.py"] = self._before["code.py"]
        during = {
            name: after.get(name, set()) | self._outgoing.get(name, set())
            for name in after.keys() | self._outgoing.keys()
        }
        writes = [Write(name, data) for name, data in self._writes.items() if name != "code.py"]

        steps: list[Step] = [Remove(name) for name in self._drive.scratch_files(("lib", _SAVED))]
        steps += [Write(name, data) for name, data in self._saves.items()]
        steps += [Remove(name) for name in self._removals]
        recorded = self._before
        if writes and during != recorded:
            steps.append(Write(_manifest.NAME, _manifest.dump(during)))
            recorded = during
        steps += writes
        if after != recorded:
            steps.append(Write(_manifest.NAME, _manifest.dump(after)))
        if "code.py" in self._writes:
            steps.append(Write("code.py", self._writes["code.py"]))
        return steps

    def _save(self, name: str, whose: str) -> None:
        """Save as the first of code.py, code-2.py... that is free or holds the same bytes."""
        data = self._drive.path(name).read_bytes()
        first = PurePosixPath(_SAVED, name)
        for number in count(1):
            saved = str(first if number == 1 else first.with_stem(f"{first.stem}-{number}"))
            if self._drive.read(saved) == data:
                break
            if not self._drive.has(saved) and saved not in self._saves:
                self._saves[saved] = data
                break
        self.notes.append(f"Saved {whose} {name} as {saved}")


def _hides_module(name: str, shipped: dict[str, bytes]) -> bool:
    """Whether it is inside a folder with a module's name. Even an empty one hides the module."""
    folders = accumulate(name.split("/")[:-1], lambda above, folder: f"{above}/{folder}")
    return any(f"{folder}{kind}" in shipped for folder in folders for kind in (".py", ".mpy"))
