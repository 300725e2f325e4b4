"""Every key of settings.toml, and what it allows."""

from __future__ import annotations

from ..settings import ONE_G

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

PREFIX = "TILTBALL_"
_YES = ("true", "on", "yes")
_NO = ("false", "off", "no")
_USUAL_TRAIL = 4
_LONGEST_NAME = 32


class Key:
    """`convert` takes the text and the `limits`. `wording` has a {} for each limit."""

    def __init__(self, convert: Callable[..., object], wording: str, *limits: float | str) -> None:
        self.convert = convert
        self.limits = limits
        self.allowed = wording.format(*limits)

    def read(self, text: str) -> object:
        """Takes lower case. Raises ValueError for a value that is not allowed."""
        return self.convert(text, *self.limits)


def _one_of(convert: Callable[..., object], *choices: int | str) -> Key:
    return Key(convert, ", ".join(["{}"] * (len(choices) - 1)) + " or {}", *choices)


def _require(condition: object) -> None:
    if not condition:
        raise ValueError


def _number(text: str, lowest: float, highest: float) -> float:
    _require(text.strip("+-.,_e"))  # a board reads a lone point as 0
    value = float(text.replace(",", ".").replace("_", ""))
    _require(lowest <= value <= highest)
    return value


def _integer(text: str, lowest: int, highest: int) -> int:
    if text.startswith("0x"):
        text = str(int(text, 16))
    digits, _, fraction = text.replace(",", ".").partition(".")
    _require(fraction in ("", "0", "00"))  # 1.000 may mean a thousand
    value = _number(digits, lowest, highest)
    _require(value == int(value))
    return int(value)


def _listed_word(text: str, *choices: str) -> str:
    _require(text in choices)
    return text


def _listed_integer(text: str, *choices: int) -> int:
    value = _integer(text, min(choices), max(choices))
    _require(value in choices)
    return value


def _switch(text: str) -> bool:
    _require(text in _YES + _NO + ("0", "1"))
    return text in _YES or text == "1"


def _trail(text: str, lowest: int, highest: int) -> int:
    return _USUAL_TRAIL if text in _YES else 0 if text in _NO else _integer(text, lowest, highest)


def _name(text: str) -> str:
    _require(0 < len(text) <= _LONGEST_NAME)
    _require(all(c.isalpha() or c.isdigit() or c in "_- " for c in text))
    return text


def _names(text: str) -> list[str]:
    """In order, and each once."""
    words = "".join(" " if c in ",;[]\"'" else c for c in text).split()
    _require(words)
    return [_name(word) for place, word in enumerate(words) if word not in words[:place]]


def _pin(text: str) -> str:
    return _name(text.replace("board.", "")).upper()


def _axes(text: str) -> tuple[int, int]:
    """As signed numbers: 1 is +x and -3 is -z."""
    axes, sign = [], 1
    for letter in text:
        if letter in "xyz":
            axes.append(sign * ("xyz".index(letter) + 1))
            sign = 1
        elif letter == "-" and sign == 1:
            sign = -1
        else:
            _require(letter in '+, "[]')
    _require(sign == 1 and len(axes) == 2)
    right, down = axes
    _require(abs(right) != abs(down))
    return right, down


def _level(text: str, lowest: float, highest: float) -> tuple[int, ...]:
    """In 1024ths of a g. Where spaces part the numbers, a comma within one is its point."""
    text = text.strip("[ ]").replace(";", " ")
    if "." in text:
        text = text.replace(",", " ")
    parts = text.split() if " " in text else text.split(",")
    parts = [part.strip(",") for part in parts if part != ","]
    _require(len(parts) == 3)
    return tuple(round(ONE_G * _number(part, lowest, highest)) for part in parts)


KEYS = {
    "scene": Key(_name, "the name of a scene"),
    "scenes": Key(_names, "names with commas between, like pit,sand"),
    "seconds": Key(_integer, "a whole number, {} to {}", 10, 3600),
    "balls": Key(_integer, "a whole number, {} to {}", 1, 256),
    "gravity": Key(_number, "{} to {}", 0, 4),
    "elasticity": Key(_number, "{} to {}", 0, 1),
    "drag": Key(_number, "{} to {}", 0, 10),
    "trail": Key(_trail, "on, off or {} to {}", 0, 8),
    "sleep_minutes": Key(_number, "{} to {}", 0, 1440),
    "axes": Key(_axes, "two axes, like -x,+y"),
    "level": Key(_level, "three numbers, {} to {}", -0.3, 0.3),
    "usb": _one_of(_listed_word, "default", "minimal"),
    "cpu_mhz": Key(_integer, "{} to {}", 100, 200),  # Raspberry Pi rates the RP2040 for 200
    "display": _one_of(
        _listed_word, "ssd1306", "sh1106", "sh1107", "st7789", "st7735r", "ili9341", "gc9a01a"
    ),
    "width": Key(_integer, "{} to {}", 32, 320),
    "height": Key(_integer, "{} to {}", 32, 320),
    "rotation": _one_of(_listed_integer, 0, 90, 180, 270),
    "column_offset": Key(_integer, "{} to {}", 0, 160),
    "row_offset": Key(_integer, "{} to {}", 0, 160),
    "address": Key(_listed_integer, "0x{:02X} or 0x{:02X}", 0x3C, 0x3D),
    "i2c_khz": Key(_integer, "{} to {}", 100, 1000),
    "spi_mhz": Key(_number, "{} to {}", 1, 80),
    "pressed": _one_of(_listed_word, "low", "high"),
}
for _key in ("native", "sound", "round", "bgr", "invert"):
    KEYS[_key] = Key(_switch, "true or false")
_ROLES = "sda scl sck mosi cs dc reset backlight pause relaunch speaker"
for _key in _ROLES.split():
    KEYS[_key + "_pin"] = Key(_pin, "a pin name, like GP4")
