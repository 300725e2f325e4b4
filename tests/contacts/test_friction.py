"""Grip and spin, against the textbook."""

import math

import pytest

from contacts.support import (
    RATES,
    at,
    energy,
    hanging,
    listen,
    outside,
    overlap,
    pit,
    place,
    scatter,
    seeds,
    settle,
    velocity,
)
from physics.support import polar, run, speed, state
from tiltball import World


def rim_speed(ball):
    return math.radians(ball.angular_velocity) * ball.radius


def whole_energy(world, balls):
    return energy(world, balls) + sum(ball.mass * rim_speed(ball) ** 2 / 4 for ball in balls)


def slope(rng, degrees, gravity, surface, **options):
    """A ball at rest on a surface that falls by so many degrees. Also returns the way down."""
    rate, radius = rng.choice(RATES), rng.choice((2, 4, 30))
    if surface == "edge":
        world = World(1024, 100, rate, polar(gravity, 90 - degrees))
        return world, world.add_ball(50, 100 - radius, radius, **options), 0
    along = rng.choice((degrees, rng.uniform(0, 360)))
    world = World(1024, 1024, rate, polar(gravity, along + 90 - degrees))
    pieces = 40 if surface == "pieces" else 1
    for n in range(pieces):
        ends = (at((512, 512), 450 * (n + end) / pieces - 5, along) for end in (0, 1))
        world.add_wall(*next(ends), *next(ends))
    return world, world.add_ball(*at((512, 512), radius, along - 90), radius, **options), along


@seeds(8)
@pytest.mark.parametrize("surface", ["edge", "wall", "pieces"])
def test_a_disc_rolls_down_a_slope_at_two_thirds_of_gravity(rng, surface):
    degrees, gravity = rng.uniform(5, 50), rng.uniform(100, 600)
    world, ball, along = slope(rng, degrees, gravity, surface, friction=rng.uniform(0.5, 1))
    start = place(ball)
    hits = listen(world)
    run(world, world.rate)
    due = 2 / 3 * gravity * math.sin(math.radians(degrees))
    assert math.dist(velocity(ball), polar(due, along)) < 0.03 * due
    assert rim_speed(ball) == pytest.approx(due, rel=0.03)
    # In whole steps, anything that speeds up is half a step ahead.
    assert math.dist(place(ball), start) == pytest.approx(due / 2 * (1 + 1 / world.rate), rel=0.03)
    assert hits == []


@seeds(6)
@pytest.mark.parametrize("surface", ["edge", "wall"])
def test_on_too_steep_a_slope_it_slips_by_coulombs_law(rng, surface):
    friction = rng.uniform(0.05, 0.2)
    world, ball, _ = slope(rng, 50, 400, surface, friction=friction)
    run(world, world.rate)
    held = friction * 400 * math.cos(math.radians(50))
    assert speed(ball) == pytest.approx(400 * math.sin(math.radians(50)) - held, rel=0.02)
    assert rim_speed(ball) == pytest.approx(2 * held, rel=0.03)


@seeds(8)
@pytest.mark.parametrize("surface", ["edge", "wall"])
def test_a_disc_that_is_thrown_sliding_ends_at_two_thirds_of_its_speed(rng, surface):
    world, ball, along = slope(rng, 0, 400, surface, friction=rng.uniform(0.2, 1))
    pace = rng.uniform(30, 200)
    ball.launch(along, pace)
    run(world, world.rate)
    assert (speed(ball), rim_speed(ball)) == pytest.approx((pace * 2 / 3,) * 2, rel=0.01)


@pytest.mark.parametrize("way", [1, -1])
def test_a_spinning_ball_that_is_dropped_rolls_off_at_a_third_of_its_rims_speed(way):
    world = World(1024, 64, gravity=(0, 400))
    ball = world.add_ball(512, 30, 8, elasticity=0.5, friction=0.6)
    ball.angular_velocity = way * math.degrees(90 / 8)
    run(world, 100)
    assert (ball.vx, rim_speed(ball)) == pytest.approx((30 * way,) * 2, rel=0.01)


