"""The same scenes in pymunk, an independent engine, at 200 times smaller steps."""

import math
import statistics

import pytest

from contacts.support import pit, place, seeds, settle, velocity
from physics.support import polar, run
from tiltball import World

pymunk = pytest.importorskip("pymunk")


class Twin:
    """A copy of a world's balls. pymunk multiplies two elasticities, so each gets the root."""

    def __init__(self, world, drag=0):
        self.space = pymunk.Space()
        self.space.gravity = world.gravity
        self.space.damping = math.exp(-drag)
        self.space.collision_slop = 0.01
        self.bodies = []
        for ball in world.bodies:
            body = pymunk.Body(ball.mass, math.inf)
            body.position, body.velocity = place(ball), velocity(ball)
            self.space.add(body)
            self._add(pymunk.Circle(body, ball.radius), ball.elasticity)
            self.bodies.append(body)

    def _add(self, shape, elasticity):
        shape.elasticity = math.sqrt(elasticity)
        self.space.add(shape)

    def add_wall(self, ends, radius, elasticity):
        self._add(pymunk.Segment(self.space.static_body, ends[:2], ends[2:], radius), elasticity)

    def add_peg(self, centre, radius, elasticity):
        self._add(pymunk.Circle(self.space.static_body, radius, centre), elasticity)

    def run(self, seconds, rate=10000):
        for _ in range(round(seconds * rate)):
            self.space.step(1 / rate)


def compare(world, twin, steps, speed):
    """A bounce may lose the rest of its step, so places agree to one step's travel."""
    run(world, steps)
    twin.run(steps / world.rate)
    for ball, body in zip(world.bodies, twin.bodies, strict=True):
        assert math.dist(velocity(ball), body.velocity) <= 0.02 * speed
        assert math.dist(place(ball), body.position) <= 1.1 * speed / world.rate


@seeds(30)
def test_two_balls(rng):
    world = World(1024, 1024)
    elasticity = rng.choice((1, 0.5, 0.1))
    heading, speed = rng.uniform(0, 360), rng.choice((100, 300, 500))
    radii = rng.uniform(4, 12), rng.uniform(4, 12)
    dx, dy = polar(sum(radii) + 3, heading + rng.uniform(-35, 35))
    drift = polar(rng.uniform(0, 100), rng.uniform(0, 360))
    vx, vy = polar(speed, heading)
    world.add_ball(512, 512, radii[0], vx + drift[0], vy + drift[1], elasticity)
    target = world.add_ball(512 + dx, 512 + dy, radii[1], *drift, elasticity)
    compare(world, Twin(world), 8, speed)
    assert math.dist(velocity(target), drift) > 0.05 * speed


@seeds(30)
def test_a_peg_or_a_wall(rng):
    world = World(1024, 1024)
    elasticity = rng.choice((1, 0.5))
    heading, speed = rng.uniform(0, 360), rng.choice((150, 300, 500))
    ball = world.add_ball(512, 512, 5, *polar(speed, heading), elasticity)
    before = velocity(ball)
    twin = Twin(world)
    x, y = (512 + d for d in polar(16, heading + rng.uniform(-20, 20)))
    if rng.random() < 0.4:
        world.add_peg(x, y, 3)
        twin.add_peg((x, y), 3, elasticity)
    else:
        dx, dy = polar(40, heading + rng.choice((1, -1)) * rng.uniform(40, 120))
        world.add_wall(x, y, x + dx, y + dy, thickness=6)
        twin.add_wall((x, y, x + dx, y + dy), 3, elasticity)
    compare(world, twin, 10, speed)
    assert math.dist(velocity(ball), before) > 0.1 * speed


@pytest.mark.parametrize("degrees", [5, 20, 60])
def test_a_slide_down_a_ramp(degrees):
    world = World(512, 512, gravity=(0, 200))
    ends = (20, 20, *(20 + d for d in polar(400, degrees)))
    world.add_wall(*ends)
    world.add_ball(*(20 + d for d in polar(4, degrees - 90)), elasticity=0)
    twin = Twin(world)
    twin.add_wall(ends, 0, 0)
    compare(world, twin, 50, 200 * math.sin(math.radians(degrees)))


def test_a_pile_ends_as_low(rng):
    """One pile may happen to jam well above its twin (docs/limits.md), so this takes many."""
    depths = [lower_than_its_twin(rng) for _ in range(24)]
    assert statistics.mean(depths) == pytest.approx(0, abs=1.5)
    assert max(map(abs, depths)) < 6


def lower_than_its_twin(rng):
    degrees = rng.uniform(10, 80)
    world, balls = pit(rng, degrees)
    twin = Twin(world, drag=0.5)
    for ends in (-9, -9, 137, -9), (137, -9, 137, 73), (137, 73, -9, 73), (-9, 73, -9, -9):
        twin.add_wall(ends, 9, 0.5)
    twin.run(10, rate=1000)
    assert settle(world) is not None
    gx, gy = polar(1, degrees)
    ours = sum(ball.x * gx + ball.y * gy for ball in balls) / 32
    theirs = sum(body.position.dot((gx, gy)) for body in twin.bodies) / 32
    return ours - theirs
