"""The record, kept on the drive, of which files are ours. docs/install.md gives the format.

Anyone can edit it, so its names are only ever looked up, never opened.
"""

import hashlib
import json

from tiltball_sim._errors import UserError
from tiltball_sim.deploy._drive import Drive

NAME = "tiltball-manifest.json"
VERSION = 1

_LARGEST = 256 * 1024

# A lower-case name, and the digests of the contents that we may have put there.
Manifest = dict[str, set[str]]


class DamagedError(Exception):
    """The file is not a manifest."""


def digest(data: bytes) -> str:
    """A fingerprint that ignores the line endings which git and editors change on Windows."""
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()


def same(one: bytes | None, other: bytes | None) -> bool:
    """Whether both files exist and have the same digest."""
    return one is not None and other is not None and digest(one) == digest(other)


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
        case {"version": 1, "files": dict(files)} if all(map(_is_digests, files.values())):
            return {name.lower(): set(digests) for name, digests in files.items()}
    raise DamagedError


def dump(manifest: Manifest) -> bytes:
    files = {name: sorted(manifest[name]) for name in sorted(manifest)}
    return json.dumps({"version": VERSION, "files": files}, indent=0).encode() + b"\n"


def _is_digests(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)
