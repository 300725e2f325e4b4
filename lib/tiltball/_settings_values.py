"""Every key of settings.toml, and what it allows.

A converter takes the value in lower case and the wording of what is allowed, and raises
ValueError if it does not fit. Limits are read from that wording, so the two cannot disagree.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_YES = ("true", "on", "yes")
_NO = ("false", "off", "no")


def _require(condition: object) -> None:
    if not condition:
        raise ValueError


def _number(text: str, allowed: str) -> float:
    words = allowed.split()
    to = words.index("to")
    _require(text.strip("+-.,_e"))  # a board reads a lone point as 0
    value = float(text.replace(",", ".").replace("_", ""))
    _require(float(words[to - 1]) <= value <= float(words[to + 1].rstrip(",")))
    return value


def _whole(text: str, allowed: str) -> int:
    if text.startswith("0x"):
        text = str(int(text, 16))
    whole, _, fraction = text.replace(",", ".").partition(".")
    _require(fraction in ("", "0", "00"))  # 1.000 may mean a thousand
    value = _number(whole, allowed)
    _require(value == int(value))
    return int(value)


def _choice(text: str, allowed: str) -> str:
    _require(text in allowed.replace(" or ", ", ").split(", "))
    return text


def _rotation(text: str, allowed: str) -> int:
    return int(_choice(str(_whole(text, "0 to 270")), allowed))


def _address(text: str, allowed: str) -> int:
    return _whole(text, "60 to 61")


def _switch(text: str, allowed: str) -> bool:
    _require(text in _YES + _NO + ("0", "1"))
    return text in _YES or text == "1"


def _trail(text: str, allowed: str) -> int:
    return 4 if text in _YES else 0 if text in _NO else _whole(text, allowed)


def _name(text: str, allowed: str) -> str:
    _require(0 < len(text) <= 32 and all(c.isalpha() or c.isdigit() or c in "_- " for c in text))
    return text


def _pin(text: str, allowed: str) -> str:
    return _name(text.replace("board.", ""), allowed).upper()


def _axes(text: str, allowed: str) -> tuple[int, int]:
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
    _require(sign == 1 and len(axes) == 2 and abs(axes[0]) != abs(axes[1]))
    return axes[0], axes[1]


def _level(text: str, allowed: str) -> tuple[int, ...]:
    """In 1024ths of a g. Where spaces part the numbers, a comma within one is its point."""
    text = text.strip("[ ]").replace(";", " ")
    if "." in text:
        text = text.replace(",", " ")
    parts = text.split() if " " in text else text.split(",")
    parts = [part.strip(",") for part in parts if part != ","]
    _require(len(parts) == 3)
    return tuple(round(1024 * _number(part, allowed)) for part in parts)


KEYS: dict[str, tuple[Callable[[str, str], Any], str]] = {
    "scene": (_name, "the name of a scene"),
    "balls": (_whole, "a whole number, 1 to 256"),
    "gravity": (_number, "0 to 4"),
    "elasticity": (_number, "0 to 1"),
    "drag": (_number, "0 to 10"),
    "trail": (_trail, "on, off or 0 to 8"),
    "axes": (_axes, "two axes, like -x,+y"),
    "level": (_level, "three numbers, -0.3 to 0.3"),
    "usb": (_choice, "default or minimal"),
    "display": (_choice, "ssd1306, sh1106, sh1107, st7789, st7735r, ili9341 or gc9a01a"),
    "width": (_whole, "32 to 320"),
    "height": (_whole, "32 to 320"),
    "rotation": (_rotation, "0, 90, 180 or 270"),
    "column_offset": (_whole, "0 to 160"),
    "row_offset": (_whole, "0 to 160"),
    "address": (_address, "0x3C or 0x3D"),
    "i2c_khz": (_whole, "100 to 1000"),
    "spi_mhz": (_number, "1 to 80"),
    "pressed": (_choice, "low or high"),
}
for _key in ("round", "bgr", "invert"):
    KEYS[_key] = (_switch, "true or false")
for _key in ("sda", "scl", "sck", "mosi", "cs", "dc", "reset", "backlight", "pause", "relaunch"):
    KEYS[_key + "_pin"] = (_pin, "a pin name, like GP4")
