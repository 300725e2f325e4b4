"""Exchanges with a chip on I2C, whose failure is an answer and not an exception."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array

    from busio import I2C


def transfer(
    i2c: I2C, address: int, out: bytes, into: bytearray | array[int] | None = None
) -> bool:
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


def answers(i2c: I2C, address: int) -> bool:
    """Whether a chip has this address. Nothing else is sent to it."""
    # `probe` came with CircuitPython 9.2, and since then an ESP32 refuses an empty write.
    if not hasattr(i2c, "probe"):
        return transfer(i2c, address, b"")
    if not i2c.try_lock():
        return False
    try:
        return i2c.probe(address)
    finally:
        i2c.unlock()
