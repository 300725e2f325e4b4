"""The arena and obstacles hold sand, and no grain is lost."""

import math
import random

import pytest

from sand.support import RATE, run, settle, towards
from tiltball import World


def shake(world, turns=12):
    for turn in range(turns):
        world.gravity = towards(turn * 137, 2000)
        run(world, 0.7)


def distance(point, x1, y1, x2, y2):
    dx, dy = x2 - x1, y2 - y1
    along = ((point[0] - x1) * dx + (point[1] - y1) * dy) / (dx * dx + dy * dy or 1)
    along = min(1, max(0, along))
    return math.dist(point, (x1 + along * dx, y1 + along * dy))


def inside(point, corners):
    return all(
        (x2 - x1) * (point[1] - y1) > (y2 - y1) * (point[0] - x1)
        for (x1, y1), (x2, y2) in zip(corners, corners[1:] + corners[:1], strict=True)
    )


@pytest.mark.parametrize("cell", [1, 2, 3, 5])
@pytest.mark.parametrize("thickness", [0, 1, 2.5, 7])
@pytest.mark.parametrize("slant", [0, 1, 18.4, 26.6, 45, 77])
def test_a_box_of_walls_keeps_sand_in_and_out(slant, thickness, cell):
    side = 60 * cell
    corners = [towards(slant + 45 - 90 * n, side * 0.4) for n in range(4)]
    corners = [(side / 2 + x + 0.3, side / 2 + y) for x, y in corners]
    world = World(side, side, RATE)
    sand = world.add_sand(cell)
    for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
        world.add_wall(*start, *end, thickness=thickness)
    assert sand.add(side / 2, side / 2, side, side, 900) == 900
    within = {point for point in sand.positions if inside(point, corners)}
    assert 100 < len(within) < 500
    for _ in range(3):
        shake(world, 3)
        assert len(sand.positions) == sand.count() == 900
        assert sum(inside(point, corners) for point in sand.positions) == len(within)


@pytest.mark.parametrize("cell", [1, 2, 4])
def test_sand_comes_to_a_pixel_from_an_obstacle_and_no_nearer(cell):
    for _ in range(25):
        ends = [random.uniform(-10, 70) for _ in range(4)]
        ends = random.choice([ends, ends[:2] * 2, [*ends[:3], ends[1]], [*ends[:2], *ends[::3]]])
        thickness = random.uniform(1, 20)
        world = World(60, 60)
        world.add_wall(*ends, thickness=thickness)
        sand = world.add_sand(cell)
        sand.add(30, 30, 60, 60)
        filled = set(sand.positions)
        reach = max(thickness / 2 + 1 + 0.72 * (cell - 1), 1.25 * cell)
        centres = [(n + 0.5) * cell for n in range(60 // cell)]
        for point in ((x, y) for x in centres for y in centres):
            gap = distance(point, *ends) - reach
            assert abs(gap) < 0.08 * cell or (gap > 0) == (point in filled), (ends, thickness)


@pytest.mark.parametrize("size", [(64, 64), (50, 37), (33, 60), (2, 2), (9, 4)])
@pytest.mark.parametrize("is_round", [False, True])
def test_the_arena_holds_it_and_nothing_wraps_around(size, is_round):
    world = World(*size, RATE, round=is_round)
    sand = world.add_sand()
    count = sand.add(size[0] / 2, size[1] / 2, *size, size[0] * size[1] // 5)
    for angle in range(0, 360, 45):
        world.gravity = towards(angle, 2000)
        settle(world)
        points = sand.positions
        assert len(points) == count
        assert all(0 < x < size[0] and 0 < y < size[1] for x, y in points)
        if is_round:
            assert all(math.dist(p, (size[0] / 2, size[1] / 2)) < min(size) / 2 for p in points)


def heap_on_the_floor():
    world = World(96, 64, RATE, (0, 200))
    sand = world.add_sand()
    sand.add(48, 54, 96, 20)
    settle(world)
    return world, sand


def test_sand_falls_when_its_shelf_is_removed():
    world = World(64, 64, RATE, (0, 200))
    sand = world.add_sand()
    shelf = world.add_wall(0, 30, 64, 30)
    sand.add(32, 10, 40, 10)
    settle(world)
    assert sand.count(32, 15, 64, 30) == 400
    world.remove(shelf)
    assert not world.resting
    settle(world)
    assert sand.count(32, 49, 64, 30) == 400


def test_grains_that_a_new_peg_covers_come_out():
    world, sand = heap_on_the_floor()
    world.add_peg(48, 56, 9)
    assert sand.count() == len(sand.positions) == 1920
    world.step()
    assert len(sand.positions) == 1920
    assert all(math.dist(point, (48, 56)) > 9 for point in sand.positions)


def test_covered_grains_come_out_on_their_own_side_of_a_wall():
    world = World(96, 64, RATE, (0, 200))
    sand = world.add_sand()
    world.add_wall(48, 0, 48, 64)
    count = sand.add(24, 44, 48, 40)
    world.add_peg(40, 55, 6)
    settle(world)
    assert sand.count(24, 32, 48, 64) == count


def test_a_moving_wall_pushes_sand_before_it():
    world, sand = heap_on_the_floor()
    piston = world.add_wall(-3, -5, -3, 70, thickness=2)
    for x in range(50):
        piston.move_to(x, piston.y)
        world.step()
        assert sand.count(x / 2, 32, x, 64) == 0
    assert len(sand.positions) == 1920


def test_grains_with_nowhere_to_go_are_kept_until_there_is_room():
    world = World(32, 32, RATE, (0, 200))
    sand = world.add_sand()
    sand.add(16, 16, 32, 32)
    peg = world.add_peg(16, 16, 5)
    settle(world)
    assert len(sand.positions) == 1024
    assert sand.take(16, 1, 32, 2) == 64
    assert sand.count(16, 1, 32, 2) == 64
    world.remove(peg)
    settle(world)
    assert len(sand.positions) == sand.count() == 960
    assert sand.count(16, 16, 8, 8) == 64


def test_no_grain_is_lost_or_made_whatever_happens():
    seed = random.randrange(1 << 30)
    dice = random.Random(seed)
    world = World(70, 50, RATE, round=dice.random() < 0.5)
    sand = world.add_sand(dice.randint(1, 3))
    things, count = [], 0

    def place():
        return dice.uniform(0, 70), dice.uniform(0, 50)

    for _ in range(150):
        deed = dice.randrange(6)
        if deed == 0:
            things.append(world.add_wall(*place(), *place(), thickness=dice.uniform(0, 9)))
        elif deed == 1 and things:
            world.remove(things.pop(dice.randrange(len(things))))
        elif deed == 2 and things:
            dice.choice(things).move_to(*place())
        elif deed == 3:
            count -= sand.take(*place(), 20, 20, dice.choice([None, 9]))
        else:
            count += sand.add(*place(), 30, 30, dice.choice([None, 50]))
        world.gravity = towards(dice.uniform(0, 360), 300)
        run(world, dice.choice([0, 0.1]))
        assert len(sand.positions) == sand.count() == sand.count(35, 25, 70, 50) == count, seed
