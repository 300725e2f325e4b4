"""Properties that hold in any world: nothing escapes, energy does not grow, nothing overflows."""

import ast
import importlib
import math
import random
import sys
from importlib.machinery import ModuleSpec
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tiltball
from contacts.support import RATES, TOP, energy, listen, outside, scatter, seeds
from physics.support import examples, polar, run
from tiltball import World

LIMIT = 1 << 30


def small(value):
    if type(value) is int and not -LIMIT <= value < LIMIT:
        raise OverflowError(f"{value} is not a small integer on a board")
    return value


class Guard(ast.NodeTransformer):
    """Passes the result of every operator through `small`."""

    def visit_BinOp(self, node):
        call = ast.Call(ast.Name("_small", ast.Load()), [self.generic_visit(node)], [])
        return ast.copy_location(call, node)

    def visit_AugAssign(self, node):
        check = ast.parse(f"_small({ast.unparse(node.target)})").body[0]
        for part in ast.walk(check):
            ast.copy_location(part, node)
        return [self.generic_visit(node), check]


class GuardedFinder:
    """Imports a second copy of the library, which raises where a board would allocate."""

    def find_spec(self, module, path, target=None):
        package, *inner = module.split(".")
        if package == "guarded":
            place = Path(tiltball.__file__).parent.joinpath(*inner)
            origin = place / "__init__.py" if place.is_dir() else place.with_suffix(".py")
            return ModuleSpec(module, self, origin=str(origin), is_package=place.is_dir())

    def create_module(self, spec):
        return None

    def exec_module(self, module):
        origin = module.__spec__.origin
        source = Path(origin).read_text(encoding="utf-8").replace("tiltball.", "guarded.")
        tree = ast.fix_missing_locations(Guard().visit(ast.parse(source)))
        module._small = small
        module.__file__ = origin
        exec(compile(tree, origin, "exec"), vars(module))


sys.meta_path.insert(0, GuardedFinder())
guarded = importlib.import_module("guarded.physics")


def extreme(rng, low, high):
    return rng.choice((low, high, rng.uniform(low, high)))


def play_at_the_limits(rng, make_world):
    """Builds and disturbs a world in which each number is likely to be at one of its limits."""
    width, height = (rng.choice((1024, 1024, 128, 80, 16)) for _ in range(2))
    rate = rng.choice((25, 25, 50, 120))
    round = rng.random() < 0.25
    top = TOP * rate

    def gravity():
        return [rng.choice((0, extreme(rng, -2000, 2000), extreme(rng, -2000, 2000))) for _ in "xy"]

    def spot():
        return extreme(rng, 0, width), extreme(rng, 0, height)

    losses = rng.choice((0, 0, 0.5, 10)), rng.choice((0, 0, 0, 2000))
    world = make_world(width, height, rate, gravity(), *losses, round=round)
    listen(world)
    obstacles = []
    for _ in range(rng.choice((0, 0, 1, 4))):
        ends = [extreme(rng, -64, size + 64) for size in (width, height) * 2]
        obstacles.append(
            world.add_wall(*ends, extreme(rng, 0, 1), thickness=rng.choice((0, 0, 80)))
            if rng.random() < 0.6
            else world.add_peg(*spot(), extreme(rng, 0.5, 40), extreme(rng, 0, 1))
        )
        world.add_region(*spot(), extreme(rng, 1, 1024), extreme(rng, 1, 1024))
    widest = min(40, width / 2, height / 2)
    radius = rng.choice((None, None, widest, min(8, widest)))
    balls = [
        world.add_ball(
            *spot(),
            radius or extreme(rng, 1, widest),
            *[extreme(rng, -top, top) * rng.choice((0, 1)) for _ in "xy"],
            extreme(rng, 0, 1),
            mass=rng.choice((None, extreme(rng, 1, 2000))),
        )
        for _ in range(rng.choice((1, 2, 5, 14)))
    ]
    for _ in range(50):
        event = rng.randrange(30)
        ball = rng.choice(balls)
        if event == 0:
            world.gravity = gravity()
        elif event == 1:
            ball.x, ball.y = spot()
        elif event == 2:
            ball.push(extreme(rng, -top, top), extreme(rng, -top, top))
        elif event == 3 and len(balls) > 1:
            balls.remove(ball)
            world.remove(ball)
        elif event < 10 and obstacles:
            paddle = obstacles[0]
            paddle.move_to(
                min(width, max(0, paddle.x + extreme(rng, -TOP, TOP))),
                min(height, max(0, paddle.y + extreme(rng, -TOP, TOP))),
            )
        world.step()
        for ball in balls:
            assert outside(world, ball, round) < 0.25
            assert max(abs(ball.vx), abs(ball.vy)) <= top


@examples(60)
@given(st.randoms(use_true_random=True))
def test_no_ball_escapes_or_passes_the_top_speed(rng):
    play_at_the_limits(rng, World)


@examples(60)
@given(st.randoms(use_true_random=True))
def test_every_intermediate_is_a_small_integer(rng):
    play_at_the_limits(rng, guarded.World)


def test_the_guard_sees_an_overflow():
    with pytest.raises(OverflowError):
        guarded._fixed.scale(1 << 29, 1 << 14)


@seeds(3)
def test_a_deep_heavy_pile_does_not_overflow(rng):
    crush(rng)


def test_a_ball_that_is_pushed_far_in_one_search_does_not_overflow():
    crush(random.Random(88299000))  # 40 px balls, each overlapping several


def crush(rng):
    radius = rng.choice((4, 40))
    world = guarded.World(radius * rng.choice((2, 5)), 1024, 25, (rng.choice((0, 2000)), 2000))
    for i in range(24):
        x = rng.uniform(radius, world.width - radius)
        world.add_ball(x, 1020 - 40 * i, radius, elasticity=0, mass=rng.choice((1, 2000)))
    run(world, 100)
    assert max(outside(world, ball) for ball in world.bodies) <= 0


def elastic_crowd(rng, gravity, obstacles, fastest=math.inf):
    round = rng.random() < 0.25
    pull = polar(gravity, rng.choice((90, rng.uniform(0, 360))))
    world = World(128, 96, rate=rng.choice(RATES), gravity=pull, round=round)
    pegs = [(40, 30), (64, 70), (90, 40)] if obstacles else []
    for peg in pegs:
        world.add_peg(*peg, 4)
    radii = [rng.choice((4, 4, 6)) for _ in range(rng.choice((3, 12, 32)))]

    def clear(point, radius):
        return all(math.dist(point, peg) > radius + 4 for peg in pegs)

    speed = rng.choice((20, 100, 250) if not gravity else (0, 50, 150))
    speed = min(speed, fastest * world.rate)
    return world, scatter(world, rng, radii, speed, round, clear, elasticity=1)


@seeds(6)
@pytest.mark.parametrize("gravity", [0, 200, 1000])
@pytest.mark.parametrize("obstacles", [False, True])
def test_energy_does_not_grow_in_an_elastic_crowd(rng, gravity, obstacles):
    world, balls = elastic_crowd(rng, gravity, obstacles)
    start = energy(world, balls)
    for _ in range(60):
        run(world, 5)
        assert energy(world, balls) <= start * 1.01


@seeds(6)
def test_an_elastic_crowd_without_gravity_keeps_its_energy(rng):
    # Slow enough that no ball gathers the top speed, where it would be capped.
    world, balls = elastic_crowd(rng, 0, rng.random() < 0.5, fastest=4)
    start = energy(world, balls)
    run(world, 300)
    assert energy(world, balls) == pytest.approx(start, rel=0.001)
