"""What should stop does so, and what should lose nothing does not."""

import math

import pytest

from contacts.support import RATES, enclose, energy, listen, scatter, seeds, settle
from physics.support import polar, run, speed
from tiltball import World


@seeds(20)
def test_a_ball_rests_on_a_shelf_under_any_gravity(rng):
    down = rng.choice((0, 90, 180, 270))
    gravity = [round(g) for g in polar(rng.choice((10, 50, 100, 2000)), down)]
    world = World(128, 128, rng.choice((25, 60, 120)), gravity, drag=0.5)
    dx, dy = polar(40, down + 90)
    world.add_wall(*(round(end) for end in (64 - dx, 64 - dy, 64 + dx, 64 + dy)))
    dx, dy = polar(rng.uniform(5, 40), down)
    world.add_ball(64 - dx, 64 - dy, elasticity=rng.choice((0.5, 0.8, 0.875)))
    assert settle(world, 40) is not None


@seeds(20)
def test_a_pile_rests_under_a_strong_tilt_at_a_low_rate(rng):
    down = rng.choice((0, 90, 180, 270)) + rng.uniform(8, 82)
    world = World(160, 128, rng.choice((25, 30)), polar(rng.choice((600, 1000)), down), drag=1)
    scatter(world, rng, [rng.choice((3, 4))] * rng.choice((12, 20, 32)), 50, elasticity=0.5)
    assert settle(world, 20) is not None


def test_a_row_that_rocks_under_a_load_comes_to_rest():
    world = World(160, 128, 25, (113, -589), drag=1)
    row = (65.9, 71.7, 77.5, 83.2, 88.9, 94.6, 100.7, 106.2, 112.2, 118, 123.3, 128.9, 134.5)
    for x in (*row, 140.1, 146.2, 151.4, 157):
        world.add_ball(x, 3, 3, elasticity=0.5)
    for x, y in ((120.8, 8.3), (148.9, 8.45), (157, 9)):
        world.add_ball(x, y, 3, elasticity=0.5)
    assert settle(world) is not None


@pytest.mark.parametrize("company", [False, True])
@pytest.mark.parametrize("count", [1, 3])
@pytest.mark.parametrize("stride", [-0.5, -4, -7])
@pytest.mark.parametrize("elasticity", [0, 0.5])
def test_balls_stay_on_a_rising_lift(company, count, stride, elasticity):
    world = World(60, 1000, gravity=(0, 400))
    lift = world.add_wall(-5, 990, 45, 990)
    balls = [world.add_ball(20, 986 - 8 * i, elasticity=elasticity) for i in range(count)]
    if company:  # so fast that the steps are cut into substeps
        world.add_ball(55, 500, vy=1000, elasticity=1)
    for step in range(130):
        lift.move_to(20, lift.y + stride * min(1, step / 40))
        world.step()
        heights = [lift.y - ball.y for ball in balls]
        assert heights[0] == pytest.approx(4, abs=0.05)
        assert heights == pytest.approx([4, 12, 20][:count], abs=1)  # a pile is a little soft


def test_a_wall_pushes_a_dead_ball_along_with_no_gap():
    world = World(400, 64)
    ball = world.add_ball(30, 32, elasticity=0)
    wall = world.add_wall(20, 0, 20, 64)
    for _ in range(20):
        wall.move_to(wall.x + 5, 32)
        world.step()
    assert (ball.x - wall.x, ball.vx) == pytest.approx((4, 250), abs=0.01)


