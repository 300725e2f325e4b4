"""Splits a line of settings.toml into its key and value, however it was typed or saved."""

from __future__ import annotations

from ._file import LONGEST_LINE
from ._keys import KEYS, PREFIX

_LONGEST_QUOTE = 20  # characters of a wrong value that are shown

# What editors and word processors put in place of plain characters, in UTF-8.
_LOOKALIKES = (
    (b"\xef\xbb\xbf \xe2\x80\x8b", b""),  # byte-order mark, zero-width space
    (b"' \xe2\x80\x98 \xe2\x80\x99 \xe2\x80\x9c \xe2\x80\x9d \xe2\x80\x9e", b'"'),  # quotes
    (b"\xe2\x80\x93 \xe2\x88\x92", b"-"),  # dash, minus sign
    (b"\xc2\xa0 \t", b" "),  # no-break space, tab
)


def parse(line: bytes, values: dict[str, object], explain: bool) -> str:
    """Adds the line's value to `values`, or else returns what is wrong with it.

    Without `explain` an unknown key is passed over, as finding the nearest one is slow.
    """
    key, equals, text = _plain(line).partition("=")
    key = key.strip(' "').upper()
    name = key[len(PREFIX) :].lower()
    if not (equals and key.startswith(PREFIX) and name in KEYS):
        if not explain:
            return key if key.startswith(PREFIX) else ""
        from ._typos import describe

        return describe(key, bool(equals))
    if len(line) > LONGEST_LINE:
        return f"{key} is on a line of over {LONGEST_LINE} characters"

    text = text.strip()
    if len(text) > 1 and text[0] == text[-1] == '"':
        text = text[1:-1].strip()
    try:
        value = KEYS[name].read(text.lower())
    except (ValueError, OverflowError):
        # Another key may have run into this line, and its value may be a password.
        shown = text.split("=")[0][:_LONGEST_QUOTE] or "empty"
        return f"{key} must be {KEYS[name].allowed}, not {shown}"

    # The first line wins, as it does for CircuitPython's own keys.
    if values.setdefault(name, value) != value:
        return f"{key} is set twice: the first is used"
    return ""


def _plain(line: bytes) -> str:
    """The line in printable ASCII, which is all that the screen's font has."""
    if min(line) < 32 or max(line) > 126 or b"'" in line:
        for lookalikes, plain in _LOOKALIKES:
            for lookalike in lookalikes.split(b" "):
                line = line.replace(lookalike, plain)
        line = bytes(byte if 32 <= byte < 127 else ord("?") for byte in line)
    return line.decode().strip()
