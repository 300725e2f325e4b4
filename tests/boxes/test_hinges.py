"""Hinges, and their motors."""

import math

import pytest

from boxes.support import energy, point_of, solid
from contacts.support import place, seeds, settle
from physics.support import polar, run
from tiltball import World


@pytest.mark.parametrize(("links", "rate"), [(1, 25), (2, 25), (1, 60), (2, 60), (4, 60)])
def test_a_chain_of_planks_holds_its_points_and_gains_no_energy(links, rate):
    world = World(300, 300, rate, (0, 200))
    planks = [None]
    for n in range(links):
        planks.append(solid(world, 162 + 24 * n, 100, 24, 4))
        world.add_hinge(planks[-1], planks[-2], 150 + 24 * n, 100)
    planks.pop(0)
    start = energy(world, planks)
    fall = planks[0].mass * 200 * 12 * links**2  # from level to hanging
    energies = []
    for _ in range(20 * rate):
        world.step()
        ends = [(150, 100)] + [point_of(plank, 12, 0) for plank in planks]
        assert max(map(math.dist, ends, [point_of(plank, -12, 0) for plank in planks])) < 0.5
        energies.append((energy(world, planks) - start) / fall)
    # Within a swing, whole steps show it a little high and low by turns.
    means = [sum(energies[at : at + 4 * rate]) / (4 * rate) for at in range(0, 20 * rate, 4 * rate)]
    assert max(means) < 0.01 and (links > 1 or min(means) > -0.03)


def test_a_ball_swings_about_a_point_off_its_centre_with_the_textbooks_period():
    world = World(100, 100, 60, (0, 200))
    ball = world.add_ball(*(50 + part for part in polar(15, 80)), 10)
    world.add_hinge(ball, None, 50, 50)
    sides = [world.step() or ball.x > 50 for _ in range(600)]
    crossings = [step for step in range(1, 600) if sides[step] and not sides[step - 1]]
    period = (crossings[-1] - crossings[0]) / (len(crossings) - 1) / 60
    assert period == pytest.approx(2 * math.pi * math.sqrt((50 + 225) / (200 * 15)), rel=0.01)


@pytest.mark.parametrize(("arm", "sign"), [(19, -1), (20, 0), (21, 1)])
def test_a_seesaw_balances_by_the_law_of_the_lever(arm, sign):
    world = World(200, 200, gravity=(0, 200))
    plank = solid(world, 100, 100, 100, 4, friction=1)
    world.add_hinge(plank, None, 100, 100)
    solid(world, 60, 95, 6, 6, mass=30)
    solid(world, 100 + arm, 95, 6, 6, mass=60)
    run(world, 50)
    assert plank.angle * sign > 1.5 if sign else abs(plank.angle) < 0.5


def cart_on_a_slope(strength):
    world = World(600, 100, 30, polar(200, 110), contacts=False)
    world.add_wall(0, 80, 600, 80)
    cart = solid(world, 200, 70, 24, 6, mass=50)
    for x in (190, 210):
        wheel = world.add_ball(x, 75, 5, elasticity=0, friction=1)
        world.add_hinge(wheel, cart, x, 75).drive(360, strength)
    run(world, 90)
    return cart


def test_driven_wheels_pull_a_cart_up_a_slope_unless_they_are_too_weak():
    # The torque that holds 100 on the slope, over the two wheels' own inertia.
    needed = math.degrees(100 * 200 * math.sin(math.radians(20)) * 5 / (2 * 25 * 5**2 / 2))
    assert cart_on_a_slope(3 * needed).vx == pytest.approx(2 * math.pi * 5, rel=0.03)
    assert cart_on_a_slope(1.05 * needed).x > 205
    assert cart_on_a_slope(0.95 * needed).x < 195


@pytest.mark.parametrize("rate", [25, 120])
def test_a_motor_speeds_a_body_up_by_its_strength_and_zero_frees_it(rate):
    world = World(100, 100, rate)
    box = solid(world, 50, 50, 30, 6)
    hinge = world.add_hinge(box, None, 50, 50)
    settle(world)
    hinge.drive(-300, 100)
    run(world, rate)
    assert box.angular_velocity == pytest.approx(-100, rel=0.04)
    run(world, 3 * rate)
    assert box.angular_velocity == pytest.approx(-300, rel=0.01)
    hinge.drive(0, 0)
    run(world, rate)
    assert box.angular_velocity == pytest.approx(-300, rel=0.01)
    hinge.drive(2, 5000)
    run(world, 5 * rate)
    assert box.angular_velocity == pytest.approx(2, abs=0.3)
    hinge.drive(0, 5000)
    assert settle(world) is not None and place(box) == pytest.approx((50, 50), abs=0.01)


