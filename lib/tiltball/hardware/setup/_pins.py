"""Puts the pins from settings.toml into a board's wiring."""

from __future__ import annotations

import board
from microcontroller import Pin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._boards import Wiring

_OPTIONAL = ("cs", "reset", "backlight", "pause", "relaunch", "speaker")


def rewire(wiring: Wiring, wanted: dict[str, str]) -> list[str]:
    """Returns words for each pin that cannot be used. Its part keeps the board's usual pin."""
    problems = []
    chosen = {}
    for role, name in wanted.items():
        # A bare number is the board's pin of that number.
        spellings = [prefix + name for prefix in ("GP", "IO", "D")] if name.isdigit() else [name]
        found = [each for each in spellings if isinstance(getattr(board, each, None), Pin)]
        if found or (name == "NONE" and role in _OPTIONAL):
            chosen[role] = found[0] if found else ""
        else:
            problems.append(f"TILTBALL_{role.upper()}_PIN: this board has no pin {name}")

    wiring.usual_pins = dict(wiring.pins)
    wiring.pins.update(chosen)
    wiring.oled_reset = chosen.get("reset", "")
    if "pause" in chosen or "relaunch" in chosen:
        wiring.labels = wiring.pad = ""
        wiring.shift_register = False

    if "scl" in chosen or "sda" in chosen:
        scl, sda = wiring.i2c[0].split() if wiring.i2c else ("", "")
        scl, sda = chosen.get("scl", scl), chosen.get("sda", sda)
        if scl and sda:
            pair = wiring.own_i2c = f"{scl} {sda}"
            wiring.i2c = [pair] + [other for other in wiring.i2c if other != pair]
        else:
            problems.append("Set both TILTBALL_SDA_PIN and TILTBALL_SCL_PIN")
    return problems
