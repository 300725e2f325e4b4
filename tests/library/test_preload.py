"""After `kit.preload(call)`, that call loads no code."""

import pytest

from deployed import deployed_board
from tiltball_sim import ProgramError, VirtualBoard

USES = {
    "add_ball": "world.add_ball(30, 20)",
    "add_box": "world.add_box(30, 20, 4, 4)",
    "collides": "world.add_box(30, 20, 4, 4, collides=True)",
    "add_hinge": "world.add_hinge(ball, None, 40, 27)",
    "one_way": "world.add_wall(9, 9, 30, 20, one_way=True)",
    "pivot": "world.add_wall(9, 9, 30, 20, pivot=(30, 30)).spin(100)",
    "add_emitter": "world.add_emitter(30, 20, 4)",
    "add_peg": "world.add_peg(30, 20, 4)",
    "add_wall": "world.add_wall(9, 9, 30, 20)",
    "add_region": "view.paint(world.add_region(30, 20, 9, 9))",
    "move_to": "world.add_peg(30, 20, 4).move_to(31, 20)",
    "turn_to": "world.add_wall(9, 9, 30, 20).turn_to(90, 100)",
    "spin": "world.add_wall(9, 9, 30, 20).spin(100)",
    "friction": "ball.friction = 0.5",
    "on_hit": "world.on_hit = print",
    "add_rod": "world.add_rod(ball, (9, 9))",
    "add_rope": "world.add_rope(ball, (9, 9))",
    "add_spring": "world.add_spring(ball, (9, 9))",
    "add_line": "view.add_line(9, 9, 30, 20)",
    "add_text": "view.add_text('0', 9, 9).show_number(1)",
    "look_at": "view.look_at(9, 9)",
    "follow": "view.follow(ball)",
    "set_backdrop": "import displayio as d; view.set_backdrop(d.Bitmap(8, 8, 2), d.Palette(2))",
    "paint": "import displayio as d; view.paint(ball, bitmap=d.Bitmap(8, 8, 2), trail=2)",
    "add_mark": "view.add_mark(9, 9, 5, 5)",
    "touching": "ball.touching()",
    "many": "[world.add_ball(30, 20, 8, collides=False) for _ in range(16)]",
}
PROGRAM = """
import sys
from tiltball import World
from tiltball.kit import Kit
kit = Kit()
world = World(kit.width, kit.height, gravity=(0, 300))
ball = world.add_ball(40, 30)
view = kit.show(world)
kit.update()
kit.preload({})
before = set(sys.modules)
{}
for _ in range(5):
    kit.update()
print("loaded", len([name for name in sys.modules if "tiltball" in name and name not in before]))
"""


def modules_loaded(make_board, calls, use, name="pico-oled", **options):
    with make_board(name, files={"code.py": PROGRAM.format(calls, use)}, **options) as board:
        while "loaded " not in board.console and board.seconds < 6:
            board.run(0.5)
        return int(board.console.split("loaded ")[1].split()[0])


@pytest.mark.parametrize("call", USES)
def test_a_preloaded_call_loads_nothing(call):
    assert modules_loaded(VirtualBoard, "", USES[call]) > 0
    assert modules_loaded(VirtualBoard, repr(call), USES[call]) == 0


@pytest.mark.parametrize("call", USES)
@pytest.mark.sampled
def test_nor_does_it_on_a_deployed_colour_screen(call):
    assert modules_loaded(deployed_board, f"'many', {call!r}", USES[call], "pico-tft") == 0


def test_nor_on_firmware(uf2):
    calls = ("add_ball", "turn_to", "many")
    uses = "; ".join(USES[call] for call in calls)
    assert modules_loaded(deployed_board, f"*{calls}", uses, firmware=uf2) == 0


@pytest.mark.parametrize("calls", ["'add_ball', 'walls'", "['add_ball']"])
def test_another_name_is_refused(calls):
    with pytest.raises(ProgramError, match="ValueError: preload takes add_ball, add_box, "):
        modules_loaded(VirtualBoard, calls, "")
