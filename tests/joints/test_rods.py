"""Rods and ropes, against the textbook."""

import itertools
import math

import pytest

from contacts.support import energy, seeds, settle
from joints.support import PIVOT, any_rate, beside, chain, open_world, period, record, span
from physics.support import UNIT, polar, run, speed

KINDS = pytest.mark.parametrize("kind", ["add_rod", "add_rope"])


def textbook_period(length, gravity, degrees):
    """At any swing, by the arithmetic-geometric mean."""
    high, low = 1, math.cos(math.radians(degrees / 2))
    for _ in range(8):
        high, low = (high + low) / 2, math.sqrt(high * low)
    return 2 * math.pi * math.sqrt(length / gravity) / high


@KINDS
@seeds(12)
def test_a_pendulum_keeps_its_period_its_swing_and_its_length_for_a_minute(rng, kind):
    rate = any_rate(rng)
    length = rng.choice((10, 400, rng.uniform(10, 400)))
    # From 30 steps to 8 s for a small swing.
    strongest = min(2000, length * (2 * math.pi * rate / 30) ** 2)
    weakest = max(50, length * (2 * math.pi / 8) ** 2)
    gravity = rng.choice((weakest, strongest, rng.uniform(weakest, strongest)))
    swing = rng.uniform(5, 120 if kind == "add_rod" else 85)
    while math.sqrt(2 * gravity * length * (1 - math.cos(math.radians(swing)))) > 23 * rate:
        swing *= 0.9  # or it would pass the top speed
    down = rng.choice((90, rng.uniform(0, 360)))
    world = open_world(rate, gravity, down)
    ball = world.add_ball(*beside(PIVOT, length, down + swing), mass=rng.uniform(1, 2000))
    getattr(world, kind)(ball, PIVOT)

    def measure():
        heading = math.degrees(math.atan2(ball.y - PIVOT[1], ball.x - PIVOT[0]))
        return (heading - down + 180) % 360 - 180, span(ball, PIVOT)

    angles, lengths = zip(*record(world, 60, measure), strict=True)
    expected = textbook_period(length, gravity, swing)
    assert period(angles, rate) == pytest.approx(expected, rel=0.01)
    assert max(angles[-round(expected * rate) - 1 :]) > 0.97 * swing
    # A ball that is let go turned half a step before, an eighth of a step's fall further out.
    allowance = gravity / rate**2 / 8 * 1.5 + 0.05
    allowance += length * 1.5 * UNIT * rate**2 / gravity  # rounding turns a weak gravity a little
    assert math.radians(max(map(abs, angles)) - swing) * length < allowance + length / 1000
    assert max(abs(each - length) for each in lengths) < 0.05


@seeds(6)
def test_a_spinning_pair_keeps_its_momentum_and_its_spin(rng):
    world = open_world(any_rate(rng))
    length = rng.uniform(10, 100)
    mass = rng.uniform(16, 100)
    a = world.add_ball(*PIVOT, mass=mass)
    b = world.add_ball(*beside(PIVOT, length, 0), mass=mass * 16 ** rng.uniform(-1, 1))
    world.add_rod(a, b)
    turn = rng.uniform(0.02, 0.2) * min(length, 80) * world.rate
    a.vy = -turn * b.mass / (a.mass + b.mass)
    b.vy = turn * a.mass / (a.mass + b.mass)
    run(world, 500)
    assert math.hypot(b.vx - a.vx, b.vy - a.vy) == pytest.approx(turn, rel=0.03)
    momentum = math.hypot(a.mass * a.vx + b.mass * b.vx, a.mass * a.vy + b.mass * b.vy)
    assert momentum / (a.mass + b.mass) < 0.5
    assert span(a, b) == pytest.approx(length, abs=0.05)


def test_a_double_pendulum_keeps_its_energy():
    world = open_world(60, 300)
    _, *balls = chain(world, world.add_rod, PIVOT, 100, 0, (4, 4), collides=False)
    start = energy(world, balls)
    at_stake = 4 * 300 * (100 + 200)
    assert max(record(world, 30, lambda: abs(energy(world, balls) - start))) < 0.02 * at_stake


@seeds(4)
def test_a_whip_gains_no_energy(rng):
    world = open_world(any_rate(rng), gravity := rng.uniform(100, 500))
    length = rng.uniform(6, 20)
    _, *balls = chain(world, world.add_rod, PIVOT, length, 0, [4] * 10, collides=False)
    start = energy(world, balls)
    assert (
        max(record(world, 10, lambda: energy(world, balls))) < start + 0.05 * 220 * gravity * length
    )


