"""Boxes against balls, each other and every kind of surface."""

import math

import pymunk
import pytest

from boxes.support import corners, energy, listen, solid, tower
from contacts.guard import guarded
from contacts.support import fastest, place, seeds, settle
from physics import worlds
from physics.small_ints import run as on_micropython
from physics.support import polar, run
from tiltball import World


def in_pymunk(world, seconds):
    """Where its bodies would be by then, on its floor: x, y and angle."""
    space = pymunk.Space()
    space.gravity, space.iterations, space.collision_slop = world.gravity, 30, 0.02
    floor = pymunk.Segment(space.static_body, (0, world.height + 9), (999, world.height + 9), 9)
    twins = []
    for body in world.bodies:
        twin = pymunk.Body()
        twin.position, twin.velocity = place(body), (body.vx, body.vy)
        twin.angle, twin.angular_velocity = map(math.radians, (body.angle, body.angular_velocity))
        if hasattr(body, "radius"):
            shape = pymunk.Circle(twin, body.radius)
        else:
            shape = pymunk.Poly.create_box(twin, (body.width, body.height))
        shape.mass = body.mass
        # It takes the product of two, so each has the root. All here are alike.
        shape.friction = floor.friction = math.sqrt(body.friction)
        shape.elasticity = floor.elasticity = math.sqrt(body.elasticity)
        space.add(twin, shape)
        twins.append(twin)
    space.add(floor)
    for _ in range(round(seconds * 2000)):
        space.step(1 / 2000)
    return [(*twin.position, math.degrees(twin.angle)) for twin in twins]


def sliding(world):
    solid(world, 30, 195, 20, 10, 100)


def tipping(world):
    solid(world, 50, 200 - 15.45, 6, 30, angle=15, friction=0.8)


def landing_on_a_corner(world):
    solid(world, 50, 180, 24, 10, 30, angle=25)


def struck_off_centre(world):
    world.gravity = 0, 0
    solid(world, 100, 100, 8, 40, elasticity=0.5, friction=0)
    world.add_ball(70, 88, 5, 80, 0, 0.5, mass=50)


def corner_to_side(world):
    world.gravity = 0, 0
    solid(world, 100, 100, 10, 30, elasticity=0.5, friction=0.25)
    solid(world, 65, 92, 12, 12, 70, 0, 0.5, angle=30, friction=0.25)


def overhanging(world):
    solid(world, 50, 190, 20, 20)
    solid(world, 63, 177, 30, 6)


@pytest.mark.parametrize(
    "build", [sliding, tipping, landing_on_a_corner, struck_off_centre, corner_to_side, overhanging]
)
def test_it_moves_as_in_pymunk(build):
    world = World(300, 200, 120, (0, 200))
    build(world)
    expected = in_pymunk(world, 0.75)
    run(world, 90)
    for body, (x, y, angle) in zip(world.bodies, expected, strict=True):
        assert place(body) == pytest.approx((x, y), abs=1)
        assert abs((body.angle - angle + 180) % 360 - 180) < 4


@seeds(30)
def test_a_knock_keeps_momentum_and_adds_no_energy(rng):
    world = World(400, 400)
    bounce, friction = rng.choice((0, 0.5, 1)), rng.choice((0, 0.5))
    one = solid(world, 200, 200, 10, 30, 0, 0, bounce, angle=rng.uniform(0, 180), friction=friction)
    motion = (160, 200 + rng.uniform(-4, 4), 12, 8, rng.uniform(100, 400), 0, bounce)
    other = solid(world, *motion, angle=rng.uniform(0, 180), friction=friction)
    before, momentum = energy(world, world.bodies), other.mass * other.vx
    run(world, 18)
    assert one.vx > 0 and energy(world, world.bodies) < 1.02 * before
    assert one.mass * one.vx + other.mass * other.vx == pytest.approx(momentum, rel=0.01)


def test_each_hit_is_reported_once_with_its_speed():
    world = World(200, 100)
    box = solid(world, 20, 50, vx=100, elasticity=1, mass=16)
    ball = world.add_ball(60, 50, elasticity=1)
    other = solid(world, 100, 50, elasticity=1, mass=16)
    wall = world.add_wall(150, 0, 150, 100, 0.5)
    hits = listen(world)
    run(world, 60)
    assert [{a, b} for a, b, _ in hits] == [{box, ball}, {ball, other}, {other, wall}]
    assert [speed for _, _, speed in hits] == pytest.approx([100] * 3, abs=2)
    assert (box.vx, ball.vx, other.vx) == pytest.approx((0, 0, -50), abs=2)


