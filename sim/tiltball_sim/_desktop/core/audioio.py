"""Sound from a SAMD51's analogue outputs."""

from typing import Any

from ..audio import Player
from ..checks import of_type
from ..pins import Pin

__all__ = ["AudioOut"]


class AudioOut(Player):
    def __init__(self, left_channel: Pin, **options: Any) -> None:
        if of_type(left_channel, Pin, "left_channel")._name not in ("PA02", "PA05"):
            raise ValueError("Invalid left_channel pin")
        super().__init__(left_channel, **options)
