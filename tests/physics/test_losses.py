"""Drag and braking."""

import math

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from physics.support import angles, examples, polar, rates, run, settle, speed, state, turn
from tiltball import World


def glide(world, body):
    """One step on an endless floor."""
    body.x = body.y = 512
    world.step()


@pytest.mark.parametrize("gravity", [0, 100])
@pytest.mark.parametrize("drag", [0.1, 0.11, 0.15, 0.19, 0.5, 1, 3.3, 10])
def test_drag_is_within_five_percent_at_every_rate(drag, gravity):
    for rate in range(25, 121):
        world = World(1024, 1024, rate, (0, gravity), drag)
        ball = world.add_ball(10, 512, vx=200)
        run(world, 8)
        assert (1 - (ball.vx / 200) ** (1 / 8)) * rate == pytest.approx(drag, rel=0.05), rate


@pytest.mark.parametrize("rate", [25, 50, 120])
@pytest.mark.parametrize("drag", [0.1, 0.101, 0.19])
def test_weak_drag_slows_a_slow_ball_as_it_does_a_fast_one(drag, rate):
    world = World(1024, 1024, rate, drag=drag)
    ball = world.add_ball(10, 512, vx=3)
    run(world, 5 * rate)
    assert -math.log(ball.vx / 3) / 5 == pytest.approx(drag, rel=0.05)


def check_stop(world, ball, angle, seconds):
    before = ball.vx, ball.vy
    for _ in range(math.ceil(seconds * world.rate) + 2):
        glide(world, ball)
        for old, new in zip(before, (ball.vx, ball.vy), strict=True):
            assert min(old, 0) <= new <= max(old, 0)
        before = ball.vx, ball.vy
        if before == (0, 0):
            break
        assert turn(ball, angle) <= 1
    assert before == (0, 0)
    stopped = state(ball)
    run(world, world.rate)
    assert state(ball) == stopped
    assert world.resting


@examples(80)
@given(rates, st.floats(0.1, 10), angles, st.floats(2, 600))
@example(120, 0.1, 20, 5)
def test_drag_keeps_the_heading_and_stops_exactly(rate, drag, angle, start):
    world = World(1024, 1024, rate, drag=drag)
    ball = world.add_ball(512, 512, 4, *polar(start, angle))
    check_stop(world, ball, angle, math.log(start / 0.1) / drag)


@examples(150)
@given(rates, st.floats(1, 2000), angles, st.floats(0.02, 8), st.sampled_from([0, 0, 0.5, 4]))
@example(120, 1, 31, 8, 0)
def test_braking_keeps_the_heading_and_stops_exactly(rate, braking, angle, seconds, drag):
    start = max(2, min(braking * seconds, 24 * rate))
    world = World(1024, 1024, rate, drag=drag, braking=braking)
    ball = world.add_ball(512, 512, 4, *polar(start, angle))
    check_stop(world, ball, angle, 1.3 * start / braking)


@examples(100)
@given(rates, st.floats(25, 2000), angles)
def test_braking_takes_its_amount_off_the_speed(rate, braking, angle):
    world = World(1024, 1024, rate, braking=braking)
    ball = world.add_ball(512, 512, 4, *polar(590, angle))
    run(world, 6)
    assert (590 - speed(ball)) * rate / 6 == pytest.approx(braking, rel=0.02)


def test_the_two_glides():
    world = World(1024, 1024, rate=25)
    dragged = world.add_ball(100, 100, 4, 100, 50, drag=7.5, collides=False)
    braked = world.add_ball(100, 100, 4, 100, 50, braking=250, collides=False)
    world.step()
    assert (dragged.vx, dragged.vy) == pytest.approx((70, 35), abs=0.05)
    assert speed(braked) == pytest.approx(math.hypot(100, 50) - 10, abs=0.01)


@pytest.mark.parametrize("rate", [25, 59, 119])
@pytest.mark.parametrize("drag", [0.1, 0.5, 10])
def test_drag_on_one_axis_stops_that_axis_and_spares_the_other(drag, rate):
    world = World(1024, 1024, rate, drag=(drag, 0))
    along = world.add_ball(100, 100, vx=2, collides=False)
    slanting = world.add_ball(100, 100, vx=2, vy=0.125, collides=False)
    across = slanting.vy
    run(world, round(10 / drag * rate))
    assert (along.vx, slanting.vx, slanting.vy) == (0, 0, across)


def test_a_body_keeps_its_own_losses_when_the_world_changes():
    world = World(1024, 1024, drag=5, braking=500)
    free = world.add_box(10, 10, 4, 4, vx=100, drag=0, braking=0)
    own_drag = world.add_ball(10, 30, vx=100, drag=1)
    own_braking = world.add_ball(10, 50, vx=100, braking=50)
    usual = world.add_ball(10, 70, vx=100)
    world.drag = (2, 3)
    world.braking = 100
    assert (world.drag, world.braking) == ((2, 3), 100)
    world.step()
    speeds = [body.vx for body in (free, own_drag, own_braking, usual)]
    assert speeds == pytest.approx([100, 96, 95, 94], abs=0.02)


@pytest.mark.parametrize("rate", [25, 50, 120])
@pytest.mark.parametrize("drag", [0.1, 2, 10])
def test_the_stop_spares_a_ball_that_a_faint_gravity_speeds_up(drag, rate):
    world = World(1024, 1024, rate, (2, 0), drag)
    ball = world.add_ball(100, 100)
    run(world, 3 * rate)
    keep = 1 - drag / rate
    assert ball.vx == pytest.approx(2 / drag * keep * (1 - keep ** (3 * rate)), rel=0.2)


def test_braking_holds_against_a_weaker_gravity_only():
    world = World(128, 64, gravity=(60, 60), braking=100)
    ball = world.add_ball(64, 32)
    settle(world, 1)
    run(world, 50)
    assert state(ball) == (64, 32, 0, 0)
    world.braking = 80
    run(world, 10)
    assert ball.x > 64


@examples(60)
@given(rates, st.floats(100, 2000), st.floats(5, 90), st.floats(5, 40))
@example(25, 2000, 5, 40)
def test_braking_stops_a_ball_that_slides_on_a_floor(rate, gravity, braking, start):
    world = World(1024, 64, rate, (0, gravity), braking=braking)
    ball = world.add_ball(10, 60, vx=start)
    settle(world, 1.05 * start / braking + 0.1)
    assert (ball.y, ball.vx, ball.vy) == (60, 0, 0)
    assert ball.x - 10 == pytest.approx(start**2 / (2 * braking), rel=0.05, abs=start / rate)


@pytest.mark.parametrize("along", range(90, 175, 5))
def test_a_ball_on_a_slope_either_slides_or_rests(along):
    world = World(1024, 64, 25, (along, 500), drag=5, braking=98)
    ball = world.add_ball(10, 60)
    run(world, 25)
    slides = along * (1 - 5 / 25) > 98
    assert (ball.x > 10, world.resting) == (slides, not slides)
