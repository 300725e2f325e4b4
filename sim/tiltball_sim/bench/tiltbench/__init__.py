"""The measuring program. It runs on a board, emulated or physical, and prints a line a case."""

from __future__ import annotations

import gc
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# The scene that each then replaces.
STARTS_AS = {"baseline": "pit", "scatter": "drop", "grains": "sand"}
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
        elif subject == "hill_climb":
            from tiltball.kit import Kit

            from .full_throttle import measure_hill_climb

            kit = kit or Kit()
            result = measure_hill_climb(kit)
        elif subject in EXAMPLES:
            from tiltball.kit import Kit

            from .examples import measure_example

            kit = kit or Kit()
            result = measure_example(kit, subject, balls, motion)
        else:
            from tiltball.kit import Kit

            from .opening import open_toy

            is_first = kit is None
            kit = kit or Kit()
            toy, result = open_toy(kit, subject, balls)
            del open_toy, sys.modules["tiltbench.opening"], globals()["opening"]
            if subject in STARTS_AS or not is_first:
                result.clear()
            try:
                from .frames import measure_frames
            except MemoryError:  # the scene has left no gap for the table of names to grow into
                toy.clear()
                from .frames import measure_frames

                toy.open(toy.name)
            result["count"] = toy.quota.granted
            result.update(measure_frames(toy, subject, balls, motion))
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
