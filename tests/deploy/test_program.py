"""`deploy --program`."""

import pytest

from deploy.support import HELLO, MANIFEST, NEW, manifest_of
from tiltball_sim._errors import UserError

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
