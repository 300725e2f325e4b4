"""Puts the pins from settings.toml into a board's row."""

from __future__ import annotations

import board
from microcontroller import Pin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from tiltball.settings import Settings

_OPTIONAL = ("cs", "reset", "backlight", "pause", "relaunch")


def rewire(row: dict[str, Any], config: Settings, notify: Callable[[str], object]) -> None:
    """An unknown pin is named, and its part keeps the board's usual pin."""

    def complain(problem: str) -> None:
        config.problems.append(problem)
        notify(problem)

    pins: dict[str, str | None] = {}
    for role, name in config.pins.items():
        # A bare number is the board's pin of that number.
        spellings = [prefix + name for prefix in ("GP", "IO", "D")] if name.isdigit() else [name]
        found = [each for each in spellings if isinstance(getattr(board, each, None), Pin)]
        if found:
            pins[role] = found[0]
        elif name == "NONE" and role in _OPTIONAL:
            pins[role] = None
        else:
            complain(f"TILTBALL_{role.upper()}_PIN: this board has no pin {name}")

    roles = ("sck", "mosi", "cs", "dc", "reset", "backlight")
    row["spi"] = [pins.get(role, usual) for role, usual in zip(roles, row["spi"])]

    if "pause" in pins or "relaunch" in pins:
        usual = row["usual_buttons"] = row["buttons"]
        row["buttons"] = [pins.get("pause", usual[0]), pins.get("relaunch", usual[1])]
        row["labels"] = row["shift_register"] = None

    if "scl" in pins or "sda" in pins:
        usual = row["i2c"][0].split() if row["i2c"] else (None, None)
        scl, sda = pins.get("scl", usual[0]), pins.get("sda", usual[1])
        if scl and sda:
            pair = row["own_i2c"] = f"{scl} {sda}"
            row["i2c"] = [pair] + [other for other in row["i2c"] if other != pair]
        else:
            complain("Set both TILTBALL_SDA_PIN and TILTBALL_SCL_PIN")
