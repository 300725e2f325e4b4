"""The Node process that emulates the processor, and the pipes to it."""

import json
import os
import subprocess
import tempfile
from base64 import b64encode
from contextlib import suppress
from pathlib import Path
from typing import Any

from tiltball_sim._errors import UserError

from ._setup import Emulator

_MAIN = Path(__file__).parent / "node" / "main.mjs"


class Link:
    """One JSON value a line, in strict turns. Bytes travel as base64."""

    def __init__(self, emulator: Emulator) -> None:
        self._complaints = tempfile.TemporaryFile()  # noqa: SIM115
        self._process = subprocess.Popen(
            [emulator.node, str(_MAIN), str(emulator.rp2040js)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._complaints,
            env=os.environ | {"TZ": "UTC"},  # the board's calendar is built on Node's
        )

    def exchange(self, message: object) -> list[list[Any]]:
        """Send orders or an answer, and return the events up to Node's next question."""
        process = self._process
        assert process.stdin and process.stdout
        with suppress(OSError):  # a dead process shows in the missing reply
            process.stdin.write(json.dumps(message, default=_as_text).encode() + b"\n")
            process.stdin.flush()
        reply = process.stdout.readline()
        if not reply.endswith(b"\n"):
            process.wait()
            self._complaints.seek(0)
            said = self._complaints.read().decode(errors="replace").strip()
            raise UserError(f"The emulated Pico stopped (exit code {process.returncode}). {said}")
        return json.loads(reply)

    def close(self) -> None:
        self._process.kill()
        with suppress(OSError), self._process, self._complaints:
            pass


def _as_text(data: bytes) -> str:
    return b64encode(data).decode()
