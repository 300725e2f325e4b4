"""Each accelerometer is found by its identity and read rightly, and no other chip is touched."""

from typing import ClassVar

import pytest

from hardware.support import PICO_BUS, PROBE, Probe, calibrate, sensor_of
from tiltball_sim._parts import MOUNTINGS, OtherChip
from tiltball_sim.chips.accelerometers import ACCELEROMETERS, Accelerometer

LOST = "Sensor lost: check its wires"
CHIPS = [
    ("lis3dh", 0x18, 0x33, "adafruit_lis3dh"),
    ("lis3dh", 0x19, 0x33, "adafruit_lis3dh"),
    ("lsm6ds", 0x6A, 0x69, "adafruit_lsm6ds"),
    ("lsm6ds", 0x6A, 0x6A, "adafruit_lsm6ds"),
    ("lsm6ds", 0x6B, 0x6B, "adafruit_lsm6ds"),
    ("lsm6ds", 0x6B, 0x6C, "adafruit_lsm6ds"),
    ("mpu6050", 0x68, 0x68, "adafruit_mpu6050"),
    ("mpu6050", 0x69, 0x68, "adafruit_mpu6050"),
    *(("mpu6050", 0x68, identity, None) for identity in (0x70, 0x71, 0x72, 0x73, 0x98, 0x19)),
    ("adxl345", 0x53, 0xE5, "adafruit_adxl34x"),
    ("adxl345", 0x1D, 0xE5, "adafruit_adxl34x"),
    ("qmi8658", 0x6B, 0x05, None),
    ("qmi8658", 0x6A, 0x05, None),
]
DRIVERS = {driver for *_, driver in CHIPS if driver}
FAMILIES = ["lis3dh", "lsm6ds", "mpu6050", "adxl345", "qmi8658"]


def without(drivers):
    return {f"lib/{name}{end}": None for name in drivers for end in ("", ".py")}


@pytest.mark.parametrize(("chip", "address", "identity", "driver"), CHIPS)
def test_each_chip_is_read_with_only_its_own_driver(chip, address, identity, driver):
    sensor = sensor_of(chip=chip, address=address, identity=identity)
    with Probe(sensor=sensor, files=without(DRIVERS - {driver})) as board:
        board.tilt(-0.5, 0.25)
        board.run(0.1)
        assert len(board.said("tilt")) == 1
        assert board.felt() == pytest.approx((-0.5, 0.25), abs=0.005)
        assert board.after("shake", 1.2) == ["relaunch"]
        assert board.said("notice") == []


@pytest.mark.parametrize(("chip", "address", "identity", "driver"), CHIPS[:7:2] + CHIPS[14:15])
def test_a_missing_driver_is_named_and_the_chip_still_steers(chip, address, identity, driver):
    sensor = sensor_of(chip=chip, address=address, identity=identity)
    with Probe(sensor=sensor, files=without([driver])) as board:
        assert board.said("notice") == [f"{driver} is missing. Run: tiltball deploy"]
        board.assert_steers()


def test_a_library_that_a_driver_needs_is_named():
    with Probe("clue", files=without(["adafruit_register"])) as board:
        assert board.said("notice") == ["adafruit_register is missing. Run: tiltball deploy"]


def test_the_newer_clue():
    with Probe("clue", sensor=sensor_of("clue", identity=0x6A)) as board:
        board.assert_steers()


def test_a_breakout_on_a_board_whose_own_sensor_is_absent_has_a_breakouts_axes():
    sensor = sensor_of("pybadge", chip="mpu6050", address=None, mounting=("right", "up"))
    with Probe("pybadge", sensor=sensor) as board:
        board.assert_steers()


class MSA301(Accelerometer):
    ADDRESS, ID_REGISTER, IDENTITY, DATA = 0x26, 0x01, 0x13, 0x02
    DEFAULTS: ClassVar = {0x10: 0x0F, 0x11: 0x9E}

    def measuring(self):
        return not self.registers[0x11] & 0x80

    def _counts(self, g):
        return round(g * (4096 >> (self.registers[0x0F] & 3))) << 2


def test_an_msa301_is_looked_for_only_where_it_is_built_in(monkeypatch):
    monkeypatch.setitem(ACCELEROMETERS, "msa301", MSA301)
    sensor = sensor_of("clue", chip="msa301")
    with Probe("clue", {"axes": "x,y"}, sensor=sensor, board_id="hallowing_m4_express") as board:
        board.tilt(0.5, -0.25)
        board.run(0.1)
        assert board.felt() == pytest.approx((0.5, -0.25), abs=0.005)
    with Probe("clue", sensor=sensor) as board:
        assert board.said("notice") == ["No sensor found"]


@pytest.mark.parametrize(
    "clock",
    [OtherChip(PICO_BUS), OtherChip(PICO_BUS, registers=bytes(8) + b"\x68" * 56)],
    ids=["DS3231", "DS1307 whose memory looks like an MPU6050"],
)
@pytest.mark.parametrize("chip", [None, "mpu6050", "adxl345"])
def test_a_clock_at_0x68_stays_untouched(clock, chip):
    sensor = chip and sensor_of(chip=chip, address=0x69 if chip == "mpu6050" else None)
    with Probe(sensor=sensor, other_chips=(clock,)) as board:
        board.run(2.5)
        assert board.rig.other_chips[0].writes == []
        if chip:
            board.assert_steers()


def test_an_unknown_chip_is_named_and_not_written_to():
    with Probe(sensor=sensor_of(identity=0x44)) as board:
        assert board.said("notice") == ["No sensor: unknown chip at 0x18 (ID 0x44)"]
        assert board.rig.sensor.writes == []


