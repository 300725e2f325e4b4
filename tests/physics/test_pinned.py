"""Whole runs, pinned to the last bit. A change here changes how every game plays: mean it."""

import zlib

import pytest

from physics.support import state
from tiltball import World


def pile():
    world = World(128, 64, gravity=(40, 200), drag=0.5)
    for n in range(24):
        world.add_ball(8 + n % 12 * 10, 10 + n // 12 * 12, 3 + n % 3, 7 * n - 80, 0, 0.5)
    return world, lambda step: ()


def pegs():
    world = World(96, 128, 40, (0, 250), drag=1)
    for n in range(15):
        world.add_peg(12 + n % 5 * 16 + n // 5 % 2 * 8, 40 + n // 5 * 16, 2, 0.5)
    world.add_wall(0, 100, 48, 124, 0.25)
    world.add_wall(48, 124, 96, 104, 0.25, thickness=2)
    for n in range(8):
        world.add_ball(9 + 11 * n, 8, 3, 5 * n, 0, 0.75)
    return world, lambda step: ()


def paddle():
    world = World(128, 64, 60, (0, 300), drag=0.75)
    bat = world.add_wall(10, 40, 10, 64, thickness=4)
    for n in range(5):
        world.add_ball(40 + 9 * n, 60, elasticity=0.625)

    def swing(step):
        if step < 40:
            bat.move_to(10 + 1.5 * step, 52)
        return ()

    return world, swing


def emitter():
    world = World(128, 64, 60, (0, 120), round=True)
    sparks = world.add_emitter(64, 24, 12, speed=(10, 50), life=(0.5, 2), repeat=False, seed=7)

    def burst(step):
        if step in (0, 20):
            sparks.burst(8)
        return sparks.positions

    return world, burst


def joints():
    world = World(128, 96, 50, (20, 300), drag=1.5)
    end = (30, 4)
    for n in range(5):
        ball = world.add_ball(40 + 10 * n, 4, 3, mass=4 + 8 * n)
        (world.add_rod if n % 2 else world.add_rope)(ball, end)
        end = ball
    world.add_spring(world.add_ball(110, 30), end, 20, frequency=3)
    world.add_rod(world.add_ball(20, 80), world.add_ball(35, 70))
    return world, lambda step: ()


def turning():
    world = World(128, 96, 30, (0, 300), drag=1)
    flipper = world.add_wall(20, 70, 60, 80, thickness=4, pivot=0)
    for n in range(4):
        world.add_ball(30 + 8 * n, 60, 3, elasticity=0.5)

    def flip(step):
        if step in (8, 20):
            flipper.turn_to(-70 if step == 8 else 20, 900)
        return ()

    return world, flip


def gripping():
    world = World(96, 64, 40, (60, 200), drag=0.5)
    world.add_wall(0, 30, 40, 45, friction=0.25)
    balls = [world.add_ball(6 + 9 * n, 8, 3 + n % 2, 0, 0, 0.5, friction=0.5) for n in range(10)]
    return world, lambda step: [ball.angle for ball in balls]


def play(build):
    """The step on which the last body falls asleep, and a hash of every state until then."""
    world, steer = build()
    digest = 0
    for step in range(3000):
        seen = [*steer(step), *map(state, world.bodies)]
        digest = zlib.crc32(repr(seen).encode(), digest)
        world.step()
        if step > 40 and not world._space.awake:
            return step, digest
    raise AssertionError("it never fell asleep")


@pytest.mark.parametrize(
    ("build", "asleep_at", "digest"),
    [
        (pile, 224, 2161813610),
        (pegs, 195, 983560397),
        (paddle, 316, 1643800087),
        (joints, 416, 1371470833),
        (turning, 180, 3139061882),
        (gripping, 104, 3980171262),
        (emitter, 76, 1045425497),
    ],
)
def test_the_run_is_as_pinned(build, asleep_at, digest):
    assert play(build) == (asleep_at, digest)
