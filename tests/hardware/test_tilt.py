"""The tilt filter and the shake detector, fed with made-up readings at 50 frames a second."""

import math
import random
import sys
from unittest import mock

import pytest

# The filter uses none of the modules that only a board has, but its package imports them.
with mock.patch.dict(sys.modules, {name: mock.Mock() for name in ("board", "busio", "supervisor")}):
    from tiltball.hardware._tilt import Tilt

NOISE = 0.02


class Hand:
    """Holds a sensor whose X and Y read as downhill right and down."""

    failed = False

    def __init__(self, noise=0.0, seed=0, frame_ms=20, now=0):
        self.noise, self.frame_ms, self.now = noise, frame_ms, now
        self.random = random.Random(seed)
        self.shakes = 0
        self.tilt = Tilt(0, pytest.fail)
        self.tilt.sensor = self
        self.tilt.mount((1, 2), (0, 0, 0))

    def read(self, now):
        return True

    def move(self, seconds, pose):
        """`pose` gives the acceleration in g for a time. Returns each frame's (x, y)."""
        seen = []
        for frame in range(round(seconds * 1000 / self.frame_ms)):
            felt = pose(frame * self.frame_ms / 1000)
            self.reading = [round(1024 * self.random.gauss(g, self.noise)) for g in felt]
            self.now = (self.now + self.frame_ms) % 2**29
            self.tilt.read(self.now)
            self.shakes += self.tilt.shaken
            self.tilt.shaken = False
            seen.append((self.tilt.x, self.tilt.y))
        return seen

    def hold(self, seconds, x, y):
        return self.move(seconds, lambda t: (x, y, -math.sqrt(1 - x * x - y * y)))


@pytest.mark.parametrize("seed", range(12))
def test_a_steady_tilt_is_exactly_constant_under_noise(seed):
    hand = Hand(NOISE, seed)
    x, y = 0.05 * seed, -0.5
    hand.hold(1, -0.5, 0.5)
    hand.hold(2, x, y)
    ((steady_x, steady_y),) = set(hand.hold(120, x, y))
    assert (steady_x, steady_y) == pytest.approx((1024 * x, 1024 * y), abs=12)


@pytest.mark.parametrize("seed", range(12))
def test_a_board_that_is_slowly_laid_flat_has_no_pull(seed):
    hand = Hand(NOISE, seed)
    hand.move(10, lambda t: (0.1 - 0.01 * t, 0, -1))
    hand.hold(3, 0, 0)
    assert set(hand.hold(10, 0, 0)) == {(0, 0)}


@pytest.mark.parametrize("noise", [0, NOISE])
@pytest.mark.parametrize("sign", [1, -1])
def test_a_tilt_that_grows_slowly_comes_through(noise, sign):
    for seed in range(15):
        hand = Hand(noise, seed)
        hand.hold(3, 0, 1)
        hand.move(5, lambda t: (sign * 0.06 * t / 5, 1, 0))
        hand.hold(1, sign * 0.06, 0.99)
        assert all(sign * x >= 0.04 * 1024 for x, _ in hand.hold(2, sign * 0.06, 0.99))


@pytest.mark.parametrize(("step", "frames"), [(0.8, 1), (0.15, 1), (0.1, 3), (0.05, 8)])
def test_a_step_comes_through_at_once(step, frames):
    hand = Hand()
    hand.hold(3, 0.1, 0)
    assert hand.hold(1, 0.1 + step, 0)[frames - 1][0] == pytest.approx(1024 * (0.1 + step), abs=1)


@pytest.mark.parametrize("radians_a_second", [1, 4, 10])
def test_rocking_is_followed_closely(radians_a_second):
    def rock(t):
        return (0.8 * math.sin(radians_a_second * t), 0.6, 0)

    seen = Hand().move(10, rock)
    errors = [abs(x / 1024 - rock(frame / 50)[0]) for frame, (x, _) in enumerate(seen)]
    assert max(errors) < 0.12
    assert sum(errors) / len(errors) < 0.04


@pytest.mark.parametrize("frame_ms", [20, 33, 62])
@pytest.mark.parametrize("now", [0, 2**29 - 300])
@pytest.mark.parametrize("seconds", [0.6, 3])
def test_each_shake_counts_once(frame_ms, now, seconds):
    hand = Hand(NOISE, frame_ms=frame_ms, now=now)
    for count in (1, 2):
        hand.move(seconds, lambda t: (2.5 * math.sin(math.tau * 5 * t), 1, 0))
        hand.hold(1, 0, 1)
        assert hand.shakes == count


def test_rocking_and_knocks_are_not_shakes():
    hand = Hand(NOISE)
    hand.move(10, lambda t: (1.2 * math.sin(15 * t), math.cos(15 * t), 0.5))
    for _ in range(3):
        hand.move(0.04, lambda t: (0, 0, -4))
        hand.hold(1, 0, 0)
    assert hand.shakes == 0
