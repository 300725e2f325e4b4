"""A ball between two surfaces: in a wedge, a corridor, or the seam of two bricks."""

import itertools
import math
import random

import pytest

from contacts.support import RATES, at, distance, listen, place, seeds, settle, velocity
from physics.support import polar, run, speed, turn
from tiltball import World


def any_way(rng):
    return rng.choice((0, 90, 180, 270, *(rng.uniform(0, 360) for _ in range(4))))


def assert_rests_silently_and_leaves_from_rest(world, ball, walls):
    assert settle(world, 40) is not None
    assert velocity(ball) == (0, 0)
    hits = listen(world)
    lying = place(ball)
    gx, gy = world.gravity
    for step in range(world.rate):  # kept awake, as a tilt keeps it
        world.gravity = gx * (1 - step % 2 / 16), gy * (1 - step % 2 / 16)
        world.step()
        assert speed(ball) <= math.hypot(gx, gy) / world.rate
    assert hits == []
    assert math.dist(place(ball), lying) < 0.1
    for wall in walls:
        world.remove(wall)
    world.step()
    assert speed(ball) <= 1.1 * math.hypot(gx, gy) / world.rate


@seeds(30)
def test_a_ball_rests_in_any_v(rng):
    down = any_way(rng)
    gravity = polar(rng.choice((50, 300, 2000)), down)
    world = World(512, 512, rng.choice(RATES), gravity, drag=1)
    half = rng.choice((2.5, 5, 15, 45, 75))
    up = down + 180 + rng.uniform(-half, half) / 8
    walls = [world.add_wall(256, 256, *at((256, 256), 250, up + way * half)) for way in (1, -1)]
    radius = rng.choice((1, 4, 8))
    start = at((256, 256), radius / math.sin(math.radians(half)) + 20, up)
    ball = world.add_ball(*start, radius, elasticity=rng.choice((0, 0.3, 0.8)))
    assert_rests_silently_and_leaves_from_rest(world, ball, walls)


@seeds(20)
def test_a_ball_rests_under_a_shallow_ramp(rng):
    pull = rng.choice((50, 300, 2000))
    world = World(400, 200, rng.choice(RATES), polar(pull, rng.uniform(10, 60)), drag=0.5)
    slope = rng.choice((3, 5, 10, 20))
    ramp = world.add_wall(390, 200, *at((390, 200), 400, 180 + slope))
    ball = world.add_ball(100, 197, 3, elasticity=rng.choice((0, 0.3, 0.8)))
    assert_rests_silently_and_leaves_from_rest(world, ball, [ramp])


@seeds(20)
def test_a_ball_rests_between_a_wall_and_the_rim_or_between_pegs(rng):
    down = any_way(rng)
    gravity = polar(rng.choice((50, 300, 1000)), down)
    world = World(200, 200, rng.choice(RATES), gravity, drag=1, round=True)
    centre = (100, 100)
    if rng.random() < 0.5:
        ends = at(centre, 105, down + 20) + at(centre, 105, down + rng.uniform(90, 150))
        things = [world.add_wall(*ends)]
        start = at(centre, 95, down + 55)
    else:
        size = rng.choice((1, 6, 40))
        apart = size + rng.uniform(0.5, 3.5)
        things = [world.add_peg(*at(centre, apart, down + way), size) for way in (90, -90)]
        start = at(centre, size + 5, down + 180)
    ball = world.add_ball(*start, 4, elasticity=0.3)
    assert_rests_silently_and_leaves_from_rest(world, ball, things)


@seeds(40)
def test_a_ball_slides_along_a_corridor_of_exactly_its_width(rng):
    along = any_way(rng)
    radius, thickness = rng.choice((1, 4, 16)), rng.choice((0, 0, 3))
    pieces, rate = rng.choice((1, 8)), rng.choice(RATES)
    gravity = polar(rng.choice((0, 200)), along + rng.uniform(-80, 80))
    throw = polar(rng.choice((20, 60, 150)), along + rng.choice((0, 1, -20)))
    elasticity = rng.choice((0, 0.8))

    def travel(room):
        world = World(700, 700, rate, gravity)
        for side in (90, -90):
            start = at((350, 350), radius + thickness / 2 + room, along + side)
            points = [at(start, 320 * n / pieces - 20, along) for n in range(pieces + 1)]
            for one, other in itertools.pairwise(points):
                world.add_wall(*one, *other, thickness=thickness)
        ball = world.add_ball(350, 350, radius, *throw, elasticity)
        run(world, rate)
        return place(ball)

    assert math.dist(travel(0), travel(0.05)) < 1


