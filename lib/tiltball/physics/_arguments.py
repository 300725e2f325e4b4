"""What a caller hands in: pixels and seconds, which become fixed point here, and materials."""

from __future__ import annotations

from ._constants import DEGREE, MOST_GRAVITY, ONE, PIXEL, TOP_PIXELS
from ._fixed import divide

TYPE_CHECKING = False
if TYPE_CHECKING:
    Pair = float | tuple[float, float]


def checked(name: str, value: float, low: float, high: float) -> float:
    try:
        if low <= value <= high:  # false for NaN
            return value
    except TypeError:
        pass
    raise ValueError(f"{name} must be a number from {low:g} to {high:g}, not {value!r}")


def whole(name: str, value: float, low: int, high: int) -> int:
    try:
        if low <= value <= high and value == int(value):
            return int(value)
    except TypeError:
        pass
    raise ValueError(f"{name} must be a whole number from {low} to {high}, not {value!r}")


def pair(name: str, value: Pair, low: float, high: float) -> tuple[float, float]:
    """One number stands for both."""
    if isinstance(value, (tuple, list)) and len(value) == 2:
        return checked(name, value[0], low, high), checked(name, value[1], low, high)
    both = checked(name, value, low, high)
    return both, both


def length(name: str, value: float, low: float, high: float) -> int:
    return round(checked(name, value, low, high) * PIXEL)


def share(name: str, value: float) -> int:
    return round(checked(name, value, 0, 1) * ONE)


def velocity(name: str, value: float, rate: int) -> int:
    return divide(length(name, value, -TOP_PIXELS * rate, TOP_PIXELS * rate), rate)


def speed(name: str, value: float, rate: int) -> int:
    return divide(length(name, value, 0, TOP_PIXELS * rate), rate)


def gravity(value: float, rate: int) -> int:
    """A tilt sets it in every frame, so this makes no more calls than it must."""
    size = round(checked("gravity", value, -MOST_GRAVITY, MOST_GRAVITY) * PIXEL)
    rate *= rate
    return (size + (rate >> 1)) // rate if size >= 0 else -(((rate >> 1) - size) // rate)


def angle(value: float) -> int:
    return round(checked("angle", value, -36000, 36000) * DEGREE)


def drag(value: Pair) -> tuple[float, float]:
    return pair("drag", value, 0, 10)


def braking(value: float) -> float:
    return checked("braking", value, 0, MOST_GRAVITY)


class Material:
    """What a ball is made of.

    `elasticity`, from 0 to 1, is the share of its speed that a bounce keeps. `density`, from
    0.125 to 16, gives a mass of density * radius^2, with the radius in pixels.
    """

    def __init__(self, elasticity: float, density: float = 1) -> None:
        self.elasticity: float = checked("elasticity", elasticity, 0, 1)
        self.density: float = checked("density", density, 0.125, 16)


RUBBER = Material(0.875, 1)
STEEL = Material(0.625, 8)
CLAY = Material(0.0625, 2)
