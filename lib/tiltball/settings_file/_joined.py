"""Finds a setting that was appended to a file whose last line had no line ending."""

from __future__ import annotations

from ._keys import KEYS, PREFIX

_NAME_LETTERS = b"abcdefghijklmnopqrstuvwxyz0123456789_"


def split_joined(line: bytes) -> tuple[bytes, str]:
    """The line up to any setting that is joined to it, and words for that, or "".

    The words hold nothing from the file, since the rest of the line may be a password.
    """
    lowered, prefix = line.lower(), PREFIX.lower().encode()
    quote = 0
    escaped = in_comment = past_key = False
    for at, byte in enumerate(lowered):
        if quote:
            quote = 0 if byte == quote and not escaped else quote
            escaped = quote == ord('"') and byte == ord("\\") and not escaped
            continue
        # In a comment, a key that stands apart is one that the owner has switched off.
        apart = in_comment and lowered[at - 1 : at] not in _NAME_LETTERS + b".!?)"
        if (past_key or in_comment) and not apart and lowered.startswith(prefix, at):
            rest, equals, _ = lowered[at + len(prefix) :].partition(b"=")
            name = rest.strip()
            if equals and name and not name.strip(_NAME_LETTERS):
                key = PREFIX + name.decode().upper() if name.decode() in KEYS else "A setting"
                return line[:at], f"{key} is joined to the line before: start it on a new line"
        if not in_comment:
            in_comment = byte == ord("#")
            past_key = past_key or byte in (ord("="), ord("]"))
            quote = byte if byte in (ord('"'), ord("'")) else 0
    return line, ""
