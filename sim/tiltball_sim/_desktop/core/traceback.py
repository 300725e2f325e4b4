"""Tracebacks as a board prints them."""

from typing import Any

from .. import current

__all__ = ["format_exception", "print_exception"]


def format_exception(exc: Any, value: Any = None, tb: Any = None) -> list[str]:
    return [current.machine().interpreter.describe(value or exc)]


def print_exception(exc: Any, value: Any = None, tb: Any = None, file: Any = None) -> None:
    (file or current.machine().interpreter.serial).write(*format_exception(exc, value))