@pytest.mark.parametrize("gravity", [(0, 0), (0, 200), (0, -200)])
def test_a_ball_enters_a_gap_of_exactly_its_height(gravity):
    world = World(128, 64, gravity=gravity)
    world.add_wall(0, 48, 128, 48)
    world.add_wall(0 if gravity[1] < 0 else 40, 40, 128, 40)
    world.add_wall(60, 56, 128, 56)
    balls = [world.add_ball(10, 44, 4, vx=100)]
    if gravity[1] >= 0:
        balls.append(world.add_ball(10, 60, 4, vx=100))
    run(world, 50)
    assert [ball.x for ball in balls] == pytest.approx([110] * len(balls), abs=0.01)


@seeds(40)
def test_two_surfaces_that_are_met_at_once_answer_together(rng):
    meet_two_at_once(rng)


@pytest.mark.parametrize("case", [3261, 13473, 16192])
def test_a_slow_ball_that_meets_two_at_the_very_end_of_a_step_answers_both(case):
    meet_two_at_once(random.Random(case))


def meet_two_at_once(rng):
    heading, rate = any_way(rng), rng.choice(RATES)
    radius, size = rng.choice((2, 4, 12)), rng.choice((1, 2, 10))
    apart = size + rng.uniform(0, 0.9) * radius
    pace = rng.choice((20, 100, 500))
    elasticity = rng.choice((1, 0.5))
    back = radius + size + rng.uniform(1, 10)
    bricks = rng.random() < 0.5
    results = []
    for sides in ((90, -90), (-90, 90)):
        world = World(256, 256, rate)
        for side in sides:
            near = at((128, 128), apart, heading + side)
            far = at(near, 16 * bricks, heading + side)
            world.add_wall(*near, *far, thickness=2 * size)
        ball = world.add_ball(*at((128, 128), -back, heading), radius, elasticity=elasticity)
        ball.launch(heading, pace)
        hits = listen(world)
        while not hits:
            world.step()
        assert turn(ball, heading + 180) < 1
        assert speed(ball) == pytest.approx(pace * elasticity, rel=0.01)
        assert len({other for _, other, _ in hits}) == len(hits) == 2
        results.append(velocity(ball))
    assert math.dist(*results) < 0.01 * pace


@seeds(10)
def test_a_ball_that_is_put_too_deep_in_a_v_comes_out(rng):
    world = World(256, 256, gravity=(0, 200), drag=1)
    walls = [(128, 200, *at((128, 200), 150, -90 + way * rng.uniform(20, 60))) for way in (1, -1)]
    for ends in walls:
        world.add_wall(*ends)
    ball = world.add_ball(128, 197, 4)
    assert settle(world) is not None
    assert [distance(place(ball), ends) for ends in walls] == pytest.approx([4, 4], abs=0.1)


@pytest.mark.parametrize("radius", [4, 16, 40])
@pytest.mark.parametrize("along", [357, 40, 200])
def test_the_joint_of_two_walls_is_no_corner_in_a_corridor(radius, along):
    for past in range(-30, 30):
        world = World(300, 300, 60, polar(200, along - 80))
        for side in (90, -90):
            joint = at((150, 150), radius, along + side)
            world.add_wall(*at(joint, -80, along), *joint, thickness=0)
            world.add_wall(*joint, *at(joint, 80, along), thickness=0)
        ball = world.add_ball(*at((150, 150), past / 300, along), radius, *polar(100, along), 0)
        run(world, 3)
        assert math.hypot(ball.vx, ball.vy) > 99
