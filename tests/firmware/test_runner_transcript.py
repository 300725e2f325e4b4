"""Reading the firmware's console, however USB cuts it into packets. Needs no firmware."""

import pytest

from tiltball_sim._boards import BOARDS
from tiltball_sim._errors import UserError
from tiltball_sim._rig import Rig
from tiltball_sim.firmware._transcript import Transcript

START = "\x1b]0;\U0001f40dcode.py | 10.2.1\x1b\\\x1b[2K\x1b[0Gcode.py output:\n"
END = "\nCode done running.\n"
TRACEBACK = 'Traceback (most recent call last):\n  File "code.py", line 1, in <module>\n'


@pytest.fixture(params=[1, 7, 64])
def hear(request):
    def hear(text):
        rig = Rig(BOARDS["pico-oled"])
        transcript = Transcript(rig)
        data = text.replace("\n", "\r\n").encode()
        for start in range(0, len(data), request.param):
            transcript.feed(data[start : start + request.param])
        return rig

    return hear


def test_terminal_codes_go_and_text_stays(hear):
    rig = hear(START + "45\u00b0\n")
    assert rig.console.text == "code.py output:\n45\u00b0\n"
    assert rig.running


@pytest.mark.parametrize(
    ("output", "error"),
    [
        ("fine\n", None),
        (f"before\n{TRACEBACK}ValueError: no\n", f"{TRACEBACK}ValueError: no\n"),
        (f"{TRACEBACK}KeyboardInterrupt: \n", None),
        ("MemoryError: \n", "MemoryError: \n"),
    ],
)
def test_how_a_program_ended(hear, output, error):
    rig = hear(START + output + END)
    assert (rig.running, rig.error) == (False, error)


def test_safe_mode_is_an_error(hear):
    assert "safe mode" in hear("Running in safe mode! Not running saved code.\n").error


def test_translated_firmware_is_refused(hear):
    with pytest.raises(UserError, match="in English"):
        hear("code.py Ausgabe:\n")
