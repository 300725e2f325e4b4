"""A wrong UF2 or a missing piece gets a message that names the cure. Needs no firmware or Node."""

import argparse
import struct
import subprocess

import pytest

from tiltball_sim._boards import BOARDS
from tiltball_sim._errors import UserError
from tiltball_sim._rig import Rig
from tiltball_sim.firmware import FirmwareMachine, _setup, add_command
from tiltball_sim.firmware._uf2 import read_firmware


def banner(version="10.2.1", board="Raspberry Pi Pico"):
    return f"Adafruit CircuitPython {version} on 2026-05-13; {board} with rp2040".encode()


def uf2_of(text, family=0xE48BFF56, address=0x10000000):
    """Three blocks, with `text` across the first two."""
    code = (bytes(240) + text).ljust(768, b"\0")
    return b"".join(
        struct.pack("<3I", 0x0A324655, 0x9E5D5157, 0x2000)
        + struct.pack("<5I", address + 256 * number, 256, number, 3, family)
        + struct.pack("<476sI", code[256 * number :][:256], 0x0AB16F30)
        for number in range(3)
    )


GOOD = uf2_of(banner())
WRONG = {
    "empty": (b"", "is not a UF2 file"),
    "web page": (b"<!DOCTYPE html>", "is not a UF2 file"),
    "cut in a block": (GOOD[:-100], "is cut short"),
    "cut between blocks": (GOOD[:1024], "has 2 of its 3 blocks"),
    "damaged": (GOOD[:-4] + bytes(4), "is damaged"),
    "Pico 2": (uf2_of(banner(), family=0xE48BFF59), "RP2350, as on a Pico 2"),
    "nRF52840": (uf2_of(banner(), family=0xADA52840), "another family of chips"),
    "for RAM": (uf2_of(banner(), address=0x20000000), "is not CircuitPython"),
    "over the drive": (uf2_of(banner(), address=0x10100000), "nvm and the drive"),
    "MicroPython": (uf2_of(b"MicroPython v1.24"), "is MicroPython, not CircuitPython"),
    "Pico W": (uf2_of(banner(board="Raspberry Pi Pico W")), "the Raspberry Pi Pico W"),
    "old": (uf2_of(banner("8.2.10")), "8.2.10, which is too old"),
}


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "firmware.uf2"
    path.write_bytes(GOOD)
    return path


@pytest.fixture
def computer(tmp_path, monkeypatch):
    """An empty cache, and programs that give the answers put into the returned dict."""
    answers = {"node": (0, "v20.0.0\n", ""), "npm": (1, "", "npm error ENOTFOUND")}
    monkeypatch.setenv("TILTBALL_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(_setup.shutil, "which", lambda name: name if name in answers else None)
    monkeypatch.setattr(
        _setup.subprocess,
        "run",
        lambda command, **_: subprocess.CompletedProcess(command, *answers[command[0]]),
    )
    return answers


def refusal(action, *arguments):
    with pytest.raises(UserError) as caught:
        action(*arguments)
    return str(caught.value)


def boot(file, board="pico-oled"):
    FirmwareMachine(Rig(BOARDS[board]), file.parent, file)


def set_up():
    parser = argparse.ArgumentParser()
    add_command(parser.add_subparsers())
    arguments = parser.parse_args(["firmware-setup"])
    return arguments.handler(arguments)


@pytest.mark.parametrize("version", ["9.0.0", "10.3.0-alpha.4"])
def test_circuitpython_for_the_pico_is_read(file, version):
    file.write_bytes(uf2_of(banner(version)))
    firmware = read_firmware(file)
    assert firmware.version == version
    assert firmware.code == (bytes(240) + banner(version)).ljust(768, b"\0")


@pytest.mark.parametrize(("content", "cause"), WRONG.values(), ids=WRONG)
def test_a_wrong_file_is_named_with_its_cause_and_cure(file, content, cause):
    file.write_bytes(content)
    message = refusal(boot, file)
    assert str(file) in message
    assert cause in message
    assert "circuitpython.org/board/raspberry_pi_pico/" in message


def test_a_huge_file_is_refused(file):
    with file.open("ab") as opened:
        opened.truncate(40 << 20)
    assert "over 32 MB" in refusal(boot, file)


def test_an_absent_file_or_a_folder_is_refused(tmp_path):
    assert "Cannot read" in refusal(boot, tmp_path / "absent.uf2")
    assert "Cannot read" in refusal(boot, tmp_path)


def test_only_pico_boards_take_firmware(file):
    assert "only on pico-oled and pico-tft, not on clue" in refusal(boot, file, "clue")


def test_without_node(file, computer):
    del computer["node"]
    for message in (refusal(boot, file), refusal(set_up)):
        assert "no `node` on the PATH" in message
        assert "nodejs.org" in message


@pytest.mark.parametrize(("answer", "said"), [("v16.20.2\n", "v16.20.2"), ("", "not working")])
def test_with_an_old_or_broken_node(file, computer, answer, said):
    computer["node"] = (0, answer, "")
    assert f"Node 18 or later, and node is {said}" in refusal(boot, file)


def test_before_the_set_up(file, computer):
    message = refusal(boot, file)
    assert "rp2040js 1.4.3 and the RP2040's boot ROM" in message
    assert message.endswith("Run: tiltball firmware-setup")


def test_a_damaged_boot_rom_counts_as_missing(file, computer, tmp_path):
    index = tmp_path / "cache/rp2040js-1.4.3/dist/cjs/index.js"
    index.parent.mkdir(parents=True)
    index.touch()
    (tmp_path / "cache/rp2040-boot-rom.bin").write_bytes(bytes(16384))
    assert "needs the RP2040's boot ROM in" in refusal(boot, file)


def test_set_up_without_npm(computer):
    del computer["npm"]
    assert "no `npm` on the PATH" in refusal(set_up)


def test_a_failed_download_is_quoted_and_leaves_nothing(computer, tmp_path):
    message = refusal(set_up)
    assert "ENOTFOUND" in message
    assert "run again: tiltball firmware-setup" in message
    assert list((tmp_path / "cache").iterdir()) == []


def test_a_cache_that_cannot_be_made(computer, tmp_path):
    (tmp_path / "cache").touch()
    assert "Set TILTBALL_CACHE" in refusal(set_up)
