"""The measuring program. It runs on a board, emulated or physical, and prints a line a case."""

from __future__ import annotations

import gc
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# The scene that each then replaces.
_STARTS_AS = {"baseline": "pit", "scatter": "drop", "grains": "sand"}
EXAMPLES = ("pinball", "labyrinth", "pool", "fruit", "slingshot", "hill_climb")
DRAWINGS = ("scroll", "tiles", "sprites", "turning")


def run(cases: list[tuple[Any, ...]]) -> None:
    kit: Any = None
    for name, is_core, subject, balls, motion in cases:
        if is_core:
            from .core import measure_core

            result = measure_core(subject, balls)
        elif subject == "stalls":
            from tiltball.kit import Kit

            from .stalls import measure_stalls

            kit = kit or Kit()
            # About as many obstacles as a Pico has room for.
            result = measure_stalls(kit, balls, 12 if balls > 1 else 48)
        elif subject in EXAMPLES:
            from tiltball.kit import Kit

            from .examples import measure_example

            kit = kit or Kit()
            result = measure_example(kit, subject, balls, motion)
        else:
            from tiltball.app import Kit, _Toy, loop_of

            # The rest of this program loads later, so that it counts in neither of these figures.
            first = kit is None
            kit = kit or Kit()
            loop_of(kit).settings.balls = None if subject in ("sand", "grains") else balls
            loop_of(kit).settings.scene = _STARTS_AS.get(subject, subject)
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
            started = time.monotonic()
            gc.collect()
            free = gc.mem_free()  # type: ignore[attr-defined]

            try:
                from .frames import measure_frames
            except MemoryError:  # the scene has left no gap for the table of names to grow into
                toy.clear()
                from .frames import measure_frames

                toy.open(toy.name)

            count = toy.quota.granted
            result = measure_frames(toy, subject, balls, motion)
            result["count"] = count
            if first and subject not in _STARTS_AS:
                result.update(start_s=round(started, 2), free_kb=round(free / 1000, 1))
            toy.clear()

        import json

        result["case"] = name
        result["native"] = any(module.endswith("_armv6m") for module in sys.modules)
        print(json.dumps(result))


def allocated_by(action: Any, times: int) -> float:
    """Bytes each time. The collector is off meanwhile, so that nothing is hidden."""
    memory: Any = gc
    memory.collect()
    memory.disable()
    before = memory.mem_alloc()
    try:
        for _ in range(times):
            action()
        after = memory.mem_alloc()
    finally:
        memory.enable()
    return round((after - before) / times, 1)
