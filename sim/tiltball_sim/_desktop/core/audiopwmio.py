"""Sound from a pulsed pin."""

from ..audio import Player

__all__ = ["PWMAudioOut"]


class PWMAudioOut(Player):
    pass
