"""`microcontroller.cpu`. Its clock outlasts a reload, but not a reset."""

from dataclasses import dataclass

from .checks import Native, at_least
from .ports import MHZ, PORTS

_CRYSTAL_KHZ = 12_000
_VCO_KHZ = range(750_000, 1_600_001)
_POST_DIVIDERS = {first * second for first in range(1, 8) for second in range(1, 8)}
_USB_CLOCK = 48 * MHZ


@dataclass
class Frequencies:
    """In Hz: the processor's, and those that I2C and SPI divide down."""

    cpu: int
    i2c: int
    spi: int

    @classmethod
    def at_reset(cls, mcu: str) -> "Frequencies":
        return cls(*[PORTS[mcu].frequency] * 3)


class Processor(Native):
    temperature = property(lambda self: 25.0)
    uid = property(lambda self: bytearray(8))

    def __init__(self, mcu: str, frequencies: Frequencies) -> None:
        self._mcu = mcu
        self._frequencies = frequencies

    @property
    def frequency(self) -> int:
        return self._frequencies.cpu

    @frequency.setter
    def frequency(self, hertz: int) -> None:
        if self._mcu == "esp32s3":
            if at_least(hertz, 0, "frequency") < 20 * MHZ:
                raise ValueError("Invalid frequency")
            self._frequencies.cpu = max(m * MHZ for m in (20, 40, 80, 160, 240) if m * MHZ <= hertz)
        elif self._mcu == "rp2040":
            khz = at_least(hertz, 0, "frequency") // 1000
            oscillations = (khz * divider for divider in _POST_DIVIDERS)
            if not any(vco in _VCO_KHZ and vco % _CRYSTAL_KHZ == 0 for vco in oscillations):
                raise ValueError("Invalid frequency")
            # The SDK moves SPI to the USB clock whenever the processor's is set.
            self._frequencies.cpu = self._frequencies.i2c = khz * 1000
            self._frequencies.spi = _USB_CLOCK
        else:
            raise AttributeError("can't set attribute 'frequency'")
