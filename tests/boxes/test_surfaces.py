"""Boxes on walls that move, that are one-way, or that are many and short."""

import math

import pytest

from boxes.support import corners, listen, solid
from contacts.guard import guarded
from contacts.support import at, place, seeds, settle
from physics.support import run
from tiltball import World


@pytest.mark.parametrize(("rate", "speed", "side"), [(25, 150, 10), (50, 600, 20), (50, 300, 4)])
def test_a_lift_that_passes_a_box_in_one_step_bears_the_whole_stack(rate, speed, side):
    world = World(240, 1000, rate, (0, 200))
    lift = world.add_wall(80, 990, 160, 990, 0)
    boxes = [solid(world, 120, 990 - side * level, side, side) for level in (0.5, 1.5)]
    assert settle(world) is not None
    for _ in range(rate):
        lift.move_to(120, lift.y - speed / rate)
        world.step()
    assert [lift.y - box.y for box in boxes] == pytest.approx([side / 2, 1.5 * side], abs=0.25)


@pytest.mark.parametrize(
    ("rate", "speed", "size"), [(25, 200, (30, 3)), (25, 300, (16, 16)), (50, -300, (30, 3))]
)
def test_no_corner_works_its_way_out_of_a_fast_drum(rate, speed, size):
    world = World(240, 240, rate, (0, 200))
    ends = [at((120, 120), 70, 60 * n) for n in range(7)]
    walls = [world.add_wall(*ends[n], *ends[n + 1], pivot=(120, 120)) for n in range(6)]
    box = solid(world, 120, 170, *size)
    for wall in walls:
        wall.spin(speed)
    run(world, 300)
    inner = 70 * math.cos(math.pi / 6)
    for wall in walls:
        for x, y in corners(box):
            assert ((x - 120) * (wall.x - 120) + (y - 120) * (wall.y - 120)) / inner < inner + 0.5


@seeds(6)
def test_nothing_overflows_as_the_fastest_wall_strikes_the_largest_box(rng):
    world = guarded.World(1000, 1000, 25)
    solid(world, 500, 500, 141, 141, angle=rng.uniform(0, 90), vx=-600, vy=rng.choice((0, -600)))
    wall = world.add_wall(0, 500, 500, 0, thickness=80)
    wall.spin(rng.uniform(-30, 30))
    for _ in range(20):
        wall.move_to(wall.x + 24, wall.y + 24)
        world.step()
    assert wall.x == pytest.approx(730, abs=0.01)


@pytest.mark.parametrize("box_first", [False, True])
@pytest.mark.parametrize(("pitch", "is_peg"), [(10, False), (5, False), (2, False), (4, True)])
def test_a_plank_rests_on_many_short_walls_or_pegs(pitch, is_peg, box_first):
    world = World(240, 240, gravity=(0, 200))
    plank = box_first and solid(world, 120, 190, 60, 8)
    for x in range(60, 180, pitch):
        if is_peg:
            world.add_peg(x, 200, 1)
        else:
            world.add_wall(x, 200, x + pitch, 200, thickness=2)
    plank = plank or solid(world, 120, 190, 60, 8)
    assert settle(world, 3) is not None
    assert (plank.y, plank.angle) == pytest.approx((195, 0), abs=0.25)
    assert len(plank.touching()) >= 60 // pitch


def asleep_on_a_platform(is_box):
    world = World(240, 240, gravity=(0, 200))
    platform = world.add_wall(60, 140, 120, 140, one_way=True)
    body = solid(world, 90, 135) if is_box else world.add_ball(90, 135, 5, elasticity=0)
    assert settle(world) is not None
    return world, platform, body


@pytest.mark.parametrize("is_box", [False, True])
def test_a_sleeper_falls_when_its_platform_goes(is_box):
    world, platform, body = asleep_on_a_platform(is_box)
    world.remove(platform)
    run(world, 100)
    assert body.y == pytest.approx(235, abs=0.25)


@pytest.mark.parametrize("speed", [10, 30, 120])
@pytest.mark.parametrize("is_box", [False, True])
def test_a_sleeper_rides_up_on_its_platform(is_box, speed):
    world, platform, body = asleep_on_a_platform(is_box)
    for _ in range(50):
        platform.move_to(90, platform.y - speed / 50)
        world.step()
    assert body.y == pytest.approx(135 - speed, abs=0.5)


@pytest.mark.parametrize(
    ("gravity", "ends", "box"),
    [
        (0, (100, 140, 200, 140), {"x": 50, "y": 134, "width": 20, "height": 20, "vx": 100}),
        (200, (0, 140, 240, 140), {"x": 90, "y": 220, "width": 40, "height": 40, "vy": -194}),
        (200, (100, 228, 200, 228), {"x": 30, "y": 220, "height": 40, "vx": 100, "friction": 0}),
    ],
    ids=["from the side", "a jump that falls short", "along the floor"],
)
def test_a_box_that_is_not_clear_of_a_one_way_wall_does_not_feel_it(gravity, ends, box):
    paths = []
    for with_wall in (False, True):
        world = World(240, 240, gravity=(0, gravity))
        body = solid(world, **box)
        if with_wall:
            world.add_wall(*ends, one_way=True)
        paths.append([world.step() or (*place(body), body.angle) for _ in range(90)])
    assert paths[0] == paths[1]


@seeds(12)
def test_a_one_way_wall_bears_a_box_that_tumbles_onto_it_and_is_struck(rng):
    world = World(1000, 400, rng.choice((25, 50)), (0, 300))
    world.add_wall(-60, 200, 1060, 200, one_way=True, thickness=rng.choice((0, 4)))
    size = rng.uniform(4, 30), rng.uniform(4, 30)
    box = solid(world, 500, 150, *size, vy=rng.uniform(0, 500), angle=rng.uniform(0, 90))
    box.angular_velocity = rng.uniform(-400, 400)
    run(world, 2 * world.rate)
    world.add_ball(box.x, 100, 10, vy=500, elasticity=0, mass=2000)
    run(world, 2 * world.rate)
    assert max(y for _, y in corners(box)) < 201


@pytest.mark.parametrize("speed", [2, 10])
def test_a_box_rides_a_slow_platform_for_long_without_slip_or_sound(speed):
    world = World(400, 240, gravity=(0, 200))
    platform = world.add_wall(20, 140, 120, 140, friction=1)
    box = solid(world, 70, 135)
    assert settle(world) is not None
    hits = listen(world)
    for _ in range(20 * world.rate):
        platform.move_to(platform.x + speed / world.rate, 140)
        world.step()
    assert box.x == pytest.approx(platform.x, abs=1) and not hits


@pytest.mark.parametrize("speed", [10, 40])
def test_a_tower_stands_on_a_rising_lift(speed):
    world = World(240, 1000, gravity=(0, 200))
    lift = world.add_wall(80, 990, 160, 990, 0, friction=1)
    boxes = [solid(world, 120, 985 - 10 * level) for level in range(6)]
    for _ in range(20 * world.rate):
        lift.move_to(120, lift.y - speed / world.rate)
        world.step()
    for level, box in enumerate(boxes):
        assert place(box) == pytest.approx((120, lift.y - 5 - 10 * level), abs=1)


def test_a_ball_that_lies_on_a_lift_gives_no_hits_as_that_speeds_up():
    world = World(240, 1000, gravity=(0, 200))
    lift = world.add_wall(80, 990, 160, 990, 0)
    world.add_ball(120, 985, 5, elasticity=0)
    hits = listen(world)
    for step in range(2 * world.rate):
        lift.move_to(120, 990 - 150 * (step / world.rate) ** 2)
        world.step()
    assert not hits