@pytest.mark.parametrize("name", ["pico-oled", "pico-tft", "clue"])
def test_without_a_sensor_the_tilt_sways_until_one_is_plugged_in(name):
    with Probe(name) as board:
        board.do("unplug sensor")
        board.run(2)
        assert board.felt()[0] > 0.5
        assert "SDA" in board.console
        board.do("plug sensor")
        board.run(3)
        board.assert_steers()
        assert board.said("notice") == ["No sensor found"]


@pytest.mark.parametrize("chip", FAMILIES)
def test_an_unplugged_sensor_keeps_the_last_tilt_and_steers_again(chip):
    with Probe(sensor=sensor_of(chip=chip)) as board:
        for _ in range(2):
            board.tilt(0.5, 0.5)
            board.run(0.1)
            told = board.said("tilt")
            board.do("unplug sensor")
            board.tilt(-1, 0)
            board.run(1)
            assert board.said("tilt") == told
            board.do("plug sensor")
            board.run(0.3)
            assert board.felt() == pytest.approx((-1, 0), abs=0.01)
        assert board.said("notice") == [LOST]
        assert board.said("action") == []


@pytest.mark.parametrize("chip", FAMILIES)
def test_a_loss_of_power_between_two_frames(chip):
    with Probe(sensor=sensor_of(chip=chip)) as board:
        board.run(0.1)
        board.rig.sensor.power_on()
        board.run(0.3)
        board.assert_steers()


def test_a_chip_that_wakes_by_itself_at_another_range_is_set_up_again():
    with Probe(sensor=sensor_of(chip="mpu6050", identity=0x71)) as board:
        board.tilt(0.4, 0)
        board.run(0.1)
        board.rig.sensor.registers[0x1C] = 0
        board.run(0.8)
        assert board.felt() == pytest.approx((0.4, 0), abs=0.01)


@pytest.mark.parametrize("every", [2, 3, 100])
def test_a_sensor_that_fails_now_and_then_is_named_once_and_steers(every):
    with Probe() as board:
        board.run(0.1)
        board.rig.fail_every = every
        board.run(5)
        board.tilt(-0.7, 0)
        board.run(0.3)
        assert board.felt() == pytest.approx((-0.7, 0), abs=0.01)
        assert board.said("notice") == [LOST]


def test_a_new_fault_after_a_quiet_minute_is_named_again():
    with Probe() as board:
        for _ in range(2):
            board.after("stall 61", 61.1)
            board.after("unplug sensor")
            board.after("plug sensor")
        assert board.said("notice") == [LOST, LOST]


def test_the_sensor_is_read_once_a_frame():
    source = PROBE.read_text().replace(
        "    tilt.read(now)", "    tilt.read(now)\n    print('loop')"
    )
    with Probe(files={"code.py": source}) as board:
        board.run(2)
        assert board.rig.sensor.data_reads == len(board.said("loop")) > 80


def test_any_object_with_acceleration_serves():
    source = """
from tiltball import settings
from tiltball.hardware.setup._hardware import Hardware
class Sensor:
    readings = [(-4.903, 2.452, 8), (None, None, None), (float("nan"), 0, 0)]
    readings += [OSError, (0, -9.807, 0)]
    @property
    def acceleration(self):
        reading = self.readings.pop(0)
        if reading is OSError:
            raise OSError(5)
        return reading
tilt = Hardware(settings.load(), print).open_tilt(Sensor())
for now in range(5):
    tilt.read(now)
    print("tilt", tilt.x, tilt.y)
"""
    with Probe(files={"code.py": source}) as board:
        assert board.said("tilt") == ["512 256"] * 4 + ["0 -1024"]
        assert board.console.count(LOST) == 1
        assert board.rig.sensor.writes == []


@pytest.mark.parametrize("mounting", MOUNTINGS[::5])
def test_tilt_z_is_the_pull_into_the_glass(mounting):
    code = "from tiltball.kit import Kit\nkit = Kit()\nwhile True:\n    kit.update()"
    with Probe(sensor=sensor_of(mounting=mounting)) as calibrated:
        calibrate(calibrated)
    with Probe(sensor=sensor_of(mounting=mounting), files={"code.py": code}) as board:
        board.nvm[:] = calibrated.nvm
        for pose, inward in (("0 0", 1), ("0 1", 0), ("0.6 0 -0.8", -0.8)):
            board.after(f"tilt {pose}", 0.1)
            assert board.variables["kit"].tilt_z == pytest.approx(inward, abs=0.01)


@pytest.mark.parametrize("first", ["tilt 0 1", "tilt 0 0 0.3", "tilt 0 0 2"])
@pytest.mark.parametrize("chip", ["lsm6dso32", "lsm6ds"])
def test_the_two_chips_of_one_identity_steer_alike_however_they_are_first_moved(chip, first):
    with Probe(sensor=sensor_of(chip=chip, identity=0x6C)) as board:
        board.after(first, 0.5)
        board.after("tilt 0.6 0.8", 5)
        assert board.felt() == pytest.approx((0.6, 0.8), abs=0.01)
        for falling_or_swung in (0.3, 1.8):
            board.after(f"tilt {falling_or_swung} 0 0", 1)
            assert board.felt() == pytest.approx((falling_or_swung, 0), abs=0.01)
        assert board.after("shake", 1.2) == ["relaunch"]
        calibrate(board)
        assert board.said("notice") == ["Calibrated"]
