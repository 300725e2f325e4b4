"""Samples in memory, and sound files. Only their length and their pitch are kept."""

import wave
from collections.abc import Sequence
from typing import Any

from .. import current
from ..audio import Sample
from ..checks import at_least, byte_view

__all__ = ["RawSample", "WaveFile"]


class RawSample(Sample):
    def __init__(
        self,
        buffer: Any,
        *,
        channel_count: int = 1,
        sample_rate: int = 8000,
        single_buffer: bool = True,
    ) -> None:
        byte_view(buffer)
        values: Sequence[int] = memoryview(buffer)
        if memoryview(buffer).format not in "hHbB":
            raise ValueError("buffer must be a bytearray or array of type 'h', 'H', 'b', or 'B'")
        values = list(values)[:: at_least(channel_count, 1, "channel_count")]
        middle = sum(values) / max(1, len(values))
        rises = sum(values[at - 1] <= middle < value for at, value in enumerate(values))
        super().__init__(len(values), rises, sample_rate)


class WaveFile(Sample):
    """It takes its time to play, and is not heard."""

    def __init__(self, file: Any, buffer: Any = None) -> None:
        if isinstance(file, str):
            file = str(current.machine().files.locate(file))
        try:
            with wave.open(file, "rb") as sound:
                super().__init__(sound.getnframes(), 0, sound.getframerate())
        except (wave.Error, EOFError):
            raise ValueError("Invalid file") from None
