"""The scenes `sand` and `hourglass`, and the settings that go with them."""

import pytest

from deployed import deployed_board
from hardware.support import PICO_W, prefixed
from library.support import same
from tiltball_sim import VirtualBoard
from toy.support import is_moving, open_next_scene, pixels_sent, start

TOY = """
from tiltball.app import Kit, _Toy
toy = _Toy(Kit(), ())
while True:
    toy.frame()
"""


def toy_board(scene, name="pico-oled", **keys):
    return start(scene, name, files={"code.py": TOY}, **keys)


def scene_of(board):
    return board.variables["toy"].scene


def bulbs(board):
    """The grains in the top or left half of the screen, and in the other."""
    glass = scene_of(board)
    return [glass.sand.count(*glass.box(end, 0, 200, 200)) for end in (-1, 1)]


def stand(board, way=1):
    """A tilt is in the panel's own directions, whatever the rotation."""
    width, height = board.image().size
    board.tilt(*((way, 0) if width > height else (0, way)))


SCREENS = ["pico-oled", "feather-oled", "pico-tft", "waveshare-round", "feather-tft", "pybadge"]


@pytest.mark.parametrize("name", SCREENS)
def test_sand_pours_and_then_rests_and_sends_nothing(name):
    with toy_board("sand", name) as board:
        count = scene_of(board).sand.count()
        assert count >= {"pico-oled": 2000, "waveshare-round": 800}.get(name, 1000)
        board.tilt(-0.8, 0.5)
        board.do("noise 0.02")
        board.run(1)
        assert is_moving(board)
        board.run(13)
        assert scene_of(board).world.resting
        assert pixels_sent(board, 2) == 0
        assert len(scene_of(board).sand.positions) == count


def test_a_relaunch_lays_out_new_obstacles():
    with start("sand", gravity=0) as board:
        pictures = []
        for _ in range(3):
            board.run(1)
            pictures.append(board.image().crop((0, 40, 128, 64)))
            board.do("key r")
        assert not same(*pictures[:2]) and not same(*pictures[1:])


@pytest.mark.parametrize(
    ("name", "keys"),
    [(name, {}) for name in SCREENS]
    + [("pico-oled", {"rotation": 270}), ("pico-oled", {"i2c_khz": 100})],
)
def test_the_hourglass_runs_for_its_time_and_keeps_its_sand_in(name, keys):
    with toy_board("hourglass", name, seconds=10, **keys) as board:
        board.tilt(0, 0)
        board.run(1)
        stand(board)
        board.run(0.1)
        total = sum(bulbs(board))
        assert total > 300
        board.run(4.9)
        assert bulbs(board)[1] == pytest.approx(total / 2, rel=0.04)
        board.run(4.8)
        assert bulbs(board)[0] > 0 and not scene_of(board).verdict.text
        board.run(0.4)
        assert bulbs(board) == [0, total] and scene_of(board).verdict.text == "TIME"
        # Whatever had got outside the glass would fall to beside the neck, or past it.
        stand(board, -1)
        scene_of(board).duration *= 1000
        scene_of(board).elapsed *= 1000
        board.run(3)
        glass = scene_of(board)
        assert bulbs(board)[0] <= 1
        assert glass.sand.count(*glass.box(1, 0, 200, glass.girth)) == bulbs(board)[1]


def test_the_hourglass_stops_on_its_side_and_in_a_pause_and_runs_back():
    with toy_board("hourglass", seconds=20) as board:
        stand(board)
        board.run(5)
        board.tilt(0, 1)
        board.run(0.1)
        before = bulbs(board)
        assert before[1] == pytest.approx(sum(before) / 4, rel=0.04)
        board.run(15)
        assert bulbs(board) == before
        assert pixels_sent(board, 1) == 0
        board.do("key p")
        stand(board, -1)
        board.run(3)
        board.do("key p")
        board.run(4.8)
        assert bulbs(board)[1] > 0
        board.run(0.4)
        assert bulbs(board)[1] == 0
        board.run(14)
        assert scene_of(board).verdict.text == "TIME"
        assert pixels_sent(board, 1) == 0


