"""Picks out the lines that may be ours. The other modules load only if there are any."""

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
            if b"t\0i\0l\0t" in line.split(b"#")[0].split(b"=")[0].lower():
                problems.append("settings.toml is UTF-16: save it as UTF-8")
                break
            for problem in _read_line(line, values, bad_lines < _MOST_PROBLEMS):
                bad_lines += 1
                if bad_lines > _MOST_PROBLEMS:
                    problem = "settings.toml has more wrong lines"
                if problem not in problems:
                    problems.append(problem)
    except OSError:
        problems.append("settings.toml cannot be read")
    return values, problems


def _read_line(line: bytes, values: dict[str, object], explain: bool) -> list[str]:
    """Adds the line's value to `values` if it is ours. Returns what is wrong with it."""
    wrong = joined = ""
    if b"tiltball_" in line.lower().lstrip(b"# \t")[1:]:
        from ._joined import split_joined

        line, joined = split_joined(line)
    line = line[: LONGEST_LINE + 1].split(b"#")[0]
    key = line.split(b"=")[0].lower()
    # Half of the prefix is enough, so that a slip in the other half is noticed.
    if b"tilt" in key or b"ball" in key:
        from ._line import parse

        wrong = parse(line, values, explain)
    return [problem for problem in (wrong, joined) if problem]


def _lines(path: str) -> Iterator[bytes]:
    with open(path, "rb") as file:
        rest = b""
        while piece := file.read(512):
            *lines, rest = (rest + piece.replace(b"\r", b"\n")).split(b"\n")
            rest = _ends(rest)
            for line in lines:
                if line:
                    yield _ends(line)
        yield rest


def _ends(line: bytes) -> bytes:
    """Without its middle if it is long, so that none fills the heap. It is still too long."""
    return line[: LONGEST_LINE + 1] + line[LONGEST_LINE + 1 :][-LONGEST_LINE:]
