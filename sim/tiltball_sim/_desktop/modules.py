"""The modules that are built into the virtual firmware."""

from __future__ import annotations

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .machine import DesktopMachine

_IN_CORE = [
    "array",
    "bitmaptools",
    "board",
    "busdisplay",
    "busio",
    "digitalio",
    "displayio",
    "errno",
    "fourwire",
    "gc",
    "i2cdisplaybus",
    "keypad",
    "microcontroller",
    "micropython",
    "neopixel_write",
    "os",
    "pwmio",
    "random",
    "storage",
    "supervisor",
    "sys",
    "terminalio",
    "time",
    "traceback",
    "usb_cdc",
    "usb_hid",
    "usb_midi",
    "vectorio",
]

# The part of each of CPython's modules that a board has too.
_FROM_CPYTHON = {
    "__future__": "annotations",
    "binascii": "a2b_base64 b2a_base64 crc32 hexlify unhexlify",
    "collections": "OrderedDict deque namedtuple",
    "io": "BytesIO StringIO",
    "json": "dump dumps load loads",
    "math": """acos acosh asin asinh atan atan2 atanh ceil copysign cos cosh degrees e erf erfc exp
        expm1 fabs floor fmod frexp gamma isfinite isinf isnan ldexp lgamma log log10 log2 modf pi
        pow radians sin sinh sqrt tan tanh trunc""",
    "re": "compile match search sub",
    "struct": "calcsize pack pack_into unpack unpack_from",
}

NOT_EMULATED = [
    "aesio",
    "alarm",
    "analogio",
    "atexit",
    "audiobusio",
    "audiocore",
    "audiomixer",
    "audiopwmio",
    "bitbangio",
    "bitmapfilter",
    "countio",
    "epaperdisplay",
    "fontio",
    "framebufferio",
    "gifio",
    "hashlib",
    "jpegio",
    "msgpack",
    "onewireio",
    "pulseio",
    "rainbowio",
    "rgbmatrix",
    "rotaryio",
    "rp2pio",
    "rtc",
    "sdcardio",
    "select",
    "synthio",
    "touchio",
    "ulab",
    "watchdog",
    "zlib",
]


def built_in(name: str, machine: DesktopMachine) -> ModuleType | None:
    """A new copy of the module, so that nothing a program does to it outlasts the program."""
    names: dict[str, Any]
    if name in _IN_CORE:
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
