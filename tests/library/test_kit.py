"""What Kit, Scene and `run` refuse at once, and text that is fixed to the screen."""

from dataclasses import replace

import pytest

from library.support import lit, same, says
from tiltball_sim import VirtualBoard
from tiltball_sim._boards import BOARDS

NAN = 'float("nan")'

# Each statement, and how its ValueError begins.
BEFORE_A_KIT = {
    "Kit(5)": "display must be",
    "Kit(Level())": "display must be",
    "Kit(sensor=(0, 0, 9.8))": "sensor must have an acceleration",
    "run(5)": "a scene must be a subclass of Scene",
    "run([Mine])": "a scene must be a subclass of Scene",
    "run(Level)": "a scene must be a subclass of Scene",
    "run(Mine, Empty)": "Empty needs a build() method",
    "run(Mine, Mine)": "two scenes have the name mine",
    "run(kit=Kit)": "kit must be a Kit",
    "Mine(None)": "kit must be a Kit",
}
WITH_A_KIT = {
    **{
        f"kit.gravity = {bad}": "gravity must be a number from 0 to 8000"
        for bad in (9000, -300, None, '"9"', NAN, (0, 9))
    },
    "kit.notify(5)": "text must be a string",
    "kit.notify(b'hello')": "text must be a string",
    "kit.show(None)": "world must be a World",
    "kit.show(other, 8001)": "gravity must be",
    "kit.show(other, background=-1)": "background must be",
    "kit.show(other, each_step=5)": "each_step must be a function",
    "kit.held('A')": "name must be one of a, b, left, right, up, down, start, select",
    "kit.pressed(0)": "name must be one of",
    **{
        f"kit.remember('best', {bad})": "number must be a whole number"
        for bad in (1.5, 2**31, -(2**31) - 1, None, '"9"', NAN)
    },
    **{f"kit.remember({bad!r}, 1)": "name must be" for bad in ("", "n" * 25, "é" * 13, "\0", 5)},
    "kit.recall([])": "name must be",
    "kit.add_text(5, 0, 0)": "text must be",
    "kit.add_text('', None, 0)": "x must be",
    "kit.add_text('', 0, 40000)": "y must be",
    "kit.add_text('', 0, 0, 'red')": "color must be",
    "kit.add_text('', 0, 0, scale=0)": "scale must be",
    "kit.add_text('', 0, 0, background=-1)": "background must be",
    "run(scene, kit=kit)": "a scene must be a subclass of Scene",
    "Mine(kit, -1)": "seed must be",
    "scene.make_world(rate=0)": "rate must be",
    "scene.make_world(gravity='9')": "gravity must be",
    "scene.make_world(gravity=-1)": "gravity must be",
    "scene.make_world(drag=11)": "drag must be",
    "scene.make_world(background='blue')": "background must be",
    "scene.elasticity(2)": "usual must be",
    "scene.trail(9)": "usual must be",
    "scene.count(-1)": "usual must be",
    "scene.count(8, most='9')": "most must be",
}
# With these, the faulty argument would go unused on this board and fail on the next.
SETTINGS = {
    "TILTBALL_GRAVITY": 0,
    "TILTBALL_DRAG": 1,
    "TILTBALL_ELASTICITY": 1,
    "TILTBALL_TRAIL": 1,
    "TILTBALL_BALLS": 3,
}
START = """
from tiltball import World
from tiltball.app import run
from tiltball.kit import Kit
from tiltball.scenes import Scene

class Level:
    acceleration = (0, 0, 9.8)

class Empty(Scene):
    pass

class Mine(Scene):
    def build(self):
        self.make_world()
"""
REFUSE = f"""{START}
def refuse(statements):
    for statement in statements:
        try:
            exec(statement)
            print("said nothing")
        except ValueError as error:
            print("said", error)

refuse({list(BEFORE_A_KIT)!r})
kit = Kit()
scene = Mine(kit)
world, other = scene.make_world(), World(9, 9)
ball = world.add_ball(20, 20)
kit.gravity = 300
refuse({list(WITH_A_KIT)!r})
for _ in range(10):
    kit.update()
print("unharmed", kit.gravity, scene.world is world, ball.y > 20, kit.recall("best", None))
"""


