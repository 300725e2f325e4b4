"""Each example on the virtual board, judged by its picture or its console."""

import pytest

from library.checks import CHECKS, WIRED_FOR
from library.support import BOARDS, EXAMPLES, printed_by_cpython, start

CASES = [(name, board) for name in CHECKS for board in WIRED_FOR.get(name, BOARDS)]


def test_every_example_has_a_check():
    games = {"pinball", "labyrinth", "pool", "fruit", "slingshot", "hill_climb"}  # in test_games.py
    assert set(CHECKS) | games == {path.stem for path in EXAMPLES.glob("*.py")}


@pytest.mark.parametrize(("name", "board"), CASES)
def test_example(name, board):
    with start(name, board) as running:
        CHECKS[name](running)


def test_the_world_alone_prints_the_same_with_plain_python(tmp_path):
    printed = printed_by_cpython("world_alone", tmp_path)
    assert "Checksum:" in printed
    with start("world_alone") as board:
        board.run(0.1)
        assert printed in board.console


def test_the_own_scene_leads_to_the_toy_and_comes_round_again():
    with start("own_scene") as board:
        for _ in range(16):
            board.do("key n")
            board.run(0.1)
        names = [line[7:] for line in board.console.splitlines() if line.startswith("Scene: ")]
    assert names[:2] == ["materials", "launch"]
    assert names[16:] == ["materials"]
