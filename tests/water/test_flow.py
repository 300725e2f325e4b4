"""Water comes level and rests, keeps its volume, and stays where walls hold it."""

import math
from statistics import fmean

import pytest

from contacts.guard import guarded
from contacts.support import at, seeds, settle, side
from physics import worlds
from physics.small_ints import run as on_micropython
from physics.support import polar, run
from tiltball import World

AREA = 150 * 4 * 4 * 0.88  # of the drops, which lie nearly as close as in a honeycomb


def tank(rng, degrees, rate=36, round=False):
    """150 drops, which start against the left side."""
    world = World(*((90, 90) if round else (128, 64)), rate, polar(180, degrees), round=round)
    water = world.add_water()
    assert water.add(rng.uniform(15, 30), 32, 70, 64, 150) == 150
    return world, water


def depths(points, degrees):
    down_x, down_y = polar(1, degrees)
    return [x * down_x + y * down_y for x, y in points]


def lowest_places(world, degrees, area, round):
    """The pixels that a still liquid of that area would fill."""
    places = [(x + 0.5, y + 0.5) for x in range(world.width) for y in range(world.height)]
    places = [each for each in places if not round or math.dist(each, (45, 45)) < 45]
    return sorted(depths(places, degrees))[-int(area) :]


@pytest.mark.parametrize("round", [False, True])
@seeds(12)
def test_it_rests_level_at_any_tilt_with_its_volume(round, rng):
    degrees = rng.uniform(0, 360)
    world, water = tank(rng, degrees, rng.choice((25, 36, 60)), round)
    assert settle(world, 20) is not None
    found = depths(water.positions, degrees)
    # Its centre of mass lies between those of a tenth more water and a tenth less.
    more, same, less = (lowest_places(world, degrees, AREA * n, round) for n in (1.1, 1, 0.9))
    assert fmean(more) < fmean(found) < fmean(less)
    assert sorted(found)[3] > same[0] - water.drop  # a few may cling to a wall


@seeds(6)
def test_it_sloshes_to_and_fro_before_it_settles(rng):
    world, water = tank(rng, 90)
    middles = [world.step() or fmean(x for x, _ in water.positions) for _ in range(300)]
    furthest = middles.index(max(middles))
    assert middles[furthest] > 70 and min(middles[furthest:]) < 64


def test_a_change_of_tilt_wakes_it_and_it_turns_over(rng):
    world, water = tank(rng, 90)
    assert settle(world, 20) is not None
    world.gravity = 1, 180  # as a sensor's noise does
    assert world.resting
    world.gravity = 0, -180
    assert not world.resting and settle(world, 20) is not None
    assert len(water.positions) == 150 and max(y for _, y in water.positions) < 24


def test_it_pours_over_a_weir_and_not_through_it():
    world = World(128, 64, 36, (0, 180))
    world.add_wall(64, 30, 64, 70)
    water = world.add_water()
    count = water.add(32, 50, 60, 26)
    assert settle(world, 20) is not None and water.count(96, 32, 64, 64) == 0
    world.gravity = 180, 20
    run(world, 150)
    world.gravity = 0, 180
    assert settle(world, 20) is not None
    assert water.count() == count and water.count(96, 32, 64, 64) > count / 2


@seeds(12)
def test_a_turning_drum_lets_no_drop_out(rng):
    world = World(128, 128, rng.choice((25, 60)))
    sides = rng.choice((3, 4, 6))
    corners = [at((64, 64), 55, 360 * n / sides) for n in range(sides + 1)]
    walls = [world.add_wall(*corners[n], *corners[n + 1], pivot=(64, 64)) for n in range(sides)]
    water = world.add_water(rng.choice((3, 5)))
    count = water.add(64, 64, 34, 34, 60)
    speed = rng.uniform(-120, 120)
    for wall in walls:
        wall.spin(speed)
    for step in range(300):
        if step % 30 == 0:
            world.gravity = polar(rng.choice((200, 2000)), rng.uniform(0, 360))
        world.step()
    for wall in walls:
        ends = (wall.x, wall.y, *at((wall.x, wall.y), 1, wall.angle))
        assert [side(drop, ends) for drop in water.positions] == [True] * count


def test_it_flows_around_a_peg_and_fills_its_place_when_that_goes(rng):
    world, water = tank(rng, 90)
    peg = world.add_peg(90, 58, 9)
    assert settle(world, 20) is not None
    assert min(math.dist(drop, (90, 58)) for drop in water.positions) > 9
    world.remove(peg)
    assert settle(world, 20) is not None and water.count(90, 58, 12, 12) >= 6


def test_drops_are_added_counted_and_taken_by_the_rectangle():
    world = World(64, 64)
    water = world.add_water(8)
    assert (water.drop, water.count(), water.positions) == (8, 0, [])
    assert water.add(16, 16, 32, 32) == 16 and water.add(16, 16, 32, 32) == 0
    assert water.add(48, 48, 32, 32, count=5) == 5 and water.count(48, 48, 32, 32) == 5
    assert water.take(16, 16, 32, 32, count=6) == 6 and water.take(48, 48, 32, 32) == 5
    assert water.count() == len(water.positions) == 10
    world.remove(water)
    assert water.count() == 10 and world.add_water().count() == 0
    with pytest.raises(ValueError, match="water was removed"):
        water.add(9, 9, 9, 9)


def test_a_bad_argument_is_named_and_changes_nothing():
    for size, drop in ((64, 1), (64, 33), (64, 2.5), (1024, 4)):
        with pytest.raises(ValueError, match=r"^drop"):
            World(size, size).add_water(drop)
    world = World(64, 64)
    water = world.add_water()
    before = world.checksum()
    with pytest.raises(ValueError, match="holds one water"):
        world.add_water()
    for name, arguments in (("width", (9, 9, -1, 9)), ("count", (9, 9, 9, 9, -1))):
        with pytest.raises(ValueError, match="^" + name):
            water.add(*arguments)
    assert world.checksum() == before


@seeds(60)
def test_nothing_overflows_or_escapes_at_the_limits(rng):
    world, steer = worlds.extreme_water(rng.randrange(1 << 30), guarded.World)
    water = world._space.find_part("water").handle
    count = water.count()
    worlds.play((world, steer), 30)
    inside = [0 < x < world.width and 0 < y < world.height for x, y in water.positions]
    assert inside == [True] * count


def test_nothing_is_allocated_at_the_limits():
    expected = [worlds.play(worlds.extreme_water(seed), 20) for seed in range(8)]
    program = "from worlds import *\nprint([play(extreme_water(n), 20) for n in range(8)])"
    assert on_micropython(program).output.strip() == str(expected)


@pytest.mark.parametrize("rate", [25, 50])
@pytest.mark.parametrize("between_walls", [False, True])
def test_it_rests_in_a_deep_and_narrow_tube(between_walls, rate):
    world = World(200 if between_walls else 16, 200, rate, (0, 200))
    for x in (90, 110) if between_walls else ():
        world.add_wall(x, 0, x, 200)
    assert world.add_water().add(world.width / 2, 100, 16, 200, 100) == 100
    assert settle(world, 20) is not None


def test_a_drop_that_rattles_in_a_nook_does_not_keep_it_awake():
    world = World(128, 128, round=True, gravity=(140, 140))
    world.add_peg(115, 103, 7)
    world.add_wall(66, 115, 107, 72)
    world.add_water().add(64, 64, 128, 128, 40)
    assert settle(world, 20) is not None
