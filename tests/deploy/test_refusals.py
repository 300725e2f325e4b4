"""Drives that are refused, always before the first write."""

import os
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from deploy.support import MANIFEST, NEW, OLD, Folder, boot_out, run_deploy
from tiltball_sim._errors import UserError
from tiltball_sim.commands.deploy import _checks

KB = 1024
LARGE = NEW | {f"lib/tiltball/small{n}.py": b"#" * (KB + 1) for n in range(40)}


def test_a_folder_without_boot_out(board, refusal):
    (board.root / "boot_out.txt").unlink()
    assert "has no boot_out.txt" in refusal()


def test_a_boot_loaders_drive(board, refusal):
    (board.root / "boot_out.txt").rename(board.root / "INFO_UF2.TXT")
    assert "circuitpython.org" in refusal()


@pytest.mark.parametrize("name", ["nowhere", "code.py"])
def test_a_path_that_is_no_folder(board, name):
    before = board.state()
    with pytest.raises(UserError, match="is not a folder"):
        run_deploy(board.root / name)
    assert board.state() == before


@pytest.mark.parametrize("version", ["8.2.10", "7.3.3", "6.0.0-rc.1"])
def test_old_circuitpython(board, refusal, version):
    board.put({"boot_out.txt": boot_out(version)})
    assert f"runs CircuitPython {version}, and tiltball needs 9" in refusal()


@pytest.mark.parametrize(
    ("machine", "board_id", "lack"),
    [
        ("Adafruit QT Py M0 with samd21e18", "qtpy_m0", "32 KB"),
        ("A board with a screen with samd21g18", "unheard_of", "32 KB"),
        ("senseBox MCU with senseBox", "sensebox_mcu", "32 KB"),
        ("MEOWBIT with STM32F401xE", "meowbit_v121", "96 KB"),
        ("Metro MIMXRT1011 with IMXRT1011DAE5A", "metro_m7_1011", "128 KB"),
        ("PCA10100 with nRF52833", "pca10100", "128 KB"),
        ("SPRESENSE with CXD5602", "spresense", "without displayio"),
        ("PewPew M4 with samd51g19", "pewpew_m4", "without bitmaptools"),
    ],
)
@pytest.mark.parametrize("version", ["8.2.0", "10.2.1"])
def test_a_board_that_cannot_run_the_toy(board, refusal, version, machine, board_id, lack):
    board.put({"boot_out.txt": boot_out(version, machine, board_id)})
    message = refusal()
    assert lack in message and "Update" not in message


@pytest.mark.parametrize(
    "chip", ["samd51j19", "nRF52840", "ESP32S2", "rp2350a", "STM32F412xG", "IMXRT1062DVJ6A", "new"]
)
def test_a_board_that_can_is_not_judged_by_its_name_or_its_boot_py(board, deploy, chip):
    report = boot_out("10.2.1", f"samd21 successor with {chip}", "pycubed_plus")
    board.put({"boot_out.txt": report + b"boot.py output:\r\nBoard ID:fomu with samd21g18"})
    deploy()
    assert board.holds(NEW)


@pytest.mark.parametrize("options", ["ro,nosuid,nodev", "readonly,removable"])
def test_a_volume_mounted_read_only(board, refusal, monkeypatch, options):
    volume = SimpleNamespace(mountpoint=str(board.root.resolve()), opts=options)
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: [volume])
    assert "is read-only. If the board's boot.py calls storage.remount()" in refusal()


def test_remount_ro_on_errors_is_not_read_only(board, deploy, monkeypatch):
    volume = SimpleNamespace(mountpoint=str(board.root.resolve()), opts="rw,errors=remount-ro")
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: [volume])
    deploy()
    assert board.holds(NEW)


