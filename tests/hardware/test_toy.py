"""The whole toy on each virtual board, judged by its pixels."""

from dataclasses import replace

import pytest
from PIL import ImageChops

from hardware.support import EDGES, PICO_W, calibrate, prefixed, sensor_of
from tiltball_sim import VirtualBoard
from tiltball_sim._boards import BOARDS
from tiltball_sim.build.payload import deployed_files

# The ball stops where it lands, and is all that there is to see.
CALM = {"elasticity": 0, "trail": 0, "drag": 2, "gravity": 4}


def toy(name="pico-oled", keys=None, files=None, firmware=None, **changes):
    board = replace(BOARDS[name], **changes)
    keys = prefixed({**CALM, **(keys or {})})
    return VirtualBoard(board, settings=keys, files=files, firmware=firmware)


def lit(board):
    """The box around all that is not background."""
    return board.image().convert("L").point(lambda level: 255 * (level > 40)).getbbox()


def shows_text(board):
    left, _, right, _ = lit(board)
    return right - left > 30


def assert_rolls_downhill(board, edges=EDGES):
    for x, y in edges:
        board.tilt(x, y)
        board.run(1.1)
        left, top, right, bottom = lit(board)
        width, height = board.image().size
        assert right - left < 30
        gap = {(1, 0): width - right, (0, 1): height - bottom, (-1, 0): left, (0, -1): top}[x, y]
        # On a round screen it is still swinging about the lowest point.
        assert gap <= (20 if board.rig.board.display.chip == "gc9a01a" else 0)


def is_moving(board):
    before = board.image()
    board.run(0.2)
    return board.image() != before


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize("name", BOARDS)
@pytest.mark.sampled
def test_the_ball_rolls_to_the_low_edge(name, rotation):
    with toy(name, {"rotation": rotation}) as board:
        assert_rolls_downhill(board)


@pytest.mark.parametrize("name", BOARDS)
@pytest.mark.sampled
def test_it_starts_again_after_a_save_and_after_ctrl_c(name):
    with toy(name) as board:
        for edge in EDGES[:3]:
            board.reload()
            assert_rolls_downhill(board, [edge])
            board.do("key ctrl-c")
            board.run(0.1)
        assert board.console.count("Scene: launch") == 4


@pytest.mark.parametrize("name", [name for name in BOARDS if "b" in BOARDS[name].buttons])
def test_the_buttons(name):
    with toy(name) as board:
        board.tilt(0.7, 0.7)
        board.run(1.5)
        assert not is_moving(board)
        board.tap("relaunch")
        board.run(0.15)
        assert is_moving(board)
        board.tap("pause")
        board.tilt(-1, 0)
        board.run(0.1)
        assert not is_moving(board)
        board.tap("pause")
        board.run(0.1)
        assert is_moving(board)
        board.do("hold relaunch 1")
        board.run(1.2)
        assert board.console.split()[-2:] == ["Scene:", "drop"]


def test_the_scene_changes_with_one_button_and_with_none():
    with toy("feather-tft") as board:
        board.do("hold pause 1")
        board.run(1.2)
        assert "Scene: drop" in board.console
        assert is_moving(board)
    with toy("waveshare-round") as board:
        for face in (1, -1, 1):
            board.do(f"tilt 0 0 {face}")
            board.run(0.5)
        assert "Scene: drop" in board.console


@pytest.mark.parametrize(
    ("name", "start"),
    [("pico-oled", "hold pause 3.1"), ("feather-tft", "hold pause 3.1"), ("pybadge", "key c")],
)
def test_calibration_cures_a_wrong_mounting_and_a_creep(name, start):
    with toy(name, sensor=sensor_of(name, mounting=("up", "in"))) as board:
        board.do("offset 0.1 -0.15 0.12")
        board.do("noise 0.02")
        calibrate(board, start)
        assert "Calibrated" in board.console.split()
        assert shows_text(board)
        board.run(3)
        assert_rolls_downhill(board, EDGES[:2])
        board.tilt(0, 0)
        board.reset()
        board.run(4)
        sent = board.pixel_bytes
        board.run(2)
        assert board.pixel_bytes == sent
        assert_rolls_downhill(board, EDGES[2:])


def test_a_cancelled_calibration_gives_the_ball_back():
    with toy() as board:
        board.do("hold pause 3.1")
        board.run(1.5)
        countdown = board.image()
        assert shows_text(board)
        board.run(2)
        assert shows_text(board)
        assert board.image() != countdown
        board.tap("relaunch")
        board.run(4)
        assert_rolls_downhill(board)
        assert board.rig.nvm_writes == 0


