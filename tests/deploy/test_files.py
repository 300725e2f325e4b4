"""Whose file is whose, and what becomes of it."""

import os

import pytest

from deploy.support import HELLO, MANIFEST, NEW, OLD, SIDECAR, boot_out

MINE = b"# three evenings of work\n"


def test_a_fresh_board_gets_the_release_and_nothing_else(board, deploy):
    before = board.files()
    output = deploy()
    files = board.files()
    del files[MANIFEST]
    assert files == before | NEW | {"tiltball-saved/code.py": HELLO}
    assert "Saved your code.py as tiltball-saved/code.py" in output
    assert "Warning" not in output


def test_progress_counts_up_to_code_py(deploy):
    progress = [line for line in deploy().splitlines() if line.startswith("[")]
    total = len(progress)
    assert [line[:7] for line in progress] == [f"[{n:2}/{total}]" for n in range(1, total + 1)]
    assert all(any(line.endswith(f" {name}") for line in progress) for name in NEW)
    assert progress[-1].endswith("write  code.py")


@pytest.mark.parametrize("upgraded", [False, True])
@pytest.mark.parametrize("options", [(), ("--library-only",)])
def test_a_second_run_changes_nothing(board, deploy, upgraded, options):
    if upgraded:
        deploy(release=OLD)
    deploy(*options)
    before = board.state()
    assert "Already up to date" in deploy(*options)
    assert board.state() == before


def test_the_owners_other_files_stay_and_are_never_printed(board, deploy):
    theirs = {
        "settings.toml": b'CIRCUITPY_WIFI_PASSWORD = "hunter2"\n',
        "boot.py": MINE,
        "lib/neopixel.mpy": b"C\x05 too old, but none of our business",
        "lib/tiltball/scenes/mine.py": MINE,
        "lib/tiltball/notes.txt": MINE,
    }
    board.put(theirs)
    output = deploy(release=OLD) + deploy()
    assert board.holds(theirs)
    assert board.saved() == {"code.py": HELLO}
    assert "Kept your boot.py" in output
    assert "hunter2" not in output


def test_a_saved_file_is_never_overwritten(board, deploy):
    deploy()
    board.put({"code.py": b"second", "tiltball-saved/CODE-3.PY": b"put here by hand"})
    assert "as tiltball-saved/code-2.py" in deploy()
    board.put({"code.py": b"third"})
    assert "as tiltball-saved/code-4.py" in deploy()
    assert board.saved() == {
        "code.py": HELLO,
        "code-2.py": b"second",
        "CODE-3.PY": b"put here by hand",
        "code-4.py": b"third",
    }


def test_the_same_contents_are_saved_once_and_named_each_time(board, deploy):
    deploy()
    board.put({"code.py": HELLO})
    assert "as tiltball-saved/code.py" in deploy()
    assert board.saved() == {"code.py": HELLO}


@pytest.mark.parametrize("release", [OLD, NEW], ids=["upgrade", "same release"])
@pytest.mark.parametrize(
    "name", ["lib/tiltball/app.py", "lib/adafruit_lis3dh.py", "lib/adafruit_register/i2c_bit.py"]
)
def test_an_edited_file_is_saved_named_and_replaced(board, deploy, name, release):
    deploy(release=release)
    board.put({name: MINE})
    assert f"Saved your {name} as tiltball-saved/{name}" in deploy()
    assert board.saved() == {"code.py": HELLO, name: MINE}
    assert board.holds(NEW)


def test_an_owners_file_is_saved_when_a_release_takes_its_name(board, deploy):
    deploy(release=OLD)
    board.put({"lib/tiltball/scenes/drop.py": MINE})
    deploy()
    assert board.saved()["lib/tiltball/scenes/drop.py"] == MINE
    assert board.holds(NEW)


def test_an_upgrade_replaces_and_removes_unedited_files_without_saving_them(board, deploy):
    before = board.files()
    deploy(release=OLD)
    deploy()
    files = board.files()
    del files[MANIFEST]
    assert files == before | NEW | {"tiltball-saved/code.py": HELLO}
    assert "lib/tiltball/view" not in board.folders()


def test_an_edited_file_that_is_no_longer_shipped_stays(board, deploy):
    deploy(release=OLD)
    board.put({"lib/tiltball/gone.py": MINE})
    assert "Kept lib/tiltball/gone.py, which you edited" in deploy()
    assert board.holds({"lib/tiltball/gone.py": MINE})


def test_a_retired_folder_stays_while_it_holds_something_of_the_owners(board, deploy):
    deploy(release=OLD)
    board.put({"lib/tiltball/view/notes.txt": MINE})
    (board.root / "lib/tiltball/empty").mkdir()
    deploy(release={name: data for name, data in NEW.items() if "/view" not in name})
    assert board.holds({"lib/tiltball/view/notes.txt": MINE})
    assert "lib/tiltball/empty" in board.folders()
    assert "lib/tiltball/view/deep" not in board.folders()


def test_deleted_files_come_back(board, deploy):
    deploy()
    for name in ("lib/tiltball/app.py", "lib/adafruit_register/i2c_bit.py", "code.py"):
        (board.root / name).unlink()
    deploy()
    assert board.holds(NEW)


