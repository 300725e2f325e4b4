"""A board to drive from Python."""

import heapq
import itertools
import re
import shutil
import tempfile
import weakref
from collections.abc import Callable, Mapping
from functools import partial
from os import PathLike
from pathlib import Path
from types import MappingProxyType
from typing import Any, Self

from PIL.Image import Image

from ._boards import find_board
from ._drive import Drive
from ._errors import ProgramError, UserError
from ._machine import Machine
from ._parts import BUTTON_ROLES, Board
from ._rig import Rig
from ._script import Action, parse_action, parse_seconds
from .chips.speaker import Tone

_TAP = 0.1
_BETWEEN_PRESSES = 0.05
_SLICE = 0.25  # how long a program may lie dead before that is noticed
_SLICE_WHILE_STARTING = 0.002
_BUZZER_LINE = re.compile(rb"(?im)^[^#\w]*TILTBALL_SPEAKER_PIN\s*=\W*(?:board\.)?(\w+)")


class VirtualBoard:
    """A board with its screen, sensor and buttons, running the toy or a program of your own.

    `program` is a file to run as code.py, and `drive` a folder laid out like CIRCUITPY. `files`
    maps paths on the drive to text, bytes, a `Path` to copy, or None to leave one out. `settings`
    and `scene` go into settings.toml. `firmware` is a CircuitPython .uf2 for the Pico. It runs
    the library as `deploy` writes it, or with `source` its .py files, as the desktop does.

    The power comes on when the board is first run or looked at, so a tilt or a fault can be set
    before that. Time counts from the first frame, and only `run`, `reload` and `reset` pass it.
    """

    def __init__(
        self,
        board: str | Board = "pico-oled",
        *,
        scene: str | None = None,
        settings: Mapping[str, object] | None = None,
        program: str | PathLike[str] | None = None,
        drive: str | PathLike[str] | None = None,
        files: Mapping[str, bytes | str | Path | None] | None = None,
        firmware: str | PathLike[str] | None = None,
        source: bool = False,
    ) -> None:
        self.rig = Rig(find_board(board) if isinstance(board, str) else board)
        self._drive = Drive(
            program=None if program is None else Path(program),
            folder=None if drive is None else Path(drive),
            files=files or {},
            defaults=self.rig.board.settings,
            overrides={**(settings or {}), **({} if scene is None else {"TILTBALL_SCENE": scene})},
            on_firmware=firmware is not None,
            source=source,
        )
        self._folder = Path(tempfile.mkdtemp(prefix="tiltball-"))
        try:
            self._files = self._drive.write(self._folder)
            self._wire_buzzer()
            self._machine = _make_machine(self.rig, self._folder, firmware)
        except BaseException:
            shutil.rmtree(self._folder)
            raise
        self._close = weakref.finalize(self, _dispose, self._machine, self._folder)
        self._origin: float | None = None  # the rig's time at the first frame
        self._seconds = 0.0
        self._due: list[tuple[float, int, Callable[[], object]]] = []
        self._order = itertools.count()
        self._button_free_at: dict[str, float] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Cut the power. The picture, the console and the counts can still be read."""
        self._close()

    def run(self, seconds: float) -> None:
        """Let time pass. Raises `ProgramError` if the program dies."""
        seconds = parse_seconds(str(seconds))
        self._check_open()
        self._power_on()
        end = self._seconds + seconds
        while self._due and self._due[0][0] <= end:
            self._advance(self._due[0][0])
            heapq.heappop(self._due)[2]()
        self._advance(end)

    def tilt(self, x: float, y: float) -> None:
        """Downhill on the screen, in g: (0, 1) is upright and (0, 0) flat on a table."""
        self.do(f"tilt {x} {y}")

    def tap(self, button: str) -> None:
        """Press a button now. It comes up 0.1 s into the next `run`."""
        self.do(f"tap {button}")

    def do(self, action: str | Action) -> None:
        """Begin any action of a script, such as "hold pause 3" or "unplug sensor"."""
        self._perform(parse_action(action, self.rig.board) if isinstance(action, str) else action)

    def stall(self, seconds: float) -> None:
        """Hold the program up for the next `seconds`, while its clocks go on."""
        self.do(f"stall {seconds}")

    def reload(self) -> None:
        """Read the files again and restart code.py, as a save does. Runs to its first frame."""
        self._restart(self._machine.reload)
        self._await_first_frame()

    def reset(self) -> None:
        """As `reload`, but by the reset button: boot.py runs too, and nvm keeps its contents."""
        self._restart(self._machine.reset)
        self._await_first_frame()

    def image(self) -> Image:
        """The last whole frame, from the panel's own memory, in RGB."""
        return self._powered_rig().image()

    @property
    def console(self) -> str:
        """All that the board has printed."""
        return self._powered_rig().console.text

    @property
    def seconds(self) -> float:
        return self._seconds

    @property
    def frames(self) -> int:
        """Pictures sent to the panel since power-up."""
        return self._powered_rig().frames.count

    @property
    def bus_bytes(self) -> int:
        """Bytes on every I2C and SPI bus since power-up."""
        return self._powered_rig().bus_bytes

    @property
    def pixel_bytes(self) -> int:
        """Those of `bus_bytes` that went into the panel's memory."""
        return self._powered_rig().pixel_bytes

    @property
    def tones(self) -> list[Tone]:
        """The start, frequency and seconds of each that the speaker has played, or is playing."""
        rig = self._powered_rig()
        origin = self._origin or 0
        return [tone._replace(start=tone.start - origin) for tone in rig.speaker.tones(rig.now)]

    @property
    def nvm(self) -> bytearray:
        """`microcontroller.nvm` itself, which may be filled before the power comes on."""
        return self.rig.nvm

    @property
    def variables(self) -> Mapping[str, Any]:
        """The global variables of code.py, by name: its own objects, as they are at this moment.

        Only on the desktop. On firmware this raises `ValueError`.
        """
        from ._desktop.machine import DesktopMachine

        if not isinstance(self._machine, DesktopMachine):
            raise UserError(
                "A program's variables cannot be read on firmware. Print them, and read `console`."
            )
        self._powered_rig()
        names = vars(self._machine.interpreter.main)
        return MappingProxyType({n: value for n, value in names.items() if not n.startswith("__")})

    def _perform(self, action: Action) -> None:
        rig, arguments = self.rig, action.arguments
        match action.name:
            case "tilt":
                rig.motion.tilt(*arguments)
            case "noise":
                rig.motion.noise = arguments[0]
            case "offset":
                rig.motion.offset = arguments
            case "plug" | "unplug":
                rig.plug(arguments[0], action.name == "plug")
            case "tap" | "hold":
                self._press(*arguments)
            case _ if self._origin is None:
                self._at(0, partial(self._perform, action))  # the rest need a running program
            case "shake":
                rig.motion.shaken_at = rig.now
            case "key":
                rig.console.typed += arguments[0].encode()
            case "stall":
                self._machine.stall(arguments[0])
            case "reload":
                self._restart(self._machine.reload)
            case "reset":
                self._restart(self._machine.reset)

    def _press(self, button: str, seconds: float = _TAP) -> None:
        """A press waits for the last one of that button to end, so that each counts."""
        button = BUTTON_ROLES.get(button, button)
        down = max(self._seconds, self._button_free_at.get(button, 0))
        self._at(down, partial(self.rig.pressed.add, button))
        self._at(down + seconds, partial(self.rig.pressed.discard, button))
        self._button_free_at[button] = down + seconds + _BETWEEN_PRESSES

    def _at(self, seconds: float, deed: Callable[[], object]) -> None:
        heapq.heappush(self._due, (seconds, next(self._order), deed))

    def _restart(self, restart: Callable[[], None]) -> None:
        self._check_open()
        self._power_on()
        self._files = self._drive.write(self._folder, self._files)
        self._wire_buzzer()
        restart()

    def _wire_buzzer(self) -> None:
        """There is one wherever the settings say that there is."""
        found = _BUZZER_LINE.search(self._files.get("settings.toml", b""))
        name = found[1].decode().upper() if found else ""
        spellings = (prefix + name for prefix in ("", "GP", "IO", "D"))
        self.rig.buzzer_pin = next((pin for pin in spellings if pin in self.rig.board.pins), None)

    def _check_open(self) -> None:
        if not self._close.alive:
            raise UserError("This board has been closed.")

    def _powered_rig(self) -> Rig:
        if self._close.alive:
            self._power_on()
        return self.rig

    def _power_on(self) -> None:
        if self._origin is None:
            self._await_first_frame()

    def _await_first_frame(self) -> None:
        rig, frames = self.rig, self.rig.frames
        give_up = rig.now + 5 * self._machine.patience  # a program may reload itself for ever
        while frames.first is None and rig.running and rig.now < give_up:
            self._machine.run_until(rig.now + _SLICE_WHILE_STARTING)
            frames.notice_gap(rig.now)
            frames.stop_waiting(rig.now, self._machine.patience)
        if self._origin is None:
            self._origin = rig.now if frames.first is None else frames.first
        else:
            self._seconds = max(self._seconds, rig.now - self._origin)
        self._raise_if_dead()

    def _advance(self, seconds: float) -> None:
        assert self._origin is not None
        while self._seconds < seconds:
            self._seconds = min(seconds, self._seconds + _SLICE)
            self._machine.run_until(self._origin + self._seconds)
            self._raise_if_dead()

    def _raise_if_dead(self) -> None:
        error, self.rig.error = self.rig.error, None
        if error:
            raise ProgramError(error)


def _make_machine(rig: Rig, folder: Path, firmware: str | PathLike[str] | None) -> Machine:
    if firmware is None:
        from ._desktop.machine import DesktopMachine

        return DesktopMachine(rig, folder)
    from .firmware import FirmwareMachine

    return FirmwareMachine(rig, folder, Path(firmware))


def _dispose(machine: Machine, folder: Path) -> None:
    machine.close()
    shutil.rmtree(folder, ignore_errors=True)
