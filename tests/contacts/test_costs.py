"""How the work grows, counted in calls and lines, and the size of the stores."""

import sys

import pytest

from contacts.support import (
    contacts_of,
    hanging,
    outside,
    overlap,
    pit,
    scatter,
    seeds,
    settle,
    total,
    work,
)
from physics import worlds
from physics.support import run
from tiltball import World


@pytest.mark.parametrize("axis", [(1, 0), (0, 1), (1, 1), (1, -1)])
def test_a_row_costs_in_proportion_to_its_length(axis):
    def cost(count):
        world = World(1024, 1024)
        for i in range(count):
            along = 10 * (i - count // 2)
            world.add_ball(512 + axis[0] * along, 512 + axis[1] * along, vx=5, vy=5)
        world.step()
        return total(world, 3)

    assert cost(100) < 12 * cost(10)


def test_a_scattered_crowd_does_not_test_all_pairs(rng):
    def cost(count, size):
        world = World(size, size)
        scatter(world, rng, [4] * count, 50)
        world.step()
        return total(world, 10)

    assert cost(160, 538) < 20 * cost(16, 170)  # all pairs would be 106 times


def test_far_walls_of_a_maze_are_not_tried():
    def cost(cells):
        world = World(256, 256)
        for i in range(cells):
            for j in range(cells):
                world.add_wall(16 * i, 16 * j, 16 * i + 16, 16 * j)
                world.add_wall(16 * i, 16 * j, 16 * i, 16 * j + 16)
        world.add_ball(24, 24, vx=100, vy=70, elasticity=1)
        return work(world, 50)

    few, many = cost(4), cost(16)
    assert many["touch"] == few["touch"] > 0
    assert sum(many.values()) < 2 * sum(few.values())


def test_a_sleeping_pile_costs_no_more_than_an_empty_world(rng):
    world, _ = pit(rng, 60)
    assert settle(world) is not None
    assert total(world, 20) == total(World(128, 64), 20)


def test_sleepers_cost_little_beside_a_moving_ball(rng):
    world, _ = pit(rng, 10)
    run(world, 60)
    awake = total(world)
    assert settle(world) is not None
    world.add_ball(10, 10, vx=-50)
    world.step()
    assert total(world) < awake / 4


@pytest.mark.parametrize(("balls", "pairs"), [(2, 2), (3, 3), (4, 6), (32, 90), (200, 594)])
def test_the_store_holds_as_many_pairs_as_circles_can_make(balls, pairs):
    world = World(1024, 64)
    for i in range(balls):
        world.add_ball(2 + 5 * i, 32, 2)
    assert contacts_of(world).pair_room == pairs


@seeds(4)
def test_a_full_store_neither_grows_nor_lets_a_ball_through_a_wall(rng):
    """More balls than fit in the cell overlap in more pairs than the store holds."""
    world = World(128, 64, gravity=(200, 200), drag=0.5)
    wall = world.add_wall(20, -10, 20, 74)
    balls = [
        world.add_ball(rng.uniform(4, 15), rng.uniform(40, 60), elasticity=0) for _ in range(40)
    ]
    pile = contacts_of(world)
    sizes = [len(column) for column in pile.table.columns]
    full = 0
    for _ in range(60):
        world.step()
        full += pile.pairs == pile.pair_room
        assert [len(column) for column in pile.table.columns] == sizes
        assert all(ball.x < 16.25 and outside(world, ball) < 0.25 for ball in balls)
    assert full
    world.remove(wall)
    assert settle(world) is not None
    assert overlap(balls) <= 1
    assert not hanging(world, balls)


def test_a_ball_whose_contact_finds_no_room_falls_when_its_support_goes():
    world = World(8, 128, gravity=(0, 200), drag=0.5)
    lower, upper = (world.add_ball(4, y, elasticity=0) for y in (124, 116))
    contacts_of(world).pair_room = 0
    run(world, 100)
    world.remove(lower)
    run(world, 100)
    assert upper.y == 124


def test_more_supports_than_the_store_holds_still_bear_a_pile():
    world = World(8, 128, gravity=(0, 200), drag=0.5)
    for _ in range(8):
        world.add_wall(0, 100, 8, 100)
    balls = [world.add_ball(4, y, elasticity=0) for y in (96, 88)]
    assert settle(world) is not None
    assert [ball.y for ball in balls] == pytest.approx([96, 88], abs=0.25)


def test_a_step_leaves_room_on_a_boards_stack():
    """CircuitPython 9 has 1536 bytes of it. A call takes about 24, and 4 for each value."""
    frames = []
    deepest = 0

    def profile(frame, event, _):
        nonlocal deepest
        if event == "call":
            frames.append(24 + 4 * (frame.f_code.co_nlocals + frame.f_code.co_stacksize))
            deepest = max(deepest, sum(frames))
        elif event == "return":
            frames.pop()

    usual = (worlds.busy(), worlds.pinball(), worlds.gripping(), worlds.boxes())
    for world, steer in (*usual, *map(worlds.extreme, range(1, 20, 2))):
        for step in range(100):
            steer(step)
            sys.setprofile(profile)
            try:
                world.step()
            finally:
                sys.setprofile(None)
    assert 500 < deepest <= 1180
