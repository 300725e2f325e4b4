"""Times whole frames of the running toy."""

from __future__ import annotations

from math import sin
from time import monotonic_ns, sleep

from supervisor import ticks_ms

from tiltball._clock import TICKS

from . import allocated_by

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ROCK_MS = 1571  # one swing there and back
POSES = ("rocked", "tilted", "upright")  # rocked first, while a scene still has its opening to play
_SAND = ("sand", "grains", "hourglass")


class Hand:
    """Tilts the board. The real sensor is still read, so that its cost counts."""

    def __init__(self, tilt: Any, sideways: bool) -> None:
        self._tilt = tilt
        self._sideways = sideways
        self.pose = POSES[0]
        self.start = ticks_ms()
        self.x = self.y = self.z = 0

    def read(self, now: int) -> None:
        """In 1024ths of a g."""
        self._tilt.read(now)
        elapsed = (now - self.start) & TICKS
        across, down = 0, 1024
        if self.pose == "rocked":
            across, down = int(819 * sin(elapsed * 0.004)), 614
        elif self.pose == "tilted":  # by 5 degrees, with a degree of noise
            across, down = 71 + elapsed * 23 % 37, 1020
        self.x = down if self._sideways else across
        self.y = across if self._sideways else down


class Counter:
    def __init__(self, each_step: Any) -> None:
        self.steps = 0
        self._each_step = each_step

    def count(self) -> None:
        self.steps += 1
        if self._each_step:
            self._each_step()


def measure_frames(toy: Any, subject: str, balls: int, motion: str) -> dict[str, Any]:
    """It has few variables, since frames run on top of it, and Python's stack is small."""
    loop = toy.loop
    tilt = loop.tilt
    loop.tilt = Hand(tilt, motion == "sideways")
    if subject in ("scatter", "baseline", "sand", "grains"):
        from .stand_ins import set_up

        set_up(toy, subject, balls)
    counter = Counter(loop.each_step)
    loop.each_step = counter.count

    loop.tilt.pose = POSES[2 if motion == "settled" else 0]
    _run(toy.kit.update, 10_000 if motion == "settled" else 0 if subject in _SAND else _ROCK_MS)
    _mark(loop, "begin")
    runs: dict[str, Any] = {}
    for loop.tilt.pose in POSES[2:] if motion == "settled" else POSES:
        counter.steps = 0
        runs[loop.tilt.pose] = _run(toy.kit.update, _ROCK_MS << (loop.tilt.pose == "rocked"))
        runs[loop.tilt.pose] += (counter.steps,)
    _mark(loop, "end")
    result = _summary(runs, loop.world.rate)
    loop.tilt.pose = result["pose"]
    if subject not in _SAND and subject != "fruit":  # which would fill the heap
        result["allocated"] = allocated_by(toy.kit.update, 30)
    result.update(_time_phases(loop))
    loop.tilt = tilt
    if subject == "baseline":
        del loop.advance, loop.draw  # or the next case would be drawn as the baseline is
    return result


def _summary(runs: dict[str, Any], rate: int) -> dict[str, Any]:
    """Each pose has its frames, its ms, those of its worst frame, and its steps."""
    rows = [
        (round(1000 * frames / ms, 1), round(1000 * steps / rate / ms, 2), worst, pose)
        for pose, (frames, ms, worst, steps) in runs.items()
    ]
    return {
        "frames": sum(run[0] for run in runs.values()),
        "fps": min(rows)[0],
        "pose": min(rows)[3],
        "fps_by_pose": {row[3]: row[0] for row in rows},
        "worst_ms": max(row[2] for row in rows),
        "rate": rate,
        "real_time": min(row[1] for row in rows),
        "allocated": None,
    }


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
    while (ticks_ms() - start) & TICKS < _ROCK_MS:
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
