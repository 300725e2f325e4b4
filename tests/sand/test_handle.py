"""What a program can ask of sand."""

import pytest

from tiltball import World
from tiltball.physics._handles import space_of


def test_a_rectangle_holds_the_cells_whose_centres_it_does():
    sand = World(30, 20).add_sand(cell=2)
    assert sand.add(4, 3, 4, 2) == 2
    assert sand.positions == [(3, 3), (5, 3)]
    assert sand.add(4, 3, 4, 2) == 0
    assert [sand.count(x, 3, 2, 2) for x in (1, 3, 5, 7)] == [0, 1, 1, 0]
    assert sand.add(0, 0, 500, 500) == 148
    assert sand.add(-50, 5, 10, 10) == sand.take(15, 90, 10, 10) == 0
    assert sand.take(15, 5, 30, 10) == sand.count() == 75


def test_a_count_is_spread_evenly():
    sand = World(100, 100).add_sand()
    assert sand.add(50, 50, 100, 100, 4000) == 4000
    assert sand.take(50, 50, 100, 100, 2000) == 2000
    assert sand.take(50, 50, 100, 100, 0) == 0
    assert all(420 < sand.count(x, y, 50, 50) < 580 for x in (25, 75) for y in (25, 75))


@pytest.mark.parametrize(
    ("deed", "message"),
    [
        (lambda sand: sand.add(5, 5, -1, 5), "width must be"),
        (lambda sand: sand.add(5, "5", 5, 5), "y must be"),
        (lambda sand: sand.add(5, 5, 5, 5, 1.5), "count must be"),
        (lambda sand: sand.take(5, 5, 5, 5, -1), "count must be"),
        (lambda sand: sand.take(float("nan"), 5, 5, 5), "x must be"),
        (lambda sand: sand.count(5, 5), "width must be"),
    ],
)
def test_a_bad_argument_is_named_and_changes_nothing(deed, message):
    world = World(32, 32)
    sand = world.add_sand()
    sand.add(5, 5, 4, 4)
    before = world.checksum()
    with pytest.raises(ValueError, match=message):
        deed(sand)
    assert world.checksum() == before


@pytest.mark.parametrize(("side", "cell"), [(64, 0), (64, 1.5), (64, 17), (4, 5), (1024, 3)])
def test_a_bad_or_too_fine_cell_is_named(side, cell):
    with pytest.raises(ValueError, match="cell"):
        World(side, side).add_sand(cell)


def test_a_world_has_one_sand_until_that_is_removed():
    world = World(32, 32, gravity=(0, 100))
    empty = world.checksum()
    sand = world.add_sand()
    sand.add(5, 5, 4, 4)
    with pytest.raises(ValueError, match="one sand"):
        world.add_sand()
    world.remove(sand)
    assert world.resting
    assert world.checksum() == empty
    assert not space_of(world).observers
    assert sand.count() == 16
    with pytest.raises(ValueError, match="this sand was removed"):
        sand.add(5, 5, 4, 4)
    assert world.add_sand(2).count() == 0


def test_every_grain_is_in_the_checksum():
    sums = set()
    for x in range(12):
        for y in range(12):
            world = World(12, 12)
            world.add_sand().add(x + 0.5, y + 0.5, 1, 1)
            sums.add(world.checksum())
    assert len(sums) == 144
