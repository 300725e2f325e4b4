"""The argument checks of CircuitPython's native code, with its messages."""

from typing import Any


def integer(value: Any) -> int:
    if not isinstance(value, int):
        raise TypeError(f"can't convert {type(value).__name__} to int")
    return value


def in_range(value: Any, low: int, high: int, name: str) -> int:
    if not low <= integer(value) <= high:
        raise ValueError(f"{name} must be {low}-{high}")
    return value


def at_least(value: Any, low: int, name: str) -> int:
    if integer(value) < low:
        raise ValueError(f"{name} must be >= {low}")
    return value


def of_type(value: Any, kind: type, name: str) -> Any:
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be of type {kind.__name__}, not {type(value).__name__}")
    return value


class _IsMemoryview(type):
    def __instancecheck__(cls, instance: object) -> bool:
        return isinstance(instance, memoryview)


class Memoryview(metaclass=_IsMemoryview):
    """A program's `memoryview`. Python 3.11's own does not ask a Bitmap for its `__buffer__`."""

    def __new__(cls, buffer: Any) -> Any:
        return memoryview(buffer.__buffer__(0) if hasattr(buffer, "__buffer__") else buffer)


def byte_view(buffer: Any, start: int = 0, end: int | None = None) -> memoryview:
    try:
        view: Any = Memoryview(buffer.encode() if isinstance(buffer, str) else buffer)
    except TypeError:
        raise TypeError("object with buffer protocol required") from None
    return view[integer(start) : end].cast("B")


def writable_view(buffer: Any, start: int = 0, end: int | None = None) -> memoryview:
    view = byte_view(buffer, start, end)
    if view.readonly:
        raise TypeError("object with buffer protocol required")
    return view


def os_error(number: int) -> OSError:
    """Numbered as on a board, whatever the desktop's system, and never a subclass."""
    error = OSError()
    error.errno, error.strerror = number, _ERRORS.get(number, "Input/output error")
    error.args = (number, error.strerror)
    return error


ENOENT, EIO, EEXIST, ENODEV, EISDIR, EROFS = 2, 5, 17, 19, 21, 30
_ERRORS = {
    ENOENT: "No such file/directory",
    EEXIST: "File exists",
    ENODEV: "No such device",
    EISDIR: "EISDIR",
    EROFS: "Read-only filesystem",
}


class Native:
    """An object of a built-in class takes no new attributes. One of a program's subclass does."""

    def __setattr__(self, name: str, value: object) -> None:
        kind = type(self)
        if (
            name[0] != "_"
            and not isinstance(getattr(kind, name, None), property)
            and kind.__module__.startswith(__package__)
        ):
            raise AttributeError(f"can't set attribute '{name}'")
        object.__setattr__(self, name, value)


class Constant:
    """A member of one of the firmware's enumerations."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __repr__(self) -> str:
        return self._name
