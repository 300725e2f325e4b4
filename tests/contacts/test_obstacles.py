"""Pegs and walls: how they bounce a ball, and that nothing gets through them."""

import math

import pytest

from contacts.support import (
    RATES,
    TOP,
    distance,
    enclose,
    fastest,
    outside,
    place,
    scatter,
    seeds,
    settle,
    side,
    velocity,
)
from physics.support import polar, run
from tiltball import World

DENT = 0.25  # px by which a ball may be seen inside an obstacle


def aim(rng, world, touch, facing, radius, elasticity):
    """Sends a ball to touch a surface that faces `facing`. Returns it and its due velocity."""
    heading = facing + 180 + rng.choice((0, rng.uniform(-80, 80), rng.uniform(-80, 80)))
    speed = fastest(heading) * rng.choice((1, 1, 0.7, 0.2, 0.01))
    dx, dy = polar(speed * rng.uniform(0.01, 3), heading)
    vx, vy = polar(speed * world.rate, heading)
    ball = world.add_ball(touch[0] - dx, touch[1] - dy, radius, vx, vy, elasticity)
    if rng.random() < 0.5:
        world.add_ball(4, 4)  # with company, a fast step is cut into parts
    return ball, (vx, vy)


def check_bounce(world, ball, before, facing, elasticity):
    nx, ny = polar(1, facing)
    change = -(before[0] * nx + before[1] * ny) * (1 + elasticity)
    top = TOP * world.rate
    wanted = before[0] + change * nx, before[1] + change * ny
    run(world, 5)
    if max(map(abs, wanted)) <= top:
        assert math.dist(velocity(ball), wanted) <= 0.02 * math.hypot(*before)
    else:
        assert ball.vx * nx + ball.vy * ny > -0.3 * top


@seeds(8)
@pytest.mark.parametrize("part", ["face", "end", "peg"])
def test_a_bounce_follows_the_surface(rng, part):
    for _ in range(40):
        world = World(1024, 1024, rate=rng.choice(RATES))
        radius = rng.choice((1, 4, 4, 40, rng.uniform(4, 40)))
        own, theirs = (rng.choice((1, 1, 0, rng.random())) for _ in range(2))
        x, y = rng.uniform(500, 501), rng.uniform(500, 501)
        along = rng.choice((0, 90, 45, 180, *[rng.uniform(0, 360)] * 4))
        size = rng.choice((0.5, 3, 40) if part == "peg" else (0, 0, 0.5, 10))
        dx, dy = polar(rng.choice((3, 30, 490)), along)
        if part == "peg":
            world.add_peg(x, y, size, theirs)
        else:
            ends = rng.choice(((x, y, x + dx, y + dy), (x + dx, y + dy, x, y)))
            world.add_wall(*ends, theirs, thickness=2 * size)
        if part == "face":
            facing = along + rng.choice((90, -90))
            share = rng.uniform(0, 0.7)
            x, y = x + dx * share, y + dy * share
        else:
            facing = along + rng.uniform(90, 270)
        ox, oy = polar(radius + size, facing)
        ball, before = aim(rng, world, (x + ox, y + oy), facing, radius, own)
        check_bounce(world, ball, before, facing, min(own, theirs))


@seeds(5)
def test_a_miss_by_half_a_pixel_deflects_nothing(rng):
    for _ in range(40):
        world = World(1024, 1024)
        heading = rng.uniform(0, 360)
        radius, size = rng.choice((1, 4, 40)), rng.choice((0.5, 3, 40))
        away = heading + rng.choice((90, -90))
        ox, oy = polar(radius + size + 0.5, away)
        dx, dy = polar(100, away + rng.choice((0, 90, rng.uniform(-90, 90))))
        if rng.random() < 0.5:
            world.add_peg(512 + ox, 512 + oy, size)
        else:
            world.add_wall(512 + ox, 512 + oy, 512 + ox + dx, 512 + oy + dy, thickness=2 * size)
        speed = fastest(heading) * rng.choice((1, 0.2))
        dx, dy = polar(speed * rng.uniform(1, 3), heading)
        ball = world.add_ball(512 - dx, 512 - dy, radius, *polar(speed * 50, heading))
        before = velocity(ball)
        run(world, 8)
        assert velocity(ball) == before


def cage(rng, world):
    """A triangle of thin walls, often with a very sharp corner, and a test for being in it."""
    turn = rng.choice((0, 90, rng.uniform(0, 360), rng.uniform(0, 360)))
    spread = rng.choice((3, 6, 15, 40, 120))
    corners = [polar(110, turn + a) for a in (180, -spread * 2, spread * 2)]
    walls = enclose(world, [(128 + x, 128 + y) for x, y in corners])
    inward = side(
        (128 + sum(x for x, _ in corners) / 3, 128 + sum(y for _, y in corners) / 3), walls[0]
    )

    def room(point):
        clear = min(distance(point, ends) for ends in walls)
        return clear if all(side(point, ends) == inward for ends in walls) else -clear

    return room, turn


