"""Particles."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from physics.support import angles, examples, polar, rates, run, state
from tiltball import World

NOZZLE = (400, 295)


def fountain(gravity=(0, 1800), count=20, seed=0):
    """At 60 Hz: vx from -2 to 2 and vy from -21 to -7 px a step, under 0.5 px a step squared."""
    world = World(800, 300, 60, gravity)
    options = {"vx": (-120, 120), "vy": (-1260, -420), "open_top": True, "seed": seed}
    return world, world.add_emitter(*NOZZLE, count, radius=5, **options)


def test_the_fountain_fills_its_ranges():
    world, drops = fountain(count=250)
    assert drops.positions == [NOZZLE] * 250
    world.step()
    vx = [x - NOZZLE[0] for x, _ in drops.positions]
    vy = [y - NOZZLE[1] - 0.5 for _, y in drops.positions]
    assert -2 <= min(vx) < -1.9 and 1.9 < max(vx) < 2
    assert -21 <= min(vy) < -20.6 and -7.4 < max(vy) <= -7


@pytest.mark.parametrize("sideways", [0, 900, -900])
def test_a_drop_flies_freely_until_it_passes_a_side_or_the_floor(sideways):
    world, drops = fountain((sideways, 1800))
    paths = [[NOZZLE] for _ in range(20)]
    highest, restarts = 300, 0
    for _ in range(400):
        world.step()
        for path, place in zip(paths, drops.positions, strict=True):
            if len(path) > 1:
                (x0, y0), (x1, y1) = path[-2:]
                x, y = 2 * x1 - x0 + sideways / 3600, 2 * y1 - y0 + 0.5
                inside = 5 <= x <= 795 and y <= 295
                assert place == ((x, y) if inside else NOZZLE)
                if not inside:
                    path.clear()
                    restarts += 1
            path.append(place)
            highest = min(highest, place[1])
    assert highest < -50
    assert restarts > 80


@examples(30)
@given(st.sampled_from([0, 1, 100, 2000]), angles)
def test_drops_come_back_under_any_gravity(pull, down):
    world, drops = fountain(polar(pull, down))
    away = [0] * 20
    for _ in range(300):
        world.step()
        away = [0 if at == NOZZLE else n + 1 for n, at in zip(away, drops.positions, strict=True)]
        assert max(away) < 2 * 60
    assert not world.resting


@pytest.mark.parametrize("down", [-100, 0, 10])
def test_drops_that_gravity_cannot_bring_back_start_again(down):
    world, drops = fountain((0, down))
    for _ in range(200):
        world.step()
        assert min(y for _, y in drops.positions) >= -5 - max(0, down) * 2**2 / 8 - 0.1


def test_a_closed_top_ends_a_particle():
    world = World(128, 64)
    sparks = world.add_emitter(64, 10, 1, vy=-100, repeat=False)
    sparks.burst()
    run(world, 4)
    assert sparks.positions == [(64, 2)]
    world.step()
    assert sparks.positions == []


def test_a_seed_decides_the_spray():
    def spray(seed):
        world, drops = fountain(seed=seed)
        run(world, 100)
        return drops.positions

    assert spray(1) == spray(1) != spray(2)


def test_a_burst_sends_out_only_those_that_wait():
    world = World(256, 256)
    sparks = world.add_emitter(128, 128, 10, vx=50, repeat=False)
    assert (sparks.flying, sparks.positions, world.resting) == (0, [], True)
    sparks.burst(0)
    sparks.burst(3)
    assert (sparks.flying, world.resting) == (3, False)
    world.step()
    sparks.move_to(20, 30)
    sparks.burst()
    sparks.burst()
    assert sparks.flying == 10
    assert sorted(sparks.positions) == [(20, 30)] * 7 + [(129, 128)] * 3


def test_speed_and_angle_make_a_fan():
    world = World(256, 256)
    sparks = world.add_emitter(128, 128, 200, vx=50, speed=(100, 200), angle=(-120, -60))
    world.step()
    moves = [(x - 129, y - 128) for x, y in sparks.positions]
    sizes = sorted(math.hypot(x, y) for x, y in moves)
    headings = sorted(math.degrees(math.atan2(y, x)) for x, y in moves)
    assert (sizes[0], sizes[-1]) == pytest.approx((2, 4), abs=0.05)
    assert (headings[0], headings[-1]) == pytest.approx((-120, -60), abs=1.5)


@examples(40)
@given(rates, st.floats(0.05, 3))
def test_a_particle_lasts_for_its_life(rate, life):
    world = World(128, 64, rate)
    sparks = world.add_emitter(64, 32, 3, vx=5, life=life, repeat=False)
    for _ in range(2):
        sparks.burst()
        run(world, round(life * rate) - 1)
        assert sparks.flying == 3
        world.step()
        assert (sparks.flying, sparks.positions, world.resting) == (0, [], True)


def test_lives_are_spread_over_their_range():
    world = World(128, 64)
    sparks = world.add_emitter(64, 32, 200, life=(1, 2), repeat=False)
    sparks.burst()
    run(world, 49)
    assert sparks.flying == 200
    run(world, 26)
    assert 75 < sparks.flying == len(sparks.positions) < 125
    run(world, 25)
    assert sparks.flying == 0


def test_particles_may_have_their_own_drag():
    world = World(128, 64, drag=10)
    own = world.add_emitter(10, 32, 1, vx=100, drag=0)
    usual = world.add_emitter(10, 32, 1, vx=100)
    world.step()
    assert (own.positions[0][0], usual.positions[0][0]) == pytest.approx((12, 11.6), abs=0.001)


@pytest.mark.parametrize("is_round", [False, True])
@pytest.mark.parametrize("place", [(0, 0), (64, 128), (128, 64), (128, 128), (10, 120)])
def test_a_nozzle_at_the_edge_still_sprays(place, is_round):
    world = World(128, 128, round=is_round)
    sparks = world.add_emitter(*place, 100, radius=3, speed=20, repeat=False)
    sparks.burst()
    run(world, 10)
    assert sparks.flying >= 15
    for x, y in sparks.positions:
        assert (math.hypot if is_round else max)(abs(x - 64), abs(y - 64)) <= 61.01


def test_particles_meet_nothing_and_report_nothing():
    world = World(128, 64)
    hits = []
    world.on_hit = lambda *hit: hits.append(hit)
    balls = [world.add_ball(30, 32), world.add_ball(50, 32)]
    world.add_wall(70, 0, 70, 64)
    sparks = world.add_emitter(10, 32, 1, vx=100)
    run(world, 50)
    assert sparks.positions == [(110, 32)]
    run(world, 50)
    assert (hits, world.bodies, state(balls[0])) == ([], balls, (30, 32, 0, 0))


def test_a_removed_emitter_leaves_no_trace():
    world, drops = fountain(count=255)
    ball = world.add_ball(50, 50)
    twin = World(800, 300, 60, (0, 1800))
    twin.add_ball(50, 50)
    run(world, 10)
    world.remove(drops)
    run(world, 10)
    run(twin, 20)
    assert (drops.flying, drops.positions, world.bodies) == (0, [], [ball])
    assert world.checksum() == twin.checksum()
    for change in (drops.burst, lambda: drops.move_to(1, 1)):
        with pytest.raises(ValueError, match="removed"):
            change()
    assert world.add_emitter(9, 9, 255).flying == 255
