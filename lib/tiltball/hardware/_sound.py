"""Opens and closes the speaker. Only a board that has one loads this."""

from __future__ import annotations

from micropython import const

from .._heap import has_room, offer, withdraw
from .._loading import load_now, unload

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busio import I2C

    from .._loop import FrameLoop
    from .speaker import Speaker

_SPEAKER = "tiltball.hardware.speaker"
_SPEAKER_BYTES = const(3_000)


class Sound:
    """The pin is not taken until the first tone, since a program may want it for itself."""

    def __init__(self, loop: FrameLoop, pin_name: str, buses: list[I2C]) -> None:
        self.loop = loop
        self.pin_name = pin_name
        self.buses = buses  # that its amplifier may be on
        self.speaker: Speaker | None = None
        self.may_open = True  # a look at the heap takes time, so there is one for each world

    def open(self) -> Speaker | None:
        if self.may_open and not self.speaker:
            self.may_open = False
            try:
                if has_room(_SPEAKER_BYTES):
                    self.speaker = load_now(_SPEAKER).Speaker(self.pin_name, self.buses)
                    offer(self)
            except MemoryError:
                self.give_way()
            except (ValueError, RuntimeError, ImportError) as error:
                self.give_way()
                self.loop.sound = None
                self.loop.notices.add(f"No sound on {self.pin_name}: {error}")
        return self.speaker

    def play(self, frequency: float, seconds: float) -> None:
        sleeper = self.loop.sleeper
        speaker = None if sleeper and sleeper.asleep else self.open()
        if speaker:
            speaker.play(frequency, seconds)

    def watch(self) -> None:
        """Call it before each frame's wait."""
        if not self.loop.clock.rate:  # a world has just been shown
            self.may_open = True
        if self.speaker:
            self.speaker.watch(self.loop)

    def give_way(self) -> None:
        withdraw(self)
        if self.speaker:
            self.speaker.deinit()
        self.speaker = None
        self.may_open = False
        unload(_SPEAKER)
