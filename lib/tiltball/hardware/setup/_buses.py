"""The board's I2C buses, each made once and shared by the screen and the sensor."""

from __future__ import annotations

import board
import busio
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_RATED_KHZ = const(400)  # of the OLEDs and the sensors
_READY_MADE = ["I2C", "STEMMA_I2C"]


class Buses:
    """A bus is named by its pins, as "GP5 GP4" with the clock first, or as a ready-made one."""

    def __init__(self, pairs: list[str], khz: int | None, share: bool) -> None:
        self.pairs = pairs
        self.frequency = (khz or _RATED_KHZ) * 1000
        self.share = share  # the program uses the ready-made buses too
        self.may_take = not share  # nothing is left that needs them as they are
        self.opened: dict[str, busio.I2C] = {}
        self.errors: dict[str, Exception] = {}

    def each(self) -> Iterator[busio.I2C]:
        """Opens no more buses than the caller goes through, and tries failed ones again."""
        # Ready-made buses run at 100 kHz, so they come last unless they must be shared.
        for name in _READY_MADE + self.pairs if self.share else self.pairs + _READY_MADE:
            if name not in self.opened:
                try:
                    if name not in _READY_MADE:
                        self.opened[name] = self._open(name)
                    elif hasattr(board, name):
                        self.opened[name] = getattr(board, name)()
                    else:
                        continue
                except (RuntimeError, ValueError, OSError) as error:
                    # The first, since a later try may only meet a bus that was opened instead.
                    self.errors.setdefault(name, error)
                    continue
            yield self.opened[name]

    def _open(self, pair: str) -> busio.I2C:
        scl, sda = (getattr(board, name) for name in pair.split())
        try:
            return busio.I2C(scl, sda, frequency=self.frequency)
        except ValueError:
            if not self.may_take:
                raise
        # An earlier program's display keeps a ready-made bus, and its pins, through a reload.
        for name in _READY_MADE:
            if name not in self.opened:
                try:
                    ready = getattr(board, name)()
                except (AttributeError, RuntimeError, ValueError):
                    continue
                if ready not in self.opened.values():  # one bus may have both names
                    ready.deinit()
        return busio.I2C(scl, sda, frequency=self.frequency)