@KINDS
@seeds(8)
def test_a_chain_of_ten_hangs_survives_shaking_and_comes_to_rest(rng, kind):
    rate = any_rate(rng)
    gravity = rng.choice((2000, rng.uniform(100, 2000)))
    length = rng.choice((5, rng.uniform(5, 30)))
    down = rng.choice((90, rng.uniform(0, 360)))
    masses = rng.choice(([4] * 10, [4] * 9 + [64], [rng.uniform(4, 64) for _ in range(10)]))
    world = open_world(rate, gravity, down, drag=1.5)
    ends = chain(
        world, getattr(world, kind), PIVOT, length, down, masses, collides=rng.random() < 0.5
    )

    def error():
        errors = [span(a, b) - length for a, b in itertools.pairwise(ends)]
        return max(errors if kind == "add_rope" else map(abs, errors))

    assert max(record(world, 1, error)) < 0.01 * length
    for _ in range(12):
        world.gravity = rng.uniform(-2000, 2000), rng.uniform(-2000, 2000)
        rng.choice(ends[1:]).launch(rng.uniform(0, 360), rng.uniform(0, 24 * rate))
        assert max(record(world, 0.2, error)) < 0.5
    world.gravity = polar(gravity, down)
    assert settle(world, 25) is not None
    if ends[1].collides and span(ends[-1], PIVOT) < 9.5 * length:
        assert error() < 0.5  # it has knotted itself, and the beads press on the joints
        return
    assert error() < 0.01 * length
    assert span(ends[-1], beside(PIVOT, span(ends[-1], PIVOT), down)) < 10 * length * math.radians(
        0.5
    )


@KINDS
@pytest.mark.parametrize("rate", [25, 60, 90, 120])
@pytest.mark.parametrize("slack", [1, 1.25])
def test_a_bridge_holds_and_comes_to_rest(kind, rate, slack):
    world = open_world(rate, 400, drag=1.5)
    far = beside(PIVOT, 88, 0)
    ends = [PIVOT, *(world.add_ball(*beside(PIVOT, 8 * n, 0), 2) for n in range(1, 11)), far]
    pairs = [(ends[1], PIVOT), *itertools.pairwise(ends[1:])]
    for a, b in pairs:
        getattr(world, kind)(a, b, 8 * slack)
    assert settle(world, 15) is not None
    assert [span(*pair) for pair in pairs] == pytest.approx([8 * slack] * 11, abs=0.25)


def test_the_order_in_which_a_chain_is_joined_does_not_matter():
    def tip(order):
        world = open_world(50, 300)
        balls = [world.add_ball(*beside(PIVOT, 20 * n, 30), 2) for n in range(1, 7)]
        for n in order:
            pair = (balls[n], balls[n - 1] if n else PIVOT)
            world.add_rod(*(pair[::-1] if n % 2 and order[0] else pair))
        run(world, 40)
        return balls[-1].x, balls[-1].y

    assert tip([3, 0, 5, 1, 4, 2]) == pytest.approx(tip(range(6)), abs=0.1)


@seeds(4)
def test_a_slack_rope_does_nothing_and_a_taut_one_stops_the_fall(rng):
    rate, down = any_rate(rng), rng.uniform(0, 360)
    world, free = open_world(rate, 300, down), open_world(rate, 300, down)
    ball, twin = (each.add_ball(*beside(PIVOT, -30, down)) for each in (world, free))
    world.add_rope(ball, PIVOT, 60)
    while span(twin, PIVOT) < 50:
        assert (ball.x, ball.y) == (twin.x, twin.y)
        world.step()
        free.step()
    assert max(record(world, 1, lambda: span(ball, PIVOT))) == pytest.approx(60, abs=0.05)
    assert speed(ball) < 2


@seeds(4)
def test_a_new_length_or_a_jump_is_put_right_without_a_throw(rng):
    world = open_world(any_rate(rng))
    ball = world.add_ball(*beside(PIVOT, 80, rng.uniform(0, 360)))
    length = rng.uniform(5, 150)
    assert world.add_rod(ball, PIVOT, length).length == pytest.approx(length, abs=1e-4)
    for _ in range(2):
        world.step()
        assert span(ball, PIVOT) == pytest.approx(length, abs=0.25)
        run(world, 2)
        assert speed(ball) < 1
        ball.x, ball.y = beside(PIVOT, 100, rng.uniform(0, 360))


def test_a_rod_holds_between_balls_of_different_drag():
    world = open_world(25)
    a = world.add_ball(100, 512, vx=500, drag=10)
    b = world.add_ball(130, 512, vx=500)
    world.add_rod(a, b)
    assert record(world, 1, lambda: span(a, b)) == pytest.approx([30] * 25, abs=0.01)


@pytest.mark.parametrize("count", [1, 3])
@seeds(3)
def test_a_taut_rope_does_not_push(rng, count):
    rate, down = any_rate(rng), rng.uniform(0, 360)
    world, free = open_world(rate, 300, down), open_world(rate, 300, down)
    ball = chain(world, world.add_rope, PIVOT, 60, down, [4] * count)[-1]
    run(world, 5)
    twin = free.add_ball(ball.x, ball.y)
    for each in (ball, twin):
        each.launch(down + 180, 100)
    for _ in range(rate // 4):
        world.step()
        free.step()
        assert span(ball, twin) < 0.05


@pytest.mark.parametrize(("degrees", "stays"), [(10, True), (20, True), (30, False)])
def test_braking_holds_a_pendulum_until_the_pull_along_its_arc_is_stronger(degrees, stays):
    world = open_world(50, 800, braking=300)
    start = beside(PIVOT, 60, 90 - degrees)
    ball = world.add_ball(*start, 2)
    world.add_rod(ball, PIVOT)
    run(world, 100)
    assert (span(ball, start) < 0.5) == stays
