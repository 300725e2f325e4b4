"""Times whole frames of the running toy."""

from __future__ import annotations

from math import sin
from time import monotonic_ns, sleep

from supervisor import ticks_ms

from tiltball import World
from tiltball._clock import TICKS

from . import allocated_by

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ROCK_MS = 1571  # one swing there and back


class Hand:
    """Tilts the board. The real sensor is still read, so that its cost counts."""

    def __init__(self, tilt: Any, motion: str) -> None:
        self._tilt = tilt
        self._rocked = motion == "rocked"
        self.start = ticks_ms()
        self.x, self.y = (1024, 0) if motion == "sideways" else (0, 614 if self._rocked else 1024)

    def read(self, now: int) -> None:
        self._tilt.read(now)
        if self._rocked:
            self.x = int(819 * sin(((now - self.start) & TICKS) * 0.004))


class Counter:
    def __init__(self, each_step: Any) -> None:
        self.steps = 0
        self._each_step = each_step

    def count(self) -> None:
        self.steps += 1
        if self._each_step:
            self._each_step()


def measure_frames(toy: Any, subject: str, balls: int, motion: str) -> dict[str, Any]:
    kit = toy.kit
    loop = toy.loop
    tilt = loop.tilt
    loop.tilt = Hand(tilt, motion)
    if subject == "scatter":
        from .core import scatter

        toy.clear()
        world = World(kit.width, kit.height, rate=30)
        scatter(world, balls, elasticity=1)
        kit.show(world)
    elif subject == "baseline":
        _swap_in_baseline(loop)
    elif subject in ("sand", "grains"):
        sand = toy.scene.sand
        screen = (kit.width / 2, kit.height / 2, kit.width, kit.height)
        sand.take(*screen, max(0, sand.count() - balls))
        sand.add(*screen, balls - sand.count())
        if subject == "grains":
            from .grains import swap_in_grains

            swap_in_grains(toy)
    is_sand = subject in ("sand", "grains", "hourglass")
    counter = Counter(loop.each_step)
    loop.each_step = counter.count
    frame = kit.update

    _run(frame, 10_000 if motion == "settled" else 3 * _ROCK_MS if is_sand else _ROCK_MS)
    _mark(loop, "begin")
    counter.steps = 0
    frames, elapsed, worst = _run(frame, 3 * _ROCK_MS)
    steps = counter.steps
    _mark(loop, "end")
    result = {
        "frames": frames,
        "fps": round(1000 * frames / elapsed, 1),
        "worst_ms": worst,
        "rate": loop.world.rate,
        "real_time": round(1000 * steps / loop.world.rate / elapsed, 2),
        # These two would fill the heap.
        "allocated": None if is_sand or subject == "fruit" else allocated_by(frame, 60),
    }
    result.update(_time_phases(loop))
    loop.tilt = tilt
    return result


def _swap_in_baseline(loop: Any) -> None:
    """The same balls, sensor and bus. Like most such programs, it takes one step a frame."""
    view = loop.panel.view
    loop.panel.show(None)
    view.release()
    from .baseline import Baseline, Circles

    baseline = loop.world = Baseline(loop.world, True)
    advance = loop.advance
    loop.advance = lambda world, steps: advance(world, 1)
    loop.draw = Circles(baseline, loop.screen.display).draw


def _run(frame: Any, duration: int) -> tuple[int, int, int]:
    start = then = ticks_ms()
    frames = worst = 0
    while (then - start) & TICKS < duration:
        frame()
        now = ticks_ms()
        worst = max(worst, (now - then) & TICKS)
        then = now
        frames += 1
    return frames, (then - start) & TICKS, worst


def _mark(loop: Any, name: str) -> None:
    """Keeps the bus quiet while the emulator reads its counters. The world waits meanwhile."""
    start = ticks_ms()
    print("tiltbench", name)
    sleep(0.2)
    pause = (ticks_ms() - start) & TICKS
    loop.clock.now = (loop.clock.now + pause) & TICKS
    loop.tilt.start = (loop.tilt.start + pause) & TICKS


def _time_phases(loop: Any) -> dict[str, float]:
    """A run of its own, since reading this clock takes time and allocates."""
    frames = sensor = physics = draw = 0
    start = ticks_ms()
    while (ticks_ms() - start) & TICKS < 2 * _ROCK_MS:
        steps = loop.clock.wait()
        woken = monotonic_ns()
        loop.read_controls(loop.clock.now)
        read = monotonic_ns()
        loop.advance(loop.world, steps)
        stepped = monotonic_ns()
        loop.draw(False)
        draw += monotonic_ns() - stepped
        physics += stepped - read
        sensor += read - woken
        frames += 1
    totals = {"sensor_ms": sensor, "physics_ms": physics, "draw_ms": draw}
    return {key: round(total // 1000 / frames / 1000, 2) for key, total in totals.items()}
