"""Reads settings.toml, which also holds passwords. Unloaded once the file is read.

This module picks out the lines that may be ours. The others load only if there are any.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

LONGEST_LINE = 256  # characters before the comment
_MOST_PROBLEMS = 8  # each takes its turn on the screen


def read(path: str) -> tuple[dict[str, object], list[str]]:
    """The values of the good lines, by the names in `Settings`, and words for the bad ones."""
    values: dict[str, object] = {}
    problems: list[str] = []
    bad_lines = 0
    try:
        for line in _lines(path):
            key = line.split(b"=")[0].lower()
            if b"t\0i\0l\0t" in key:
                problems.append("settings.toml is UTF-16: save it as UTF-8")
                break
            # Half of the prefix is enough, so that a slip in the other half is noticed.
            if b"tilt" not in key and b"ball" not in key:
                continue
            from ._line import parse

            problem = parse(line, values, bad_lines < _MOST_PROBLEMS)
            if problem:
                bad_lines += 1
                if bad_lines > _MOST_PROBLEMS:
                    problem = "settings.toml has more wrong lines"
                if problem not in problems:
                    problems.append(problem)
    except OSError:
        problems.append("settings.toml cannot be read")
    return values, problems


def _lines(path: str) -> Iterator[bytes]:
    """Without comments, and cut just past the longest allowed, so that none fills the heap."""
    with open(path, "rb") as file:
        rest = b""
        while piece := file.read(512):
            *lines, rest = (rest + piece.replace(b"\r", b"\n")).split(b"\n")
            rest = rest[: LONGEST_LINE + 1]
            for line in lines:
                if line:
                    yield line[: LONGEST_LINE + 1].split(b"#")[0]
        yield rest.split(b"#")[0]