def test_it_hits_edges_the_rim_pegs_and_regions():
    for is_round, edge in ((False, "right"), (True, "rim")):
        world = World(100, 100, round=is_round)
        box = solid(world, 50, 50, vx=100, elasticity=0.5, friction=0)
        region, peg = world.add_region(70, 50, 4, 4), world.add_peg(30, 50, 4, kick=200)
        hits = listen(world)
        while len(hits) < 4:
            world.step()
        assert [other for _, other, _ in hits] == [region, edge, region, peg]
        assert box.vx == pytest.approx(200, abs=3)


@pytest.mark.parametrize("speed", [20, 200, 900])
def test_it_slides_over_the_seams_of_walls_and_boxes_without_a_jolt(speed):
    world = World(1000, 64, gravity=(0, 200))
    for x in range(0, 200, 20):
        world.add_wall(x, 54, x + 20, 54)
        solid(world, 210 + x, 59, 20)
    box = solid(world, 200 - speed / 5, 49, vx=speed, friction=0)
    run(world, 10)
    ball = world.add_ball(200 - speed / 5 - 14, 50, vx=speed)
    run(world, 10)
    assert (box.vx, box.vy, ball.vx, ball.vy) == pytest.approx((speed, 0, speed, 0), abs=2)


@seeds(120)
def test_none_passes_through_a_wall(rng):
    world = World(400, 400, rng.choice((25, 60)), polar(rng.choice((0, 1000)), 0))
    slant = rng.uniform(50, 130)
    (dx, dy), (nx, ny) = polar(260, slant), polar(1, slant - 90)
    world.add_wall(200 - dx, 200 - dy, 200 + dx, 200 + dy, thickness=rng.choice((0, 3)))
    for y in (150, 200, 250):
        size = rng.choice((2, 6, 40)), rng.choice((2, 10))
        box = solid(world, 100, y, *size, elasticity=rng.random(), angle=rng.uniform(0, 180))
        heading = rng.uniform(-40, 40)
        box.launch(heading, min(24, fastest(heading)) * world.rate)
        box.angular_velocity = rng.uniform(-60, 60) * world.rate
    for _ in range(40):
        world.step()
        assert all((box.x - 200) * nx + (box.y - 200) * ny < 0 for box in world.bodies)


@seeds(60)
def test_the_fastest_ball_does_not_pass_through_the_thinnest_box(rng):
    world = World(400, 400)
    plank = solid(world, 200, 200, 2, 120, angle=rng.uniform(-30, 30), mass=2000)
    ball = world.add_ball(rng.uniform(100, 124), rng.uniform(190, 210), 1, 1200)
    run(world, 6)
    nx, ny = polar(1, plank.angle)
    assert (ball.x - plank.x) * nx + (ball.y - plank.y) * ny < -1.5


def test_a_moving_wall_lifts_and_carries_it_and_a_turning_one_tips_it():
    world = World(200, 200, gravity=(0, 300))
    lift = world.add_wall(20, 150, 80, 150, thickness=4)
    box = solid(world, 50, 143, 16, friction=1)
    assert settle(world) is not None
    for step in range(100):
        lift.move_to(50 + step / 2, 150 - step / 2)
        world.step()
    assert place(box) == pytest.approx((lift.x, lift.y - 7), abs=1.5)
    assert settle(world) is not None
    lift.turn_to(20, 20)
    run(world, 60)
    assert box.angle == pytest.approx(20, abs=1) and box.touching() == [lift]


def test_it_jumps_through_a_one_way_wall_and_lands_on_it():
    paths = []
    for with_wall in (False, True):
        world = World(100, 200, gravity=(0, 300))
        box = solid(world, 50, 180, vy=-220)
        if with_wall:
            world.add_wall(20, 140, 80, 140, one_way=True)
        paths.append([world.step() or place(box) for _ in range(40)])
    assert paths[0] == paths[1]
    assert settle(world) is not None and box.y == pytest.approx(135, abs=0.25)


