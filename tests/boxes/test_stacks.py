"""Boxes stand, slide, topple and sleep."""

import itertools
import math

import pytest

from boxes.support import energy, listen, outside, overlap, pyramid, solid, tower
from contacts.support import place, seeds, settle
from physics.support import polar, run
from tiltball import World


def furthest(boxes, places):
    return max(map(math.dist, map(place, boxes), places))


@pytest.mark.parametrize("rate", [25, 60])
@pytest.mark.parametrize("build", [tower, pyramid])
def test_a_stack_stands_for_a_minute_asleep_and_silent(build, rate):
    world = World(128, 80, rate, (0, 200))
    boxes = build(world, 64, elasticity=0.8)
    hits, start = listen(world), [place(box) for box in boxes]
    assert settle(world, 3) is not None
    run(world, 60 * rate)
    assert world.resting and not hits and furthest(boxes, start) < 1


@pytest.mark.parametrize("build", [tower, pyramid])
@seeds(6)
def test_it_stands_awake_in_a_hand_that_trembles(build, rng):
    world = World(128, 80, 25)
    boxes = build(world, 64)
    hits, start = listen(world), [place(box) for box in boxes]
    for _ in range(250):
        world.set_gravity(*polar(200, 90 + rng.uniform(-2, 2)))
        world.step()
    assert not hits and furthest(boxes, start) < 1


@pytest.mark.parametrize("count", [1, 3, 6, 10])
@pytest.mark.parametrize(("past", "falls"), [(-1, False), (1, True)])
def test_a_tower_falls_when_its_centre_passes_its_base(count, past, falls):
    world = World(200, 200, 30, (0, 200))
    top = tower(world, 50, count, 8, 12, friction=1)[-1]
    run(world, 5)
    world.gravity = polar(200, 90 - math.degrees(math.atan(8 / (12 * count))) - past)
    run(world, 75)
    assert top.x > 58 if falls else abs(top.x - 50) < 0.25


@pytest.mark.parametrize("build", [tower, pyramid])
def test_a_ball_knocks_a_sleeping_stack_down(build):
    world = World(300, 80, 50, (0, 200), drag=0.25)
    boxes = build(world, 100)
    settle(world)
    start = place(boxes[-1])
    world.add_ball(20, 30, 5, 400, 0, mass=200)
    run(world, 100)
    assert boxes[-1].y > start[1] + 9


def test_a_stack_falls_when_what_it_stands_on_goes():
    world = World(64, 100, gravity=(0, 200))
    shelf = world.add_wall(34, 60, 64, 60)
    lowest, *others = [solid(world, 31, 55 - 10 * n, 30) for n in range(3)]
    other = world.add_wall(0, 60, 20, 60)
    assert settle(world) is not None
    world.remove(lowest)
    assert settle(world) is not None and others[0].y == pytest.approx(55, abs=0.25)
    world.remove(shelf)
    world.remove(other)
    assert settle(world) is not None and others[0].y == pytest.approx(95, abs=0.25)


@pytest.mark.parametrize("rate", [25, 120])
@pytest.mark.parametrize("friction", [0.1, 0.5, 1])
@pytest.mark.parametrize("past", [-0.5, 0.5])
def test_a_box_holds_on_a_slope_up_to_the_angle_of_its_friction(friction, past, rate):
    slope = math.degrees(math.atan(friction)) + past
    world = World(300, 300, rate, (0, 200))
    world.add_wall(0, 20, *(a + b for a, b in zip((0, 20), polar(280, slope), strict=True)))
    (x, y), (dx, dy) = polar(40, slope), polar(3, slope - 90)
    box = solid(world, x + dx, 20 + y + dy, 20, 6, angle=slope, friction=friction)
    start = place(box)
    run(world, 3 * rate)
    _, down = polar(200, slope)
    due = max(0, down * (1 - friction / math.tan(math.radians(slope)))) * 3**2 / 2
    assert math.dist(place(box), start) == pytest.approx(due, rel=0.2, abs=0.2)


@pytest.mark.parametrize("rate", [25, 60])
def test_dominoes_topple_in_a_row(rate):
    world = World(160, 64, rate, (0, 200))
    dominoes = [solid(world, 10 + 12 * n, 54, 3, 20, friction=0.4) for n in range(10)]
    settle(world)
    dominoes[0].angular_velocity, dominoes[0].vx = 150, 26
    order = []
    for _ in range(6 * rate):
        world.step()
        order += [each for each in dominoes if each.angle > 30 and each not in order]
    assert order == dominoes and all(each.angle > 60 for each in dominoes)
    assert settle(world) is not None


@pytest.mark.parametrize("is_round", [False, True])
@seeds(12)
def test_a_heap_comes_to_rest_with_nothing_sunk_in(is_round, rng):
    world = World(100, 100, 40, polar(200, rng.uniform(0, 360)), drag=0.5, round=is_round)
    boxes = [
        solid(world, 26 + n % 4 * 16, 30 + n // 4 * 16, rng.randint(4, 11), rng.randint(4, 11))
        for n in range(12)
    ]
    for box in boxes:
        box.angle, box.vx, box.elasticity = rng.uniform(0, 90), rng.uniform(-99, 99), 0.3
    before = energy(world, boxes)
    assert settle(world, 15) is not None and energy(world, boxes) < before
    assert max(overlap(*pair) for pair in itertools.combinations(boxes, 2)) < 0.5
    assert max(outside(world, box, is_round) for box in boxes) < 0.5


def test_a_pile_of_balls_bears_a_box_and_the_box_bears_balls():
    world = World(40, 100, gravity=(0, 200), drag=0.5)
    for n in range(10):
        world.add_ball(4 + n % 5 * 8, 96 - n // 5 * 8, elasticity=0)
    lid = solid(world, 20, 78, 39, 6)
    ball = world.add_ball(20, 60, elasticity=0.3)
    assert settle(world) is not None
    assert 80.5 < lid.y < 83 and ball.y == pytest.approx(lid.y - 7, abs=0.5)
    assert ball.touching() == [lid]


def test_a_box_keeps_sliding_down_a_faint_slope_of_ice():
    world = World(400, 100, gravity=(0.5, 200))
    box = solid(world, 20, 95, vx=2, friction=0)
    run(world, 20 * world.rate)
    assert box.x - 20 == pytest.approx(2 * 20 + 0.5 * 20**2 / 2, rel=0.1)


@pytest.mark.parametrize("rate", [25, 50])
def test_a_box_and_a_ball_on_a_rod_come_to_rest(rate):
    world = World(240, 100, rate, (0, 200), drag=1)
    box, ball = solid(world, 100, 50, 8, 8), world.add_ball(130, 40, 5, elasticity=0)
    world.add_rod(box, ball)
    assert settle(world, 15) is not None
