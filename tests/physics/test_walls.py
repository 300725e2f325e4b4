"""Bounces and rest, in square and round arenas."""

import math

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from physics.support import (
    angles,
    eighths,
    examples,
    polar,
    rates,
    run,
    settle,
    speed,
    state,
    turn,
)
from tiltball import World

# A slope of a few degrees is a long, slow roll, which would only make these tests long.
slopes = st.builds(
    lambda quarter, angle: 90 * quarter + angle,
    st.integers(0, 3),
    st.sampled_from([0, 45]) | st.floats(15, 75),
)
losses = st.sampled_from(
    [{"drag": 0.5}, {"drag": (0.3, 2)}, {"braking": 10}, {"drag": 1, "braking": 5}]
)
throws = st.tuples(st.floats(0, 200), angles)


def check_stillness(world, body):
    still = state(body)
    assert still[2:] == (0, 0)
    for _ in range(2 * world.rate):
        world.step()
        assert state(body) == still
        assert world.resting
    assert world._space.awake == 0


@examples(150)
@given(rates, st.floats(50, 2000), slopes, losses, st.floats(0, 0.95), throws, st.booleans())
def test_a_body_rests_against_any_wall_or_corner(rate, pull, down, loss, bounce, throw, is_box):
    gx, gy = (round(g) for g in polar(pull, down))
    world = World(128, 64, rate, (gx, gy), **loss)
    if is_box:
        body = world.add_box(50, 30, 8, 8, *polar(*throw), bounce)
    else:
        body = world.add_ball(50, 30, 4, *polar(*throw), bounce)
    settle(world, 60)
    on_side = gx and body.x == (124 if gx > 0 else 4)
    on_floor = gy and body.y == (60 if gy > 0 else 4)
    assert on_side or abs(gx) <= world.braking
    assert on_floor or abs(gy) <= world.braking
    check_stillness(world, body)


@examples(120)
@given(rates, st.floats(50, 2000), angles, losses, st.floats(0, 0.95), throws, st.booleans())
def test_a_body_rests_at_the_bottom_of_a_round_arena(rate, pull, down, loss, bounce, throw, is_box):
    world = World(128, 128, rate, polar(pull, down), **loss, round=True)
    if is_box:
        body = world.add_box(50, 70, 6, 8, *polar(*throw), bounce)
    else:
        body = world.add_ball(50, 70, 5, *polar(*throw), bounce)
    settle(world, 90)
    x, y = body.x - 64, body.y - 64
    assert math.hypot(x, y) == pytest.approx(59, abs=0.05)
    # Drag acts on each step's gravity too, so one that differs by axis turns it a little.
    drags = loss.get("drag", 0)
    drags = drags if isinstance(drags, tuple) else (drags, drags)
    gx, gy = (g * (1 - drag / rate) for g, drag in zip(polar(pull, down), drags, strict=True))
    down = math.degrees(math.atan2(gy, gx))
    slope = abs((math.degrees(math.atan2(y, x)) - down + 180) % 360 - 180)
    assert slope <= 2 + math.degrees(math.asin(world.braking / pull))
    check_stillness(world, body)


@pytest.mark.parametrize("is_round", [False, True])
@pytest.mark.parametrize("gravity", [(0, -200), (12, 200), (-12, 200), (200, 0)])
def test_a_change_of_gravity_wakes_a_resting_ball(gravity, is_round):
    world = World(128, 128, gravity=(0, 200), drag=1, round=is_round)
    ball = world.add_ball(64, 100)
    settle(world, 20)
    check_stillness(world, ball)
    x, y = ball.x, ball.y
    world.gravity = gravity
    assert not world.resting
    run(world, 50)
    assert math.dist((x, y), (ball.x, ball.y)) > 2


@pytest.mark.parametrize("change", [{"x": 20}, {"y": 20}, {"vx": 30}, {"vy": -90}])
def test_a_write_wakes_a_resting_ball(change):
    world = World(128, 64, gravity=(100, 200), drag=1)
    ball = world.add_ball(64, 32)
    settle(world, 20)
    check_stillness(world, ball)
    ((name, value),) = change.items()
    setattr(ball, name, -value if name == "vx" else value)
    assert not world.resting
    before = state(ball)
    world.step()
    assert state(ball)[:2] != before[:2]


def test_a_ball_is_not_at_rest_at_the_top_of_its_flight():
    world = World(128, 64, rate=32, gravity=(0, 64))
    ball = world.add_ball(64, 50, vy=-20)
    run(world, 10)
    assert ball.vy == 0
    assert not world.resting
    run(world, 10)
    assert ball.vy == 20


@examples(100)
@given(rates, st.integers(0, 3), st.floats(-75, 75))
def test_a_slow_ball_rebounds_at_an_equal_angle(rate, wall, slant):
    normal = 90 * wall
    x, y = polar(27.75, normal)
    world = World(64, 64, rate)
    ball = world.add_ball(32 + x, 32 + y, 4, *polar(2, normal + slant), 1)
    before = speed(ball)
    run(world, rate)
    assert turn(ball, normal + 180 - slant) < 0.2
    assert speed(ball) == before


@examples(100)
@given(rates, angles, st.floats(-60, 60))
def test_a_slow_ball_rebounds_from_the_rim_at_an_equal_angle(rate, normal, slant):
    x, y = polar(115.9, normal)
    world = World(240, 240, rate, round=True)
    ball = world.add_ball(120 + x, 120 + y, 4, *polar(2, normal + slant), 1)
    run(world, rate)
    assert turn(ball, normal + 180 - slant) < 1
    assert speed(ball) == pytest.approx(2, rel=0.01)