def test_touching_lists_all_that_is_within_half_a_pixel_and_changes_nothing():
    world = World(100, 100)
    box, above = tower(world, 5, 2)
    ball, peg = world.add_ball(14.25, 96), world.add_peg(5, 77.75, 2)
    world.add_wall(11, 70, 11, 88)
    box.vx = 500
    before = world.checksum()
    assert set(box.touching()) == {above, ball, "left", "bottom"}
    assert set(above.touching()) == {box, peg, "left"}
    assert set(ball.touching()) == {box, "bottom"}
    assert world.checksum() == before


@pytest.mark.parametrize("joint", ["add_rod", "add_rope", "add_spring"])
def test_it_hangs_from_a_joint_and_bears_another(joint):
    world = World(100, 200, gravity=(0, 200), drag=1)
    tray = solid(world, 50, 60, 30, 4)
    getattr(world, joint)(tray, (50, 20))
    load = solid(world, 50, 55, 6, 6)
    run(world, 150)
    assert tray.y == pytest.approx(60, abs=3 if joint == "add_spring" else 0.5)
    assert load.y == pytest.approx(tray.y - 5, abs=0.25)


def test_its_properties_read_as_written():
    world = World(100, 100)
    box = world.add_box(50, 50, 20, 10, collides=True, angle=30)
    assert (box.width, box.height, box.friction, box.collides) == (20, 10, 0.5, True)
    assert (box.angle, box.mass) == pytest.approx((30, 200 / math.pi), abs=0.01)
    box.angular_velocity, box.drag = 90, 0
    run(world, 50)
    assert box.angle == pytest.approx(120, abs=0.1) and not world.resting
    world.remove(box)
    assert box.angle == pytest.approx(120, abs=0.1) and len(corners(box)) == 4


def test_a_bad_argument_is_named_and_changes_nothing():
    world = World(300, 300)
    before = world.checksum()
    for name, value in [("width", 1), ("angle", "9"), ("mass", 0), ("friction", 2)]:
        with pytest.raises(ValueError, match="^" + name):
            solid(world, 50, 50, **{name: value})
    with pytest.raises(ValueError, match=r"^diagonal.* 200"):
        solid(world, 50, 50, 150, 150)
    with pytest.raises(ValueError, match="only for a box with collides=True"):
        world.add_box(50, 50, 9, 9, angle=5)
    assert world.checksum() == before
    with pytest.raises(ValueError, match="cannot be changed for a box"):
        solid(world, 50, 50).collides = False


@seeds(100)
def test_nothing_overflows_or_escapes_at_the_limits(rng):
    world, steer = worlds.extreme_boxes(rng.randrange(1 << 30), guarded.World)
    worlds.play((world, steer), 29)
    assert all(0 <= body.x <= world.width and 0 <= body.y <= world.height for body in world.bodies)


def test_nothing_is_allocated_at_the_limits():
    expected = [worlds.play(worlds.extreme_boxes(seed), 20) for seed in range(12)]
    program = "from worlds import *\nprint([play(extreme_boxes(n), 20) for n in range(12)])"
    assert on_micropython(program).output.strip() == str(expected)


@pytest.mark.parametrize("join", ["add_rod", "add_spring"])
def test_a_joint_that_holds_a_body_inside_a_box_does_not_drive_the_two(join):
    world = World(400, 200)
    box, ball = solid(world, 200, 100, 20, 20), world.add_ball(213, 100, 4)
    joint = getattr(world, join)(box, ball)
    run(world, 100)
    assert (place(box), place(ball), box.angle) == ((200, 100), (213, 100), 0)
    world.remove(joint)
    run(world, 100)
    assert ball.x - box.x > 13.9


@pytest.mark.parametrize(("width", "speed", "angle"), [(40, 200, 10), (27, 88, 8), (49, 107, 6)])
def test_a_plank_that_bounces_on_one_end_and_then_the_other_gains_no_energy(width, speed, angle):
    world = World(240, 240)
    plank = solid(world, 120, 215, width, 4, vy=speed, elasticity=1, angle=angle, friction=0)
    before = energy(world, [plank])
    run(world, 30)
    assert plank.vy < 0 and energy(world, [plank]) < 1.02 * before
