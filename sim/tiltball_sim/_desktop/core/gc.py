"""The desktop's heap says nothing about a board's, so these figures are fixed."""

from .. import current

__all__ = ["collect", "disable", "enable", "isenabled", "mem_alloc", "mem_free"]


def mem_free() -> int:
    return current.machine().rig.board.free_heap


def mem_alloc() -> int:
    return 0


def isenabled() -> bool:
    return True


def collect() -> None:
    """The desktop collects its own garbage."""


enable = disable = collect
