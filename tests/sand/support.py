"""Worlds of sand, and measures of what it does."""

import math
from statistics import linear_regression

from tiltball import World

RATE = 30


def towards(angle, size=1):
    """A vector at `angle` degrees from straight down."""
    return size * math.sin(math.radians(angle)), size * math.cos(math.radians(angle))


def seen_from(angle, origin, points):
    """Each point as (across, down), with down along gravity."""
    x, y = towards(angle)
    shifted = [(px - origin[0], py - origin[1]) for px, py in points]
    return [(px * y - py * x, px * x + py * y) for px, py in shifted]


def run(world, seconds):
    for _ in range(round(seconds * world.rate)):
        world.step()


def settle(world, most=15):
    """Returns the seconds that it took."""
    for steps in range(most * world.rate):
        world.step()
        if world.resting:
            return steps / world.rate
    raise AssertionError(f"still moving after {most} s")


def pour(angle, seconds, gravity=180, floor=False):
    """Returns the world, the sand and its source. The floor is square to gravity, 70 px down."""
    world = World(160, 160, RATE, towards(angle, gravity))
    sand = world.add_sand()
    x, y = towards(angle)
    source = (round(80 - 50 * x), round(80 - 50 * y))
    if floor:
        mid_x, mid_y = source[0] + 70 * x, source[1] + 70 * y
        world.add_wall(mid_x - 110 * y, mid_y + 110 * x, mid_x + 110 * y, mid_y - 110 * x)
    for _ in range(round(seconds * RATE)):
        sand.add(*source, 4, 4, 2)
        world.step()
    return world, sand, source


def heap(angle):
    """How far its top is to the side of its source, and its two slopes, in degrees."""
    world, sand, source = pour(angle, 22, floor=True)
    settle(world)
    tops = {}
    for across, down in seen_from(angle, source, sand.positions):
        tops[round(across / 2) * 2] = max(tops.get(round(across / 2) * 2, 0), 70 - down)
    peak = max(tops.values())
    summit = [across for across, height in tops.items() if height > peak - 1.5]
    middle = sum(summit) / len(summit)
    slopes = []
    for side in (-1, 1):
        flank = [(a, h) for a, h in tops.items() if (a - middle) * side > 0 and 6 < h < peak - 2]
        slopes.append(math.degrees(math.atan(abs(linear_regression(*zip(*flank, strict=True))[0]))))
    return middle, slopes
