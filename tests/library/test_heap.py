"""When the heap runs short, what only buys speed gives way before the program does."""

import os
import random
import re

import pytest

from firmware.test_kernels import console_of, loads_machine_code
from hardware.support import PICO_W
from library.support import EXAMPLES
from physics.support import SEED
from tiltball import _heap
from tiltball_sim import VirtualBoard


class Luxury:
    def __init__(self, gone):
        self.gone = gone

    def give_way(self):
        self.gone.append(self)


@pytest.fixture
def luxuries(monkeypatch):
    """Three that have been offered, and a list of those that have given way."""
    monkeypatch.setattr(_heap, "_offered", [])
    gone = []
    offered = [Luxury(gone) for _ in range(3)]
    for luxury in offered:
        _heap.offer(luxury)
    return offered, gone


def test_the_newest_give_way_until_the_action_succeeds(luxuries):
    offered, gone = luxuries

    def action(answer):
        if len(gone) < 2:
            raise MemoryError
        return answer

    assert _heap.attempt("a test", action, 42) == 42
    assert gone == [offered[2], offered[1]]


def test_the_reserve_is_kept_at_no_more_cost_than_it_takes(luxuries, monkeypatch):
    offered, gone = luxuries
    monkeypatch.setattr(_heap.gc, "mem_free", lambda: 1000 + 6000 * len(gone), raising=False)
    _heap.withdraw(offered[2])
    _heap.keep_reserve()
    assert gone == [offered[1]]


@pytest.mark.parametrize(
    ("is_source", "free", "cure"),
    [(True, 40_000, "tiltball deploy"), (False, 40_000, "small pieces"), (False, 900, "fewer")],
)
def test_the_error_names_the_cause_and_the_cure(luxuries, monkeypatch, is_source, free, cure):
    monkeypatch.setattr(_heap, "IS_SOURCE", is_source)
    monkeypatch.setattr(_heap.gc, "mem_free", lambda: free, raising=False)
    with pytest.raises(MemoryError, match=f"for a test, with {free} bytes free.*{cure}"):
        _heap.attempt("a test", bytearray, 1 << 60)
    assert len(luxuries[1]) == 3


FILL = """
import gc
from tiltball import World
from tiltball.kit import Kit
kit = Kit()
world = World(256, 256)
kit.show(world)
world.add_ball(4, 4, 2)
world.add_ball(10, 4, 2)
gc.collect()
ballast = [bytearray(500) for _ in range((gc.mem_free() - 25_000) // 530)]
print("began", kit.native)
count = 2
try:
    while count < 256:
        world.add_ball(4 + count % 40 * 6, 4 + count // 40 * 6, 2)
        count += 1
        kit.update()
except MemoryError:
    pass
ballast = None
print("fitted", count, kit.native)
"""


def test_machine_code_gives_way_to_more_balls(uf2):
    console = console_of(FILL, {}, uf2)
    count = int(re.search(r"fitted (\d+) False", console)[1])
    native = loads_machine_code(uf2)
    assert f"began {native}" in console
    assert count >= (45 if native else 30)


@pytest.mark.parametrize("name", sorted(path.stem for path in EXAMPLES.glob("*.py")))
def test_no_example_tends_the_heap_itself(name):
    assert not re.search(r"gc\.collect|\.release\(", (EXAMPLES / f"{name}.py").read_text())


ROUNDS = """
from tiltball import World
from tiltball.kit import Kit
kit = Kit()
for _ in range(6):
    world = World(kit.width, kit.height, rate=30)
    world.add_peg(60, 40, 6)
    world.add_sand().add(60, 10, 60, 20)
    kit.show(world, gravity=200)
    for _ in range(4):
        kit.update()
"""

GATE = """
from tiltball import World
from tiltball.kit import Kit
kit = Kit(controls=False)
world = World(240, 240, rate=30)
world.add_sand(4).add(120, 40, 120, 60)
gate = world.add_wall(72, 120, 168, 120)
kit.show(world, gravity=200)
for frame in range(22):
    kit.update()
    if frame == 7:
        gate.turn_to(40, 90)
    if frame in (13, 15):
        world.add_ball(frame * 8, 9)
    if frame == 17:
        kit.remember("best", 1)
"""

