"""The board's I2C buses, each made once and shared by the screen and the sensor."""

from __future__ import annotations

import board
import busio

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator


class Buses:
    def __init__(self, pairs: list[list[str]], khz: int, share: bool) -> None:
        # After the named pins come the board's ready-made buses, whose pins may have no names.
        self._sources = [" ".join(pair) for pair in pairs] + ["I2C", "STEMMA_I2C"]
        self._frequency = khz * 1000
        self.share = share
        self.opened: dict[str, busio.I2C] = {}
        self.errors: dict[str, Exception] = {}

    def each(self) -> Iterator[busio.I2C]:
        """Opens no more buses than the caller goes through, and tries failed ones again."""
        for source in self._sources:
            if source not in self.opened:
                try:
                    if " " in source:
                        self.opened[source] = self._open(source)
                    elif hasattr(board, source):
                        self.opened[source] = getattr(board, source)()
                    else:
                        continue
                except (RuntimeError, ValueError, OSError) as error:
                    self.errors[source] = error
                    continue
            yield self.opened[source]

    def _open(self, source: str) -> busio.I2C:
        scl, sda = (getattr(board, name) for name in source.split())
        try:
            return busio.I2C(scl, sda, frequency=self._frequency)
        except ValueError:
            if self.share:
                raise
        # An earlier program's display keeps a ready-made bus, and its pins, through a reload.
        for name in ("I2C", "STEMMA_I2C"):
            if name not in self.opened:
                try:
                    getattr(board, name)().deinit()
                except (AttributeError, RuntimeError, ValueError):
                    continue
        return busio.I2C(scl, sda, frequency=self._frequency)


def transfer(i2c: busio.I2C, address: int, out: bytes, into: bytearray | None = None) -> bool:
    """Writes, then reads if given a buffer. False if the chip did not answer."""
    if not i2c.try_lock():
        return False
    try:
        if into:
            i2c.writeto_then_readfrom(address, out, into)
        else:
            i2c.writeto(address, out)
    except OSError:
        return False
    finally:
        i2c.unlock()
    return True
