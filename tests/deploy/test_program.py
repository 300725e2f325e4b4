"""`deploy --program`."""

import pkgutil
from importlib import metadata

import pytest

from deploy.support import HELLO, MANIFEST, NEW, manifest_of
from tiltball_sim._desktop import core
from tiltball_sim._errors import UserError
from tiltball_sim.commands.deploy._program import FIRMWARE_MODULES

GAME = "import tiltball\r\nprint('é')\r\n".encode()


@pytest.fixture
def game(tmp_path):
    path = tmp_path / "game.py"
    path.write_bytes(GAME)
    return path


def test_it_becomes_code_py_and_what_was_there_is_saved(board, deploy, game):
    assert "Saved your code.py" in deploy("--program", game)
    assert board.holds({n: d for n, d in NEW.items() if "/" in n} | {"code.py": GAME})
    assert board.saved() == {"code.py": HELLO}
    assert "boot.py" not in board.files()
    assert "Already up to date" in deploy("--program", game)


def test_it_replaces_the_toy_and_is_saved_in_its_turn(board, deploy, game):
    deploy()
    deploy("--program", game)
    assert board.saved() == {"code.py": HELLO}
    # A release that found its hash there would replace it without saving it.
    assert manifest_of({"code.py": GAME.replace(b"\r", b"")})[-68:-4] not in board.files()[MANIFEST]
    game.write_bytes(GAME * 2)
    deploy("--program", game)
    deploy()
    assert board.holds(NEW)
    assert board.saved() == {"code.py": HELLO, "code-2.py": GAME, "code-3.py": GAME * 2}


def test_a_byte_order_mark_is_left_out(board, deploy, game):
    game.write_bytes(b"\xef\xbb\xbf" + GAME)
    deploy("--program", game)
    assert board.files()["code.py"] == GAME


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252", None])
def test_a_file_that_a_board_cannot_read_is_refused(board, deploy, game, encoding):
    if encoding:
        game.write_bytes(GAME.decode().encode(encoding))
    else:
        game.unlink()
    before = board.state()
    with pytest.raises(UserError, match="UTF-8" if encoding else "Cannot read .*game.py"):
        deploy("--program", game)
    assert board.state() == before


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("pass\nif True\n    pass", "line 2: SyntaxError"),
        ("if True:\npass", "line 2: IndentationError"),
        ("pass\n\nreturn", "line 3: SyntaxError"),
        ("match 1:\n    case 1: pass", "SyntaxError"),
        ("both = [*range(2), 2]", "line 1: SyntaxError"),
        pytest.param("x = " + "-" * 100_000 + "1", "nested too deeply", id="deep"),
    ],
)
def test_a_program_that_a_board_cannot_compile_is_refused(board, deploy, game, text, message):
    game.write_text(text)
    before = board.state()
    with pytest.raises(UserError, match=f"game.py.*{message}.*Nothing was written"):
        deploy("--program", game)
    assert board.state() == before


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("import time, neopixel", "neopixel, which is not on the drive. Copy it into lib"),
        ("def later():\n    from numpy import array", "numpy, which is not on the drive"),
        ("import levels", "levels, which is not on the drive. Copy levels.py there too"),
        ("from tiltball.ap import run", "tiltball.ap, which this tiltball does not have"),
        ("from collections.abc import Callable", "collections.abc, which CircuitPython does not"),
        ("# Learn coding: lesson 1\nimport neopixel", "neopixel, which is not"),
        ("import adafruit_register.nothing", "adafruit_register.nothing, which is not"),
        ("try: import typing\nexcept KeyError: pass", "typing, which is not"),
        ("try: import ulab\nexcept ImportError: import numpy", "numpy, which is not"),
    ],
)
def test_a_missing_module_is_named(deploy, game, text, warning):
    game.write_text(text)
    game.with_name("levels.py").write_text("")
    output = deploy("--program", game)
    assert f"Warning: game.py imports {warning}" in output
    assert output.count("Warning") == 1


def test_modules_that_are_there_or_optional_get_no_warning(board, deploy, game):
    board.put({"helper.py": b"", "lib/neopixel.mpy": b"", "lib/shapes/round.py": b""})
    game.write_text("""
from __future__ import annotations
import board, gc, math, struct, helper, neopixel, shapes.round, adafruit_lis3dh, ulab.numpy
from adafruit_register.i2c_bit import RWBit
from tiltball.app import run
try:
    import typing
except (ImportError, KeyError):
    pass
if TYPE_CHECKING:
    import types
raise SystemExit("this was run")
""")
    assert "Warning" not in deploy("--program", game)


def test_every_module_of_the_stubs_and_of_the_desktop_is_known():
    stubs = (path for path in metadata.files("circuitpython-stubs") if path.suffix == ".pyi")
    modules = {path.parts[0].removesuffix("-stubs") for path in stubs} - {"board_definitions"}
    modules |= {each.name for each in pkgutil.iter_modules(core.__path__)}
    assert modules <= set(FIRMWARE_MODULES.read_text().split())
