"""The modules that are built into the virtual firmware."""

from __future__ import annotations

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .machine import DesktopMachine

_IN_CORE = """array bitmaptools board busdisplay busio digitalio displayio errno fourwire gc
    i2cdisplaybus keypad microcontroller micropython neopixel_write os pwmio rainbowio random
    storage supervisor sys terminalio time traceback usb_cdc usb_hid usb_midi vectorio"""

# The part of each of CPython's modules that a board has too.
_FROM_CPYTHON = {
    "__future__": "annotations",
    "binascii": "a2b_base64 b2a_base64 crc32 hexlify unhexlify",
    "collections": "OrderedDict deque namedtuple",
    "io": "BytesIO StringIO",
    "json": "dump dumps load loads",
    "math": """acos asin atan atan2 ceil copysign cos degrees e exp fabs floor fmod frexp isfinite
        isinf isnan ldexp log modf pi pow radians sin sqrt tan trunc""",
    "re": "compile match search sub",
    "struct": "calcsize pack pack_into unpack unpack_from",
}

NOT_EMULATED = """_asyncio _bleio adafruit_pixelbuf aesio alarm analogbufio analogio atexit
    audiobusio audiocore audiomixer audiomp3 audiopwmio bitbangio bitmapfilter bitops countio
    epaperdisplay fontio framebufferio gifio hashlib i2ctarget jpegio msgpack onewireio
    paralleldisplaybus pulseio qrio rgbmatrix rotaryio rp2pio rtc sdcardio select synthio
    tilepalettemapper touchio ulab warnings watchdog zlib"""


def built_in(name: str, machine: DesktopMachine) -> ModuleType | None:
    """A new copy of the module, so that nothing a program does to it outlasts the program."""
    names: dict[str, Any]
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
