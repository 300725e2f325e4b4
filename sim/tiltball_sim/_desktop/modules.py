"""The modules that are built into the virtual firmware."""

from __future__ import annotations

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any

from .ports import PORTS

if TYPE_CHECKING:
    from .._parts import Board
    from .machine import DesktopMachine

_IN_CORE = """analogio array atexit audiocore audioio audiopwmio
    bitmaptools board busdisplay busio digitalio displayio errno
    fontio fourwire gc getpass hashlib i2cdisplaybus io keypad locale microcontroller micropython
    neopixel_write os pwmio rainbowio random select storage supervisor sys terminalio time traceback
    usb_cdc usb_hid usb_midi vectorio warnings zlib"""

# The part of each of CPython's modules that a board has too.
_FROM_CPYTHON = {
    "__future__": "annotations",
    "binascii": "a2b_base64 b2a_base64 crc32 hexlify unhexlify",
    "codeop": "compile_command",
    "collections": "OrderedDict deque namedtuple",
    "json": "dump dumps load loads",
    "math": """acos asin atan atan2 ceil copysign cos degrees e exp fabs floor fmod frexp isfinite
        isinf isnan ldexp log modf pi pow radians sin sqrt tan trunc""",
    "re": "compile match search sub",
    "struct": "calcsize pack pack_into unpack unpack_from",
}

_PICO = "raspberry_pi_pico"

# The modules of CircuitPython 10.2 that are not emulated: the Pico's, and those of other boards.
_ON_PICO = """_asyncio _bleio _eve _pixelmap adafruit_pixelbuf aesio alarm analogbufio
    audiobusio audiomixer audiomp3 audiospeed bitbangio bitmapfilter bitops
    countio epaperdisplay floppyio framebufferio gifio i2cioexpander i2ctarget imagecapture jpegio
    keypad_demux lvfontio memorymap msgpack nvm onewireio paralleldisplaybus picodvi pulseio qrio
    rgbmatrix rotaryio rp2pio rtc sdcardio sharpdisplay synthio tilepalettemapper touchio ulab usb
    usb_host usb_video watchdog"""
_ELSEWHERE = """_pew _stage audiodelays audiofilters audiofreeverb aurora_epaper camera
    canio dotclockframebuffer dualbank espcamera espidf espnow espulp frequencyio gnss ipaddress
    is31fl3741 max3421e mcp4822 mdns memorymonitor mipidsi ps2io qspibus rclcpy samd sdioio
    socketpool spitarget ssl uheap ustack wifi"""


def built_in(name: str, machine: DesktopMachine) -> ModuleType | None:
    """A new copy of the module, so that nothing a program does to it outlasts the program."""
    names: dict[str, Any]
    if name in PORTS[machine.rig.board.mcu].lacks:
        return None
    if name in _IN_CORE.split():
        source = import_module(f"{__package__}.core.{name}")
        names = {each: getattr(source, each) for each in getattr(source, "__all__", ())}
        if hasattr(source, "exports"):
            names |= source.exports(machine)
    elif name in _FROM_CPYTHON:
        source = import_module(name)
        names = {each: getattr(source, each) for each in _FROM_CPYTHON[name].split()}
    else:
        return None
    module = ModuleType(name)
    vars(module).update(names)
    return module


def why_missing(name: str, board: Board) -> str:
    """The message of the ImportError: the firmware's own, unless the real board may have it."""
    message = f"no module named '{name}'"
    known = _ON_PICO if board.board_id == _PICO else f"{_ON_PICO} {_ELSEWHERE}"
    if name in known.split() and name not in board.missing_modules:
        message += f": the desktop does not emulate it{firmware_advice(board)}"
    return message


def firmware_advice(board: Board) -> str:
    """The end of a message about the desktop's limits. Only a Pico has emulated firmware."""
    return "; try --firmware" if board.board_id == _PICO else ""
