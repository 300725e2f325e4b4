"""The record, kept on the drive, of which files are ours. docs/install.md gives the format.

Anyone can edit it, so its names are only ever looked up, never opened.
"""

import hashlib
import json
from pathlib import Path

from tiltball_sim._errors import UserError

from ._drive import Drive

NAME = "tiltball-manifest.json"
VERSION = 2

_LARGEST = 256 * 1024

# A copy by hand has no manifest. This has how the digest of each earlier .py of ours begins.
_RELEASED = set(Path(__file__).with_name("released_sources.txt").read_text("utf-8").split())
_PREFIX = 12

# A lower-case name, and the digests of the contents that we may have put there.
Manifest = dict[str, set[str]]


class DamagedError(Exception):
    """The file is not a manifest."""


def digest(name: str, data: bytes) -> str:
    """A fingerprint. For text it ignores the line endings that git and editors change."""
    return hashlib.sha256(data if _is_compiled(name) else data.replace(b"\r\n", b"\n")).hexdigest()


def same(name: str, one: bytes | None, other: bytes | None) -> bool:
    """Whether both contents for the file `name` exist, and have the same digest."""
    return one is not None and other is not None and digest(name, one) == digest(name, other)


def was_released(name: str, data: bytes) -> bool:
    return digest(name, data)[:_PREFIX] in _RELEASED


def load(drive: Drive) -> Manifest:
    """The drive's manifest; empty if it has none."""
    path = drive.path(NAME)
    if not path.is_file():
        return {}
    if path.stat().st_size > _LARGEST:
        raise DamagedError
    try:
        document = json.loads(path.read_bytes())
    except (ValueError, RecursionError) as error:
        raise DamagedError from error
    match document:
        case {"version": int(version)} if version > VERSION:
            raise UserError(
                f"{path} was written by a newer tiltball (format {version}; this one knows "
                f"{VERSION}). Upgrade tiltball, or delete that file to go back to this release. "
                "Nothing was written."
            )
        case {"version": 1 | 2 as version, "files": dict(files)} if _are_digests(files):
            kinds = (".py",) if version == 1 else (".py", ".mpy")
            return {n.lower(): set(d) for n, d in files.items() if n.lower().endswith(kinds)}
    raise DamagedError


def dump(manifest: Manifest) -> bytes:
    files = {name: sorted(manifest[name]) for name in sorted(manifest)}
    return json.dumps({"version": VERSION, "files": files}, indent=0).encode() + b"\n"


def _is_compiled(name: str) -> bool:
    return name.lower().endswith(".mpy")


def _are_digests(files: dict[str, object]) -> bool:
    return all(
        isinstance(digests, list) and all(isinstance(item, str) for item in digests)
        for digests in files.values()
    )