@seeds(10)
def test_a_glancing_hit_spins_both_balls_and_keeps_their_angular_momentum(rng):
    world = World(400, 400)
    radii = rng.uniform(4, 12), rng.uniform(4, 12)
    miss = rng.choice((1, -1)) * rng.uniform(0.3, 0.7) * sum(radii)
    a = world.add_ball(170, 200, radii[0], vx=20, elasticity=0.5, friction=1)
    b = world.add_ball(200, 200 + miss, radii[1], elasticity=0.5, friction=1)
    run(world, 80)
    own = [ball.mass * ball.radius * rim_speed(ball) / 2 for ball in (a, b)]
    about = sum(n.mass * ((n.x - 200) * n.vy - (n.y - 200) * n.vx) for n in (a, b))
    assert own[0] * miss > 0 and own[1] * miss > 0
    assert about == pytest.approx(-sum(own), rel=0.1)
    assert a.mass * a.vx + b.mass * b.vx == pytest.approx(20 * a.mass, rel=0.001)


@pytest.mark.parametrize("surface", ["edge", "rim", "wall", "peg", "ball"])
@pytest.mark.parametrize("written", [False, True])
def test_the_smaller_friction_counts(surface, written):
    def spin(own, other):
        options = {} if written else {"friction": other}
        arena = surface in ("edge", "rim")
        thing = world = World(200, 200, round=surface == "rim", **(options if arena else {}))
        if not arena:
            shape = {"wall": (0, 100, 200, 100), "peg": (100, 140, 40), "ball": (100, 140, 40)}
            thing = getattr(world, "add_" + surface)(*shape[surface], **options)
        ball = world.add_ball(98, 190 if arena else 90, vx=100, vy=100)
        ball.friction = own
        if written:
            thing.friction = other
        assert (ball.friction, thing.friction) == (own, other)
        run(world, 6)
        return ball.angular_velocity

    assert spin(1, 0) == spin(0, 1) == 0
    assert spin(1, 0.0625) == spin(0.0625, 1) == pytest.approx(spin(1, 0.125) / 2, rel=0.02)
    assert spin(1, 0.0625) > 100


@pytest.mark.parametrize("count", [1, 2])
@pytest.mark.parametrize("stride", [0.5, -2])
def test_a_moving_wall_drags_what_lies_on_it(stride, count):
    world = World(1024, 100, gravity=(0, 400))
    belt = world.add_wall(212, 60, 812, 60)
    if count == 2:  # a cart, whose wheels the solver holds
        balls = [world.add_ball(x, 56, friction=1) for x in (512, 530)]
        world.add_rod(*balls)
    else:
        balls = [world.add_ball(512, 56, friction=1)]
    assert settle(world) is not None
    for _ in range(50):
        belt.move_to(belt.x + stride, 60)
        world.step()
    pace = 50 * stride
    for ball in balls:
        assert (ball.vx, rim_speed(ball)) == pytest.approx((pace / 3, -2 / 3 * pace), rel=0.02)


@pytest.mark.parametrize("pace", [200, -200])
def test_a_turning_roller_turns_the_ball_that_lies_against_it(pace):
    world = World(100, 100, gravity=(0, 400), drag=0.5, friction=0)
    world.add_wall(14, 60, 14, 60, thickness=20).spin(pace)
    ball = world.add_ball(6, 40, 6, elasticity=0, friction=0.5)
    run(world, 150)
    assert rim_speed(ball) == pytest.approx(-math.radians(pace) * 10, rel=0.05)
    assert place(ball) == pytest.approx((6, 60 - math.sqrt(16**2 - 8**2)), abs=0.1)


@seeds(6)
def test_a_ball_rolls_round_the_rim_with_the_period_of_a_disc(rng):
    world = World(208, 208, rng.choice((50, 60, 120)), (0, 400), round=True)
    if rng.random() < 0.5:
        world.add_peg(104, 104, 1)  # its moves are then swept
    ball = world.add_ball(*at((104, 104), 100, 100), elasticity=0.5, friction=0.8)
    crossings = []
    for step in range(20 * world.rate):
        before = ball.x
        world.step()
        if before < 104 <= ball.x:
            crossings.append(step / world.rate)
    period = (crossings[-1] - crossings[0]) / (len(crossings) - 1)
    assert period == pytest.approx(2 * math.pi * math.sqrt(1.5 * 100 / 400), rel=0.02)


