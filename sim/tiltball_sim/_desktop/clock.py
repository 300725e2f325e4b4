"""The virtual clock, which also passes control between the board's thread and the host's.

Only one of the two runs at a time, and the board stops only while it is spending time. So a run
repeats exactly, however busy the computer is.
"""

from collections.abc import Callable
from dataclasses import dataclass
from threading import Semaphore

from .._rig import Rig
from . import current

MS = 1_000_000  # the clock counts nanoseconds
SECOND = 1000 * MS

_POLL = 20_000  # what looking at a clock, a pin or a queue costs, so that polling loops end
_FREE_TURNS = 50_000  # turns of `while` loops that pass no time, before they are charged
_TURN = 2_000
_TURNS_A_PRINT = 100
_FIRST_TICK = 0x1FFF0000  # as in the firmware: ticks_ms() first wraps after 65.5 s
_CTRL_C = 3


class PowerOff(BaseException):
    """Unwinds the board's thread."""


class Restart(BaseException):
    """Unwinds the program, for a reload or, if `hard`, a reset."""

    def __init__(self, hard: bool) -> None:
        self.hard = hard
        self.not_before = 0


@dataclass(eq=False)
class _Timer:
    due: int
    period: int
    task: Callable[[], None]


class Clock:
    def __init__(self, rig: Rig) -> None:
        self.now = 0
        self.restart: Restart | None = None  # stays until obeyed, as a program may swallow it
        self._rig = rig
        self._powered_at = -round(rig.board.uptime * 1000) * MS
        self._deadline = self._stalled_until = self._turns = 0
        self._off = self._ctrl_c = False
        self._timers: list[_Timer] = []
        self._board_may_run = Semaphore(0)
        self._host_may_run = Semaphore(0)

    # For the host's thread

    def run_until(self, deadline: int) -> None:
        self._deadline = deadline
        self._board_may_run.release()
        self._host_may_run.acquire()

    def stall(self, duration: int) -> None:
        self._stalled_until = max(self.now, self._stalled_until) + duration

    def power_off(self) -> None:
        self._off = True
        self._turns = _FREE_TURNS
        self._board_may_run.release()

    # For the board's thread

    @property
    def uptime(self) -> int:
        return self.now - self._powered_at

    @property
    def ticks_ms(self) -> int:
        return (self.uptime // MS + _FIRST_TICK) & 0x1FFFFFFF

    def reset(self) -> None:
        self._powered_at = self.now
        self._timers.clear()

    def every(self, period: int, task: Callable[[], None]) -> None:
        """Run `task` in the background, that is, while the program is spending time."""
        self._timers.append(_Timer(self.now + period, period, task))

    def cancel(self, task: Callable[[], None]) -> None:
        self._timers = [timer for timer in self._timers if timer.task != task]

    def spend(self, duration: int, interruptible: bool = False) -> None:
        """Let time pass. Like native code, a transfer is not cut short by Ctrl-C or a reload."""
        current.machine()  # raises in the host's thread, which would wait here for itself
        end = self.now + duration
        self._turns = 0
        while True:
            if self._off:
                self._turns = _FREE_TURNS
                raise PowerOff
            restart = self.restart if self.restart and self.now >= self.restart.not_before else None
            if restart or self._ctrl_c:
                self._turns = _FREE_TURNS
                if interruptible:
                    self._ctrl_c = False
                    raise restart or KeyboardInterrupt
            end = max(end, self._stalled_until)
            if self.now >= end:
                return
            if self.now >= self._deadline:
                self.release_host()
                self.await_turn()
            else:
                self._advance(min(end, self._deadline))

    def sleep(self, duration: int) -> None:
        self.spend(duration, interruptible=True)

    def poll(self) -> None:
        self.spend(_POLL, interruptible=True)

    def loop_turned(self) -> None:
        """Called at the top of each `while` loop, or `while True: pass` would stop the clock."""
        self._turns += 1
        if self._turns > _FREE_TURNS and current.is_board():
            self.sleep(_FREE_TURNS * _TURN)

    def printed(self) -> None:
        """Printing is slow on a board, or `while True: print()` would flood the desktop."""
        self._turns += _TURNS_A_PRINT

    def await_turn(self) -> None:
        self._board_may_run.acquire()
        if _CTRL_C in self._rig.console.typed:
            del self._rig.console.typed[: self._rig.console.typed.rindex(_CTRL_C) + 1]
            self._ctrl_c = True

    def release_host(self) -> None:
        self._host_may_run.release()

    def _advance(self, limit: int) -> None:
        first = None
        for timer in self._timers:
            if timer.due <= limit and (first is None or timer.due < first.due):
                first = timer
        self.now = max(self.now, first.due if first else limit)
        self._rig.now = self.now / SECOND
        if first:
            first.due = self.now + first.period
            first.task()