LEVEL = """
from tiltball import World
from tiltball.kit import Kit
kit = Kit()
world = World(1024, 1024)
view = kit.show(world, gravity=300, background=0x102048)
view.follow(world.add_ball(60, 9, vx=130))
for n in range(300):
    x, y = n % 15 * 66 + 5, n // 15 * 50 + 30
    view.paint(world.add_wall(x, y, x + 30, y, thickness=3), 0x40C040)
for _ in range(100):
    kit.update()
"""

LATE_SCORE = """
import gc
from tiltball import World
from tiltball.kit import Kit
kit = Kit()
world = World(kit.width, kit.height)
kit.show(world)
for n in range(20):
    world.add_ball(5 + 6 * n, 20, 2)
kit.update()
ballast = None
while gc.collect() or gc.mem_free() > 2000:
    for _ in range(gc.mem_free() // 200):
        ballast = (ballast, 0)
kit.remember("best", 1)
"""

PADDLE = """
from tiltball import World
from tiltball.kit import Kit
kit = Kit()
world = World(kit.width, kit.height)
score = kit.show(world).add_text("000", 20, 5)
world.add_ball(30, 10, vx=20)
world.on_hit = lambda ball, other, speed: score.show_number(speed)
paddle = world.add_wall(20, 50, 50, 50, thickness=3)
for x in range(35, 60):
    kit.update()
    paddle.move_to(x, 50)
"""

PRELOAD = """
from tiltball.kit import Kit
Kit().preload("add_wall", "add_ball", "many")
"""


@pytest.mark.parametrize(
    ("name", "program", "source"),
    [
        ("pico-oled", ROUNDS, False),
        ("pico-tft", GATE, False),
        ("pico-oled", PRELOAD, True),
        ("pico-tft", PADDLE, True),
        ("pico-oled", LATE_SCORE, False),
        ("pico-oled", LEVEL, False),
        ("pico-tft", LEVEL.replace("300):", "250):"), False),
    ],
    ids=[
        "a world for each round",
        "sand with a gate and balls",
        "a plain copy's preload",
        "a plain copy's paddle",
        "a first score in a full heap",
        "300 walls",
        "250 walls in colour",
    ],
)
def test_an_ordinary_program_fits_a_pico(uf2, name, program, source):
    files = {"code.py": program + "print('all done')"}
    with VirtualBoard(name, files=files, firmware=uf2, source=source) as board:
        while "all done" not in board.console and board.seconds < 40:
            board.run(0.5)
        assert "all done" in board.console


BALLAST = "import gc\ngc.collect()\nballast = bytearray(gc.mem_free() - {}_000)\nimport game"

# The heap that docs/limits.md states for each. TILTBALL_PLAY_SECONDS=600 makes it a long test.
HEAPS = dict.fromkeys(("bricks", "fruit", "labyrinth", "pool", "slingshot"), 150)
HEAPS |= {"toy": 120, "pinball": 160, "hill_climb": 160}


@pytest.mark.parametrize("program", HEAPS)
def test_random_play_in_the_stated_heap(uf2, program):
    rng = random.Random(SEED)
    files = {"code.py": PICO_W}
    if program != "toy":
        files = {"code.py": BALLAST.format(HEAPS[program]), "game.py": EXAMPLES / f"{program}.py"}
    with VirtualBoard("pico-tft", files=files, firmware=uf2) as board:
        board.do("noise 0.02")
        while board.seconds < int(os.environ.get("TILTBALL_PLAY_SECONDS", 40)):
            if rng.random() < 0.5:
                board.tilt(round(rng.uniform(-0.7, 0.7), 2), round(rng.uniform(-0.7, 0.7), 2))
            if program == "toy":
                board.do("key " + rng.choice("nnrrpp" + "x" * 18))
            else:
                board.tap(rng.choice("aab"))
            board.run(0.6)
        assert "memory" not in board.console.lower()
