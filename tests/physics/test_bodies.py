"""Adding, steering and removing bodies."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from physics.support import eighths, examples, polar, rates, run, settle, speed, state, turn
from tiltball import CLAY, RUBBER, STEEL, Material, World


@examples(200)
@given(rates, st.floats(-720, 720), st.floats(10, 600))
def test_launch_sets_the_heading_and_the_speed(rate, angle, size):
    ball = World(128, 64, rate).add_ball(64, 32, vx=50, vy=50)
    ball.launch(angle, size)
    assert turn(ball, angle) < 0.05
    assert speed(ball) == pytest.approx(size, rel=0.001)


def test_launch_is_exact_along_the_axes_and_even_between_them():
    ball = World(128, 64).add_ball(64, 32)
    for angle, velocity in {0: (100, 0), 90: (0, 100), 180: (-100, 0), -90: (0, -100)}.items():
        ball.launch(angle=angle, speed=100)
        assert (ball.vx, ball.vy) == velocity
    ball.launch(angle=-45, speed=100)
    assert ball.vx == -ball.vy > 0


@examples(50)
@given(rates, eighths(0, 128), eighths(0, 64), st.floats(-600, 600), st.floats(-600, 600))
def test_state_reads_back_with_its_fractions(rate, x, y, vx, vy):
    box = World(128, 64, rate).add_box(10, 10, 5, 3)
    box.x, box.y, box.vx, box.vy, box.elasticity = x, y, vx, vy, 0.25
    assert (box.x, box.y, box.width, box.height, box.elasticity) == (x, y, 5, 3, 0.25)
    assert (box.vx, box.vy) == pytest.approx((vx, vy), abs=0.002)


@pytest.mark.parametrize("losses", [{}, {"drag": 0.1}, {"braking": 1}])
@pytest.mark.parametrize("angle", range(0, 360, 45))
@pytest.mark.parametrize("collides", [False, True])
def test_a_speed_that_builds_up_is_capped(angle, losses, collides):
    world = World(1024, 1024, 25, polar(2000, angle), **losses)
    ball = world.add_ball(512, 512, collides=collides)
    world.add_ball(512, 100, collides=collides)
    for _ in range(30):
        ball.x = ball.y = 512
        world.step()
        assert max(abs(ball.vx), abs(ball.vy)) <= 24 * 25
    assert max(abs(ball.vx), abs(ball.vy)) == 24 * 25


def test_push_adds_to_the_velocity_whatever_the_mass():
    world = World(128, 64)
    for mass in (1, 2000):
        ball = world.add_ball(64, 32, vx=25, vy=-50, mass=mass)
        ball.push(50, 25)
        assert (ball.vx, ball.vy) == (75, -25)
        ball.push(1200, -1200)
        assert (ball.vx, ball.vy) == (1200, -1200)


def test_push_wakes_a_sleeper():
    world = World(128, 64, gravity=(0, 200), drag=1)
    ball = world.add_ball(64, 32)
    settle(world, 20)
    run(world, 50)
    ball.push(0, -100)
    assert not world.resting
    run(world, 10)
    assert ball.y < 50


@pytest.mark.parametrize("material", [RUBBER, STEEL, CLAY, Material(0.5, 0.16), Material(1, 16)])
@pytest.mark.parametrize("radius", [1, 4.5, 40])
def test_a_material_gives_bounce_and_mass(material, radius):
    world = World(128, 128)
    ball = world.add_ball(128 - radius, 64, radius, vx=100, material=material)
    assert ball.mass == pytest.approx(material.density * radius**2, rel=0.03)
    world.step()
    assert ball.vx == -100 * material.elasticity


def test_arguments_override_a_material():
    world = World(128, 64)
    ball = world.add_ball(64, 32, elasticity=0.25, mass=3, material=STEEL)
    assert (ball.elasticity, ball.mass) == (0.25, 3)
    assert world.add_box(9, 9, 4, 4, material=CLAY).elasticity == CLAY.elasticity
    assert world.add_ball(20, 20, 5).mass == 25


def test_the_named_materials_are_in_their_natural_order():
    assert RUBBER.elasticity > STEEL.elasticity > CLAY.elasticity
    assert STEEL.density > CLAY.density > RUBBER.density


@examples(60)
@given(st.lists(st.tuples(st.sampled_from("bbxrs"), st.integers(0, 40)), min_size=10, max_size=40))
def test_bodies_that_come_and_go_leave_the_others_alone(actions):
    """Each body has a twin in a world of its own."""

    def make():
        return World(128, 64, gravity=(30, 200), drag=1)

    def add(world, action, n):
        if action == "x":
            return world.add_box(20 + n, 20, 4 + n % 2, 4, n, -n, 0.25)
        return world.add_ball(20 + n, 20, 3 + n % 3, -n, n, 0.5, collides=False)

    world = make()
    twins = {}
    for action, n in actions:
        if action == "s":
            for each in [world] + [alone for alone, _ in twins.values()]:
                run(each, 2 * n)
        elif action != "r":
            alone = make()
            twins[add(world, action, n)] = alone, add(alone, action, n)
        elif twins:
            body = list(twins)[n % len(twins)]
            world.remove(body)
            del twins[body]
        assert world.bodies == list(twins)
        for body, (_, twin) in twins.items():
            assert state(body) == pytest.approx(state(twin), abs=0.5)


def test_a_removed_body_stays_readable_and_leaves_no_trace():
    world = World(128, 64, gravity=(0, 200))
    empty = world.checksum()
    ball = world.add_ball(64, 32, vx=30)
    run(world, 5)
    last = state(ball)
    world.remove(ball)
    world.remove(ball)
    run(world, 5)
    assert (state(ball), world.bodies, world.resting, world.checksum()) == (last, [], True, empty)


@pytest.mark.parametrize("name", ["x", "y", "vx", "vy", "elasticity", "launch", "push"])
def test_a_removed_body_refuses_changes(name):
    world = World(128, 64)
    ball = world.add_ball(64, 32)
    world.remove(ball)
    with pytest.raises(ValueError, match="removed"):
        getattr(ball, name)(1, 1) if name in ("launch", "push") else setattr(ball, name, 1)


def test_a_full_world_has_room_again_after_a_removal():
    world = World(128, 64)
    boxes = [world.add_box(9, 9, 2, 2) for _ in range(256)]
    full = world.checksum()
    for add in (world.add_ball, world.add_emitter):
        with pytest.raises(ValueError, match=r"0 to 256 bodies"):
            add(9, 9, 1)
    assert world.checksum() == full
    world.remove(boxes[7])
    assert world.add_ball(9, 9) is world.bodies[255]
