"""The `Machine` that runs a drive on the desktop's Python, as CircuitPython's supervisor would."""

import math
import random
from collections.abc import Callable
from pathlib import Path
from threading import Thread
from typing import Any

from .._drive import BOOT_NAMES, CODE_NAMES
from .._rig import Rig
from . import current
from .clock import MS, SECOND, Clock, PowerOff, Restart
from .core.sys import BANNER
from .displays import Displays
from .files import Files
from .interpreter import Interpreter
from .pins import Pins
from .processor import Frequencies

_BOOT_OUT_SIZE = 512
_CTRL_D = 4
_LONGEST_EXIT = 5000 * MS  # that a reload waits for `atexit`
_SHORTEST_RUN = 10 * MS  # so that a program which reloads itself at once lets time pass


class DesktopMachine:
    patience = 2.0

    def __init__(self, rig: Rig, drive: Path) -> None:
        self.rig = rig
        self.clock: Clock = Clock(rig)
        self.pins = Pins(rig)
        self.frequencies = Frequencies.at_reset(rig.board.mcu)
        self.files = Files(drive)
        self.displays = Displays(self)
        self.board_buses: dict[object, Any] = {}  # those of board.I2C() and its like, by pins
        self.entropy = random.Random(0)
        self.booting = False
        self.interpreter = Interpreter(self)
        self._fault: BaseException | None = None
        self._thread = Thread(target=self._live, name=rig.board.name, daemon=True)
        self._thread.start()

    def run_until(self, seconds: float) -> None:
        if self.rig.now < seconds and not self._fault:
            self.clock.run_until(math.floor(seconds * SECOND) + 1)
        if self._fault:
            raise self._fault

    def stall(self, seconds: float) -> None:
        self.clock.stall(round(seconds * SECOND))

    def reload(self) -> None:
        self._restart(hard=False)

    def reset(self) -> None:
        self._restart(hard=True)

    def close(self) -> None:
        self.clock.power_off()
        self._thread.join(timeout=1)

    def _restart(self, hard: bool) -> None:
        restart = self.clock.restart = Restart(hard)
        while self.clock.restart is restart:
            self.run_until(self.rig.now + 0.001)

    def _live(self) -> None:
        current.enter(self)
        self.clock.await_turn()
        try:
            self._supervise()
        except PowerOff:
            self.files.reset()
        except BaseException as fault:  # the emulator's own, to be raised in the host's thread
            self._fault = fault
        finally:
            self.clock.release_host()

    def _supervise(self) -> None:
        hard = True
        while True:
            try:
                if hard:
                    self._boot()
                self._run_code()
                self._await_ctrl_d()
                hard = False
            except Restart as restart:
                hard = restart.hard
                self.clock.restart = None
            self.rig.program_started()
            if hard:
                self.clock.reset()
            else:
                self.rig.console.write("soft reboot\n\n")
            self.clock.spend(_SHORTEST_RUN)

    def _boot(self) -> None:
        self.displays.release()
        self.pins.reset()
        self.frequencies = Frequencies.at_reset(self.rig.board.mcu)
        self.rig.usb_disabled.clear()
        self.files.writable = False
        self.displays.start_built_in()
        output = [f"{BANNER}; {self.rig.board.name}\n", f"Board ID:{self.rig.board.board_id}\n"]
        if name := self._first_present(BOOT_NAMES):
            output.append(f"{name} output:\n")
            self.booting = True
            try:
                self._execute(name, output.append)
            finally:
                self.booting = False
        boot_out = "".join(output).encode()[:_BOOT_OUT_SIZE]
        (self.files.root / "boot_out.txt").write_bytes(boot_out)

    def _run_code(self) -> None:
        console, error = self.rig.console, None
        self.rig.program_started()
        if name := self._first_present(CODE_NAMES):
            console.write(f"{name} output:\n")
            error = self._execute(name, console.write)
        console.write("\nCode done running.\n")
        self.rig.program_ended(error)

    def _execute(self, name: str, output: Any) -> str | None:
        """Returns the traceback, if the program died of anything but Ctrl-C."""
        self.displays.resume()
        self.interpreter = Interpreter(self)
        self.interpreter.serial.output = output
        try:
            error = self._attempt(lambda: self.interpreter.run(name), output)
            error = self._run_at_exit(output) or error
            self.displays.blank_if_never_drawn()
        except Restart as restart:
            if not restart.hard:
                restart.not_before = self.clock.now + _LONGEST_EXIT
                self._run_at_exit(output)
            raise
        finally:
            self.files.reset()
            self.pins.reset(keep=self.displays.outlive_program())
        return error

    def _run_at_exit(self, output: Callable[[str], object]) -> str | None:
        error = None
        while self.interpreter.at_exit:
            error = self._attempt(self.interpreter.at_exit.pop(), output) or error
        return error

    def _attempt(self, code: Callable[[], object], output: Callable[[str], object]) -> str | None:
        try:
            code()
        except SystemExit:
            return None
        except (PowerOff, Restart):
            raise
        except BaseException as error:
            output(text := self.interpreter.describe(error))
            return None if isinstance(error, KeyboardInterrupt) else text
        return None

    def _await_ctrl_d(self) -> None:
        typed = self.rig.console.typed
        while _CTRL_D not in typed:
            typed.clear()
            try:
                self.clock.sleep(50 * MS)
            except KeyboardInterrupt:
                continue
        del typed[: typed.index(_CTRL_D) + 1]

    def _first_present(self, names: tuple[str, ...]) -> str | None:
        return next((name for name in names if self.files.locate(name).is_file()), None)
