"""The measuring program. It runs on a board, emulated or physical, and prints a line a case."""

from __future__ import annotations

import gc
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def run(cases: list[tuple[Any, ...]]) -> None:
    kit: Any = None
    for name, is_core, subject, balls, motion in cases:
        if is_core:
            from .core import measure_core

            result = measure_core(subject == "colliding", balls)
        else:
            from tiltball.app import Kit, _Toy, loop_of

            # The rest of this program loads later, so that it counts in neither of these figures.
            first = kit is None
            kit = kit or Kit()
            loop_of(kit).settings.balls = balls
            loop_of(kit).settings.scene = "pit" if subject in ("baseline", "scatter") else subject
            toy = _Toy(kit, ())
            toy.frame()
            started = time.monotonic()
            gc.collect()
            free = gc.mem_free()  # type: ignore[attr-defined]

            from .frames import measure_frames

            result = measure_frames(toy, subject, balls, motion)
            if first and subject not in ("baseline", "scatter"):
                result.update(start_s=round(started, 2), free_kb=round(free / 1000, 1))
            toy.clear()

        import json

        result["case"] = name
        print(json.dumps(result))
