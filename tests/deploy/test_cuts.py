"""A run that is cut at any point, and a board that reloads at any point."""

import errno
import os
import shutil
import stat
import sys
from itertools import count

import pytest

from deploy.support import MANIFEST, MPY_8, NEW, OLD, manifest_of, run_deploy, use_release
from tiltball_sim._errors import UserError

# What is on the board besides a fresh format's files, and which of that is the owner's.
EDITS = {"code.py": b"import tiltball  # mine\n", "lib/tiltball/app.py": b"# my app\n"}
OLD_DRIVERS = {
    "lib/adafruit_lis3dh.mpy": MPY_8,
    "lib/adafruit_register/__init__.py": b"# theirs\n",
    "lib/adafruit_register/i2c_bit.mpy": MPY_8 + b" bit",
    "lib/adafruit_register/i2c_struct.mpy": MPY_8 + b" struct",
}
DEPLOYED = OLD | {MANIFEST: manifest_of(OLD)}
STARTS = {
    "fresh": ({}, {"code.py": b"print('mine')\n"}),
    "upgrade": (DEPLOYED, {}),
    "edited": (DEPLOYED, EDITS),
    "old drivers": ({}, OLD_DRIVERS),
    "damaged manifest": (OLD | {MANIFEST: b"{"}, EDITS),
}


def watch_writes(patch, before_each):
    """Call `before_each(operation, *arguments)` ahead of all that changes a disk."""
    for operation in ("fsync", "replace", "unlink", "mkdir", "rmdir"):
        real = getattr(os, operation)

        def watched(*arguments, operation=operation, real=real):
            before_each(operation, *arguments)
            return real(*arguments)

        patch.setattr(os, operation, watched)


def deploy_until(board, cut):
    """Pull the plug at that write. Returns whether the run got to its end instead."""
    writes = count()

    def pull_the_plug(operation, first, *_):
        if next(writes) < cut:
            return
        scratch = board.root / ".tiltball-partial"
        if operation == "fsync" and scratch.exists():
            os.truncate(scratch, scratch.stat().st_size // 2)
        raise OSError(errno.EIO, "Input/output error")

    with pytest.MonkeyPatch.context() as patch:
        watch_writes(patch, pull_the_plug)
        try:
            return run_deploy(board.root, "--source") == 0
        except UserError as error:
            assert "Run the same command again" in str(error)
            return False


@pytest.mark.parametrize("start", STARTS)
def test_a_cut_at_any_write_loses_nothing_and_the_next_run_completes(
    board, deploy, tmp_path, start
):
    ours, theirs = STARTS[start]
    board.put(ours | theirs)
    before = board.files()
    original = shutil.copytree(board.root, tmp_path / "original")
    deploy()
    uncut = board.files(), board.folders()

    for cut in count():
        shutil.rmtree(board.root)
        shutil.copytree(original, board.root)
        if deploy_until(board, cut):
            break
        files = board.files()
        assert set(theirs.values()) <= set(files.values())
        # The board reloads as we write, and must never meet half a file or half a toy.
        for name in NEW:
            assert files.get(name) in (before.get(name), NEW[name], None)
        if files["code.py"] == NEW["code.py"]:
            assert files == uncut[0]

        assert run_deploy(board.root, "--source") == 0
        assert (board.files(), board.folders()) == uncut, f"cut at write {cut}"
    assert cut > 2 * len(NEW)


def test_a_cut_upgrade_can_be_finished_by_another_release(board, deploy, tmp_path, monkeypatch):
    for cut in range(0, 1000, 3):
        board.put(DEPLOYED)
        use_release(monkeypatch, tmp_path / "installed", NEW)
        finished = deploy_until(board, cut)
        deploy(release=OLD)
        assert board.files().keys() == DEPLOYED.keys() | {"boot_out.txt", "settings.toml"}
        assert board.holds(OLD)
        if finished:
            break
    assert cut > len(NEW)


def test_ctrl_c_says_how_to_finish(deploy, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(os, "replace", interrupt)
    with pytest.raises(UserError, match="Run the same command again"):
        deploy()


def test_a_drive_that_vanishes_is_not_made_again_on_the_computer(board, deploy, monkeypatch):
    monkeypatch.setattr("tiltball_sim.deploy._checks.check_space", lambda *_: unplug())

    def unplug():
        shutil.rmtree(board.root)

    with pytest.raises(UserError, match="still plugged in"):
        deploy()
    assert not board.root.exists()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot flush a folder")
def test_each_file_is_flushed_before_and_after_it_gets_its_name(board, tmp_path, monkeypatch):
    use_release(monkeypatch, tmp_path / "installed", NEW)
    events = []

    def record(operation, first, *rest):
        if operation == "fsync":
            events.append("folder" if stat.S_ISDIR(os.fstat(first).st_mode) else "file")
        elif operation == "replace":
            events.append(rest[0])

    watch_writes(monkeypatch, record)
    monkeypatch.setattr(os.path, "ismount", lambda path: path == board.root)
    monkeypatch.setattr(os, "sync", lambda: events.append("device"))
    run_deploy(board.root, "--source")
    for name in NEW:
        at = events.index(board.root / name)
        assert (events[at - 1], events[at + 1]) == ("file", "folder")
    assert events[-3:] == [board.root / "code.py", "folder", "device"]
