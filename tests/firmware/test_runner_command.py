"""`tiltball run --firmware`, from the command line."""

import subprocess
import sys

import pytest
from PIL import Image

from deploy.support import needs_compiler
from tiltball_sim._drive import Drive
from tiltball_sim.build.payload import deployed_files

PROGRAM = """
import adafruit_displayio_ssd1306, adafruit_lis3dh, board, busio, displayio, i2cdisplaybus
import keypad, time, vectorio

i2c = busio.I2C(board.GP5, board.GP4, frequency=400_000)
bus = i2cdisplaybus.I2CDisplayBus(i2c, device_address=0x3C)
display = adafruit_displayio_ssd1306.SSD1306(bus, width=128, height=64, auto_refresh=False)
sensor = adafruit_lis3dh.LIS3DH_I2C(i2c)
keys = keypad.Keys((board.GP14,), value_when_pressed=False)
palette = displayio.Palette(1)
palette[0] = 0xFFFFFF
square = vectorio.Rectangle(pixel_shader=palette, width=8, height=8)
display.root_group = displayio.Group()
display.root_group.append(square)
while True:
    square.x = 60 - round(4 * sensor.acceleration.x)
    if (event := keys.events.get()) and event.pressed:
        square.y += 20
    display.refresh()
    time.sleep(0.02)
"""


def run(folder, program, *options):
    (folder / "program.py").write_text(program)
    command = [sys.executable, "-m", "tiltball_sim", "run", "program.py", "--headless", *options]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


@pytest.mark.parametrize("machine", ["desktop", "firmware"])
def test_one_script_gives_one_picture_on_both_machines(uf2, tmp_path, machine):
    (tmp_path / "script").write_text("0.1 tilt 1 0\n0.3 tap pause\n")
    options = ["--script", "script", "--seconds", "1", "--png", "frame.png"]
    result = run(tmp_path, PROGRAM, *options, *(["--firmware", uf2] * (machine == "firmware")))
    assert result.returncode == 0, result.stdout + result.stderr
    with Image.open(tmp_path / "frame.png") as frame:
        assert frame.getbbox() == (99, 20, 107, 28)


def test_a_program_that_dies_gives_status_1(uf2, tmp_path):
    result = run(tmp_path, "bytearray(300_000)", "--firmware", uf2)
    assert result.returncode == 1
    assert "MemoryError" in result.stderr


def test_a_wrong_file_gives_status_2_and_no_traceback(tmp_path):
    result = run(tmp_path, "pass", "--firmware", "program.py")
    assert result.returncode == 2
    assert result.stderr.startswith("tiltball: program.py is not a UF2 file. Download")


@needs_compiler
@pytest.mark.parametrize(("options", "kind"), [([], "mpy"), (["--source"], "py")])
def test_firmware_runs_what_deploy_writes_unless_asked_for_source(uf2, tmp_path, options, kind):
    program = "import adafruit_lis3dh, tiltball\nprint(adafruit_lis3dh.__file__, tiltball.__file__)"
    result = run(tmp_path, program, "--firmware", uf2, "--seconds", "0.1", *options)
    assert f"/lib/adafruit_lis3dh.mpy /lib/tiltball/__init__.{kind}\n" in result.stdout


@needs_compiler
def test_a_deployed_drive_leaves_out_and_takes_in_modules_by_their_source_names(tmp_path):
    files = {"lib/adafruit_lis3dh.py": None, "lib/adafruit_st7789.py": "# mine"}
    written = Drive(files=files, on_firmware=True).write(tmp_path)
    due = {n: d for n, d in deployed_files().items() if "lis3dh" not in n and "st7789" not in n}
    due["lib/adafruit_st7789.py"] = b"# mine"
    assert {name: data for name, data in written.items() if name.startswith("lib/")} == due