def furnish(rng, world, kind):
    if kind == "pegs":
        for number in (0, 1, 2, 3, 5, 6, 7, 8):
            world.add_peg(50 + number % 3 * 50, 50 + number // 3 * 50, rng.choice((1, 8, 14)))
    elif kind == "walls":
        turn = rng.uniform(0, 360)
        corners = (polar(95, turn + degrees) for degrees in (0, 140, 220))
        enclose(world, [(100 + x, 100 + y) for x, y in corners])


@seeds(4)
@pytest.mark.parametrize("kind", ["pegs", "walls", "rim"])
def test_a_lossless_ball_keeps_its_speed_for_a_minute(rng, kind):
    world = World(200, 200, rng.choice((25, 50)), round=kind == "rim")
    furnish(rng, world, kind)
    ball = world.add_ball(95, 90, 3, elasticity=1)
    pace = rng.choice((30, 200, 590))
    ball.launch(rng.uniform(0, 360), pace)
    run(world, 60 * world.rate)
    assert speed(ball) == pytest.approx(pace, rel=0.003)


@seeds(4)
@pytest.mark.parametrize("kind", ["pegs", "walls", "rim"])
def test_a_lossless_ball_keeps_its_energy_under_gravity(rng, kind):
    gravity = polar(rng.choice((200, 600)), rng.uniform(0, 360))
    world = World(200, 200, rng.choice((30, 50)), gravity, round=kind == "rim")
    furnish(rng, world, kind)
    ball = world.add_ball(95, 90, 3, *polar(150, rng.uniform(0, 360)), 1)
    start = energy(world, [ball])
    run(world, 20 * world.rate)
    assert energy(world, [ball]) == pytest.approx(start, rel=0.02)


def swing_after_a_minute(world, down, swing, elasticity):
    """Lets a ball go on the rim, `swing` degrees from `down`."""
    middle = world.width / 2
    dx, dy = polar(middle - 4, down + swing)
    ball = world.add_ball(middle + dx, middle + dy, 4, elasticity=elasticity)
    run(world, 60 * world.rate)
    angles = []
    for _ in range(15 * world.rate):
        world.step()
        degrees = math.degrees(math.atan2(ball.y - middle, ball.x - middle))
        angles.append((degrees - down + 180) % 360 - 180)
    return (max(angles) - min(angles)) / 2


@seeds(12)
def test_a_ball_that_slides_along_the_rim_keeps_its_swing_silently(rng):
    side, down = rng.choice((64, 208, 500)), rng.uniform(0, 360)
    strength = rng.choice((50, 400, 1000 if side > 64 else 400))  # see docs/limits.md
    world = World(side, side, rng.choice(RATES), polar(strength, down), round=True)
    if rng.random() < 0.5:
        world.add_peg(side / 2, side / 2, 1)  # its moves are then swept
    swing = rng.choice((5, 20, 60))
    hits = listen(world)
    left = swing_after_a_minute(world, down, swing, rng.choice((0, 0.5, 1)))
    rounding = 1 if (strength, world.rate) == (50, 120) else 0
    assert left == pytest.approx(swing, abs=max(0.1 * swing, rounding))
    assert hits == []


@pytest.mark.parametrize("elasticity", [0, 1])
@pytest.mark.parametrize("swing", [60, 85])
def test_a_peg_elsewhere_does_not_make_a_ball_rattle_along_the_rim(swing, elasticity):
    world = World(208, 208, 120, (0, 50), round=True)
    world.add_peg(104, 104, 1)
    hits = listen(world)
    assert swing_after_a_minute(world, 90, swing, elasticity) == pytest.approx(swing, rel=0.02)
    assert hits == []


def test_a_ball_that_slides_along_the_rim_stops_at_a_wall_across_it():
    world = World(208, 208, 50, (0, 400), round=True)
    wall = world.add_wall(104, 150, 104, 208)
    dx, dy = polar(100, 10)
    ball = world.add_ball(104 + dx, 104 + dy, 4, elasticity=0)
    hits = listen(world)
    for _ in range(5 * world.rate):
        world.step()
        assert ball.x > 104 + 3.9
    assert hits[0][1] is wall
    assert ball.x < 110


@pytest.mark.parametrize(("rate", "peak"), [(50, 48.6), (120, 49.4)])
def test_a_throw_peaks_half_a_steps_travel_below_the_textbook(rate, peak):
    world = World(64, 128, rate, (0, 200))
    ball = world.add_ball(32, 100, vy=-math.sqrt(2 * 200 * 50))
    while ball.vy < 0:
        highest = ball.y
        world.step()
    assert 100 - highest == pytest.approx(peak, abs=0.05)
