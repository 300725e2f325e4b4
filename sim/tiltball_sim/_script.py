"""Reads scripts: one `SECONDS ACTION` a line."""

import re
from collections.abc import Collection
from pathlib import Path
from typing import Any, NamedTuple

from ._drive import read_file
from ._errors import UserError
from ._parts import BUTTON_ROLES, Board

LONGEST_RUN = 86_400  # seconds
_LARGEST_SCRIPT = 1 << 20
_STRONGEST = 16  # g: the widest range of any of the sensors

_USAGE = {
    "tilt": "X Y [Z]",
    "tap": "BUTTON",
    "hold": "BUTTON SECONDS",
    "shake": "",
    "unplug": "PART",
    "plug": "PART",
    "noise": "G",
    "offset": "X Y Z",
    "key": "KEY",
    "stall": "SECONDS",
    "reload": "",
    "reset": "",
}
_NAMED_KEYS = {"ctrl-c": "\x03", "ctrl-d": "\x04", "enter": "\r", "space": " ", "hash": "#"}
_NUMBER = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")


class Action(NamedTuple):
    name: str
    arguments: tuple[Any, ...]


class Cue(NamedTuple):
    seconds: float
    action: Action


def read_script(path: Path, board: Board) -> list[Cue]:
    """The script's lines in order of time. Lines with the same time keep their order."""
    data = read_file(path)
    if len(data) > _LARGEST_SCRIPT:
        raise UserError(f"{path} is larger than {_LARGEST_SCRIPT >> 20} MB.")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise UserError(f"{path}, line {line}: not UTF-8 text. Save it as UTF-8.") from None
    cues = []
    for number, line_text in enumerate(re.split(r"\r\n?|\n", text), 1):
        if words := _words(line_text):
            try:
                cues.append(Cue(parse_seconds(words[0]), _action(words[1:], board)))
            except UserError as error:
                raise UserError(f"{path}, line {number}: {error}") from None
    return sorted(cues, key=lambda cue: cue.seconds)


def parse_action(text: str, board: Board) -> Action:
    return _action(_words(text), board)


def parse_seconds(word: str) -> float:
    return _number(word, 0, LONGEST_RUN, "a number of seconds")


def _words(line: str) -> list[str]:
    return line.partition("#")[0].split()


def _action(words: list[str], board: Board) -> Action:
    if not words:
        raise UserError(f"An action is missing. The actions are: {', '.join(_USAGE)}.")
    name = _choice(words[0], _USAGE, "an action")
    kinds, given = _USAGE[name].split(), words[1:]
    if not sum(not kind.startswith("[") for kind in kinds) <= len(given) <= len(kinds):
        raise UserError(f"Write it as: {name} {_USAGE[name]}".rstrip())
    pairs = zip(kinds, given, strict=False)
    return Action(name, tuple(_argument(kind, word, board) for kind, word in pairs))


def _argument(kind: str, word: str, board: Board) -> float | str:
    match kind:
        case "SECONDS":
            return parse_seconds(word)
        case "G":
            return _number(word, 0, _STRONGEST, "a number of g")
        case "PART":
            return _choice(word, ("sensor", "display"), "a part")
        case "BUTTON" if not board.buttons:
            raise UserError(f"{board.name} has no buttons. Use: key p, key r or key n.")
        case "BUTTON":
            roles = [role for role, name in BUTTON_ROLES.items() if name in board.buttons]
            return _choice(word, [*roles, *board.buttons], f"a button of {board.name}")
        case "KEY" if len(word) == 1:
            return word
        case "KEY":
            return _NAMED_KEYS[_choice(word, _NAMED_KEYS, "one character or a key's name")]
    return _number(word, -_STRONGEST, _STRONGEST, "a number of g")


def _number(word: str, low: float, high: float, what: str) -> float:
    if _NUMBER.fullmatch(word) and low <= float(word) <= high:
        return float(word)
    hint = " Use a decimal point, and spaces between numbers." if "," in word else ""
    raise UserError(f"{word[:40]!a} is not {what} from {low} to {high}.{hint}")


def _choice(word: str, choices: Collection[str], what: str) -> str:
    if word.lower() not in choices:
        raise UserError(f"{word[:40]!a} is not {what}. Choose from: {', '.join(choices)}.")
    return word.lower()