@seeds(20)
@pytest.mark.parametrize("count", [1, 5])
def test_nothing_leaves_a_cage_of_thin_walls(rng, count):
    gravity = polar(rng.choice((0, 200, 2000)), rng.uniform(0, 360))
    world = World(256, 256, rate=rng.choice(RATES), gravity=gravity)
    room, turn = cage(rng, world)
    radii = [rng.choice((1, 2, 4, 4, 8)) for _ in range(count)]
    balls = scatter(world, rng, radii, allowed=lambda point, radius: room(point) > radius)
    for step in range(60):
        for ball in balls if step % 15 == 0 else ():
            heading = rng.choice((turn + 180, rng.uniform(0, 360)))
            ball.vx, ball.vy = polar(fastest(heading) * world.rate, heading)
            ball.elasticity = rng.choice((0, 0.5, 1))
        world.step()
        for ball in balls:
            assert room(place(ball)) > ball.radius - DENT


@seeds(10)
def test_a_ball_shot_at_a_joint_from_outside_stays_outside(rng):
    for _ in range(20):
        world = World(256, 256)
        room, turn = cage(rng, world)
        tip = polar(110, turn + 180)
        heading = turn + rng.uniform(-20, 20)
        radius = rng.choice((1, 4))
        dx, dy = polar(radius + rng.uniform(1, 10), heading)
        start = 128 + tip[0] - dx + rng.uniform(-0.5, 0.5), 128 + tip[1] - dy
        ball = world.add_ball(*start, radius, *polar(fastest(heading) * 50, heading))
        for _ in range(5):
            world.step()
            assert room(place(ball)) < DENT - radius


@seeds(15)
@pytest.mark.parametrize("round", [False, True])
def test_a_wedge_between_a_wall_and_the_edge_holds(rng, round):
    """Heavy balls and strong gravity drive small ones into the narrowing gap."""
    flip = rng.random() < 0.5
    pull = polar(rng.choice((0, 200, 2000)), rng.uniform(-60, 90))
    world = World(160, 160, rng.choice(RATES), pull[::-1] if flip else pull, round=round)
    ends = (-10, rng.uniform(60, 135), 170, rng.uniform(140 if round else 160, 175))
    if flip:
        ends = (ends[1], ends[0], ends[3], ends[2])
    world.add_wall(*ends, rng.choice((0, 1)))
    home = side((0, 200) if not flip else (200, 0), ends)

    def allowed(point, radius):
        return side(point, ends) == home and distance(point, ends) > radius

    radii = [rng.choice((1, 2, 4, 8)) for _ in range(rng.choice((1, 2, 6)))]
    balls = scatter(world, rng, radii, TOP * world.rate, round, allowed)
    for step in range(80):
        if balls and step % 20 == 0:
            rng.choice(balls).launch(90 * flip + rng.uniform(-20, 20), TOP * world.rate)
        world.step()
        for ball in balls:
            assert allowed(place(ball), ball.radius - DENT)
            assert outside(world, ball, round) < DENT


@seeds(8)
def test_a_heavy_pile_presses_nothing_through_a_thin_floor(rng):
    world = World(80, 200, rate=rng.choice(RATES), gravity=(0, rng.choice((200, 2000))))
    low = rng.uniform(120, 190)
    walls = [(-5, 120, 40, low), (40, low, 85, 120)]
    for ends in walls:
        world.add_wall(*ends)
    balls = [
        world.add_ball(10 + 10 * i + rng.random(), 110, rng.choice((1, 2, 4))) for i in range(7)
    ]
    balls += [
        world.add_ball(x + rng.random(), y, 12, vy=TOP * world.rate, mass=2000)
        for x in (20, 55)
        for y in (15, 45, 75)
    ]
    for _ in range(120):
        world.step()
        for ball in balls:
            assert not side(place(ball), walls[ball.x > 40])
            assert min(distance(place(ball), ends) for ends in walls) > ball.radius - DENT


@seeds(10)
def test_no_ball_is_ever_inside_a_peg_or_past_a_fence_of_them(rng):
    gravity = polar(rng.choice((0, 200, 2000)), rng.uniform(0, 360))
    world = World(128, 64, rate=rng.choice(RATES), gravity=gravity)
    size = rng.choice((0.5, 2))
    pegs = [(64 + rng.uniform(-1, 1), y) for y in range(2, 64, 6)]
    for peg in pegs:
        world.add_peg(*peg, size)
    count = rng.choice((1, 6))
    balls = scatter(
        world, rng, [4] * count, TOP * world.rate, False, lambda p, _: p[0] < 55, elasticity=1
    )
    for _ in range(100):
        world.step()
        for ball in balls:
            assert ball.x < 65
            assert min(math.dist(place(ball), peg) for peg in pegs) > 4 + size - DENT


