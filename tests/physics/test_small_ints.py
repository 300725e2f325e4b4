"""The core on a 31-bit MicroPython. With the heap locked, an overflow raises MemoryError."""

import functools

import pytest

from physics import worlds
from physics.small_ints import Failed, run


def evaluate(expression, before=""):
    return run(f"from worlds import *\n{before}\nprint({expression})").output.strip()


def test_the_lock_catches_the_first_large_integer():
    program = "play((World(9, 9), lambda step: step + {}), 2)"
    evaluate(program.format(2**30 - 2))
    with pytest.raises(Failed, match="MemoryError"):
        evaluate(program.format(2**30 - 1))


@pytest.mark.parametrize(
    "name",
    [
        "walls_only",
        "emitters",
        "round_arena",
        "round_crowd",
        "busy",
        "pinball",
        "gripping",
        "boxes",
        "hinged",
        "water",
    ],
)
def test_a_thousand_steps_allocate_nothing_and_match_cpython(name):
    expected = worlds.play(getattr(worlds, name)(), 1000)
    assert evaluate(f"play({name}(), 1000)") == str(expected)


@pytest.mark.parametrize("first", range(0, 60, 10))
@pytest.mark.sampled
def test_nothing_overflows_at_the_limits(first):
    seeds = range(first, first + 10)
    expected = [worlds.play(worlds.extreme(seed), 120) for seed in seeds]
    assert evaluate(f"[play(extreme(seed), 120) for seed in {seeds}]") == str(expected)


def test_the_step_counter_wraps_without_harm():
    program = "scene = walls_only(); scene[0]._space.tick = 0xFFFF - 50"
    scene = worlds.walls_only()
    scene[0]._space.tick = 0xFFFF - 50
    assert evaluate("play(scene, 100)", program) == str(worlds.play(scene, 100))


STEERED = """
world = World(1024, 1024, {rate})
top = 24 * world.rate
ball = world.add_ball(9, 9)
world.add_ball(12, 9)
sparks = world.add_emitter(9, 9, 8, speed=(0, top), repeat=False)
paddle = world.add_wall(0, 0, 9, 9)
paddle.move_to(5, 5)
random = Random(0x3FFFFFFF)
"""


@pytest.mark.parametrize("rate", [25, 120])
@pytest.mark.parametrize(
    "action",
    [
        "world.set_gravity(2000, -2000 + step)",
        "ball.push(top, -top)",
        "ball.launch(36000 - 7 * step, top)",
        "sparks.move_to(1024, step)",
        "sparks.burst()",
        "setattr(world, 'braking', 2000 - step)",
        *(f"setattr(ball, '{name}', step)" for name in ("x", "y", "vx", "vy")),
        "paddle.move_to(1024, step)",
        "random.randint(-5, 0xFFFFFB)",
        "world.resting",
    ],
)
def test_steering_allocates_nothing(action, rate):
    evaluate(f"play((world, lambda step: {action}), 60)", STEERED.format(rate=rate))


@functools.cache
def fuel(scene, steps=50):
    """Of one step."""
    idle, busy = (run(f"from worlds import *\nplay({scene}, {n:3})").fuel for n in (0, steps))
    return (busy - idle) / steps


# About 15% above the counts. Lower a bound when the code gets faster.
@pytest.mark.parametrize(
    ("scene", "most"),
    [
        ("scattered(32, 240, False)", 285_000),
        ("scattered(32, 240)", 840_000),
        ("settled_pile()", 8_400),
        ("among_walls(2)", 105_000),
    ],
)
def test_the_cost_of_a_step(scene, most):
    assert 0 < fuel(scene) <= most


def test_ten_times_the_balls_cost_at_most_fifteen_times_as_much():
    assert fuel("scattered(160, 537)") <= 15 * fuel("scattered(16, 170)")


def test_distant_walls_cost_little():
    assert fuel("among_walls(240)") <= 1.4 * fuel("among_walls(2)")
