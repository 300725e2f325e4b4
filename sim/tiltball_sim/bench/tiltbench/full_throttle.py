"""Measures the hill climb, which leaves a Pico no room for the rest of this program."""

from __future__ import annotations

from time import monotonic, sleep

from tiltball.kit import Kit, loop_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SECONDS = 6
_FULL_THROTTLE = (900, 9000)  # the game's own speed and strength


def measure_hill_climb(kit: Kit) -> dict[str, Any]:
    """A hand that rocks would get it nowhere, so it has just one pose."""
    game = __import__("tiltbench.hill_climb", None, None, ["Game"]).Game(kit)
    while game.axles:
        game.axles.pop().drive(*_FULL_THROTTLE)
    kit.update()
    print("tiltbench begin")
    sleep(0.2)  # while the emulator reads its counters
    loop_of(kit).clock.rate = 0
    frames = steps = 0

    def step() -> None:
        nonlocal steps
        steps += 1
        game.step()

    loop_of(kit).each_step = step
    start = monotonic()
    while monotonic() - start < _SECONDS:
        kit.update()
        frames += 1
    seconds = monotonic() - start
    print("tiltbench end")
    sleep(0.2)
    real_time = round(steps / game.world.rate / seconds, 2)
    kit.release()
    return {"frames": frames, "fps": round(frames / seconds, 1), "real_time": real_time}
