"""Checks the caller's pixels and seconds, and turns them into fixed point."""

from __future__ import annotations

from ._fixed import ONE, PIXEL, divide

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def checked(name: str, value: Any, low: float, high: float) -> Any:
    try:
        if low <= value <= high:  # false for NaN
            return value
    except TypeError:
        pass
    raise ValueError(f"{name} must be a number from {low:g} to {high:g}, not {value!r}")


def whole(name: str, value: Any, low: int, high: int) -> int:
    try:
        if low <= value <= high and value == int(value):
            return int(value)
    except TypeError:
        pass
    raise ValueError(f"{name} must be a whole number from {low} to {high}, not {value!r}")


def pair(name: str, value: Any, low: float, high: float) -> tuple[Any, Any]:
    """One number stands for both."""
    both = value if isinstance(value, (tuple, list)) and len(value) == 2 else (value, value)
    return checked(name, both[0], low, high), checked(name, both[1], low, high)


def length(name: str, value: Any, low: float, high: float) -> int:
    return round(checked(name, value, low, high) * PIXEL)


def share(name: str, value: Any) -> int:
    return round(checked(name, value, 0, 1) * ONE)


def velocity(name: str, value: Any, rate: int) -> int:
    return divide(length(name, value, -24 * rate, 24 * rate), rate)


def angle(value: Any) -> int:
    return round(checked("angle", value, -36000, 36000) * 64)


def losses(drag: Any, braking: Any) -> tuple[Any, Any]:
    """A body's own drag and braking. None leaves either to the world."""
    return (
        None if drag is None else pair("drag", drag, 0, 10),
        None if braking is None else checked("braking", braking, 0, 2000),
    )
