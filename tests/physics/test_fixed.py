"""The fixed-point routines against exact arithmetic."""

import math

from hypothesis import example, given
from hypothesis import strategies as st

from physics.support import examples
from tiltball.physics._constants import ONE, PIXEL
from tiltball.physics._fixed import (
    divide,
    dot,
    fraction,
    normalize,
    rough_length,
    scale,
    sine,
    unit,
)

lengths = st.integers(-1200 * PIXEL, 1200 * PIXEL) | st.integers(-300, 300)
shares = st.integers(-ONE, ONE)


@examples(200)
@given(lengths, lengths, shares, shares)
def test_split_products_equal_whole_ones(x, y, a, b):
    assert scale(x, a) == (x * a + ONE // 2) // ONE
    assert dot(x, y, a, b) == (x * a + y * b + ONE // 2) // ONE


@examples(200)
@given(lengths, st.integers(1, 14400))
@example(5, 10)
def test_division_rounds_to_nearest_alike_for_both_signs(top, bottom):
    assert abs(divide(top, bottom) - top / bottom) <= 0.5
    assert divide(-top, bottom) == -divide(top, bottom)


@examples(200)
@given(lengths, lengths)
def test_a_fraction_is_within_two_units(one, other):
    top, bottom = sorted((abs(one), abs(other) + 1))
    assert abs(fraction(top, max(bottom, 1)) - top * ONE / max(bottom, 1)) <= 2


@examples(400)
@given(lengths, lengths)
@example(7, 7)
def test_lengths_and_directions(x, y):
    length = math.hypot(x, y)
    assert length - 1 <= rough_length(x, y) <= length * 1.12
    assert abs(normalize(x, y) - length) <= 1 + length / 6000
    found = unit.x, unit.y
    assert ONE - 2 <= math.hypot(*found) <= ONE
    if length:
        assert math.dist(found, (x * ONE / length, y * ONE / length)) <= 4
        normalize(y, x)
        assert (unit.y, unit.x) == found


def test_every_sine():
    for angle in range(360 * 64):
        assert abs(sine(angle) - ONE * math.sin(math.radians(angle / 64))) <= 2.5
        assert sine(-angle) == -sine(angle) == -sine(180 * 64 - angle)
        assert abs(sine(angle)) <= ONE
