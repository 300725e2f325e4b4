"""Collects the changes to a drive, and puts them in order.

The order is what makes a cut harmless:

1. the owner's files are saved;
2. the manifest claims both the old and the new contents of all that will change;
3. files that are no longer wanted go, and the new ones are written;
4. the manifest forgets the old contents;
5. code.py is written, so that the toy starts only once all of it is there.
"""

from itertools import count
from pathlib import PurePosixPath

from tiltball_sim.deploy import _manifest
from tiltball_sim.deploy._drive import SCRATCH, Drive
from tiltball_sim.deploy._manifest import Manifest, digest, same
from tiltball_sim.deploy._modules import code_files
from tiltball_sim.deploy._steps import Remove, Step, Write

_SAVED = "tiltball-saved"


class Plan:
    def __init__(self, drive: Drive) -> None:
        self.notes: list[str] = []
        self.warnings: list[str] = []
        self._drive = drive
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
        """Whether we put these very contents here."""
        # Whatever the manifest says, we write only Python source, in lib/ and as start files.
        in_lib = name.startswith("lib/") and name.endswith(".py")
        starts_toy = name in ("boot.py", "code.py") and b"tiltball" in data.lower()
        return (in_lib or starts_toy) and digest(data) in self._before.get(name, ())

    def is_listed(self, name: str) -> bool:
        """Whether we put a file here, edited since or not."""
        return name.endswith(".py") and name in self._before

    def install(self, name: str, data: bytes) -> None:
        """Put a file in place, saving what is there unless it is ours."""
        key = name.lower()
        self._after[key] = {digest(data)}
        present = None if key in self._removals else self._drive.read(name)
        if same(present, data):
            return
        if present is not None:
            self._let_go(key, present)
        self._writes[name] = data
        compiled = name.removesuffix(".py") + ".mpy"
        if "/" in name and self._drive.has(compiled) and compiled not in self._removals:
            self.notes.append(f"Kept your {compiled}, but the board loads the .py beside it.")

    def leave(self, name: str) -> None:
        """Change nothing, but go on remembering the file if it is ours."""
        present = self._drive.read(name)
        if present is not None and self.is_ours(name, present):
            self._after[name] = set(self._before[name])

    def remove(self, name: str, data: bytes) -> None:
        """Remove the file that holds `data`, saving it unless it is ours."""
        self._let_go(name, data)
        self._removals.append(name)

    def retire(self, stem: str, shipped: dict[str, bytes]) -> None:
        """Remove what an earlier release put under `stem` and this one does not ship."""
        retired = self._before.keys() - {name.lower() for name in shipped}
        for name, data in code_files(self._drive, stem).items():
            if name in retired and self.is_ours(name, data):
                self.remove(name, data)
            elif name in retired and self.is_listed(name):
                self.notes.append(f"Kept {name}, which you edited. tiltball no longer uses it.")
        # CircuitPython 9 imports even an empty folder rather than a module of the same name.
        entries = self._drive.entries(stem)
        for folder in reversed(entries):
            inside = f"{folder}/"
            ours = [name for name in retired if name.startswith(inside)]
            staying = (n for n in (*entries, *shipped) if n not in self._removals)
            emptied = ours and not any(name.startswith(inside) for name in staying)
            if emptied and self._drive.path(folder).is_dir():
                self._outgoing |= {name: self._before[name] for name in ours}
                self._removals.append(folder)

    def steps(self) -> list[Step]:
        after = dict(self._after)
        # code.py is written after the last manifest, which must therefore admit both contents.
        if "code.py" in self._writes:
            after["code.py"] = after["code.py"] | self._outgoing.get("code.py", set())
        elif "code.py" in after and after["code.py"] <= self._before.get("code.py", set()):
            after["code.py"] = self._before["code.py"]
        during = {
            name: after.get(name, set()) | self._outgoing.get(name, set())
            for name in after.keys() | self._outgoing.keys()
        }
        changes: list[Step] = [Remove(name) for name in self._removals]
        changes += [Write(name, data) for name, data in self._writes.items() if name != "code.py"]

        steps: list[Step] = [Remove(SCRATCH)] if self._drive.path(SCRATCH).is_file() else []
        steps += [Write(name, data) for name, data in self._saves.items()]
        recorded = self._before
        if changes and during != recorded:
            steps.append(Write(_manifest.NAME, _manifest.dump(during)))
            recorded = during
        steps += changes
        if after != recorded:
            steps.append(Write(_manifest.NAME, _manifest.dump(after)))
        if "code.py" in self._writes:
            steps.append(Write("code.py", self._writes["code.py"]))
        return steps

    def _let_go(self, name: str, data: bytes) -> None:
        if self.is_ours(name, data):
            self._outgoing[name] = {digest(data)}
        else:
            self._save(name, "your")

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