@examples(100)
@given(rates, st.floats(0, 1), st.floats(2, 500), st.floats(-500, 500))
def test_a_bounce_scales_only_the_speed_into_the_wall(rate, elasticity, into, along):
    world = World(128, 128, rate)
    ball = world.add_ball(124, 64, 4, into, along, elasticity)
    vx, vy = ball.vx, ball.vy
    world.step()
    assert (ball.x, ball.vy) == (124, vy)
    assert ball.vx == pytest.approx(-elasticity * vx, abs=0.02)


def test_a_corner_reflects_both_axes_in_one_step():
    world = World(128, 64)
    box = world.add_box(122, 60, 10, 6, 100, 200, 0.5)
    world.step()
    assert state(box) == (123, 61, -50, -100)


@examples(40)
@given(rates, st.floats(200, 2000), st.floats(8, 110), st.integers(0, 3), st.booleans())
@example(25, 2000, 8, 1, False)
@example(25, 2000, 110, 1, True)
@example(120, 200, 110, 1, True)
def test_a_hundred_lossless_bounces_keep_their_height(rate, pull, height, wall, is_round):
    down_x, down_y = (round(each) for each in polar(1, 90 * wall))
    world = World(128, 128, rate, (pull * down_x, pull * down_y), round=is_round)
    ball = world.add_ball(64 + (60 - height) * down_x, 64 + (60 - height) * down_y, elasticity=1)
    peaks = []
    rising = False
    for _ in range(round(101 * (2 * math.sqrt(2 * height / pull) * rate + 2))):
        world.step()
        was_rising, rising = rising, ball.vx * down_x + ball.vy * down_y < 0
        if rising:
            if not was_rising:
                peaks.append(0)
            peaks[-1] = 60 - (ball.x - 64) * down_x - (ball.y - 64) * down_y
    assert len(peaks) > 100
    assert max(abs(peak - peaks[0]) for peak in peaks[:100]) <= 2


@examples(40)
@given(rates, st.floats(100, 1000), angles, throws, st.booleans())
def test_a_lossless_ball_never_gains_height(rate, pull, down, throw, is_round):
    gx, gy = polar(pull, down)
    world = World(128, 128, rate, (gx, gy), round=is_round)
    ball = world.add_ball(50, 70, 4, *polar(*throw), 1)

    def height():
        """That it could reach. Whole steps conserve the energy at half a step's more speed."""
        moving = (ball.vx + gx / rate / 2) ** 2 + (ball.vy + gy / rate / 2) ** 2
        return (moving / 2 - gx * ball.x - gy * ball.y) / pull

    first = height()
    for _ in range(30 * rate):
        world.step()
        assert height() <= first + 2


@examples(60)
@given(rates, st.integers(82, 1024), st.floats(1, 40), angles, angles, st.booleans())
def test_nothing_leaves_the_arena_at_top_speed(rate, size, radius, down, heading, is_round):
    world = World(size, size, rate, polar(2000, down), round=is_round)
    ball = world.add_ball(0, size, radius, elasticity=1)
    ball.launch(heading, 24 * rate)
    for _ in range(150):
        world.step()
        x, y = abs(ball.x - size / 2), abs(ball.y - size / 2)
        assert (math.hypot(x, y) if is_round else max(x, y)) <= size / 2 - radius + 0.1


MIRRORS = {
    "left to right": (False, -1, 1),
    "top to bottom": (False, 1, -1),
    "transposed": (True, 1, 1),
}


def pairs(strategy):
    """Equal halves are common, since the diagonal is a special case."""
    return st.tuples(strategy, strategy) | strategy.map(lambda each: (each, each))


@pytest.mark.parametrize("mirror", MIRRORS)
@examples(100)
@given(
    rate=rates,
    place=pairs(eighths(-20, 20)),
    velocity=pairs(eighths(-600, 600)),
    gravity=st.just((0, 0)) | pairs(eighths(-2000, 2000)) | pairs(st.sampled_from([0, 200, -3])),
    drag=pairs(st.just(0) | st.floats(0, 10)),
    braking=st.just(0) | st.floats(0, 300),
    elasticity=st.just(1) | st.floats(0, 1),
    is_box=st.booleans(),
    is_round=st.booleans(),
)
def test_a_mirrored_world_moves_exactly_mirrored(
    mirror, rate, place, velocity, gravity, drag, braking, elasticity, is_box, is_round
):
    swap, sign_x, sign_y = MIRRORS[mirror]

    def sizes(x, y):
        return (y, x) if swap else (x, y)

    def vector(x, y):
        return sizes(x * sign_x, y * sign_y)

    def path(sizes, vector):
        width, height = sizes(101, 64)
        world = World(width, height, rate, vector(*gravity), sizes(*drag), braking, round=is_round)
        x, y = vector(*place)
        add = world.add_box if is_box else world.add_ball
        shape = sizes(7, 4) if is_box else (3.5,)
        body = add(width / 2 + x, height / 2 + y, *shape, *vector(*velocity), elasticity)
        for _ in range(200):
            world.step()
            yield (body.x - width / 2, body.y - height / 2), (body.vx, body.vy), world.resting

    plain = path(lambda *same: same, lambda *same: same)
    for (at, moving, resting), image in zip(plain, path(sizes, vector), strict=True):
        assert (vector(*at), vector(*moving), resting) == image
