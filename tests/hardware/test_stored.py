"""`remember` and `recall`: the format, the wear, and what a power cut loses."""

import binascii
import random
import struct
from dataclasses import replace
from pathlib import Path

import pytest

from deployed import deployed_board
from hardware.flash import Flash, PowerCut
from hardware.support import calibrate
from tiltball.hardware import stored
from tiltball.hardware.stored import Store
from tiltball_sim import VirtualBoard
from tiltball_sim._boards import BOARDS

PORTS = ["raspberrypi", "nordic", "atmel-samd", "espressif"]
CALIBRATION = (Path(__file__).parents[1] / "released" / "calibration.bin").read_bytes()[-16:]
COUNT_STARTS = """
from tiltball.kit import Kit
kit = Kit()
kit.remember("starts", kit.recall("starts", 100) + 1)
starts = kit.recall("starts")
while True:
    kit.update()
"""


def record(name, number, version=1):
    """As docs/storage.md has it."""
    body = b"V" + struct.pack("<B24si", version, name, number)
    return body + struct.pack("<H", binascii.crc_hqx(body, 0xFFFF))


def opened(flash):
    return Store(flash, pytest.fail)


def calibrated(port):
    flash = Flash(port)
    flash.bytes[-16:] = CALIBRATION
    return flash


def with_log(*records):
    flash = Flash("raspberrypi")
    log = b"".join(records)
    flash.bytes[2048 : 2048 + len(log)] = log
    return flash


def test_the_format_is_the_manuals():
    flash = Flash("raspberrypi")
    store = opened(flash)
    store.remember("best", 1200)
    store.remember("größe", -(2**31))
    store.remember("best", 1300.0)
    log = record(b"best", 1200), record("größe".encode(), -(2**31)), record(b"best", 1300)
    assert flash.bytes == with_log(*log).bytes
    assert opened(flash).numbers == {"best": 1300, "größe": -(2**31)}


@pytest.mark.parametrize("port", PORTS)
def test_sixteen_names_outlast_any_number_of_changes_and_other_bytes_stay(port):
    flash = calibrated(port)
    flash.bytes[:2048] = random.randbytes(2048)
    outside = flash.bytes[:2048], flash.bytes[4064:]
    names = ["n" * length for length in range(9, 25)]
    wanted = {}
    for name in names + random.choices(names, k=130):
        wanted[name] = random.randint(-(2**31), 2**31 - 1)
        opened(flash).remember(name, wanted[name])
        assert opened(flash).numbers == wanted
    assert (flash.bytes[:2048], flash.bytes[4064:]) == outside
    before = flash.bytes[:]
    with pytest.raises(ValueError, match="no room to remember 'more': a board keeps 16 names"):
        opened(flash).remember("more", 1)
    assert flash.bytes == before


@pytest.mark.parametrize("port", PORTS)
def test_only_a_change_is_written(port):
    flash = Flash(port)
    assert opened(flash).recall("best", 7) == 7
    assert flash.writes == 0
    for _ in range(3):
        opened(flash).remember("best", 0)
    assert (flash.writes, opened(flash).recall("best", 7)) == (1, 0)


@pytest.mark.parametrize(("names", "erases"), [(1, 9), (16, 12)])
def test_an_rp2040_seldom_erases(names, erases):
    flash = Flash("raspberrypi")
    store = opened(flash)
    for number in range(630):
        store.remember(str(number % names), number)
    assert (flash.writes, flash.erases) == (630, erases)


def test_a_heap_with_no_large_gap_still_has_the_log_rewritten(monkeypatch):
    def small_only(size):
        if size > 256:
            raise MemoryError
        return bytearray(size)

    monkeypatch.setattr(stored, "bytearray", small_only, raising=False)
    flash = calibrated("raspberrypi")
    store = opened(flash)
    for number in range(64):
        store.remember(str(number % 16), number)
    assert opened(flash).numbers == {str(number % 16): number for number in range(48, 64)}
    assert flash.bytes[2048 + 16 * 32 :] == b"\xff" * (47 * 32 + 16) + CALIBRATION


def cut_after(flash, count):
    """The flash after the power failed `count` bytes into a change of "best" to 500."""
    flash = Flash(flash.port, flash.bytes)
    flash.power = count
    try:
        opened(flash).remember("best", 500)
    except PowerCut:
        flash.power = float("inf")
        return flash
    return None


