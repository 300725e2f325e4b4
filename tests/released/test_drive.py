"""Drives that earlier releases deployed: drive/ as source, and compiled_drive/ as .mpy.

The files in those folders came from such drives, and are never edited. The modules are not kept.
One that has changed since has a stand-in, made to hash as it did.
"""

import hashlib
import json
import os
from pathlib import Path
from types import SimpleNamespace

import pytest

from deploy.support import MANIFEST, MPY_9, Folder, run_deploy
from tiltball_sim import VirtualBoard
from tiltball_sim.build.payload import (
    deployed_files,
    driver_files,
    library_files,
    read_files,
    start_files,
)
from tiltball_sim.commands.deploy import _manifest
from tiltball_sim.commands.deploy._drive import Drive

FILE_COUNTS = {"drive": 112, "compiled_drive": 130}
OWNERS = {"settings.toml": b"TILTBALL_BALLS = 3\n", "lib/neopixel.mpy": b"C\x06\x00\x1f"}


@pytest.fixture(params=FILE_COUNTS)
def kept(request):
    return Path(__file__).with_name(request.param)


def digests_of(kept):
    return json.loads((kept / MANIFEST).read_bytes())["files"]


def stand_in(name):
    if name.endswith(".py"):
        return f"raise SystemExit('the old {name}')\n".encode()
    return MPY_9.replace(b"driver", hashlib.sha256(name.encode()).digest()[:6])


@pytest.fixture
def board(kept, tmp_path, monkeypatch):
    modules = {name: each for name, (each,) in digests_of(kept).items() if name.startswith("lib/")}
    stand_ins = {name: stand_in(name) for name in modules}
    real_digests = {stand_ins[name]: digest for name, digest in modules.items()}

    def sha256(data):
        digest = real_digests.get(data) or hashlib.sha256(data).hexdigest()
        return SimpleNamespace(hexdigest=lambda: digest)

    monkeypatch.setattr(_manifest, "hashlib", SimpleNamespace(sha256=sha256))
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
    board = Folder.fresh_board(tmp_path / "CIRCUITPY")
    shipped = read_files(library_files() | driver_files()) | deployed_files()
    unchanged = {n: d for n, d in shipped.items() if _manifest.digest(n, d) == modules.get(n)}
    board.put(stand_ins | unchanged | Folder(kept).files() | OWNERS)
    return board


def modules_on(board):
    return {n: d for n, d in board.files().items() if n.startswith("lib/") and n not in OWNERS}


def test_its_manifest_opens_whole(kept):
    manifest = _manifest.load(Drive(kept))
    assert len(manifest) == FILE_COUNTS[kept.name]
    assert manifest == {name: set(digests) for name, digests in digests_of(kept).items()}
    for name in ("boot.py", "code.py"):
        assert manifest[name] == {_manifest.digest(name, (kept / name).read_bytes())}


@pytest.mark.parametrize("options", [[], ["--source"]])
def test_it_upgrades_with_nothing_left_over_and_runs(board, options):
    assert run_deploy(board.root, *options) == 0
    sources = read_files(library_files() | driver_files())
    assert modules_on(board) == (sources if options else deployed_files())
    assert all(any((board.root / folder).iterdir()) for folder in board.folders())
    assert board.holds(OWNERS | read_files(start_files()))
    assert board.saved() == {}
    with VirtualBoard(drive=board.root, scene="pit") as toy:
        toy.run(0.2)
        assert "Scene: pit" in toy.console


@pytest.mark.parametrize("kept", [Path(__file__).with_name("drive")])
def test_a_copy_by_hand_upgrades_too(board):
    (board.root / MANIFEST).unlink()
    for name in modules_on(board):
        if not name.startswith("lib/tiltball/"):
            (board.root / name).unlink()
    assert run_deploy(board.root) == 0
    assert modules_on(board) == deployed_files() and board.saved() == {}


def test_a_stray_file_keeps_no_folder_that_would_hide_a_module(board):
    notes = {"lib/tiltball/settings/notes.txt": b"mine", "lib/tiltball/settings/x/y.py": b"y = 1"}
    board.put(notes | {"lib/tiltball/settings/__pycache__/a.pyc": b"litter"})
    (board.root / "lib/tiltball/_clock").mkdir()
    assert run_deploy(board.root) == 0
    assert modules_on(board) == deployed_files() and board.saved() == notes
    assert all(any((board.root / folder).iterdir()) for folder in board.folders())


def test_its_edited_files_are_saved_and_hide_nothing(board, kept):
    driver = ["lib/adafruit_lis3dh.py"] * (kept.name == "drive")  # beside an .mpy, it would stay
    edits = dict.fromkeys(("code.py", "lib/tiltball/kit.py", *driver), b"# mine\n")
    board.put(edits)
    assert run_deploy(board.root) == 0
    assert board.saved() == edits
    assert modules_on(board) == deployed_files()


def test_it_runs_on_firmware_once_upgraded(board, uf2):
    assert run_deploy(board.root) == 0
    with VirtualBoard(drive=board.root, firmware=uf2) as toy:
        toy.run(0.2)
        assert "Scene: launch" in toy.console
        assert toy.image().getbbox()
