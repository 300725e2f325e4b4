"""A board's error numbers, which differ from those of Windows and macOS."""

from typing import Any

_NUMBERS = {
    "EPERM": 1,
    "ENOENT": 2,
    "EIO": 5,
    "EAGAIN": 11,
    "ENOMEM": 12,
    "EACCES": 13,
    "EEXIST": 17,
    "ENODEV": 19,
    "EISDIR": 21,
    "EINVAL": 22,
    "ENOSPC": 28,
    "EROFS": 30,
    "ETIMEDOUT": 116,
}


def exports(machine: object) -> dict[str, Any]:
    return {**_NUMBERS, "errorcode": {number: name for name, number in _NUMBERS.items()}}
