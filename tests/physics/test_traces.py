"""The core against recordings of three floating-point programs, and against a model of them."""

import csv
import math
from pathlib import Path

from hypothesis import assume, given
from hypothesis import strategies as st

from physics.support import UNIT, eighths, examples, rates, state
from tiltball import World


def worst_error(name, world, body, steps):
    with (Path(__file__).parent / "reference" / f"{name}.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == steps
    worst = 0
    for row in rows:
        world.step()
        worst = max(worst, math.dist((body.x, body.y), (float(row["x"]), float(row["y"]))))
    return worst


def test_launch_is_within_a_pixel():
    world = World(500, 500, rate=50, gravity=(0, 500), drag=(0.5, 0))
    ball = world.add_ball(250, 250, radius=20, elasticity=0.8)
    ball.launch(angle=-45, speed=500)
    assert worst_error("launch", world, ball, 500) <= 1


def test_drop_is_within_two_and_a_half_pixels():
    world = World(700, 500, rate=60, gravity=(0, 360))
    ball = world.add_ball(50, 50, radius=20, vx=240, elasticity=0.8)
    assert worst_error("drop", world, ball, 600) <= 2.5


def test_elastic_is_exact():
    world = World(300, 150, rate=50)
    box = world.add_box(10, 10, width=20, height=20, vx=100, vy=150, elasticity=1)
    assert worst_error("elastic", world, box, 600) == 0


class Model:
    """The rules in floats, in pixels and steps. Each list is [x, y]."""

    def __init__(self, size, half, place, velocity, gravity, drag, braking, elasticity):
        self.limits = [(h, s - h) for s, h in zip(size, half, strict=True)]
        self.place, self.velocity = list(place), list(velocity)
        self.gravity, self.drag = gravity, drag
        self.braking, self.elasticity = braking, elasticity
        self.bounces = 0

    def step(self, doubt):
        """False where an error of `doubt` px could decide a bounce, or a rule for rest applies."""
        v = [(self.velocity[i] + self.gravity[i]) * (1 - self.drag[i]) for i in (0, 1)]
        speed = math.hypot(*v)
        if speed < 2 * self.braking + 0.02 or speed > 24:
            return False
        self.velocity = v = [each * (1 - self.braking / speed) for each in v]
        for i, (low, high) in enumerate(self.limits):
            self.place[i] += v[i]
            if min(abs(self.place[i] - low), abs(self.place[i] - high)) < doubt:
                return False
            if not low <= self.place[i] <= high:
                self.place[i] = max(low, min(self.place[i], high))
                v[i] *= -self.elasticity
                self.bounces += 1
                if abs(v[i]) < 2 * abs(self.gravity[i]):
                    return False
        return True


def both(strategy):
    return st.tuples(strategy, strategy)


@examples(200)
@given(
    rate=rates,
    size=both(st.integers(90, 400)),
    half=both(eighths(1, 40)),
    start=both(st.floats(0.05, 0.95)),
    velocity=both(eighths(-500, 500)),
    gravity=st.just((0, 0)) | both(st.integers(-800, 800)),
    drag=both(st.just(0) | eighths(0.125, 3)),
    braking=st.just(0) | st.integers(1, 100),
    elasticity=st.floats(0.3, 0.99),
    is_box=st.booleans(),
)
def test_other_numbers_follow_the_same_rules(
    rate, size, half, start, velocity, gravity, drag, braking, elasticity, is_box
):
    half = half if is_box else (half[0], half[0])
    place = [h + round(share * (s - 2 * h)) for s, h, share in zip(size, half, start, strict=True)]
    world = World(*size, rate, gravity, drag, braking)
    if is_box:
        body = world.add_box(*place, 2 * half[0], 2 * half[1], *velocity, elasticity)
    else:
        body = world.add_ball(*place, half[0], *velocity, elasticity)
    model = Model(
        size,
        half,
        place,
        [v / rate for v in velocity],
        [g / rate**2 for g in gravity],
        [d / rate for d in drag],
        braking / rate**2,
        elasticity,
    )
    for step in range(1, 101):
        # A unit of rounding a step in the velocity, and a drag that is out by a part in 600.
        allowed = UNIT * step * step + 0.003 * step * max(drag) + 0.001
        if not model.step(allowed):
            break
        world.step()
        assert math.dist((body.x, body.y), model.place) <= allowed, (step, state(body))
    assume(model.bounces)
