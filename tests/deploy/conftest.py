import os

import pytest

from deploy.support import NEW, Folder, run_deploy, use_release
from tiltball_sim._errors import UserError


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)


@pytest.fixture
def board(tmp_path):
    return Folder.fresh_board(tmp_path / "CIRCUITPY")


@pytest.fixture
def deploy(board, tmp_path, monkeypatch, capsys):
    """Deploys a release to the board, by default as source, and returns what was printed."""

    def run(*options, release=NEW, source=True):
        use_release(monkeypatch, tmp_path / "installed", release)
        capsys.readouterr()
        assert run_deploy(board.root, *options, *["--source"] * source) == 0
        return capsys.readouterr().out

    return run


@pytest.fixture
def refusal(board, deploy):
    """Checks that a deploy is refused with the drive untouched, and returns the message."""

    def run(**arguments):
        before = board.state()
        with pytest.raises(UserError) as error:
            deploy(**arguments)
        assert board.state() == before
        return str(error.value)

    return run