@pytest.mark.parametrize("degrees", [0, 1, 10, 30, 45, 170])
@pytest.mark.parametrize("speed", [15, 200])
@pytest.mark.parametrize("rate", [25, 50, 120])
def test_a_ball_rolls_over_joints_as_over_one_wall(degrees, speed, rate):
    def roll(pieces):
        world = World(1024, 1024, rate=rate, gravity=(0, 200))
        dx, dy = polar(480 / pieces, degrees)
        for i in range(pieces):
            world.add_wall(512 + dx * i, 512 + dy * i, 512 + dx * (i + 1), 512 + dy * (i + 1))
        ox, oy = polar(4, degrees + (90 if degrees > 90 else -90))
        ball = world.add_ball(512 + ox, 512 + oy, 4, *polar(speed, degrees))
        run(world, rate)
        return ball

    whole, pieced = roll(1), roll(48)
    due = speed + 200 * math.sin(math.radians(degrees))
    assert math.dist(velocity(whole), polar(due, degrees)) < 0.02 * due
    assert math.dist(velocity(pieced), polar(due, degrees)) < 0.02 * due
    assert math.dist(place(pieced), place(whole)) < 0.5


@seeds(30)
def test_a_ball_comes_to_rest_in_a_v(rng):
    down = rng.choice((90, rng.uniform(0, 360)))
    world = World(256, 256, rate=rng.choice(RATES), gravity=polar(200, down), drag=0.5)
    arms = [down + 180 + way * rng.uniform(8, 70) for way in (1, -1)]
    walls = [(128, 128, *(128 + d for d in polar(120, arm))) for arm in arms]
    for ends in walls:
        world.add_wall(*ends)
    dx, dy = polar(40, down + 180 + rng.uniform(-2, 2))
    ball = world.add_ball(128 + dx, 128 + dy, elasticity=0.5)
    assert settle(world) is not None
    assert [distance(place(ball), ends) for ends in walls] == pytest.approx([4, 4], abs=DENT)


@seeds(12)
def test_a_ball_comes_to_rest_on_a_level_wall(rng):
    down = rng.choice((0, 90, 180, 270, 45, rng.uniform(0, 360)))
    gravity = [round(g, 6) for g in polar(200, down)]
    world = World(256, 256, rate=rng.choice(RATES), gravity=gravity, drag=0.5)
    dx, dy = polar(100, down + 90)
    ends = (128 - dx, 128 - dy, 128 + dx, 128 + dy)
    world.add_wall(*ends)
    dx, dy = polar(rng.uniform(5, 60), down)
    ball = world.add_ball(128 - dx, 128 - dy, elasticity=rng.choice((0, 0.5, 0.8)))
    assert settle(world) is not None
    assert distance(place(ball), ends) == pytest.approx(4, abs=0.05)


@pytest.mark.parametrize("rate", RATES)
@pytest.mark.parametrize("degrees", [2, 5])
def test_a_ball_does_not_fall_asleep_on_a_slope(rate, degrees):
    world = World(256, 128, rate=rate, gravity=(0, 200), drag=0.5)
    dx, dy = polar(200, degrees)
    world.add_wall(20, 50, 20 + dx, 50 + dy)
    ball = world.add_ball(60, 46 + 40 * dy / dx, vx=-3, elasticity=0)
    run(world, 5 * rate)
    assert ball.x > 80


@seeds(10)
def test_an_obstacle_put_on_a_ball_pushes_it_out_without_a_kick(rng):
    world = World(128, 128)
    ball = world.add_ball(64, 64)
    run(world, 50)
    x, y = (64 + rng.choice((0, rng.uniform(-3, 3))) for _ in range(2))
    dx, dy = polar(rng.choice((0, 20)), rng.uniform(0, 360))
    ends = (x - dx, y - dy, x + dx, y + dy)
    world.add_wall(*ends, thickness=10)
    run(world, 5)
    assert distance(place(ball), ends) == pytest.approx(9, abs=DENT)
    assert velocity(ball) == (0, 0)


@pytest.mark.parametrize("half_angle", [10, 15, 20])
def test_a_wedged_ball_gathers_no_speed(half_angle):
    world = World(200, 200, gravity=(0, 300))
    for way in (1, -1):
        world.add_wall(
            100,
            180,
            *(a + b for a, b in zip((100, 180), polar(99, way * half_angle - 90), strict=True)),
        )
    ball = world.add_ball(100, 179.9 - 4 / math.sin(math.radians(half_angle)), elasticity=0)
    run(world, 10)
    assert velocity(ball) == (0, 0)
