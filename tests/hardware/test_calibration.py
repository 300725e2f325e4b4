"""Calibration by the prompts, and its record in nvm."""

import binascii
import re
import struct
from dataclasses import replace

import pytest

from hardware.support import Probe, calibrate, sensor_of
from tiltball_sim import VirtualBoard
from tiltball_sim._boards import BOARDS
from tiltball_sim._parts import MOUNTINGS
from tiltball_sim.build.payload import library_files

SIDEWAYS = sensor_of(mounting=("up", "left"))  # reads +y for right and +x for down


def record(right, down, level=(0, 0, 0), version=1):
    """As docs/calibration.md describes it."""
    body = struct.pack("<4sBxbb3h", b"TILT", version, right, down, *level)
    return body + struct.pack("<H", binascii.crc_hqx(body, 0xFFFF))


def felt_at(board, x, y):
    board.tilt(x, y)
    board.run(0.1)
    return pytest.approx(board.felt(), abs=0.02)


@pytest.mark.parametrize("mounting", MOUNTINGS, ids="-".join)
def test_every_mounting_with_a_zero_error_and_noise(mounting):
    with Probe(sensor=sensor_of(mounting=mounting)) as board:
        board.do("offset 0.15 -0.15 0.15")
        board.do("noise 0.02")
        calibrate(board)
        assert board.said("notice") == ["Calibrated"]
        board.reset()
        board.run(1.5)
        assert board.felt() == (0, 0)
        board.do("noise 0")
        assert felt_at(board, 0.6, -0.3) == (0.6, -0.3)
        assert board.rig.nvm_writes == 1


def test_by_button_with_its_prompts_and_its_record():
    with Probe(sensor=SIDEWAYS) as board:
        board.do("offset 0.125 0 -0.0625")
        calibrate(board, "hold pause 3.1")
        assert [prompt.split("|")[1] for prompt in board.said("prompt")] == [
            "Lay it flat, screen",
            "Lower the RIGHT edge",
            "Lower the BOTTOM edge",
        ]
        assert board.nvm[:-16] == b"\xff" * 4080
        assert board.nvm[-16:] in [record(2, 1, (x, 0, z)) for x in (127, 128) for z in (-64, -65)]
        board.assert_steers()
        calibrate(board)
        assert board.said("notice") == ["Calibrated"] * 2
        assert board.rig.nvm_writes == 1


def test_the_printed_lines_do_the_same_as_the_record():
    with Probe(sensor=SIDEWAYS) as board:
        board.do("offset 0.1 -0.1 0")
        calibrate(board)
        lines = re.findall(r"TILTBALL_\w+ = .*", board.console)
    assert lines[0].strip() == 'TILTBALL_AXES = "+y,+x"'
    with Probe(sensor=SIDEWAYS, files={"settings.toml": "\n".join(lines)}) as board:
        board.do("offset 0.1 -0.1 0")
        assert felt_at(board, 0.6, -0.3) == (0.6, -0.3)


@pytest.mark.parametrize(("name", "rotation"), [("pico-oled", 90), ("clue", 270), ("gizmo", 0)])
def test_a_calibration_holds_at_another_rotation(name, rotation):
    sensor = sensor_of(name, mounting=("in", "left"))
    with Probe(name, sensor=sensor) as board:
        calibrate(board)
        stored = board.nvm[-16:]
    with Probe(name, {"rotation": rotation}, sensor=sensor) as board:
        board.nvm[-16:] = stored
        board.assert_steers()


def test_the_edges_are_those_of_the_turned_picture():
    with Probe(keys={"rotation": 90}, sensor=SIDEWAYS) as board:
        board.tilt(0, 0)
        board.after("key c", 3)
        board.after("tilt 0 0.5", 1.6)
        board.after("tilt -0.5 0", 1.6)
        assert board.nvm[-16:-8] == record(2, 1)[:8]


def test_an_upright_board_is_given_time_to_be_laid_down():
    with Probe() as board:
        board.after("key c", 4)
        assert len(board.said("prompt")) == 1


