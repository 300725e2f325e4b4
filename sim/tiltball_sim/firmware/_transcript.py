"""Turns what the firmware prints into plain text, and tells when code.py starts and ends."""

import codecs
import re

from tiltball_sim._errors import UserError
from tiltball_sim._rig import Rig

_TERMINAL_CODE = re.compile(r"\x1b\][^\x1b]*\x1b\\|\x1b\[[0-9;]*[A-Za-z]|\r")
_UNFINISHED_CODE = re.compile(r"\x1b(\][^\x1b]{0,255}\x1b?|\[[0-9;]{0,16})?\Z")
_LINE = re.compile(r".*\n|.+")
_HEADING = re.compile(r"((?:code|main)\.(?:py|txt))\b(.*)\n")
_ENDINGS = ("\nCode done running.\n", "\nCode stopped by auto-reload. Reloading soon.\n")
_SAFE_MODE = "Running in safe mode! Not running saved code.\n"
_KEPT = 8000  # characters, enough for any traceback


class Transcript:
    def __init__(self, rig: Rig) -> None:
        self.starts = 0
        self.started_at = 0.0
        self._rig = rig
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self.board_was_reset()

    def board_was_reset(self) -> None:
        self._program: str | None = None  # the file that is running
        self._unfinished = self._recent = ""

    def feed(self, data: bytes) -> None:
        text = self._unfinished + self._decoder.decode(data)
        unfinished = _UNFINISHED_CODE.search(text)
        cut = unfinished.start() if unfinished else len(text)
        self._unfinished = text[cut:]
        for line in _LINE.findall(_TERMINAL_CODE.sub("", text[:cut])):
            self._rig.console.write(line)
            self._recent = (self._recent + line)[-_KEPT:]
            if self._program:
                self._look_for_end(self._program)
            elif line.endswith("\n"):
                self._look_for_start()

    def _look_for_start(self) -> None:
        line, self._recent = self._recent, ""
        if line == _SAFE_MODE:
            self._rig.program_ended("CircuitPython has gone into safe mode.\n")
        elif heading := _HEADING.match(line):
            if heading[2] == " output:":
                self._program = heading[1]
                self.starts += 1
                self.started_at = self._rig.now
                self._rig.program_started()
            elif not self.starts:
                raise UserError(
                    "This firmware is translated, and the emulator reads its messages. Download "
                    "it in English from https://circuitpython.org/board/raspberry_pi_pico/"
                )

    def _look_for_end(self, program: str) -> None:
        for ending in _ENDINGS:
            if self._recent.endswith(ending):
                self._rig.program_ended(_error(self._recent.removesuffix(ending), program))
                self._program, self._recent = None, ""


def _error(output: str, program: str) -> str | None:
    """The traceback with which `program` died, unless it was Ctrl-C's."""
    last_line = output.rstrip("\n").rpartition("\n")[2]
    start = output.rfind(f'Traceback (most recent call last):\n  File "{program}"')
    if start < 0:
        # With the heap full, there may be no room for a traceback.
        return f"{last_line}\n" if last_line.startswith("MemoryError:") else None
    return None if last_line.startswith("KeyboardInterrupt") else output[start:]
