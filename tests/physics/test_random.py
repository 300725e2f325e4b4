"""The seeded random source."""

from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from physics.support import examples
from tiltball import Random

seeds = st.integers(0, 2**30 - 1)


def draws(seed, count, high):
    random = Random(seed)
    return [random.randint(0, high) for _ in range(count)]


def assert_even(values, bins):
    """Chi-squared, within four standard deviations on either side."""
    counts = Counter(values)
    assert len(counts) == bins
    expected = counts.total() / bins
    chi = sum((count - expected) ** 2 / expected for count in counts.values())
    assert abs(chi - (bins - 1)) < 4 * (2 * (bins - 1)) ** 0.5


@examples(100)
@given(seeds, st.integers(-(10**6), 10**6), st.integers(0, 4))
def test_both_ends_are_drawn_and_nothing_beyond(seed, low, span):
    random = Random(seed)
    assert {random.randint(low, low + span) for _ in range(100)} == set(range(low, low + span + 1))


@pytest.mark.parametrize("seed", [0, 1, 2**30 - 1])
def test_draws_are_even_and_independent(seed):
    assert_even(draws(seed, 10_000, 99), 100)
    assert_even(pairwise(draws(seed, 10_000, 7)), 64)
    assert_even((value >> 18 for value in draws(seed, 10_000, 2**24 - 1)), 64)


def test_neighbouring_seeds_are_unrelated():
    firsts = [Random(seed).randint(0, 7) for seed in range(10_000)]
    assert_even(firsts, 8)
    assert_even(pairwise(firsts), 64)


@examples(100)
@given(seeds, seeds)
@example(0, 1048572)
def test_only_equal_seeds_give_equal_draws(one, other):
    assert draws(one, 4, 10**6) == draws(one, 4, 10**6)
    assert (draws(one, 4, 10**6) == draws(other, 4, 10**6)) == (one == other)


def test_each_half_has_its_full_period():
    """The two periods share only a factor of 2, so the whole repeats after 5 * 10^11."""
    random = Random()
    start = random._generator.first, random._generator.second
    periods = {}
    for count in range(1, 2**20):
        random._generator.next_bits()
        if random._generator.first == start[0]:
            periods.setdefault("first", count)
        if random._generator.second == start[1]:
            periods.setdefault("second", count)
    assert periods == {"first": 1048572, "second": 1048570}


def test_pinned_draws():
    assert draws(0, 5, 999) == [776, 855, 136, 461, 210]
