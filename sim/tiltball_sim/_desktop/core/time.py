"""Time, on the virtual clock."""

import calendar
import math
import time as desktop_time
from time import struct_time

from .. import current
from ..clock import MS, SECOND

__all__ = ["localtime", "mktime", "monotonic", "monotonic_ns", "sleep", "struct_time", "time"]

_CALENDAR_AT_POWER_UP = 1577836800  # 1 January 2020
_FLOAT_BITS = 22


def monotonic_ns() -> int:
    clock = current.machine().clock
    clock.poll()
    return clock.uptime


def monotonic() -> float:
    """With a board's short floats, this loses its milliseconds after about an hour."""
    fraction, exponent = math.frexp(monotonic_ns() // MS / 1000)
    return math.ldexp(math.floor(math.ldexp(fraction, _FLOAT_BITS)), exponent - _FLOAT_BITS)


def sleep(seconds: float) -> None:
    if not isinstance(seconds, int | float):
        raise TypeError(f"can't convert {type(seconds).__name__} to float")
    if seconds < 0:
        raise ValueError("sleep length must be non-negative")
    clock = current.machine().clock
    if milliseconds := int(seconds * 1000 + 0.5):
        clock.sleep(milliseconds * MS)
    else:
        clock.poll()


def time() -> int:
    return _CALENDAR_AT_POWER_UP + monotonic_ns() // SECOND


def localtime(seconds: int | None = None) -> struct_time:
    return desktop_time.gmtime(time() if seconds is None else seconds)


def mktime(moment: struct_time) -> int:
    return calendar.timegm(moment)
