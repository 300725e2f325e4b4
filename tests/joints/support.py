"""Builds and measures joined things, in floats."""

import itertools
import math

from physics.support import polar
from tiltball import World

PIVOT = (512, 512)


def where(end):
    return end if isinstance(end, tuple) else (end.x, end.y)


def span(a, b):
    return math.dist(where(a), where(b))


def beside(point, length, degrees):
    x, y = polar(length, degrees)
    return point[0] + x, point[1] + y


def any_rate(rng):
    return rng.choice((25, 50, 120, rng.randint(25, 120)))


def open_world(rate, gravity=0, down=90, **options):
    return World(1024, 1024, rate, polar(gravity, down), **options)


def chain(world, add, start, length, degrees, masses, **options):
    """A straight chain from a fixed point. Returns that point and the balls."""
    ends = [start]
    for number, mass in enumerate(masses, 1):
        ball = world.add_ball(*beside(start, length * number, degrees), 2, mass=mass, **options)
        add(ball, ends[-1], length)
        ends.append(ball)
    return ends


def period(values, rate):
    """In seconds, between the first and the last time that the values fall through zero."""
    times = [
        step + before / (before - after)
        for step, (before, after) in enumerate(itertools.pairwise(values))
        if before > 0 >= after
    ]
    return (times[-1] - times[0]) / (len(times) - 1) / rate


def record(world, seconds, measure):
    """What `measure()` gives after each step."""
    return [world.step() or measure() for _ in range(round(seconds * world.rate))]
