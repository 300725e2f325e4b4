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
        (pile, 176, 2365523100),
        (pegs, 221, 877711652),
        (paddle, 336, 4143899861),
        (emitter, 76, 1045425497),
    ],
)
def test_the_run_is_as_pinned(build, asleep_at, digest):
    assert play(build) == (asleep_at, digest)
