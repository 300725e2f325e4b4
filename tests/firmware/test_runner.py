"""Stock CircuitPython in the emulated Pico: its buses, its time, its flash and its console."""

import json
import re
import subprocess
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from textwrap import dedent

import pytest

from tiltball_sim import firmware
from tiltball_sim._boards import BOARDS
from tiltball_sim._drive import Drive
from tiltball_sim._errors import UserError
from tiltball_sim._rig import Rig
from tiltball_sim.firmware._setup import find_emulator

CLOCK_STEP = 1 / 1024  # the coarsest step of a program's clock, in seconds
IMPORTS = "import board, busio, displayio, microcontroller, supervisor, time\n"
I2C = "i2c = busio.I2C(board.GP5, board.GP4, frequency=400_000)\n"
OLED = f"""{I2C}
import adafruit_displayio_ssd1306, i2cdisplaybus
bus = i2cdisplaybus.I2CDisplayBus(i2c, device_address=0x3C)
display = adafruit_displayio_ssd1306.SSD1306(bus, width=128, height=64, auto_refresh=False)
"""
TFT = """
import adafruit_st7789, fourwire
spi = busio.SPI(board.GP18, board.GP19)
bus = fourwire.FourWire(spi, command=board.GP16, chip_select=board.GP17, reset=board.GP20)
display = adafruit_st7789.ST7789(
    bus, width=240, height=240, rowstart=80, auto_refresh=False, backlight_pin=board.GP21
)
"""
RECTANGLE = """
import vectorio
palette = displayio.Palette(1)
palette[0] = 0xFFFF00
display.root_group = displayio.Group()
display.root_group.append(vectorio.Rectangle(pixel_shader=palette, x=10, y=20, width=30, height=5))
display.refresh()
"""


class Pico:
    def __init__(self, folder, uf2, program, board, files):
        self.folder, self.files = folder, files
        self.rig = Rig(board)
        self.save(program)
        self.machine = firmware.FirmwareMachine(self.rig, folder, uf2)

    def save(self, program):
        files = {"code.py": IMPORTS + program, "boot.py": None, "lib/tiltball": None}
        Drive(files=files | self.files).write(self.folder)

    def run(self, seconds):
        self.machine.run_until(self.machine.seconds + seconds)

    def wait_for(self, pattern):
        """Run until a new line of the console matches, and give the match."""
        start, deadline = len(self.rig.console.text), self.machine.seconds + 10
        while not (found := re.search(f"^{pattern}\n", self.rig.console.text[start:], re.M)):
            assert self.machine.seconds < deadline, self.rig.console.text
            self.run(0.02)
        return found

    def finish(self):
        self.wait_for(r"Code done running\.")
        assert self.rig.error is None


@pytest.fixture
def boot(uf2, tmp_path_factory):
    with ExitStack() as stack:

        def boot(*parts, board=BOARDS["pico-oled"], files=None):
            program = "\n".join(map(dedent, parts))
            pico = Pico(tmp_path_factory.mktemp("drive"), uf2, program, board, files or {})
            stack.enter_context(closing(pico.machine))
            return pico

        yield boot


def test_the_fast_path_does_what_rp2040js_does():
    try:
        emulator = find_emulator()
    except UserError as error:
        pytest.skip(str(error))
    script = Path(__file__).with_name("runner_instructions.mjs")
    command = [emulator.node, script, emulator.rp2040js, Path(firmware.__file__).parent / "node"]
    result = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert result["differing"] == []
    assert result["compared"] > 300_000


@pytest.mark.parametrize("boot_py", [None, "pass"])
def test_the_first_line_is_heard_and_a_traceback_is_an_error(boot, boot_py):
    pico = boot("import sys; print(sys.version); 1 / 0", files={"boot.py": boot_py})
    pico.wait_for(r"Code done running\.")
    assert f"code.py output:\n3.4.0; CircuitPython {pico.machine.version} " in pico.rig.console.text
    assert pico.rig.error.endswith("ZeroDivisionError: division by zero\n")


