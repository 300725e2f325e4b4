"""The firmware's modules that CPython has too. With firmware at hand, it must print the same."""

import gzip
import hashlib
import zlib

import pytest

from emulator.programs import board_with, output_of, printed
from tiltball_sim import ProgramError

RAW = zlib.compress(b"abc")[2:-4]

# Statements, and what they print or the error that they raise.
CASES = {
    f"print(zlib.decompress({zlib.compress(b'abc')!r}))": "bytearray(b'abc')",
    f"print(zlib.decompress({zlib.compress(b'abc')!r}, 8))": "bytearray(b'abc')",
    f"print(zlib.decompress({gzip.compress(b'abc', mtime=0)!r}, 16))": "bytearray(b'abc')",
    f"print(zlib.decompress({RAW!r}, -1))": "bytearray(b'abc')",
    "zlib.decompress(b'not compressed')": "ValueError",
    "zlib.compress": "AttributeError",
    "h = hashlib.new('sha1', b'a'); h.update('b'); print(list(h.digest()), h.digest_size)": (
        f"{list(hashlib.sha1(b'ab').digest())} 20"
    ),
    "hashlib.new('md5')": "ValueError",
    "hashlib.new('sha1').hexdigest": "AttributeError",
    "warnings.warn('old', FutureWarning)": "FutureWarning: old",
    "warnings.warn('old', ValueError)": "TypeError",
    "warnings.simplefilter('ignore'); warnings.warn('old'); print('quiet')": "quiet",
    "warnings.simplefilter('error'); warnings.warn('old')": "Warning",
    "warnings.simplefilter('once')": "ValueError",
    "print(locale.getlocale()[1])": "utf-8",
    "print(codeop.compile_command('if 1:'))": "None",
    "with io.open('/code.py') as file: print(file.read(7).strip())": "import",
    "print(errno.ECONNRESET, errno.errorcode[9])": "104 EBADF",
    "v = os.statvfs('/'); print(v[:3], 0 < v[3] < v[2], v[9])": "(512, 512, 2009) True 255",
    "p = select.poll(); p.register(sys.stdin, select.POLLIN); print(p.poll(5))": "[]",
    "select.poll().modify(sys.stdin, select.POLLIN)": "OSError",
    "select.poll().register(5)": "OSError",
    "print(select.select([sys.stdin], [], [], 0.01))": "([], [], [])",
    "print(isinstance(terminalio.FONT, fontio.BuiltinFont))": "True",
    "print(fontio.Glyph(None, 0, 1, 2, 3, 4, 5, 6).shift_x)": "5",
    "atexit.register(5)": "TypeError",
    # Small integers and floats are values on a board, not objects.
    "x = int('-16'); print(x is -16, x is not -16, x is -16.0)": "True False False",
    "x = int('1000'); y = x + 0; print(x is y is 1000, True is 1)": "True False",
    "x = 1073741823; y = x + 1; print(x is x + 0, y is x + 1)": "True False",
    "x = float('0.5'); print(x is 0.5)": "True",
    "x = ''.join(['u', 'p']); print(x is 'up')": "True",
    "x = []; print(x is x, [] is [], x is None)": "True False False",
    r"print(len('\d'))": "2",
}

PROGRAM = """
import atexit, codeop, errno, fontio, hashlib, io, locale, os, select, sys, terminalio
import warnings, zlib
""" + "".join(
    f"try:\n  {case}\nexcept Exception as error:\n  print(type(error).__name__)\n" for case in CASES
)

ENDING = """
    import atexit, getpass, select, sys
    def dropped():
        print("dropped")
    atexit.register(print, "last", end="!\\n")
    atexit.register(dropped)
    atexit.register(lambda: 1 / 0)
    atexit.register(print, "first")
    atexit.unregister(dropped)
    console = select.poll()
    console.register(sys.stdin, select.POLLIN)
    print([(stream is sys.stdin, events) for stream, events in console.poll()])
    print(len(getpass.getpass("PIN? ")))
"""


def check_cases(**options):
    lines = output_of(PROGRAM, **options)
    assert dict(zip(CASES, lines, strict=True)) == CASES


def check_ending(**options):
    with board_with(ENDING, **options) as board:
        board.run(0.1)
        assert printed(board) == []
        for key in ("4", "2", "enter"):
            board.do(f"key {key}")
        with pytest.raises(ProgramError, match="ZeroDivisionError"):
            board.run(0.3)
        lines = printed(board)
    assert lines[:4] == ["[(True, 1)]", "PIN? ", "2", "first"]
    assert lines[-2:] == ["ZeroDivisionError: division by zero", "last!"]
    assert "dropped" not in lines


@pytest.mark.filterwarnings("error")
def test_the_desktop_follows_the_table(capsys):
    check_cases()
    assert capsys.readouterr().err == ""


def test_real_firmware_follows_the_table(uf2):
    check_cases(firmware=uf2)


def test_a_program_waits_for_the_console_and_has_last_words():
    check_ending()


def test_it_does_so_on_real_firmware(uf2):
    check_ending(firmware=uf2)


@pytest.mark.parametrize(
    ("board", "module", "reason"),
    [
        ("pico-oled", "ulab", ": the desktop does not emulate it; try --firmware"),
        ("clue", "ulab", ": the desktop does not emulate it"),
        ("feather-tft", "wifi", ": the desktop does not emulate it"),
        ("pico-oled", "wifi", ""),
        ("pico-oled", "numpy", ""),
    ],
)
def test_a_missing_module_is_explained(board, module, reason):
    source = f"try:\n  import {module}\nexcept ImportError as error:\n  print(error)"
    assert output_of(source, board=board) == [f"no module named '{module}'{reason}"]