@pytest.mark.parametrize("rate", [25, 50, 120])
@pytest.mark.parametrize("swept", [False, True])
def test_a_ball_that_rolls_round_the_rim_keeps_its_swing(rate, swept):
    world = World(208, 208, rate, (0, 400), round=True)
    if swept:
        world.add_peg(104, 104, 1)
    ball = world.add_ball(*at((104, 104), 100, 135), elasticity=0.5, friction=0.8)
    run(world, 55 * rate)
    furthest = max(world.step() or abs(ball.x - 104) for _ in range(5 * rate))
    assert math.degrees(math.asin(furthest / 100)) == pytest.approx(45, rel=0.05)


@pytest.mark.parametrize("hung", [False, True])
def test_a_ball_with_nothing_to_rub_on_keeps_its_spin(hung):
    world = World(100, 100, gravity=(0, 200), friction=0)
    ball = world.add_ball(50, 50 if hung else 96, friction=1)
    if hung:
        world.add_rod(ball, (50, 10))
    run(world, 50)
    ball.angular_velocity = 100
    run(world, 500)
    assert ball.angular_velocity == pytest.approx(100, abs=0.1)


def test_braking_ends_the_spin_that_a_glancing_hit_leaves():
    world = World(400, 400, braking=50)
    world.add_ball(100, 200, vx=100, friction=0.5)
    struck = world.add_ball(120, 204, friction=0.5)
    run(world, 10)
    assert struck.angular_velocity > 50
    assert settle(world) is not None


def gripping_crowd(rng, gravity):
    round = rng.random() < 0.3
    world = World(128, 96, rng.choice(RATES), polar(gravity, rng.uniform(0, 360)), round=round)
    if rng.random() < 0.5:
        world.add_wall(60, 48, 68, 48)
    radii = [rng.choice((4, 4, 6)) for _ in range(rng.choice((1, 3, 12, 32)))]
    options = {"elasticity": rng.choice((0, 0.5, 1)), "friction": rng.choice((0.1, 0.5, 1))}
    clear = lambda point, radius: math.dist(point, (64, 48)) > radius + 4  # noqa: E731
    balls = scatter(world, rng, radii, rng.choice((0, 100)), round, clear, **options)
    for ball in balls:
        ball.angular_velocity = rng.uniform(-1500, 1500)
    return world, balls


@seeds(12)
def test_friction_never_adds_energy(rng):
    world, balls = gripping_crowd(rng, 0)
    least = whole_energy(world, balls)
    for _ in range(200):
        world.step()
        now = whole_energy(world, balls)
        assert now <= least * 1.001
        least = min(least, now)


@seeds(12)
def test_nor_does_it_under_gravity(rng):
    world, balls = gripping_crowd(rng, rng.choice((200, 1000)))
    start = whole_energy(world, balls)
    for _ in range(60):
        run(world, 5)
        assert whole_energy(world, balls) <= start * 1.01


@seeds(4)
@pytest.mark.parametrize("rate", RATES)
def test_a_gripping_pile_comes_to_rest(rng, rate):
    round = rng.random() < 0.25
    world, balls = pit(rng, rng.choice((90, rng.uniform(0, 360))), rate, round=round)
    friction = rng.choice((0.1, 0.4, 1))
    for ball in balls:
        ball.friction = friction
    # A lone ball may roll the length of the floor, and a third more slowly than it would slide.
    assert settle(world, 30) is not None
    assert [ball.angular_velocity for ball in balls] == [0] * 32
    assert overlap(balls) <= 1
    assert max(outside(world, ball, round) for ball in balls) <= 0.01
    assert not hanging(world, balls, round=round)


@seeds(12)
def test_a_gripping_ball_rests_in_any_corner_and_stays_still_while_awake(rng):
    down = rng.choice((0, 90, 180, 270)) + rng.uniform(15, 75)
    world = World(64, 64, rng.choice(RATES), polar(300, down), drag=0.5)
    if rng.random() < 0.5:
        tip = at((32, 32), 15, down)
        for way in (1, -1):
            world.add_wall(*tip, *at(tip, 60, down + 180 + way * rng.uniform(20, 60)))
    ball = world.add_ball(32, 32, elasticity=0.5, friction=rng.uniform(0.1, 1))
    assert settle(world, 15) is not None
    lying, angle = place(ball), ball.angle
    gx, gy = world.gravity
    for step in range(2 * world.rate):
        world.gravity = gx + step % 2, gy
        world.step()
    assert math.dist(place(ball), lying) < 0.1
    assert ball.angle == pytest.approx(angle, abs=2)


