"""What the toy does to stay within a frame's time and a board's heap."""

import json

import pytest

from tiltball_sim import VirtualBoard
from tiltball_sim.build.payload import deployed_files

SLOW_STEPS = """
import time
from tiltball import World
from tiltball.kit import Kit

kit = Kit()
steps = []

def slow_step():
    steps[-1] += 1
    time.sleep({seconds})

kit.show(World(kit.width, kit.height, rate=30), each_step=slow_step)
for _ in range(12):
    steps.append(0)
    time.sleep(0.12)
    kit.update()
print("most steps", max(steps))
"""

# The scene comes first and last in a tour, so what it sees the second time was left behind.
LOADED = """
import json, sys
from tiltball.app import run
from tiltball.scenes import Scene

class Inventory(Scene):
    def build(self):
        self.make_world().add_ball(9, 9)
        self.told = False

    def update(self):
        if not self.told:
            self.told = True
            print(json.dumps(sorted(sys.modules)))

run(Inventory)
"""


@pytest.mark.parametrize(("seconds", "steps"), [(0.001, 4), (0.02, 3), (0.026, 1)])
def test_a_frame_takes_no_more_steps_after_50_ms_or_if_they_could_never_catch_up(seconds, steps):
    with VirtualBoard(files={"code.py": SLOW_STEPS.format(seconds=seconds)}) as board:
        board.run(10)
        assert f"most steps {steps}\n" in board.console


def test_code_that_has_done_its_work_is_unloaded():
    with VirtualBoard(files={"code.py": LOADED}, settings={"TILTBALL_DRAG": 1}) as board:
        board.run(0.1)
        while board.console.count("Scene: inventory") < 2:
            board.do("key n")
            board.run(0.1)
        board.run(0.1)
        first, last = (json.loads(line) for line in board.console.splitlines() if line[:1] == "[")
    assert "adafruit_lis3dh" not in first
    for word in ("contacts", "obstacles", "particles", "scenery", "setup", "scenes.", "reader"):
        assert [name for name in last if word in name] == []


TOO_LARGE = """
from tiltball.app import run
from tiltball.scenes import Scene

class Huge(Scene):
    def build(self):
        raise MemoryError

run(Huge)
"""


def test_the_notice_about_memory_names_deploy_only_where_that_helps():
    def notice(library):
        with VirtualBoard(files={**library, "code.py": TOO_LARGE}) as board:
            board.run(0.1)
            return board.console.split("Not enough memory for the scene huge")[1].splitlines()[0]

    assert notice({}) == ". Run: tiltball deploy"
    assert notice(deployed_files()) == ""


SHORT_FRAME = """
from tiltball.app import Kit, _Toy
toy = _Toy(Kit(), ())
def fail():
    raise MemoryError
for _ in range(2):
    toy.loop.each_step = fail
    toy.frame()
    print("now", toy.name, len(toy.scene.world.bodies))
"""


@pytest.mark.parametrize(
    ("scene", "expected"), [("pit", ["pit 10", "pit 6"]), ("launch", ["drop 1", "drop 1"])]
)
def test_a_frame_that_runs_out_of_memory_brings_fewer_balls_or_the_next_scene(scene, expected):
    with VirtualBoard(files={"code.py": SHORT_FRAME}, scene=scene) as board:
        board.run(1)
        assert [line[4:] for line in board.console.splitlines() if line[:4] == "now "] == expected