@pytest.mark.parametrize(("board", "set_up"), [("pico-oled", OLED), ("pico-tft", TFT)], ids="ot")
def test_the_panel_shows_what_was_drawn(boot, board, set_up):
    pico = boot(set_up, RECTANGLE, "print('drawn'); time.sleep(9)", board=BOARDS[board])
    pico.wait_for("drawn")
    pico.run(0.1)
    image = pico.rig.image().convert("RGB")
    assert image.getbbox() == (10, 20, 40, 25)
    colour = (255, 255, 0) if board == "pico-tft" else (255, 255, 255)
    assert image.crop(image.getbbox()).getcolors() == [(150, colour)]


def timed_transfer(boot, set_up, statement, board="pico-oled"):
    """Seconds by the program's own clock, and seconds for which the bus was busy."""
    timing = f"start = time.monotonic_ns(); {statement}; print(time.monotonic_ns() - start)"
    # The firmware pauses for 50 ms when USB has connected; the sleep lets that pass.
    data = "data = bytearray(b'@' * 10_000); time.sleep(0.5)"
    pico = boot(set_up, data, timing, board=BOARDS[board])
    return int(pico.wait_for(r"(\d+)")[1]) / 1e9, pico.machine.bus_seconds


@pytest.mark.parametrize(
    ("hertz", "statement"),
    [
        (100_000, "i2c.writeto(0x3C, data)"),
        (400_000, "i2c.writeto(0x3C, data)"),
        (1_000_000, "i2c.writeto(0x3C, data)"),
        (400_000, "i2c.readfrom_into(0x18, data)"),
    ],
)
def test_an_i2c_byte_takes_nine_bits(boot, hertz, statement):
    set_up = f"i2c = busio.I2C(board.GP5, board.GP4, frequency={hertz}); i2c.try_lock()"
    seconds, busy = timed_transfer(boot, set_up, statement)
    expected = (10_001 * 9 + 2) / hertz
    assert busy == pytest.approx(expected, rel=0.002)
    # The firmware handles each byte itself, and lets the bus wait while it does.
    assert -CLOCK_STEP < seconds - busy < CLOCK_STEP + 10_001 * 1.5e-6


@pytest.mark.parametrize(("asked", "hertz"), [(1_000_000, 125e6 / 126), (24_000_000, 125e6 / 6)])
def test_an_spi_byte_takes_eight_bits_of_the_divided_clock(boot, asked, hertz):
    set_up = f"s = busio.SPI(board.GP18, board.GP19); s.try_lock(); s.configure(baudrate={asked})"
    seconds, busy = timed_transfer(boot, set_up, "s.write(data)", "pico-tft")
    assert busy == pytest.approx(10_000 * 8 / hertz, rel=0.001)
    assert seconds == pytest.approx(busy, abs=CLOCK_STEP)


def test_a_scan_finds_the_chips_on_a_bus_that_was_made_twice(boot):
    pico = boot(I2C, "i2c.deinit()", I2C, "i2c.try_lock(); print(i2c.scan())")
    assert pico.wait_for(r"\[.*")[0] == f"{[0x18, 0x3C]}\n"


@pytest.mark.parametrize(
    ("chip", "driver"), [("lis3dh", "LIS3DH_I2C"), ("mpu6050", "MPU6050")], ids="lm"
)
def test_adafruits_driver_reads_gravity_until_the_sensor_is_unplugged(boot, chip, driver):
    board = BOARDS["pico-tft"]
    pico = boot(
        I2C,
        f"""
        import adafruit_{chip}
        sensor = adafruit_{chip}.{driver}(i2c)
        time.sleep(0.1)
        while True:
            print("%.2f %.2f %.2f" % tuple(sensor.acceleration))
        """,
        board=replace(board, sensor=replace(board.sensor, chip=chip)),
    )
    reading = [float(part) for part in pico.wait_for(r"(\S+) (\S+) ([\d.-]+)").groups()]
    assert reading == pytest.approx([0, 9.81, 0], abs=0.05)
    pico.rig.plug("sensor", False)
    pico.wait_for("OSError: .*")


