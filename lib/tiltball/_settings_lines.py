"""Splits lines of settings.toml into keys and values, however they were typed or saved."""

from __future__ import annotations

from tiltball._settings_values import KEYS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tiltball.settings import Settings

_PREFIX = "TILTBALL_"

# What editors and word processors put in place of plain characters.
_LOOKALIKES = (
    (b"\xef\xbb\xbf \xe2\x80\x8b", b""),  # byte-order mark, zero-width space
    (b"\xe2\x80\x98 \xe2\x80\x99 \xe2\x80\x9c \xe2\x80\x9d \xe2\x80\x9e", b'"'),
    (b"\xe2\x80\x93 \xe2\x88\x92", b"-"),
    (b"\xc2\xa0 \t", b" "),
    (b"'", b'"'),
)


def parse(lines: list[bytes], config: Settings) -> None:
    """Stores each good line in `config`, and describes each bad one in `config.problems`."""
    seen: dict[str, object] = {}
    for line in lines:
        if b"\0i\0" in line.lower():
            problem = "settings.toml is UTF-16: save it as UTF-8"
        else:
            problem = _parse_line(_plain(line), config, seen)
        if problem and problem not in config.problems:
            config.problems.append(problem)


def _plain(line: bytes) -> str:
    """The line in printable ASCII, without its comment."""
    line = line.split(b"#")[0]
    if min(line) < 32 or max(line) > 126 or b"'" in line:
        for lookalikes, plain in _LOOKALIKES:
            for lookalike in lookalikes.split(b" "):
                line = line.replace(lookalike, plain)
        line = bytes(byte if 32 <= byte < 127 else 63 for byte in line)
    return line.decode().strip()


def _parse_line(line: str, config: Settings, seen: dict[str, object]) -> str:
    key, equals, text = line.partition("=")
    key = key.strip(' "').upper()
    name = key[len(_PREFIX) :].lower()
    if not (equals and key.startswith(_PREFIX) and name in KEYS):
        from tiltball._settings_typos import describe

        return describe(key)

    text = text.strip()
    if len(text) > 1 and text[0] == text[-1] == '"':
        text = text[1:-1].strip()
    convert, allowed = KEYS[name]
    try:
        value = convert(text.lower(), allowed)
    except (ValueError, OverflowError):
        shown = text[:20] or "empty"
        return f"{key} must be {allowed}, not {shown}"

    # The first line wins, as it does for CircuitPython's own keys.
    if seen.setdefault(name, value) != value:
        return f"{key} is set twice: the first is used"
    if name.endswith("_pin"):
        config.pins[name[:-4]] = value
    else:
        setattr(config, name, value)
    return ""
