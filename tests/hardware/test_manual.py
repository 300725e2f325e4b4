"""The manual has every key, every virtual board and every message."""

import ast
import re
from pathlib import Path

import pytest

from tiltball.settings_file._keys import KEYS
from tiltball_sim._boards import BOARDS

ROOT = Path(__file__).parents[2]
LIBRARY = ROOT / "lib" / "tiltball"
TELLERS = {"notify", "_notify", "complain", "_end", "append", "print"}


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def told(tree):
    """The expressions that a module hands to its owner: as a notice, or returned to become one."""
    for node in ast.walk(tree):
        match node:
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name)) if name in TELLERS:
                yield from node.args
            case ast.Return(value) if value:
                yield value
            case ast.Assign([ast.Name("problem" | "state" | "lines" | "where")], value):
                yield value


def phrases(path):
    """The fixed parts of its messages that have a word and a space."""
    for expression in told(ast.parse(path.read_text(encoding="utf-8"))):
        for node in ast.walk(expression):
            match node:
                case ast.Constant(str(text)) if re.search(r"[a-z]{2} | [a-z]{2}", text):
                    yield text.strip()


def test_troubleshooting_has_each_message():
    not_messages = {"_few_buttons.py", "_keys.py"}  # help texts, and ranges
    patterns = ("*.py", "hardware/**/*.py", "settings_file/*.py", "scenes/*.py")
    paths = [path for pattern in patterns for path in LIBRARY.glob(pattern)]
    found = {phrase for path in paths if path.name not in not_messages for phrase in phrases(path)}
    assert "Sensor lost: check its wires" in found
    manual = page("troubleshooting.md")
    assert {phrase for phrase in found if phrase not in manual} == set()


def test_settings_has_each_key_with_what_it_allows():
    rows = dict(re.findall(r"^\| `TILTBALL_(\w+)` \| (.*?) \|", page("settings.md"), re.MULTILINE))
    assert set(rows) == {key.upper() for key in KEYS}
    for name, key in KEYS.items():
        assert rows[name.upper()].startswith("a pin name" if name.endswith("_pin") else key.allowed)


@pytest.mark.parametrize("name", BOARDS)
def test_boards_has_each_virtual_board_with_its_settings(name):
    (row,) = (line for line in page("boards.md").splitlines() if f"| `{name}` |" in line)
    assert re.findall(r"TILTBALL_\w+", row) == list(BOARDS[name].settings)
