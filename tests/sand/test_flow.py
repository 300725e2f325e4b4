"""How sand falls, heaps up and comes to rest."""

import math

import pytest

from sand.support import RATE, heap, pour, run, seen_from, settle, towards
from tiltball import World

# On and between the grid's own directions, in every eighth of the circle.
ANGLES = [0, 4, 27, 45, 58, 90, 108, 135, 151, 180, 194, 237, 270, 281, 315, 339]


def mean_depth(sand):
    return sum(y for _, y in sand.positions) / sand.count()


@pytest.mark.parametrize(("gravity", "seconds"), [(180, 1.1), (20, 2.5)])
@pytest.mark.parametrize("angle", ANGLES)
def test_a_stream_falls_within_five_degrees_of_gravity(angle, gravity, seconds):
    _, sand, source = pour(angle, seconds, gravity)
    across, down = map(sum, zip(*seen_from(angle, source, sand.positions), strict=True))
    assert down / sand.count() > 25
    assert abs(math.degrees(math.atan2(across, down))) < 5


@pytest.mark.parametrize("angle", ANGLES)
def test_a_poured_heap_stands_under_its_source_with_the_slopes_of_sand(angle):
    aside, slopes = heap(angle)
    assert abs(aside) <= 4
    assert all(25 <= slope <= 45 for slope in slopes)


def fall(gravity, rate=RATE):
    world = World(64, 200, rate, (0, gravity))
    sand = world.add_sand()
    sand.add(32, 0.5, 64, 1, 16)
    run(world, 1)
    return mean_depth(sand)


def test_it_falls_more_slowly_under_a_gentle_tilt():
    assert 20 < fall(10) < 0.7 * fall(45) < 0.5 * fall(180)


@pytest.mark.parametrize("rate", [25, 50, 120])
def test_its_speed_does_not_depend_on_the_rate(rate):
    assert fall(90, rate) == pytest.approx(fall(90), rel=0.1)


def test_it_lies_still_on_a_flat_board():
    world = World(128, 64, gravity=(0, 100))
    sand = world.add_sand()
    sand.add(64, 20, 100, 30, 900)
    run(world, 0.2)
    assert not world.resting
    world.gravity = (0, 0)
    before = sand.positions
    run(world, 1)
    assert world.resting
    assert sand.positions == before


@pytest.mark.parametrize("gravity", [180, 7])
@pytest.mark.parametrize("angle", ANGLES)
def test_it_rests_within_fifteen_seconds_from_the_far_side(angle, gravity):
    world = World(128, 64, RATE, towards(angle + 170, 180))
    sand = world.add_sand()
    world.add_peg(40, 30, 6)
    world.add_wall(70, 20, 100, 40)
    sand.add(64, 32, 128, 64, 3000)
    settle(world)
    world.gravity = towards(angle, gravity)
    assert not world.resting
    settle(world, 15)
    before = sand.positions, world.checksum()
    run(world, 2)
    assert world.resting
    assert (sand.positions, world.checksum()) == before


def test_balls_and_sand_do_not_meet():
    def play(with_ball, with_sand):
        world = World(128, 64, gravity=(30, 150))
        ball = world.add_ball(64, 10, vx=40) if with_ball else None
        sand = world.add_sand()
        sand.add(64, 40, 128, 40, 2000 if with_sand else 0)
        run(world, 2)
        return ball and (ball.x, ball.y), sand.positions

    assert play(True, True) == (play(True, False)[0], play(False, True)[1])
