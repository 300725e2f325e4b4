"""The two hashes that the firmware has."""

import hashlib
from typing import Any

from ..checks import Native, byte_view

__all__ = ["new"]


def new(name: str, data: Any = b"") -> "Hash":
    if name not in ("sha1", "sha256"):
        raise ValueError("Unsupported hash algorithm")
    result = Hash(name)
    result.update(data)
    return result


class Hash(Native):
    def __init__(self, name: str) -> None:
        self._hash = hashlib.new(name)

    @property
    def digest_size(self) -> int:
        return self._hash.digest_size

    def update(self, data: Any) -> None:
        self._hash.update(byte_view(data))

    def digest(self) -> bytes:
        return self._hash.digest()
