"""Plays a board's tones on the computer, if that has sound."""

from array import array

import pygame

from tiltball_sim.chips.speaker import Speaker

_RATE = 44_100
_LOUDNESS = 2500  # of 32,767. A square wave is harsh
_LOOP_SECONDS = 0.1
_HIGHEST = 20_000  # Hz


class Loudspeaker:
    def __init__(self, speaker: Speaker) -> None:
        self._speaker = speaker
        self._heard = len(speaker.ended)
        self._looping = 0.0  # the frequency of the tone that was sounding at the last look
        self._works: bool | None = None  # it is not tried until there is something to play

    def follow(self) -> None:
        """Call it after each stretch of the board's time."""
        speaker = self._speaker
        ended, self._heard = speaker.ended[self._heard :], len(speaker.ended)
        if not (ended or speaker.frequency != self._looping) or not self._open():
            return
        channel = pygame.mixer.Channel(0)
        if self._looping:
            channel.stop()
            ended = ended[1:]
        self._looping = speaker.frequency
        if speaker.frequency:
            channel.play(_square_wave(speaker.frequency, _LOOP_SECONDS), loops=-1)
        elif ended:  # a click, which began and ended between two looks
            channel.play(_square_wave(ended[-1].frequency, ended[-1].seconds))

    def _open(self) -> bool:
        if self._works is None:
            try:
                pygame.mixer.init(_RATE, -16, 1, allowedchanges=0)
                self._works = True
            except (pygame.error, NotImplementedError):
                self._works = False
        return self._works


def _square_wave(frequency: float, seconds: float) -> "pygame.mixer.Sound":
    """A whole number of waves, so that it loops without a click."""
    waves = max(1, round(frequency * seconds))
    count = max(1, round(waves * _RATE / frequency))
    level = _LOUDNESS if frequency <= _HIGHEST else 0
    samples = array("h", (level if 2 * waves * at // count % 2 else -level for at in range(count)))
    return pygame.mixer.Sound(buffer=samples)
