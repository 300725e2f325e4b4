"""Random numbers that are the same in every run."""

from __future__ import annotations

from random import Random
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ..machine import DesktopMachine

_NAMES = ("choice", "getrandbits", "randint", "random", "randrange", "seed", "uniform")


def exports(machine: DesktopMachine) -> dict[str, Any]:
    source = Random(machine.entropy.getrandbits(32))
    return {name: getattr(source, name) for name in _NAMES}