@seeds(12)
def test_a_motor_turns_two_free_bodies_against_each_other(rng):
    world = World(200, 200)
    box = solid(world, 100, 100, rng.randint(10, 40), 8)
    ball = world.add_ball(100, 100, rng.randint(5, 12))
    a, b = rng.sample([box, ball], 2)
    world.add_hinge(a, b, 100, 100).drive(200, 50_000)
    run(world, 25)
    assert a.angular_velocity - b.angular_velocity == pytest.approx(200, rel=0.01)
    turning = box.mass * (box.width**2 + 64) / 12 * box.angular_velocity
    assert turning == pytest.approx(
        -ball.mass * ball.radius**2 / 2 * ball.angular_velocity, rel=0.03
    )


def test_two_hinged_balls_pass_through_each_other_until_the_hinge_goes():
    world = World(100, 100)
    a, b = world.add_ball(48, 50), world.add_ball(52, 50)
    hinge = world.add_hinge(a, b, 50, 50)
    run(world, 20)
    assert (a.x, b.x) == (48, 52)
    world.remove(hinge)
    run(world, 20)
    assert b.x - a.x > 7.5


def test_a_hinge_goes_with_either_of_its_bodies():
    world = World(100, 100, gravity=(0, 200))
    a, b = solid(world, 50, 20), solid(world, 50, 30)
    world.add_hinge(a, None, 50, 15)
    hinge = world.add_hinge(a, b, 50, 25)
    assert settle(world) is not None
    world.remove(a)
    assert settle(world) is not None and b.y == pytest.approx(95, abs=0.25)
    with pytest.raises(ValueError, match="hinge was removed"):
        hinge.drive(1, 1)


def test_a_bad_argument_is_named_and_changes_nothing():
    world = World(100, 100)
    ball, box, ghost = world.add_ball(20, 20), solid(world, 30, 20), world.add_box(9, 9, 4, 4)
    hinge = world.add_hinge(ball, box, 24, 20)
    foreign = World(100, 100).add_ball(20, 20)
    before = world.checksum()
    bad = [("^a must", (a, box, 24, 20)) for a in (ghost, foreign, None, (1, 2))]
    bad += [("^b must", (ball, b, 24, 20)) for b in (ghost, foreign, ball, (1, 2))]
    bad += [("^x must", (ball, None, "9", 20)), ("within 8 px", (ball, None, 29, 20))]
    for message, arguments in bad:
        with pytest.raises(ValueError, match=message):
            world.add_hinge(*arguments)
    for message, arguments in [("^speed.* 3000", (3001, 1)), ("^strength", (1, -1))]:
        with pytest.raises(ValueError, match=message):
            hinge.drive(*arguments)
    assert world.checksum() == before


@pytest.mark.parametrize("rate", [25, 50])
@pytest.mark.parametrize("joint", ["add_rod", "add_rope"])
def test_a_box_that_hangs_by_a_small_hinged_ball_comes_to_rest(joint, rate):
    world = World(240, 240, rate, (0, 200), drag=1)
    box, ball = solid(world, 120, 110, 20, 20), world.add_ball(120, 100, 4)
    world.add_hinge(ball, box, 120, 100)
    getattr(world, joint)(ball, (120, 60))
    assert settle(world, 15) is not None and box.y == pytest.approx(110, abs=0.25)


def test_a_balls_angle_keeps_step_with_its_swing():
    world = World(240, 240, 25, (0, 200))
    ball = world.add_ball(120, 120, 10)
    world.add_hinge(ball, None, 102, 120)
    for _ in range(100):
        world.step()
        assert math.dist(point_of(ball, -18, 0), (102, 120)) < 0.5


def test_a_weak_motor_has_its_strength():
    world = World(100, 100, 120)
    ball = world.add_ball(50, 50, 4)
    world.add_hinge(ball, None, 50, 50).drive(3000, 30)
    run(world, 600)
    assert ball.angular_velocity == pytest.approx(150, rel=0.06)


@pytest.mark.parametrize("first_to_go", [0, 1])
def test_two_balls_with_a_hinge_and_a_spring_pass_until_both_have_gone(first_to_go):
    world = World(100, 100)
    one, other = world.add_ball(50, 50, 6), world.add_ball(54, 50, 6)
    ties = [world.add_hinge(one, other, 52, 50), world.add_spring(one, other)]
    while ties:
        run(world, 20)
        assert (one.x, other.x) == (50, 54)
        world.remove(ties.pop(-first_to_go))
    run(world, 50)
    assert other.x - one.x > 11.5