def test_a_wrong_edge_starts_it_again():
    with Probe() as board:
        board.tilt(0, 0)
        board.after("key c", 3)
        board.after("tilt -0.5 0", 1.6)
        board.after("tilt 0 0.5", 1.6)
        assert board.said("prompt")[-1].startswith("That did not fit.")
        assert board.rig.nvm_writes == 0
        calibrate(board)
        assert board.said("notice") == ["Calibrated"]


@pytest.mark.parametrize(
    ("action", "seconds", "notice"),
    [
        ("tap relaunch", 0.3, "Calibration cancelled"),
        ("stall 28", 30, "Calibration timed out: nothing changed"),
        ("unplug sensor", 30, "Calibration timed out: nothing changed"),
    ],
)
def test_an_unfinished_calibration_changes_nothing(action, seconds, notice):
    with Probe() as board:
        board.nvm[-16:] = record(1, 2)
        board.tilt(0, 0)
        board.after("key c", 3)
        board.after("tilt 0.5 0", 1.6)
        board.after(action, seconds - 1 if seconds > 1 else 0)
        assert notice not in board.said("notice")
        board.run(1.5)
        assert board.said("notice")[-1] == notice
        assert board.rig.nvm_writes == 0
        board.after("plug sensor")
        assert felt_at(board, 0.6, -0.3) == (-0.6, -0.3)


@pytest.mark.parametrize("action", ["key e", "hold pause 3.1"])
def test_erasing(action):
    with Probe() as board:
        board.nvm[-16:] = record(1, 2, (100, 0, 0))
        board.after("key c")
        board.after(action, 3.3)
        assert board.said("notice") == ["Calibration erased"]
        assert set(board.nvm) == {0xFF}
        board.assert_steers()


def test_erasing_leaves_another_programs_bytes():
    with Probe() as board:
        board.nvm[-16:] = b"Top score: 12345"
        board.after("key c")
        board.after("key e")
        assert board.nvm[-16:] == b"Top score: 12345"


@pytest.mark.parametrize(
    "stored",
    [
        *(record(1, 2)[:cut].ljust(16, b"\xff") for cut in (4, 8, 15)),
        record(1, 2)[:8] + record(2, 1, (9, 9, 9))[8:],
        record(1, 2, version=2),
        record(1, 1),
        record(0, 4),
        bytes(16),
        b"Top score: 12345",
    ],
    ids=bytes.hex,
)
def test_anything_but_a_whole_record_reads_as_not_calibrated(stored):
    with Probe() as board:
        board.nvm[-16:] = stored
        assert felt_at(board, 0.6, -0.3) == (0.6, -0.3)


def test_each_setting_wins_over_its_part_of_the_record():
    for keys, felt in (({"axes": "-x,y"}, (0.725, -0.3)), ({"level": "0,0,0"}, (-0.6, -0.3))):
        with Probe(keys=keys) as board:
            board.nvm[-16:] = record(1, 2, (128, 0, 0))
            assert felt_at(board, 0.6, -0.3) == felt


def test_a_calibration_says_when_a_setting_wins():
    with Probe(keys={"axes": "x,y"}) as board:
        calibrate(board)
        assert board.said("notice") == ["Calibrated, but TILTBALL_AXES in settings.toml wins"]


def test_a_board_without_nvm():
    with Probe(sensor=SIDEWAYS, nvm_size=0) as board:
        calibrate(board)
        assert board.said("notice") == ["Calibrated, but not saved: see the console"]
        board.assert_steers()


def test_without_a_sensor():
    with VirtualBoard(replace(BOARDS["pico-oled"], sensor=None)) as board:
        board.do("key c")
        board.run(1)
        assert "No sensor to calibrate" in board.console


def test_without_the_memory_to_load_it():
    files = {"lib/tiltball/hardware/calibration/_poses.py": "raise MemoryError"}
    library = {name: path.read_bytes() for name, path in library_files().items()}
    with VirtualBoard(files=library | files) as board:
        board.do("key c")
        board.run(0.3)
        assert "No memory to calibrate: try another scene" in board.console
        frames = board.frames
        board.run(0.3)
        assert board.frames > frames
