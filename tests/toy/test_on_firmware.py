"""The whole toy on stock CircuitPython, in the emulated Pico."""

from dataclasses import replace

import pytest

from hardware.support import PICO_W, calibrate, sensor_of
from library.support import centre
from tiltball_sim import VirtualBoard
from tiltball_sim._boards import BOARDS
from tiltball_sim.build.payload import deployed_files
from toy.support import (
    SAND_SCENES,
    SCENES,
    TITLE,
    is_moving,
    open_next_scene,
    pixels_sent,
    start,
    without,
)

PLAIN = without("blocks", "drum", "cradle")  # what a plain copy shows on a Pico

CHECKSUMS = """
from tiltball.app import Kit, _Toy
from tiltball.scenes import Scene
Kit.native = False  # so that scenes choose the same step rate. Machine code still runs.
Scene.free_bytes = lambda scene: 99_000  # and the same size
toy = _Toy(Kit(), ())
for name in toy.names:
    if name in ("sand", "hourglass"):  # whose grids suit the heap. tests/sand compares them
        continue
    toy.open(name)
    toy.scene.world.gravity = (40, 150)
    for _ in range(300):
        toy.scene.update()
        toy.scene.world.step()
    print("sum", name, toy.scene.world.checksum())
print("done")
"""

TOURS = """
import gc
from tiltball.app import Kit, _Toy
toy = _Toy(Kit(), ())
for tour in range(20):
    for name in toy.names[1:] + toy.names[:1]:
        toy.open(name)
        toy.frame()
    gc.collect()
    print("free", gc.mem_free())
print("done")
"""

ALLOCATIONS = """
import gc
from tiltball.app import Kit, _Toy
toy = _Toy(Kit(), ())
def frames(count):
    gc.collect()
    before = gc.mem_alloc()
    for _ in range(count):
        toy.frame()
    return gc.mem_alloc() - before
for name in toy.names:
    toy.open(name)
    frames(150 if name == "drum" else 50)  # until the title has gone, and a wall has gone round
    print("allocated", name, frames(70))
print("done")
"""


# The first scene of each start leaves a heap in which nothing more can be loaded.
FILLED_LATER = """
import gc
from tiltball import app
from tiltball.kit import Kit
held = []
def update(kit, update=Kit.update):
    action = update(kit)
    if action == "next":
        gc.collect()
        held.append([bytearray(200) for _ in range(gc.mem_free() // 240)])
    return action
Kit.update = update
app.run()
"""


def printed(program, word, firmware=None, name="pico-oled", action="noise 0"):
    files = (deployed_files(insider=program) if firmware else {}) | {"code.py": program}
    with VirtualBoard(name, files=files, firmware=firmware) as board:
        board.do(action)
        while "done" not in board.console and board.seconds < 500:
            board.run(1)
        return [line.split()[1:] for line in board.console.splitlines() if line.startswith(word)]


def test_every_scene_runs_and_the_tilt_and_both_buttons_work(uf2):
    with start(None, firmware=uf2, elasticity=0.25, trail=0) as board:
        for side, (low, high) in ((-1, (0, 12)), (1, (116, 128))):
            board.tilt(side, 0)
            board.run(2.5)
            assert low < centre(board.image().getbbox())[0] < high
        board.tap("relaunch")
        board.run(0.2)
        assert centre(board.image().getbbox())[0] < 100
        board.tap("pause")
        board.run(0.2)
        assert pixels_sent(board, 0.5) == 0
        board.tilt(0, 0)
        for following in PLAIN[1:]:
            assert open_next_scene(board) == following
            if following in SAND_SCENES:
                board.tilt(1, 0)
            board.run(TITLE)
            assert is_moving(board)
        board.do("hold relaunch 0.8")
        board.run(2)
        assert board.console.count("Scene: launch") == 2


def test_each_scenes_checksum_is_cpythons(uf2):
    expected = printed(CHECKSUMS, "sum")
    assert [name for name, _ in expected] == without(*SAND_SCENES)
    assert printed(CHECKSUMS, "sum", uf2) == expected


def test_twenty_tours_leave_the_heap_as_it_was(uf2):
    free = [int(number) for (number,) in printed(TOURS, "free", uf2)]
    assert free == free[:1] * 20


@pytest.mark.parametrize("name", ["pico-oled", "pico-tft"])
def test_a_running_frame_allocates_nothing(uf2, name):
    found = printed(ALLOCATIONS, "allocated", uf2, name, "noise 0.1")
    assert {scene for scene, _ in found} >= set(without("water"))
    assert {scene for scene, count in found if count != "0"} <= set(SAND_SCENES)


