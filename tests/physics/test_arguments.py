"""A bad argument is named with its range, and changes nothing."""

import math
import re
from types import SimpleNamespace

import pytest

from physics.support import run
from tiltball import Material, Random, World

NOT_NUMBERS = [math.nan, math.inf, -math.inf, 10**400, "4", b"4", 1j, [], (1, 2, 3), object()]


def scene():
    world = World(128, 64, gravity=(10, 200), drag=0.5)
    return SimpleNamespace(
        world=world,
        ball=world.add_ball(20, 20, vx=30),
        box=world.add_box(60, 20, 8, 6, vy=-20),
        emitter=world.add_emitter(64, 32, 4, speed=(10, 40), repeat=False),
        World=World,
        Material=Material,
        Random=Random,
    )


def call(target, **good):
    def attempt(things, name, value):
        owner, _, method = target.rpartition(".")
        getattr(getattr(things, owner) if owner else things, method)(**good | {name: value})

    return attempt


def write(owner):
    return lambda things, name, value: setattr(getattr(things, owner), name, value)


PLACE = {"x": (0, 128), "y": (0, 64)}
VELOCITY = {"vx": (-1200, 1200), "vy": (-1200, 1200)}
LOSSES = {"drag": (0, 10), "braking": (0, 2000)}
BOUNCE = {"elasticity": (0, 1)}
BODY = PLACE | VELOCITY | BOUNCE
ANGLE = {"angle": (-36000, 36000), "speed": (0, 1200)}
GRAVITY = {"gravity": (-2000, 2000)}
WAYS = {
    "World": (
        call("World", width=128, height=64),
        {"width": (2, 1024), "height": (2, 1024), "rate": (25, 120)} | LOSSES,
    ),
    "World gravity": (lambda things, _, value: World(9, 9, gravity=(value, 0)), GRAVITY),
    "world": (write("world"), LOSSES),
    "drag y": (lambda things, _, y: setattr(things.world, "drag", (1, y)), {"drag": (0, 10)}),
    "gravity x": (lambda things, _, x: setattr(things.world, "gravity", (x, 5)), GRAVITY),
    "gravity y": (lambda things, _, y: things.world.set_gravity(5, y), GRAVITY),
    "add_ball": (
        call("world.add_ball", x=9, y=9),
        BODY | LOSSES | {"radius": (1, 32), "mass": (1, 2000)},
    ),
    "add_box": (
        call("world.add_box", x=9, y=9, width=4, height=4),
        BODY | LOSSES | {"width": (1, 128), "height": (1, 64)},
    ),
    "add_peg": (
        call("world.add_peg", x=9, y=9, radius=2),
        {"x": (-64, 192), "y": (-64, 128), "radius": (0.5, 40)} | BOUNCE,
    ),
    "add_wall": (
        call("world.add_wall", x1=1, y1=1, x2=9, y2=9),
        {"x1": (-64, 192), "y2": (-64, 128), "thickness": (0, 80)} | BOUNCE,
    ),
    "add_region": (
        call("world.add_region", x=9, y=9, width=4, height=4),
        {"x": (-64, 192), "width": (1, 1024), "height": (1, 1024)},
    ),
    "add_emitter": (
        call("world.add_emitter", x=9, y=9, count=3),
        PLACE
        | VELOCITY
        | ANGLE
        | {"count": (1, 250), "radius": (0.5, 32), "life": (0.05, 60), "drag": (0, 10)}
        | {"seed": (0, 2**30 - 1)},
    ),
    "ball": (write("ball"), BODY),
    "box": (write("box"), BODY),
    "launch": (call("ball.launch", angle=10, speed=10), ANGLE),
    "push": (call("ball.push", vx=10, vy=10), VELOCITY),
    "move_to": (call("emitter.move_to", x=9, y=9), PLACE),
    "burst": (call("emitter.burst"), {"count": (0, 256)}),
    "Material": (call("Material", elasticity=1), BOUNCE | {"density": (0.125, 16)}),
    "Random": (call("Random"), {"seed": (0, 2**30 - 1)}),
}
every_argument = pytest.mark.parametrize(
    ("attempt", "name", "low", "high"),
    [
        pytest.param(attempt, name, *limits, id=f"{way}-{name}")
        for way, (attempt, arguments) in WAYS.items()
        for name, limits in arguments.items()
    ],
)


def assert_refused(attempts, message):
    """Also that the world goes on as one that was left alone."""
    things, twin = scene(), scene()
    for attempt in attempts:
        with pytest.raises(ValueError, match=message):
            attempt(things)
        assert things.world.checksum() == twin.world.checksum()
    for each in (things, twin):
        each.emitter.burst()
        run(each.world, 20)
    one, other = things.world, twin.world
    assert one.checksum() == other.checksum()
    assert (one.gravity, one.drag, one.braking) == (other.gravity, other.drag, other.braking)


@every_argument
def test_a_bad_number_is_refused(attempt, name, low, high):
    bad = [low - 0.01, high + 0.01, low - 1, high + 1, *NOT_NUMBERS]
    if name in ("rate", "count", "seed"):
        bad.append(low + 0.5)
    if name not in ("elasticity", "mass", "drag", "braking"):
        bad.append(None)
    assert_refused(
        [lambda things, value=value: attempt(things, name, value) for value in bad],
        rf"^{name} must be a .*number from {re.escape(f'{low} to {high}')}, not ",
    )


@every_argument
def test_both_limits_are_accepted_as_ints_and_floats(attempt, name, low, high):
    for value in (low, high, float(low), float(high)):
        things = scene()
        attempt(things, name, value)
        run(things.world, 3)
        assert type(things.world.checksum()) is int


@pytest.mark.parametrize("value", [200, None, "ab", (1,), (1, 2, 3)])
def test_gravity_must_be_a_pair(value):
    assert_refused([lambda things: setattr(things.world, "gravity", value)], "^gravity .* 2000")


def test_other_things_of_the_wrong_type():
    assert_refused([lambda things: things.world.add_ball(9, 9, material="steel")], "^material")
    assert_refused([lambda things: setattr(things.world, "on_hit", 3)], "^on_hit")
    attempts = [
        lambda things: things.world.remove(None),
        lambda things: things.world.remove(scene().ball),
        lambda things: things.world.remove(things.world),
    ]
    assert_refused(attempts, "not part of this world")


def test_the_largest_ball_has_a_radius_of_forty():
    world = World(1024, 1024)
    assert world.add_ball(99, 99, 40).radius == 40
    with pytest.raises(ValueError, match=r"^radius .* 1 to 40,"):
        world.add_ball(99, 99, 40.5)


def test_a_box_must_fit_a_round_arena_by_its_diagonal():
    world = World(100, 100, round=True)
    world.add_box(50, 50, 60, 79)
    before = world.checksum()
    with pytest.raises(ValueError, match=r"^diagonal .* 1 to 100,"):
        world.add_box(50, 50, 60, 81)
    assert world.checksum() == before


@pytest.mark.parametrize("bad", [0.5, math.nan, math.inf, "4", None, 2**31])
def test_randint_takes_whole_numbers(bad):
    random = Random(5)
    with pytest.raises(ValueError, match=r"^low must be a whole number from"):
        random.randint(bad, 9)
    for high in (bad, -1, 2**24 + 1):
        with pytest.raises(ValueError, match=r"^high must be a whole number from 0 to 16777216,"):
            random.randint(0, high)
    drawn = random.randint(0.0, 999.0)
    assert (type(drawn), drawn) == (int, Random(5).randint(0, 999))
