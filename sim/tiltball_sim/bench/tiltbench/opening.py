"""Starts the toy on a subject. It is unloaded afterwards, to leave the scene its heap."""

from __future__ import annotations

import gc
import time

from . import DRAWINGS, STARTS_AS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def open_toy(kit: Any, subject: str, balls: int) -> tuple[Any, dict[str, Any]]:
    """With the figures of its start. The rest of this program loads later, to count in none."""
    from tiltball.app import _Toy, loop_of

    loop_of(kit).settings.balls = None if subject in ("sand", "grains") else balls
    loop_of(kit).settings.scene = STARTS_AS.get(subject, subject)
    own: tuple[Any, ...] = ()
    if subject == "game":
        from . import frames  # noqa: F401  A game's own code is loaded before its world.
        from .game import Game

        own = (Game,)
    elif subject in DRAWINGS:
        from . import drawing

        own = (getattr(drawing, subject[0].upper() + subject[1:]),)
    toy = _Toy(kit, own)
    toy.frame()
    started = round(time.monotonic(), 2)
    gc.collect()
    free = round(gc.mem_free() / 1000, 1)  # type: ignore[attr-defined]
    return toy, {"start_s": started, "free_kb": free}
