"""Says what is wrong with a line whose key is not one of ours, if it was meant to be."""

from __future__ import annotations

from ._keys import KEYS, PREFIX

_SLIP = 2  # so many wrong letters are a slip, and more are another word
_LONGEST_KEY = 32  # characters of an unknown key that are shown


def describe(start: str, has_value: bool) -> str:
    """`start` is the line up to its equals sign, if it has one, in upper case.

    Another program's line gives "". Only a key is ever quoted, since a value may be a password.
    """
    if start.replace(" ", "") == "[TILTBALL]":
        return "[tiltball] is not read: start each key with TILTBALL_"
    words = start.replace(":", " ").replace('"', " ").split()
    if words[0] in ("EXPORT", "SET"):
        words.pop(0)
    key = ("_".join(words[:2]) if words[0] == "TILTBALL" else words[0])[:_LONGEST_KEY]
    known = [PREFIX + name.upper() for name in KEYS]
    if key in known:
        return f"Write {key} = value"

    ours = key.startswith(PREFIX)
    if not ours and (not has_value or _distance(key[:8], "TILTBALL") > _SLIP):
        return ""
    # Leaving out the common prefix saves most of the work on a board.
    skip = len(PREFIX) if ours else 0
    distance, nearest = min((_distance(key[skip:], other[skip:]), other) for other in known)
    if ours and distance > _SLIP:
        # A word too many or too few, as in TILTBALL_SDA.
        nearest = min([other for other in known if key in other or other in key] or [""])
    if nearest and (ours or distance <= _SLIP):
        return f"{key} is unknown: use {nearest}?"
    return f"{key} is unknown: see docs/settings.md" if ours else ""


def _distance(first: str, second: str) -> int:
    """How many letters must be added, removed or changed to make one word the other."""
    if abs(len(first) - len(second)) > 2 * _SLIP:
        return _LONGEST_KEY  # too far apart to be worth counting
    row = list(range(len(second) + 1))
    for letter in first:
        above, row = row, [row[0] + 1]
        for index, other in enumerate(second):
            row.append(min(above[index] + (letter != other), above[index + 1] + 1, row[-1] + 1))
    return row[-1]