@pytest.mark.parametrize("name", ["", "lib", "code.py"])
def test_something_we_may_not_write(board, refusal, monkeypatch, name):
    # Permission bits would not stop a test that runs as root.
    monkeypatch.setattr(os, "access", lambda path, mode: Path(path) != board.root / name)
    assert f"{board.root / name} is read-only" in refusal()


def test_a_read_only_drive_that_is_up_to_date_is_fine(deploy, monkeypatch):
    deploy()
    monkeypatch.setattr(os, "access", lambda path, mode: False)
    assert "Already up to date" in deploy()


@pytest.mark.parametrize(
    ("obstacle", "message"),
    [
        ("lib/tiltball", "a file where a folder belongs"),
        ("tiltball-saved", "a file where a folder belongs"),
        ("boot.py/mine.txt", "a folder where a file belongs"),
        (f"{MANIFEST}/mine.txt", "a folder where a file belongs"),
    ],
)
def test_something_in_the_way(board, refusal, obstacle, message):
    board.put({obstacle: b"mine"})
    assert message in refusal()


@pytest.mark.skipif(sys.platform == "win32", reason="making links needs a privilege on Windows")
@pytest.mark.parametrize(
    ("link", "target"),
    [
        ("lib/tiltball", "."),
        ("tiltball-saved", "."),
        ("lib/.tiltball-partial", "app.py"),
        (MANIFEST, "missing"),
        ("lib/adafruit_lis3dh.py", "app.py"),
    ],
)
def test_a_link_off_the_drive(board, refusal, tmp_path, link, target):
    outside = Folder(tmp_path / "outside")
    outside.put({"app.py": b"mine"})
    before = outside.state()
    (board.root / link).symlink_to(outside.root / target)
    assert "is a link" in refusal()
    assert outside.state() == before


@pytest.fixture
def set_free(monkeypatch):
    def set_free(free, cluster):
        usage = SimpleNamespace(total=490 * KB, free=free)
        monkeypatch.setattr(shutil, "disk_usage", lambda path: usage)
        monkeypatch.setattr(_checks, "_cluster_size", lambda root, total: cluster)

    return set_free


def test_a_full_drive_counts_whole_clusters(board, deploy, refusal, set_free):
    assert sum(map(len, LARGE.values())) < 42 * KB
    set_free(90 * KB, cluster=KB)
    assert "KB and 90 KB are free" in refusal(release=LARGE)
    set_free(90 * KB, cluster=512)
    deploy(release=LARGE)
    assert board.holds(LARGE)


def test_a_drive_that_could_never_hold_it_is_not_called_full(refusal, set_free):
    set_free(480 * KB, cluster=512)
    message = refusal(
        release=NEW | {"lib/tiltball/app.py": b"%a" % ("x" * 500 * KB,) + b".upper()"}
    )
    assert "holds 490 KB in all" in message and "source, as --source asks" in message
    assert "Move some files" not in message


def test_saved_copies_need_room_too(board, refusal, set_free):
    board.put({"code.py": bytes(100 * KB)})
    set_free(99 * KB, cluster=512)
    assert "too full" in refusal()


def test_an_upgrade_reuses_the_room_of_what_it_replaces(board, deploy, set_free):
    deploy(release=OLD | dict.fromkeys(LARGE.keys() - NEW.keys(), b"!" * KB * 2))
    set_free(20 * KB, cluster=KB)
    deploy(release=LARGE)
    assert board.holds(LARGE)


def test_a_full_drive_that_is_up_to_date_is_fine(deploy, set_free):
    deploy()
    set_free(0, cluster=KB)
    assert "Already up to date" in deploy()


@pytest.mark.parametrize(
    ("reported_kb", "cluster"), [(492, 512), (1004, 512), (3048, 1024), (7140, 1024), (15326, 2048)]
)
def test_on_windows_the_cluster_is_what_circuitpython_formats(monkeypatch, reported_kb, cluster):
    monkeypatch.setattr(sys, "platform", "win32")
    assert _checks._cluster_size(Path(), reported_kb * KB) == cluster
