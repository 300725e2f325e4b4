"""One rule for every pair of things: two steps of gravity along the normal, and 1 px/s."""

import pytest

from contacts.support import listen, seeds, settle
from physics.support import polar, run
from tiltball import World

THINGS = ["ball", "peg", "wall", "edge", "rim"]


def heard(thing, pull, pace):
    """The hits of a ball that meets the thing at `pace`, with `pull` along its way."""
    world = World(200, 200, gravity=(pull, 0), round=thing == "rim")
    x = 196 if thing in ("edge", "rim") else 100
    if thing == "ball":
        world.add_ball(108, 100)
    elif thing == "peg":
        world.add_peg(107, 100, 3)
    elif thing == "wall":
        world.add_wall(104, 0, 104, 200)
    # Gravity speeds up both of two balls.
    world.add_ball(x, 100, vx=pace - (thing != "ball") * pull / world.rate)
    hits = listen(world)
    world.step()
    return [speed for _, _, speed in hits]


@pytest.mark.parametrize("thing", THINGS)
@pytest.mark.parametrize(("pull", "least"), [(1000, 40), (-1000, 40), (250, 10), (0, 1)])
def test_a_hit_is_faster_than_two_steps_of_gravity(thing, pull, least):
    assert heard(thing, pull, least * 0.9) == []
    assert heard(thing, pull, least + 1) == [least + 1]


@pytest.mark.parametrize(("pace", "due"), [(0.8, []), (1, [1]), (30, [30])])
@pytest.mark.parametrize("pull", [0, 1000])
def test_gravity_across_the_normal_hides_no_knock(pull, pace, due):
    world = World(200, 100, gravity=(0, pull))
    world.add_ball(40, 96)
    world.add_ball(48.25, 96, vx=-pace)
    hits = listen(world)
    run(world, 40)
    assert [speed for _, _, speed in hits] == due


@pytest.mark.parametrize("point", [(64, 0), (0, 32), (128, 64), (0, 0)])
@pytest.mark.parametrize("round", [False, True])
def test_a_ball_that_is_let_go_over_an_edge_hits_nothing(point, round):
    for gravity in ((0, 300), (300, 0), (-200, -200)):
        world = World(128, 64, gravity=gravity, round=round)
        world.add_ball(*point)
        hits = listen(world)
        world.step()
        assert hits == []


@seeds(6)
def test_a_ball_that_rolls_down_a_slope_is_silent(rng):
    world = World(512, 512, gravity=(0, rng.choice((50, 2000))))
    degrees = rng.uniform(1, 80)
    dx, dy = polar(400, degrees)
    world.add_wall(20, 20, 20 + dx, 20 + dy)
    dx, dy = polar(4, degrees - 90)
    world.add_ball(20 + dx, 20 + dy, elasticity=rng.choice((0, 1)))
    hits = listen(world)
    run(world, 20)
    assert hits == []


def test_a_knock_between_two_piles_is_heard():
    world = World(8, 400, gravity=(0, 200), drag=0.5)
    lower = [world.add_ball(4, y, elasticity=0) for y in (396, 388)]
    shelf = world.add_wall(0, 370, 8, 370)
    upper = [world.add_ball(4, y, elasticity=0) for y in (366, 358)]
    assert settle(world) is not None
    hits = listen(world)
    world.remove(shelf)
    run(world, 40)
    assert {*hits[0][:2]} == {lower[1], upper[0]}
    assert hits[0][2] == pytest.approx(68, abs=8)


@pytest.mark.parametrize("through_none", [False, True])
def test_a_listener_that_is_set_within_a_hit_hears_the_rest_of_the_step(through_none):
    world = World(128, 64)
    for y in (10, 30, 50):
        world.add_ball(123, y, vx=100)
    heard = []

    def first(*hit):
        heard.append("first")
        if through_none:
            world.on_hit = None
        world.on_hit = lambda *hit: heard.append("second")

    world.on_hit = first
    world.step()
    assert heard == ["first", "second", "second"]