def test_a_cut_in_an_rp2040s_usual_write_loses_that_change_alone():
    flash = calibrated("raspberrypi")
    opened(flash).remember("level", 3)
    opened(flash).remember("best", 400)
    for count in range(32):
        cut = cut_after(flash, count)
        assert opened(cut).numbers == {"level": 3, "best": 400}
        assert cut.bytes[-16:] == CALIBRATION
        opened(cut).remember("best", 600)
        assert (opened(cut).numbers, cut.erases) == ({"level": 3, "best": 600}, 0)
    assert cut_after(flash, 32) is None


@pytest.mark.parametrize("port", PORTS)
def test_a_cut_in_an_erase_never_gives_a_number_that_was_not_remembered(port):
    flash = calibrated(port)
    opened(flash).remember("level", 3)
    for number in range(62):
        opened(flash).remember("best", number)
    count = cuts = 0
    while cut := cut_after(flash, count):
        store = opened(cut)
        assert store.recall("level", None) in (3, None)
        assert store.recall("best", None) in (61, 500, None)
        assert port != "nordic" or cut.bytes[-16:] == CALIBRATION
        store.remember("best", 600)
        assert opened(cut).recall("best", 0) == 600
        count += 97
        cuts += 1
    assert cuts > 80


def test_any_damaged_bit_reads_as_the_default():
    for bit in range(256):
        flash = with_log(record(b"best", 400), record(b"level", 3))
        flash.bytes[2048 + bit // 8] ^= 1 << bit % 8
        assert opened(flash).numbers == {"level": 3}


@pytest.mark.parametrize(
    "log",
    [bytes(2016), bytes(range(252)) * 8, record(b"best", 9, version=2), record(b"\xfe\xff", 9)],
    ids=["zeros", "foreign", "later version", "no text"],
)
def test_foreign_bytes_read_as_the_default_and_stay_while_there_is_room(log):
    flash = with_log(log)
    assert opened(flash).numbers == {}
    opened(flash).remember("best", 5)
    assert opened(flash).numbers == {"best": 5}
    assert len(log) == 2016 or flash.bytes[2048:].startswith(log)


@pytest.mark.parametrize("error", [RuntimeError, OSError, None])
def test_a_write_that_fails_is_told_and_the_number_lasts_until_a_reset(error):
    class Worn(Flash):
        def __setitem__(self, where, data):
            if error:
                raise error

    notices = []
    store = Store(Worn("nordic"), notices.append)
    store.remember("best", 5)
    assert (notices, store.recall("best", 0)) == (["Not saved: best"], 5)


@pytest.mark.parametrize("name", ["pico-oled", "clue", "pybadge", "qtpy-oled"])
def test_a_number_outlasts_the_power_and_a_calibration(name):
    with VirtualBoard(name, files={"code.py": COUNT_STARTS}) as board:
        calibrate(board)
        calibration = board.nvm[-16:]
        assert calibration.startswith(b"TILT")
        board.reset()
    with VirtualBoard(name, files={"code.py": COUNT_STARTS}) as later:
        later.nvm[:] = board.nvm
        assert later.variables["starts"] == 103
        assert later.nvm[-16:] == calibration


@pytest.mark.parametrize("size", [0, 256])
def test_without_enough_nvm_a_number_lasts_until_the_reset(size):
    parts = replace(BOARDS["pico-oled"], nvm_size=size)
    with VirtualBoard(parts, files={"code.py": COUNT_STARTS}) as board:
        assert board.variables["starts"] == 101
        board.reset()
        assert (board.variables["starts"], board.rig.nvm_writes) == (101, 0)
        assert "Not saved" not in board.console


def test_on_firmware_only_the_write_to_a_full_log_takes_an_erases_time(uf2):
    code = """
from supervisor import ticks_ms
from tiltball.kit import Kit
kit = Kit()
first = kit.recall("größe")
for number in range(first + 1, first + 4):
    start = ticks_ms()
    kit.remember("größe", number)
    print("erased", ticks_ms() - start >= 45)
print("recalled", first)
while True:
    kit.update()
"""
    name = "größe".encode()
    with deployed_board(files={"code.py": code}, firmware=uf2) as board:
        board.nvm[:] = with_log(*(record(name, n) for n in range(61)), record(b"\xfe", 0)).bytes
        board.nvm[-16:] = CALIBRATION
        board.run(0.2)
        assert "erased False\nerased True\nerased False\nrecalled 60\n" in board.console
        assert board.nvm[:-16] == with_log(record(name, 62), record(name, 63)).bytes[:-16]
        assert board.nvm[-16:] == CALIBRATION
