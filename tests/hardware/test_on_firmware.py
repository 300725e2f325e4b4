"""The same hardware code on stock CircuitPython, in the emulated Pico."""

import pytest

from hardware.support import Probe, calibrate, sensor_of


def test_default_wiring_through_faults_and_reloads(uf2):
    with Probe(firmware=uf2) as board:
        board.assert_steers()
        assert board.after("tap pause") + board.after("tap relaunch") == ["pause", "relaunch"]
        assert board.after("hold relaunch 0.9", 1) == ["next"]
        assert board.after("shake", 1.2) == ["relaunch"]
        board.rig.console.typed += b"\xe9n"
        assert board.after("key p") == ["next", "pause"]
        for part in ("sensor", "display"):
            board.after(f"unplug {part}", 0.5)
            board.after(f"plug {part}", 1)
            board.assert_steers()
        for _ in range(3):
            board.reload()
            board.run(0.2)
            board.assert_steers()
        assert board.said("notice") == [
            "Sensor lost: check its wires",
            "Display lost: check its wires",
        ]


def test_a_tft_and_an_mpu6050_keep_a_calibration_through_a_reset(uf2):
    sensor = sensor_of(chip="mpu6050", mounting=("down", "out"))
    with Probe("pico-tft", sensor=sensor, firmware=uf2) as board:
        board.do("offset 0.15 -0.1 0.05")
        board.do("noise 0.02")
        calibrate(board)
        assert board.said("notice") == ["Calibrated"]
        for restart in (board.reset, board.reload):
            board.tilt(0, 0)
            restart()
            board.run(1)
            assert board.felt() == (0, 0)
            board.assert_steers()
        assert board.rig.nvm_writes == 1


def test_settings_as_people_save_them(uf2):
    text = (
        "\ufefftiltball_scene\t= \u201cPit\u201d\r\nTILTBALL_BALLS='8' # few\r\n"
        "TILTBALL_GRAVITY = 0,5\nTILTBALL_LEVEL = [0.125, -0.3, 0]\nTILTBALL_ADDRESS = 0x3C\n"
        "TILTBALL_DRAG = .\nTILTBALL_TRAIL = 1e99\nTILTBALL_GRAVTY = 2\nBALL = '\u00e9\n"
        "# \u00e9 TILTBALL_DRAG = 1\nWIFI = '\u00e9'TILTBALL_WIDTH = 64\nTILTBALL_ADDRESS = 0x78\n"
        "TILTBALL_LEVEL = 1"
    )
    source = """
from tiltball import settings
config = settings.load(lambda problem: print("notice", problem))
print("read", config.scene, config.balls, config.gravity, config.level, config.address)
"""
    with Probe(firmware=uf2, files={"settings.toml": text, "code.py": source}) as board:
        assert board.said("read") == ["pit 8 0.5 (128, -307, 0) 60"]
        assert board.said("notice") == [
            "TILTBALL_DRAG must be 0 to 10, not .",
            "TILTBALL_TRAIL must be on, off or 0 to 8, not 1e99",
            "TILTBALL_GRAVTY is unknown: use TILTBALL_GRAVITY?",
            "TILTBALL_WIDTH is joined to the line before: start it on a new line",
            "TILTBALL_ADDRESS must be 0x3C or 0x3D, not 0x78",
            "TILTBALL_LEVEL must be three numbers, -0.3 to 0.3, not 1",
        ]


@pytest.mark.parametrize(
    ("file", "content", "state"),
    [
        ("py", None, "is missing"),
        ("mpy", b"C\x05\x02\x1f", "is an .mpy for another version"),
        ("mpy", b"M\x06\x00\x1f", "is an .mpy for another version"),
    ],
)
def test_a_bad_driver(uf2, file, content, state):
    with Probe(firmware=uf2, files={f"lib/adafruit_displayio_ssd1306.{file}": content}) as board:
        board.run(1.5)
        _, report = board.console.split("No display found.")
        assert f"adafruit_displayio_ssd1306 {state}. Run: tiltball deploy" in report
        assert board.rig.led_changes >= 4


def test_parts_that_are_plugged_in_late_and_bad_pins(uf2):
    with Probe(keys={"pause_pin": "GP4", "sda_pin": "GP7"}, firmware=uf2) as board:
        board.do("unplug display")
        board.do("unplug sensor")
        assert "SDA GP4, SCL GP5: No pull up found" in board.console
        board.after("plug display", 2.5)
        board.after("plug sensor", 3)
        board.assert_steers()
        assert board.said("notice") == [
            "TILTBALL_PAUSE_PIN: GP4 is in use",
            "No sensor found",
            "TILTBALL_SDA_PIN, TILTBALL_SCL_PIN: Invalid pins",
        ]


@pytest.mark.parametrize("chip", ["lis3dh", "lsm6ds", "lsm6dso32", "mpu6050", "adxl345", "qmi8658"])
def test_each_sensor_is_read_and_a_frame_allocates_nothing(uf2, chip):
    source = """
import gc, time, supervisor
from tiltball import settings
from tiltball.hardware.setup._hardware import Hardware
parts = Hardware(settings.load(), print)
screen, controls, tilt = parts.open_screen(), parts.open_controls(), parts.open_tilt()
def frames(count):
    for _ in range(count):
        now = supervisor.ticks_ms()
        tilt.read(now)
        controls.poll(now)
        screen.check(now)
        time.sleep(0.01)
frames(1)
print("tilt", tilt.x, tilt.y)
screen.display.refresh()
before = after = 0
before = gc.mem_alloc()
frames(200)
after = gc.mem_alloc()
print("allocated", after - before)
"""
    with Probe(sensor=sensor_of(chip=chip), firmware=uf2, files={"code.py": source}) as board:
        board.tilt(-0.5, 0.25)
        assert board.felt() == pytest.approx((-0.5, 0.25), abs=0.005)
        for action in ("noise 0.02", "tap pause", "key n", "shake"):
            board.do(action)
        board.run(3)
        assert board.said("allocated") == ["0"]
