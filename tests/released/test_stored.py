"""What the first release left on people's boards. Its files here are never edited."""

from pathlib import Path

import pytest

from hardware.support import Probe, sensor_of
from hardware.test_toy import assert_rolls_downhill, toy
from tiltball_sim import VirtualBoard

# The last 16 bytes of nvm, after a calibration of this sensor with this zero error.
RECORD = Path(__file__).with_name("calibration.bin").read_bytes()
SENSOR = sensor_of(mounting=("down", "out"))
ZERO_ERROR = "offset 0.15 -0.1 0.05"
BOOT = Path(__file__).with_name("boot.py.txt")


def test_its_calibration_steers_the_toy():
    with toy(sensor=SENSOR) as board:
        board.nvm[-16:] = RECORD
        board.do(ZERO_ERROR)
        assert_rolls_downhill(board)
        assert board.rig.nvm_writes == 0


def test_its_calibration_takes_out_the_zero_error():
    with Probe(sensor=SENSOR) as board:
        board.nvm[-16:] = RECORD
        board.do(ZERO_ERROR)
        board.tilt(0.6, -0.3)
        board.run(0.1)
        assert board.felt() == pytest.approx((0.6, -0.3), abs=0.005)


@pytest.mark.parametrize(("usb", "disabled"), [("minimal", {"hid", "midi"}), ("default", set())])
def test_its_boot_file_still_reads_the_settings(usb, disabled):
    files = {"boot.py": BOOT, "code.py": "print(open('/boot_out.txt').read())"}
    with VirtualBoard(files=files, settings={"TILTBALL_USB": usb}) as board:
        assert "Traceback" not in board.console
        assert board.rig.usb_disabled == disabled