def tour(board, names):
    """Opens every other scene, and the first again. The sand must be tilted to move."""
    board.tilt(0.9, 0.3)
    if board.image().height > 64:
        names = [name for name in names if name != "water" or "machine code" in board.console]
    for following in names[1:] + names[:1]:
        assert open_next_scene(board) == following
        if following == "hourglass" and board.image().height >= board.image().width:
            board.tilt(0.3, 0.9)
        assert is_moving(board)


@pytest.mark.parametrize("name", ["pico-oled", "pico-tft"])
def test_the_deployed_toy_runs_its_whole_rotation_three_times(name, uf2):
    with VirtualBoard(name, firmware=uf2) as board:
        for _ in range(3):
            tour(board, SCENES)
        assert "memory" not in board.console


def test_the_toy_restarts_for_a_scene_that_only_a_fresh_heap_can_hold(uf2):
    settings = {"TILTBALL_SCENES": "launch,drum"}
    with VirtualBoard(files={"code.py": FILLED_LATER}, settings=settings, firmware=uf2) as board:
        assert open_next_scene(board) == "drum"
        assert board.console.count("Physics:") == 2 and "memory" not in board.console
        assert is_moving(board)


SHORT_LATER = """
from tiltball.app import Kit, _Toy
toy = _Toy(Kit(), (), True)
def fail():
    raise MemoryError
if toy.name == "launch":
    toy.open("sand")
toy.loop.each_step = fail
while True:
    toy.frame()
"""


def test_a_scene_that_runs_out_in_a_worn_heap_gets_a_fresh_one_before_it_is_passed_over(uf2):
    with VirtualBoard(files={"code.py": SHORT_LATER}, firmware=uf2, source=True) as board:
        while "hourglass" not in board.console and board.seconds < 30:
            board.run(0.5)
        lines = [line for line in board.console.splitlines() if "cene" in line]
    assert [line.split(".")[0] for line in lines] == [
        "Scene: launch",
        "Scene: sand",
        "Scene: sand",
        "Not enough memory for the scene sand",
        "Scene: hourglass",
    ]


@pytest.mark.parametrize("name", ["pico-oled", "pico-tft"])
def test_a_plain_copy_can_start_with_the_maze(uf2, name):
    with VirtualBoard(name, scene="maze", firmware=uf2, source=True) as board:
        board.run(1)
        assert "Scene: maze" in board.console


def test_a_plain_copy_runs_every_scene_on_a_colour_screen(uf2):
    with start(None, "pico-tft", firmware=uf2) as board:
        tour(board, PLAIN)
        assert "memory" not in board.console


@pytest.mark.parametrize("name", ["pico-oled", "pico-tft"])
def test_a_pico_ws_heap_holds_a_calibration_and_every_scene(name, uf2):
    parts = replace(BOARDS[name], sensor=sensor_of(chip="mpu6050", mounting=("left", "in")))
    with start(None, parts, files=deployed_files() | {"code.py": PICO_W}, firmware=uf2) as board:
        calibrate(board)
        board.run(3)
        for _ in range(3):
            tour(board, without("drum", "cradle"))
        assert "Calibrated" in board.console.split()
        assert "memory" not in board.console


def test_a_plain_copy_in_a_small_heap_passes_over_what_does_not_fit(uf2):
    program = PICO_W.replace("120_000", "148_000")
    with start(None, files={"code.py": program}, firmware=uf2) as board:
        opened = [open_next_scene(board)]
        while opened[-1] != "launch":
            opened.append(open_next_scene(board))
        assert opened[:4] == SCENES[1:5]
        for name in set(PLAIN) - set(opened):
            assert f"Not enough memory for the scene {name}. Run: tiltball deploy" in board.console


def test_a_scene_that_runs_out_half_built_can_still_be_taken_apart(uf2):
    parts = replace(BOARDS["pico-tft"], sensor=sensor_of(chip="mpu6050"))
    program = PICO_W.replace("120_000", "146_000")
    with start(None, parts, files={"code.py": program}, firmware=uf2) as board:
        assert [open_next_scene(board) for _ in range(4)] == SCENES[1:5]


def test_a_count_that_the_heap_cannot_hold_is_reduced(uf2):
    files = deployed_files() | {"code.py": PICO_W}
    with start("pit", "pico-tft", files=files, firmware=uf2, balls=100) as board:
        assert "fit in memory" in board.console.split("TILTBALL_BALLS: only ")[1]
        assert is_moving(board)
