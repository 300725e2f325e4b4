"""Walls that share a pivot, one-way walls, and regions that move."""

import math

import pytest

from contacts.support import at, listen, place, scatter, seeds, settle, side
from physics.support import THOROUGH, polar, run
from tiltball import World


def drum(world, sides, speed, size=50):
    middle = (world.width / 2, world.height / 2)
    corners = [at(middle, size, 10 + 360 * n / sides) for n in range(sides + 1)]
    walls = [world.add_wall(*corners[n], *corners[n + 1], pivot=middle) for n in range(sides)]
    for wall in walls:
        wall.spin(speed)
    return walls


def ends(wall):
    state = wall._state
    return [value / 2**15 for value in (state.x1, state.y1, state.x2, state.y2)]


def test_a_drum_stays_joined_for_an_hour():
    world = World(128, 128, 25)
    walls = drum(world, 5, 77.7)
    run(world, 25 * (3600 if THOROUGH else 300))
    for wall, following in zip(walls, walls[1:] + walls[:1], strict=True):
        assert math.dist(ends(wall)[2:], ends(following)[:2]) < 0.05
        assert math.dist(ends(wall)[:2], (64, 64)) == pytest.approx(50, abs=0.05)


@seeds(24)
def test_a_drum_lets_nothing_out_at_its_joints(rng):
    world = World(128, 128, rng.choice((25, 60)))
    walls = drum(world, rng.choice((3, 4, 6, 8)), rng.uniform(-300, 300))
    radii = [rng.choice((1, 2, 4)) for _ in range(6)]

    def is_inside(point, radius):
        return math.dist(point, (64, 64)) + radius < 24

    balls = scatter(world, rng, radii, 200, allowed=is_inside, friction=rng.choice((0, 1)))
    for step in range(300):
        if step % 40 == 0:
            world.gravity = polar(rng.choice((200, 1000)), rng.uniform(0, 360))
        world.step()
        assert all(side(place(ball), ends(wall)) for ball in balls for wall in walls)


@pytest.mark.parametrize(("friction", "least", "most"), [(0, -3, 3), (1, 15, 99)])
def test_a_drum_carries_only_what_grips_it(friction, least, most):
    world = World(128, 128, 50, (0, 200), drag=1)
    drum(world, 24, -40)
    box = world.add_box(64, 108, 16, 6, collides=True, friction=friction, elasticity=0)
    run(world, 100)
    assert least < sum(world.step() or box.x - 64 for _ in range(100)) / 100 < most


def test_a_wall_goes_round_a_pivot_that_is_off_its_line():
    world = World(100, 100)
    wall = world.add_wall(40, 20, 60, 20, pivot=(50, 50))
    wall.turn_to(90, 90)
    run(world, 55)
    assert ends(wall) == pytest.approx([80, 40, 80, 60], abs=0.02)


@pytest.mark.parametrize("thickness", [0, 6])
@seeds(12)
def test_a_ball_jumps_through_a_one_way_wall_without_a_jolt_and_lands(thickness, rng):
    x, radius, rate = rng.uniform(25, 75), rng.uniform(1, 8), rng.choice((25, 60))
    paths = []
    for has_wall in (False, True):
        world = World(100, 200, rate, (0, 300))
        ball = world.add_ball(x, 180, radius, 0, -220, 0.25)
        if has_wall:
            wall = world.add_wall(20, 140, 80, 140, thickness=thickness, one_way=True)
        hits = listen(world)
        paths.append([world.step() or place(ball) for _ in range(rate * 3 // 4)])
    assert paths[0] == paths[1] and not hits
    assert settle(world) is not None and ball.touching() == [wall]
    assert ball.y == pytest.approx(140 - thickness / 2 - radius, abs=0.05)


def test_a_jump_that_does_not_clear_it_falls_back():
    world = World(100, 200, gravity=(0, 300))
    world.add_wall(20, 140, 80, 140, one_way=True)
    ball = world.add_ball(50, 180, 4, 0, -160, 0)
    assert 137 < min(world.step() or ball.y for _ in range(50)) < 140
    assert settle(world) is not None and ball.y == 196


@pytest.mark.parametrize("heading", range(0, 360, 45))
def test_it_is_solid_from_the_left_of_its_way(heading):
    for start, passes in ((heading - 90, False), (heading + 90, True)):
        world = World(200, 200)
        line = (*at((100, 100), -40, heading), *at((100, 100), 40, heading))
        world.add_wall(*line, one_way=True)
        ball = world.add_ball(*at((100, 100), 30, start))
        was_on = side(place(ball), line)
        ball.launch(start + 180, 500)
        run(world, 6)
        assert (side(place(ball), line) != was_on) == passes


def test_a_one_way_wall_bears_a_pile_and_lifts_it():
    world = World(40, 200, gravity=(0, 200), drag=0.5)
    lift = world.add_wall(-5, 150, 45, 150, one_way=True)
    balls = [world.add_ball(5 + n % 4 * 10, 140 - n // 4 * 9, elasticity=0.3) for n in range(12)]
    assert settle(world) is not None
    for step in range(60):
        lift.move_to(20, 150 - step / 2)
        world.step()
    assert settle(world) is not None and max(ball.y for ball in balls) < lift.y - 3.5


def test_a_region_reports_the_ball_that_it_is_moved_over_once():
    world = World(100, 100)
    ball, region = world.add_ball(50, 50), world.add_region(10, 50, radius=6)
    hits = listen(world)
    for x in range(12, 90, 2):
        region.move_to(x, 50)
        world.step()
        assert (region.x, region.contains(ball)) == (x, abs(x - 50) <= 6)
    assert hits == [(ball, region, 100)]


@pytest.mark.parametrize(("start", "speed", "count"), [(450, 60, 1), (550, -60, 1), (491, 30, 0)])
def test_a_region_and_a_ball_that_both_move_meet_once(start, speed, count):
    world = World(1000, 200)
    world.add_ball(500, 100, vx=30)
    region = world.add_region(start, 100, 20, 20)
    hits = listen(world)
    for _ in range(160):
        region.move_to(region.x + speed / 50, 100)
        world.step()
    assert [hit[2] for hit in hits] == [abs(speed - 30)] * count


def test_a_ball_enters_a_region_where_that_now_is():
    world = World(100, 100)
    ball, region = world.add_ball(10, 20, vx=100, elasticity=0), world.add_region(50, 20, 8, 8)
    region.move_to(50, 80)
    other = world.add_ball(10, 80, vx=100)
    hits = listen(world)
    run(world, 30)
    assert hits == [(other, region, 100)] and ball.x > 60


def test_a_bad_argument_is_named_and_changes_nothing():
    world = World(100, 100)
    region = world.add_region(50, 50, 8, 8)
    before = world.checksum()
    for message, refused in (
        ("^x of the pivot", lambda: world.add_wall(0, 0, 9, 9, pivot=(999, 0))),
        ("^pivot", lambda: world.add_wall(0, 0, 9, 9, pivot=(1, 2, 3))),
        ("two different ends", lambda: world.add_wall(9, 9, 9, 9, one_way=True)),
        ("^y", lambda: region.move_to(9, None)),
    ):
        with pytest.raises(ValueError, match=message):
            refused()
    assert world.checksum() == before
