"""Rectangles that only show."""

import pytest

from library.support import shapes
from tiltball_sim import ProgramError, VirtualBoard

PROGRAM = """
from tiltball import World
from tiltball.kit import Kit
kit = Kit()
view = kit.show(World(kit.width, kit.height))
mark = view.add_mark(20, 10, 8, 4)
kit.update()
{}
while True:
    kit.update()
"""


def boxes_after(statement):
    with VirtualBoard(files={"code.py": PROGRAM.format(statement)}) as board:
        board.run(0.2)
        return shapes(board.image())


def test_a_mark_is_centred_moves_and_hides():
    assert boxes_after("") == [(16, 8, 24, 12)]
    assert boxes_after("mark.place(50.5, 30.5, 3, 9)") == [(49, 26, 52, 35)]
    assert boxes_after("mark.place(20, 10, 0, 4)") == []


def test_a_negative_size_is_refused():
    with pytest.raises(ProgramError, match="height must be a number from 0 to 4096"):
        boxes_after("mark.place(1, 1, 1, -1)")
