"""Fixed-point arithmetic that stays within a board's small integers, +-2^30.

Lengths have 15 fraction bits, and time is counted in steps. Shares (elasticities, unit vectors,
parts of a step) have 14. docs/design.md gives the rounding and the bound on each product.
"""

from __future__ import annotations

PIXEL = 1 << 15
ONE = 1 << 14
TOP_SPEED = 24 * PIXEL  # on each axis


class Vector:
    """Carries a second result out of a function, where a tuple would allocate."""

    def __init__(self) -> None:
        self.x = self.y = 0


unit = Vector()


def part(length: int, share: int) -> int:
    """length * share, to nearest. The length is split so that neither product overflows."""
    return ((length >> 11) * share + ((length & 2047) * share >> 11) + 4) >> 3


def dot(x: int, y: int, unit_x: int, unit_y: int) -> int:
    """How far (x, y) reaches along a unit vector."""
    low = (x & 2047) * unit_x + (y & 2047) * unit_y
    return ((x >> 11) * unit_x + (y >> 11) * unit_y + (low >> 11) + 4) >> 3


def fraction(top: int, bottom: int) -> int:
    """top / bottom as a share, for 0 <= top <= bottom."""
    coarser = (bottom >> 15) + 1
    return (top // coarser << 14) // (bottom // coarser)


def divide(top: int, bottom: int) -> int:
    """Rounds to nearest, alike for both signs; // alone would make left differ from right."""
    half = bottom >> 1
    return (top + half) // bottom if top >= 0 else -((half - top) // bottom)


def rough_length(x: int, y: int) -> int:
    """Never short, and at most 12% long."""
    if x < 0:
        x = -x
    if y < 0:
        y = -y
    return x + (y >> 1) if x > y else y + (x >> 1)


def normalize(x: int, y: int) -> int:
    """Returns the length of (x, y) and leaves its direction, never longer than ONE, in `unit`."""
    major = x if x > 0 else -x
    minor = y if y > 0 else -y
    steep = minor > major
    if steep:
        major, minor = minor, major
    if minor:
        coarser = (major >> 15) + 1
        slope = (minor // coarser << 14) // (major // coarser)
        # Two rounds of Newton's method find the root of 1 + slope^2 from a guess within 7%.
        square = slope * slope + 0x10000000
        root = (slope * 3 >> 3) + 0x4000
        root = (root + square // root) >> 1
        root = (root + square // root) >> 1
        length = part(major, root)
        minor = (slope << 14) // root
        major = 0x10000000 // root
        major += (0x10000000 - major * major - minor * minor) // (major + major)
        if major * major + minor * minor > 0x10000000:
            major -= 1
    else:
        length = major
        major = ONE
    if steep:
        major, minor = minor, major
    unit.x = major if x >= 0 else -major
    unit.y = minor if y >= 0 else -minor
    return length


def sine(angle: int) -> int:
    """Of an angle in 64ths of a degree. A board's own `sin` differs from a desktop's."""
    angle %= 360 * 64
    half_turn = angle % (180 * 64)
    z = divide(min(half_turn, 180 * 64 - half_turn) << 14, 90 * 64)
    z2 = z * z >> 14
    # An odd polynomial fitted to a quarter turn, with 15 bits in its coefficients.
    factor = 51472 - (z2 * (21165 - (z2 * (2603 - (z2 * 142 >> 14)) >> 14)) >> 14)
    size = (z * factor + ONE) >> 15
    return size if angle == half_turn else -size
