"""The examples on stock CircuitPython, in the emulated Pico."""

import pytest

from library.checks import CHECKS
from library.support import EXAMPLES, printed_by_cpython, start
from tiltball_sim import VirtualBoard

CASES = [(name, "pico-oled") for name in CHECKS if name != "world_alone"]
CASES += [("own_display", "pico-tft"), ("bricks", "pico-tft")]

# In place of the game's own loop. A frame that scores, or costs a life, is not an ordinary one.
COUNT_ALLOCATIONS = """
import gc
for _ in range(5):
    kit.update()
ordinary = allocated = 0
for _ in range(150):
    state = game.score + 1000 * game.lives
    before = gc.mem_alloc()
    kit.update()
    used = gc.mem_alloc() - before
    if state == game.score + 1000 * game.lives:
        ordinary += 1
        allocated += used
print("counted", ordinary, allocated, game.score)
"""


def printed_after(board, word):
    while word not in board.console and board.seconds < 20:
        board.run(0.5)
    board.run(0.1)
    return board.console.split(word)[1].splitlines()[0].split()


@pytest.mark.parametrize(("name", "board"), CASES)
def test_example(name, board, uf2):
    with start(name, board, uf2) as running:
        CHECKS[name](running)


def test_the_world_alone_prints_what_a_desktop_does(uf2, tmp_path):
    printed = printed_by_cpython("world_alone", tmp_path)
    with start("world_alone", firmware=uf2) as board:
        CHECKS["world_alone"](board)
        assert printed in board.console


def test_an_ordinary_frame_of_the_brick_game_allocates_nothing(uf2):
    game = (EXAMPLES / "bricks.py").read_text().split("while True:")[0]
    with VirtualBoard(files={"code.py": game + COUNT_ALLOCATIONS}, firmware=uf2) as board:
        board.do("noise 0.05")  # keeps the paddle moving
        ordinary, allocated, score = map(int, printed_after(board, "counted"))
    assert ordinary > 140 and score > 0
    assert allocated == 0