@pytest.mark.parametrize(
    ("keys", "files", "notice"),
    [
        ({"balls": 257}, {}, "TILTBALL_BALLS must be a whole number, 1 to 256, not 257"),
        ({"scene": "lunch"}, {}, "TILTBALL_SCENE must be one of: launch, drop"),
        ({"pause_pin": "GP5"}, {}, "TILTBALL_PAUSE_PIN: GP5 is in use"),
        ({}, {"lib/adafruit_lis3dh.py": None}, "adafruit_lis3dh is missing"),
    ],
)
def test_a_fault_stays_long_enough_to_read_and_the_toy_runs(keys, files, notice):
    with toy(keys=keys, files=files) as board:
        board.run(2)
        assert shows_text(board)
        assert board.console.count(notice) == 1
        board.run(10)
        assert_rolls_downhill(board, EDGES[:1])


# A desktop's heap does not run out, so this scene stands in for one that does.
SMALL_HEAP = """
from tiltball.app import run
from tiltball.scenes.pit import Pit
class Cramped(Pit):
    def build(self):
        super().build()
        if len(self.world.bodies) > 20:
            raise MemoryError
run(Cramped)
"""


@pytest.mark.parametrize(
    ("name", "scene", "where"),
    [("feather-oled", "pit", "on this screen"), ("pico-tft", "cramped", "in memory")],
)
def test_a_count_that_does_not_fit_is_reduced(name, scene, where):
    with toy(name, {"scene": scene, "balls": 256}, {"code.py": SMALL_HEAP}) as board:
        (notice,) = (line for line in board.console.splitlines() if "TILTBALL_BALLS" in line)
        assert notice.endswith(f" fit {where}")
        assert is_moving(board)


@pytest.mark.parametrize("name", ["pico-oled", "pico-tft", "clue"])
def test_without_a_sensor_the_ball_still_moves(name):
    with toy(name, sensor=None) as board:
        board.run(7)
        before = lit(board)
        board.run(5)
        assert lit(board)[0] < before[0] - 50


@pytest.mark.parametrize("name", ["pico-oled", "pico-tft"])
def test_a_sensor_that_comes_back(name):
    with toy(name) as board:
        board.tilt(1, 0)
        board.run(0.1)
        board.do("unplug sensor")
        board.tilt(-1, 0)
        board.run(1)
        assert shows_text(board)
        board.run(3.5)
        assert lit(board)[2] == board.image().width
        board.do("plug sensor")
        board.run(0.2)
        assert_rolls_downhill(board)
        assert board.console.count("Sensor lost") == 1


@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("pico-oled", {"scene": "launch"}),
        ("pico-oled", {"scene": "maze"}),
        ("pico-oled", {"scene": "maze", "rotation": 90}),
        ("pico-tft", {"scene": "launch"}),
    ],
)
def test_a_display_that_comes_back_shows_all_that_it_should(name, keys):
    with toy(name, keys) as board, toy(name, keys) as undisturbed:
        for action in ("unplug display", "plug display"):
            board.do(action)
            board.run(1)
        undisturbed.run(2)
        for each in (board, undisturbed):
            if name == "pico-tft":
                each.do("key r")
            each.run(5)
        difference = ImageChops.difference(board.image(), undisturbed.image()).convert("L")
        # The maze's timer may differ by a digit.
        assert difference.histogram()[0] > 0.99 * difference.width * difference.height
        if keys["scene"] == "launch":
            assert_rolls_downhill(board)


@pytest.mark.parametrize("uptime", [62, 30 * 86_400])
def test_uptime_changes_no_frame(uptime):
    actions = ("noise 0.02", "tilt 0.5 0.5", "shake", "tap pause", "hold relaunch 0.8", "tilt 0 -1")
    with VirtualBoard() as fresh, VirtualBoard(replace(BOARDS["pico-oled"], uptime=uptime)) as old:
        for action in actions:
            for board in (fresh, old):
                board.do(action)
            for _ in range(10):
                fresh.run(0.1)
                old.run(0.1)
                assert old.image() == fresh.image()
        assert "Scene: drop" in old.console


def test_on_firmware_a_calibration_outlasts_a_reset_with_a_pico_ws_heap(uf2):
    sensor = sensor_of(chip="mpu6050", mounting=("left", "in"))
    files = deployed_files() | {"code.py": PICO_W}
    with toy("pico-tft", {}, files, uf2, sensor=sensor) as board:
        calibrate(board)
        assert "Calibrated" in board.console.split()
        board.reset()
        assert_rolls_downhill(board, EDGES[:2])


def test_on_firmware_the_oled_and_the_sensor_come_back(uf2):
    with toy(firmware=uf2) as board:
        for action in ("unplug display", "plug display", "unplug sensor", "plug sensor"):
            board.do(action)
            board.run(0.6)
        board.run(6)
        assert_rolls_downhill(board, EDGES[:2])
        for edge in EDGES[:3]:
            board.reload()
            board.run(0.5)  # the first scene opens
            assert_rolls_downhill(board, [edge])
