"""What the tests of the core share."""

import math

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

UNIT = 2**-15  # the smallest length, in px

rates = st.sampled_from([25, 50, 60, 120]) | st.integers(25, 120)
angles = st.sampled_from(range(0, 360, 45)) | st.floats(0, 360)


def examples(count):
    """The same examples on every run."""
    return settings(
        max_examples=count,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )


def eighths(low, high):
    """Numbers that both floats and the fixed point hold exactly."""
    return st.integers(math.ceil(low * 8), math.floor(high * 8)).map(lambda n: n / 8)


def polar(size, angle):
    return size * math.cos(math.radians(angle)), size * math.sin(math.radians(angle))


def speed(body):
    return math.hypot(body.vx, body.vy)


def turn(body, angle):
    """Degrees between a body's heading and that angle."""
    return abs((math.degrees(math.atan2(body.vy, body.vx)) - angle + 180) % 360 - 180)


def state(body):
    return body.x, body.y, body.vx, body.vy


def run(world, steps):
    for _ in range(steps):
        world.step()


def settle(world, seconds):
    """Steps until the world rests, which it must."""
    for _ in range(round(seconds * world.rate)):
        world.step()
        if world.resting:
            return
    raise AssertionError(f"moving after {seconds} s: {[state(body) for body in world.bodies]}")