def test_a_new_hourglass_has_its_sand_in_whichever_end_is_stood_up():
    with toy_board("hourglass", seconds=10) as board:
        stand(board, -1)
        board.run(2.5)
        assert bulbs(board)[0] == pytest.approx(sum(bulbs(board)) / 4, rel=0.1)


@pytest.mark.parametrize("seconds", [None, 3600])
def test_a_long_hourglass_keeps_time_across_stalls(seconds):
    keys = {"seconds": seconds} if seconds else {}
    seconds = seconds or 60
    with toy_board("hourglass", **keys) as board:
        stand(board)
        board.run(0.1)
        for _ in range(7):
            board.stall(seconds * 0.14)
            board.run(seconds * 0.14)
        board.run(0.2)
        assert not scene_of(board).verdict.text
        board.stall(seconds * 0.02)
        board.run(seconds * 0.02)
        board.run(0.1)
        assert scene_of(board).shown == 0
        board.run(8)
        assert bulbs(board)[0] == 0


@pytest.mark.parametrize("text", ["sand,drop,pit", " Sand , DROP,pit, sand,", "sand drop pit"])
def test_the_setting_chooses_and_orders_the_rotation(text):
    with start(None, scenes=text) as board:
        assert "Scene: sand" in board.console
        assert [open_next_scene(board) for _ in range(3)] == ["drop", "pit", "sand"]
        assert "TILTBALL" not in board.console


def test_an_unknown_scene_is_named_and_left_out():
    with start("glide", scenes="drop,snad") as board:
        assert "TILTBALL_SCENES: snad is not one of: launch, " in board.console
        assert "Scene: glide" in board.console
        assert [open_next_scene(board) for _ in range(2)] == ["drop", "drop"]


@pytest.mark.parametrize("keys", [{"seconds": 9}, {"seconds": 3601}, {"scenes": ","}])
def test_a_bad_setting_is_named(keys):
    with start(None, **keys) as board:
        assert f"{next(iter(prefixed(keys)))} must be" in board.console
        assert "Scene: launch" in board.console


ON_A_BOARD = """
import gc
from tiltball import World
world = World(128, 64, 30, (70, 150), round=True)
sand = world.add_sand(2)
wall = world.add_wall(40, 20, 70, 40, thickness=1.5)
sand.add(64, 32, 128, 64, 300)
for step in range(450):
    if step < 9:
        wall.move_to(55 + step, 30 + step)
    world.step()
def measure():
    gc.collect()
    before = gc.mem_alloc()
    for step in range(50):
        world.step()
    return gc.mem_alloc() - before
allocated = measure()
print("result", world.resting, world.checksum(), sand.count(64, 50, 128, 28), allocated)
try:
    World(240, 240).add_sand()
except MemoryError as error:
    print(error)
print("done")
"""


def console_of(board):
    with board:
        while "done" not in board.console and board.seconds < 60:
            board.run(1)
        return board.console


def test_firmware_agrees_allocates_nothing_at_rest_and_refuses_too_fine_a_grid(uf2):
    files = {"code.py": ON_A_BOARD}
    expected = console_of(VirtualBoard(files=files)).split("result")[1].split()[:3]
    console = console_of(deployed_board(files=files, firmware=uf2))
    assert expected[0] == "True"
    assert console.split("result")[1].split()[:4] == [*expected, "0"]
    assert "use a larger cell" in console


@pytest.mark.parametrize("name", ["pico-oled", "pico-tft"])
def test_both_scenes_run_in_120_kb(uf2, name):
    settings = prefixed({"scenes": "sand,hourglass", "seconds": 10})
    with deployed_board(name, files={"code.py": PICO_W}, settings=settings, firmware=uf2) as board:
        board.tilt(*((1, 0) if name == "pico-oled" else (0, 1)))
        assert is_moving(board)
        assert open_next_scene(board) == "hourglass"
        board.run(1)
        assert is_moving(board)
        board.run(10)
        assert open_next_scene(board) == "sand"
        assert "memory" not in board.console