def test_our_boot_py_becomes_the_owners_once_edited(board, deploy):
    deploy(release=OLD)
    edited = {"boot.py": OLD["boot.py"] + MINE}
    board.put(edited)
    deploy()
    assert board.holds(edited)


def test_a_boot_txt_is_not_hidden_by_our_boot_py(board, deploy):
    board.put({"boot.txt": MINE})
    assert "Kept your boot.txt" in deploy()
    assert "boot.py" not in board.files()


def test_library_only_adds_no_start_file_and_leaves_code_py(board, deploy):
    board.put({"code.txt": MINE})
    assert "Warning" not in deploy("--library-only")
    assert board.holds({n: d for n, d in NEW.items() if n.startswith("lib/")} | {"code.py": HELLO})
    assert "boot.py" not in board.files()
    assert board.saved() == {}


def test_library_only_remembers_that_code_py_is_ours(board, deploy):
    deploy(release=OLD)
    deploy("--library-only")
    assert board.holds(NEW | {"code.py": OLD["code.py"]})
    deploy()
    assert board.holds(NEW)
    assert board.saved() == {"code.py": HELLO}


@pytest.mark.parametrize("newline", [b"\n", b"\r\n"])
def test_a_copy_made_by_hand_is_recognised_and_then_upgraded(board, deploy, newline):
    board.put({name: data.replace(b"\n", newline) for name, data in OLD.items()})
    written = [line for line in deploy(release=OLD).splitlines() if line.startswith("[")]
    assert written == [f"[1/1] write  {MANIFEST}"]
    deploy()
    assert board.holds({name: data for name, data in NEW.items() if OLD.get(name) != data})
    assert "lib/tiltball/gone.py" not in board.files()
    assert board.saved() == {}


def test_a_compiled_copy_of_our_file_stays_and_is_named(board, deploy):
    compiled = {"lib/tiltball/app.mpy": b"C\x06\x00\x1f"}
    board.put(compiled)
    assert "lib/tiltball/app.mpy, but the board loads the .py" in deploy()
    assert board.holds(NEW | compiled)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("code.txt", "Warning: code.txt runs instead of code.py"),
        ("CODE.TXT", "Warning: code.txt runs instead of code.py"),
        ("main.py", "Kept your main.py, which does not run"),
        ("tiltball.py", "Warning: tiltball.py at the top of the drive hides lib/tiltball"),
        ("tiltball/README.md", "Warning: tiltball at the top of the drive hides lib/tiltball"),
    ],
)
def test_a_file_that_competes_with_ours_stays_and_is_named(board, deploy, name, message):
    board.put({name: MINE})
    assert message in deploy()
    assert board.holds({name: MINE})


def test_letter_case_is_ignored_as_on_fat(board, deploy):
    (board.root / "lib").rename(board.root / "LIB")
    (board.root / "code.py").rename(board.root / "Code.PY")
    (board.root / "boot_out.txt").rename(board.root / "BOOT_OUT.TXT")
    board.put({"BOOT.PY": MINE, "LIB/TiltBall/App.py": b"edited"})
    deploy(release=OLD)
    (board.root / "LIB/TiltBall/gone.py").rename(board.root / "LIB/TiltBall/GONE.PY")
    deploy()
    files = {name.lower(): data for name, data in board.files().items()}
    assert len(files) == len(board.files())
    assert (NEW | {"boot.py": MINE}).items() <= files.items()
    assert "lib/tiltball/gone.py" not in files
    assert board.saved() == {"code.py": HELLO, "lib/tiltball/app.py": b"edited"}


def test_macos_sidecars_do_not_count_as_the_owners_files(board, deploy):
    deploy(release=OLD)
    theirs = {"._settings.toml": SIDECAR, "lib/tiltball/._app.py": b"not a sidecar"}
    board.put(theirs)
    for name in ("adafruit_register/._i2c_bit.py", "tiltball/._view", "tiltball/view/._lost.py"):
        board.put({f"lib/{name}": SIDECAR})
    deploy()
    assert board.holds(NEW)
    assert "lib/tiltball/view" not in board.folders()
    assert {name: data for name, data in board.files().items() if "._" in name} == theirs


def test_sidecars_that_macos_adds_while_we_write_are_removed(board, deploy, monkeypatch):
    replace = os.replace

    def replace_as_macos(source, target):
        replace(source, target)
        target.with_name(f"._{target.name}").write_bytes(SIDECAR)

    monkeypatch.setattr(os, "replace", replace_as_macos)
    deploy()
    assert board.holds(NEW)
    assert SIDECAR not in board.files().values()


@pytest.mark.parametrize("version", ["9.0.0", "9.2.8", "10.3.0-alpha.4", "11.0.0"])
def test_supported_versions_are_accepted_in_silence(board, deploy, version):
    board.put({"boot_out.txt": boot_out(version) + b"boot.py output:\r\n\xff CircuitPython 8.0"})
    assert "Warning" not in deploy()


def test_a_boot_out_with_no_version_gets_a_warning(board, deploy):
    board.put({"boot_out.txt": b""})
    assert "Warning: boot_out.txt names no version" in deploy()
    assert board.holds(NEW)