def assert_refuses(firmware=None):
    with VirtualBoard(files={"code.py": REFUSE}, settings=SETTINGS, firmware=firmware) as board:
        while "unharmed" not in board.console and board.seconds < 10:
            board.run(0.5)
        said = [line[5:] for line in board.console.splitlines() if line.startswith("said ")]
        for line, (statement, start) in zip(said, (BEFORE_A_KIT | WITH_A_KIT).items(), strict=True):
            assert line.startswith(start), statement
        assert "unharmed 300 True True None\n" in board.console


def test_a_bad_argument_is_named_at_once_and_changes_nothing():
    assert_refuses()


def test_a_bad_argument_is_named_on_firmware(uf2):
    assert_refuses(uf2)


def test_what_is_unusual_but_valid_still_works():
    code = f"""{START}
class Flaky:
    @property
    def acceleration(self):
        raise OSError

kit = Kit(sensor=Flaky(), share_bus=1)
kit.paused, kit.gravity, kit.buttons, kit.score = 1, 8000.0, "mine", 0
kit.notify("")
assert not kit.held("a") and kit.buttons == "mine" and not hasattr(kit, "lives")
scene = Mine(kit)
scene.make_world(gravity=8000)
answers = scene.count(300), scene.count(0), scene.count(64 / 8), scene.trail(2.0), kit.gravity
kit.update()
"""
    with VirtualBoard(files={"code.py": code}, settings={"TILTBALL_GRAVITY": 4}) as board:
        board.run(0.2)
        assert board.variables["answers"] == (256, 0, 8, 2, 8000)


def test_the_group_cannot_be_replaced():
    code = "from tiltball.kit import Kit\nKit().group = None"
    with VirtualBoard(files={"code.py": code}) as board, pytest.raises(Exception, match="Attrib"):
        board.run(1)


def test_a_long_notice_is_shown_on_a_screen_that_holds_many_letters():
    code = "from tiltball.kit import Kit\nkit = Kit()\nkit.notify('x' * 700)\nwhile 1: kit.update()"
    upright = replace(BOARDS["feather-tft"], settings={"TILTBALL_ROTATION": 90})
    with VirtualBoard(upright, files={"code.py": code}) as board:
        board.run(0.2)
        assert lit(board.image()).getbbox()


FIXED = """
from tiltball import World
from tiltball.kit import Kit
kit = Kit()
early = kit.add_text("Early 00", 40, 10, background=0)

def show(balls):
    world = World(kit.width, kit.height)
    for n in range(balls):
        world.add_ball(5 + 6 * n, 10 + 30 * (n % 2), 3, collides=False)
    return kit.show(world)

def wait():
    while kit.update() != "relaunch":
        pass

view = show(20)
kit.update()
late = kit.add_text("Late", 90, 40, background=0)
wait()
view.group.x = 7
early.show_number(12)
wait()
kit.release()
show(0)
wait()
early.text = late.text = ""
wait()
"""


@pytest.mark.parametrize("name", ["pico-oled", "pico-tft"])
def test_the_kits_text_stays_put_over_any_view_and_outlasts_it(name):
    with VirtualBoard(name, files={"code.py": FIXED}) as board:
        pictures = []
        for _ in range(4):
            board.run(0.2)
            pictures.append(board.image())
            board.do("key r")
    first, moved, emptied, cleared = pictures
    assert says(first, "Early 00") and says(first, "Late") and says(moved, "Early 12")
    late = (78, 36, 102, 44)
    assert same(first.crop(late), moved.crop(late)) and same(first.crop(late), emptied.crop(late))
    assert lit(emptied).getbbox() == (17, 6, 102, 43)
    assert cleared.getbbox() is None