@pytest.mark.parametrize("rate", RATES)
@pytest.mark.parametrize(("friction", "stands"), [(0.6, True), (0.15, False), (0, False)])
def test_three_discs_stand_as_a_pyramid_only_if_they_grip_enough(rate, friction, stands):
    """The textbook's least friction is 2 - sqrt(3), about 0.27."""
    world = World(200, 64, rate, (0, 200), drag=0.5)
    for x in (92, 108):
        world.add_ball(x, 56, 8, elasticity=0, friction=friction)
    top = world.add_ball(100, 56 - 8 * math.sqrt(3), 8, elasticity=0, friction=friction)
    for step in range(10 * rate):
        world.gravity = 0, 200 + step % 2  # awake, as in a hand
        world.step()
    assert top.y == pytest.approx(42.1 if stands else 56, abs=1)


def test_without_friction_a_spin_changes_nothing_else():
    def paths(spin):
        world = World(128, 64, gravity=(30, 200), drag=0.5)
        world.add_wall(0, 40, 50, 55)
        balls = [world.add_ball(10 + 9 * n, 10, vx=20 * n) for n in range(8)]
        for ball in balls:
            ball.angular_velocity = spin
        run(world, 60)
        return [state(ball) for ball in balls]

    assert paths(0) == paths(900)


@pytest.mark.parametrize("radius", [1, 4, 40])
@pytest.mark.parametrize("rate", [25, 120])
def test_the_angle_follows_the_angular_velocity(radius, rate):
    world = World(100, 100, rate)
    ball = world.add_ball(50, 50, radius)
    assert (ball.friction, ball.angle, ball.angular_velocity) == (0, 0, 0)
    ball.angle = -30
    ball.angular_velocity = 250
    assert (ball.angle, ball.angular_velocity) == (-30, pytest.approx(250, abs=0.2))
    run(world, 2 * rate)
    assert ball.angle == pytest.approx(110, abs=0.3)
    assert not world.resting
    world.remove(ball)
    assert (ball.angle, ball.angular_velocity) == pytest.approx((110, 250), abs=0.3)


@pytest.mark.parametrize("drag", [0.5, 3, (1, 2)])
@pytest.mark.parametrize("rate", [25, 120])
def test_drag_slows_a_spin_as_it_does_a_throw_and_ends_it(drag, rate):
    world = World(100, 100, rate, drag=drag)
    ball = world.add_ball(50, 50)
    ball.angular_velocity = -1000
    run(world, rate)
    mean = 1.5 if drag == (1, 2) else drag
    assert ball.angular_velocity == pytest.approx(-1000 * (1 - mean / rate) ** rate, rel=0.02)
    assert settle(world, 15) is not None
    assert ball.angular_velocity == 0


@pytest.mark.parametrize(
    ("wrong", "name"),
    [
        (lambda world, ball, wall: world.add_ball(9, 9, friction=1.5), "friction"),
        (lambda world, ball, wall: world.add_peg(9, 9, 2, friction=-1), "friction"),
        (lambda world, ball, wall: world.add_wall(0, 0, 9, 9, friction=None), "friction"),
        (lambda world, ball, wall: setattr(world, "friction", "1"), "friction"),
        (lambda world, ball, wall: setattr(wall, "friction", 2), "friction"),
        (lambda world, ball, wall: setattr(ball, "friction", math.nan), "friction"),
        (lambda world, ball, wall: setattr(ball, "angle", math.inf), "angle"),
        (lambda world, ball, wall: setattr(ball, "angular_velocity", 1e6), "angular_velocity"),
    ],
)
def test_a_wrong_value_is_named_and_changes_nothing(wrong, name):
    world = World(64, 64)
    ball, wall = world.add_ball(30, 30), world.add_wall(0, 50, 64, 50)
    run(world, 40)
    before = world.checksum()
    with pytest.raises(ValueError, match=name):
        wrong(world, ball, wall)
    assert world.checksum() == before


def test_a_braked_ball_that_grips_comes_to_rest_against_a_side():
    world = World(240, 100, gravity=(40, 200), braking=30)
    world.add_ball(100, 94, 6, elasticity=0, friction=0.8)
    assert settle(world, 20) is not None