def test_keypad_sees_a_button_between_sleeps(boot):
    pico = boot("""
        import keypad
        keys = keypad.Keys((board.GP14, board.GP15), value_when_pressed=False)
        print("ready")
        while True:
            time.sleep(0.003)
            if event := keys.events.get():
                print("key", event.key_number, event.pressed)
    """)
    pico.wait_for("ready")
    pico.run(10)  # a missed wake-up would have hung the program by now
    pico.rig.pressed.add("relaunch")
    assert pico.wait_for("key (.*)")[1] == "1 True"
    pico.rig.pressed.clear()
    assert pico.wait_for("key (.*)")[1] == "1 False"


def test_nvm_outlasts_both_kinds_of_reset(boot):
    pico = boot("""
        count = microcontroller.nvm[4095]
        print("count", count)
        microcontroller.nvm[4095] = count + 1
        time.sleep(0.5)
        if count == 8:
            microcontroller.reset()
    """)
    pico.rig.nvm[4095] = 7
    pico.finish()
    pico.machine.reset()
    pico.finish()
    assert re.findall(r"count (\d+)", pico.rig.console.text) == ["7", "8", "9"]
    assert pico.rig.nvm == b"\xff" * 4095 + bytes([10])


def test_a_file_that_the_board_wrote_outlasts_a_reset(boot):
    boot_py = "import storage; storage.remount('/', readonly=False)"
    program = "with open('/log', 'a') as log: log.write('x')\nprint('log', open('/log').read())"
    pico = boot(program, files={"boot.py": boot_py})
    pico.finish()
    pico.machine.reset()
    assert pico.wait_for("log (.*)")[1] == "xx"


def test_a_save_reloads_the_new_program_and_the_display_keeps_its_pins(boot):
    pico = boot(OLED, "time.sleep(60)")
    pico.run(3)
    pico.save("time.sleep(0.1)\n" + I2C)
    pico.machine.reload()
    assert "in use" in pico.wait_for("ValueError: (.*)")[1]


def test_typing_and_ctrl_c(boot):
    pico = boot("print('ready'); print('heard', input())", "while True: time.sleep(0.02)")
    pico.wait_for("ready")
    pico.rig.console.typed += b"hello\r"
    pico.wait_for("heard hello")
    pico.rig.console.typed += b"\x03"
    pico.finish()
    assert "KeyboardInterrupt" in pico.rig.console.text


def test_a_program_can_tell_when_the_terminal_closes(boot):
    pico = boot("""
        time.sleep(1)
        print("ready")
        while supervisor.runtime.serial_connected:
            time.sleep(0.01)
        print("unheard")
        while not supervisor.runtime.serial_connected:
            time.sleep(0.01)
        print("back")
    """)
    pico.wait_for("ready")
    pico.rig.console.connected = False
    pico.run(0.5)
    pico.rig.console.connected = True
    pico.wait_for("back")
    assert "unheard" not in pico.rig.console.text


def test_a_stall_holds_the_program_and_not_its_clock(boot):
    pico = boot("""
        print("ready")
        while True:
            before = time.monotonic()
            time.sleep(0.01)
            if time.monotonic() - before > 0.1:
                print("lost", time.monotonic() - before)
    """)
    pico.wait_for("ready")
    pico.machine.stall(3)
    assert float(pico.wait_for("lost (.*)")[1]) == pytest.approx(3, abs=0.02)


def test_runs_repeat_to_the_nanosecond(boot):
    consoles = []
    for _ in range(2):
        pico = boot(OLED, RECTANGLE, "import random; print(random.random(), time.monotonic_ns())")
        pico.finish()
        consoles.append((pico.rig.console.text, pico.machine.bus_seconds))
    assert consoles[0] == consoles[1]


def test_the_death_of_node_is_reported(boot):
    pico = boot("pass")
    pico.machine._link._process.kill()
    with pytest.raises(UserError, match="The emulated Pico stopped"):
        pico.run(1)
