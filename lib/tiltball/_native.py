"""Machine code, the faster of the two forms in which `tiltball deploy` installs the kernels.

This module stays loaded only while the board runs that form. It is itself the luxury.
"""

from __future__ import annotations

import sys
from array import array

from ._heap import has_room, keep_reserve, offer, withdraw
from ._loading import load_now, machine_code, unload

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_TWIN = "_armv6m"
_PROBE = "tiltball._probe_kernels_armv6m"
_KNOWN_ANSWER = -1798461
_FEW_BODIES = 11
_BUFFERS = 4_000  # bytes
_DRAWING_TWINS = 13_000
_SAND_GARBAGE = 25_000


def try_machine_code() -> None:
    try:
        probe: Any = load_now(_PROBE)
        probe.numbers = array("i", (-1000003, 77, 0, 0))
        works = probe.known_case(probe, 3) == _KNOWN_ANSWER
    except Exception:  # a firmware without the loader raises ValueError; bad code, anything
        works = False
    unload(_PROBE, for_good=True)
    if works:
        offer(machine_code())
    else:
        give_way()


def twin_of(name: str, room: int) -> Any:
    """That module of kernels as machine code, or None if fewer than `room` bytes are free."""
    if name + _TWIN in sys.modules or (name not in sys.modules and has_room(room)):
        try:
            return sys.modules.get(name + _TWIN) or load_now(name + _TWIN)
        except MemoryError:
            pass
    return None


def make_room_to_draw(count: int, bodies: int) -> None:
    """A few bodies gain more by the compositor, which takes so many bytes, than by their twins."""
    if bodies < _FEW_BODIES:
        for kind in ("stack", "motion", "search", "solver", "touch", "press"):
            if not has_room(count + (_BUFFERS if kind in "touch press" else _DRAWING_TWINS)):
                shed(kind)
        keep_reserve(count + _BUFFERS)


def make_room_for_sand() -> None:
    """Sand gains more by free heap, which its garbage fills, than by these twins."""
    for kind in ("motion", "band"):
        if not has_room(_SAND_GARBAGE):
            shed(kind)


def give_way() -> None:
    """All kernels are bytecode from now on, and the machine code's heap is free again."""
    withdraw(machine_code())
    unload(__name__)
    for twin in [name for name in sys.modules if name.endswith(_TWIN)]:
        _to_bytecode(twin)


def shed(kind: str) -> bool:
    """Takes the bytecode for that kind of kernel. False if it was not machine code."""
    twins = [name for name in sys.modules if name.endswith(f".{kind}_kernels{_TWIN}")]
    for twin in twins:
        _to_bytecode(twin)
    return bool(twins)


def _to_bytecode(twin: str) -> None:
    """Whoever holds the module finds the bytecode in it, which takes the machine code's place."""
    functions = sys.modules[twin].__dict__
    unload(twin, for_good=True)
    functions.update(load_now(twin[: -len(_TWIN)]).__dict__)
