"""Reads a line from the console without showing it."""

from typing import Any

from .. import current

__all__ = ["getpass"]


def getpass(prompt: str = "Password: ", stream: Any = None) -> str:
    serial = current.machine().interpreter.serial
    (stream or serial).write(prompt)
    line = serial.readline()
    serial.write("\n")
    return line[:-1]
