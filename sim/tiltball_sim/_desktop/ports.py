"""Where CircuitPython's ports differ, from each one's common-hal in version 10.2."""

import math
from dataclasses import dataclass

MHZ = 1_000_000


@dataclass(frozen=True)
class Port:
    """Frequencies are in Hz. These defaults are of a port that takes whatever it is asked."""

    frequency: int
    i2c_controllers: int = 2
    i2c_steps: tuple[int, ...] = ()  # its only clocks; it takes the next below, or the lowest
    i2c_range: tuple[float, float] = (1, math.inf)
    i2c_refused_pins: tuple[str, ...] = ()
    i2c_empty_writes: bool = True
    spi_steps: tuple[int, ...] = ()
    spi_fastest: float = math.inf
    spi_divides: int = 0  # a clock, of which it takes the nearest whole fraction
    copies_nvm: bool = False  # all of it into the heap, for each read and write
    pins_without_timers: tuple[str, ...] = ()  # of those that the virtual boards have a speaker on
    lacks: tuple[str, ...] = ("audioio",)  # of the modules that the desktop has


PORTS = {
    "rp2040": Port(125 * MHZ, i2c_range=(1, MHZ)),
    "nrf52840": Port(
        64 * MHZ,
        i2c_steps=(100_000, 250_000, 400_000),
        spi_steps=tuple(125_000 << doublings for doublings in range(9)),
    ),
    "samd51": Port(
        120 * MHZ,
        i2c_controllers=6,
        i2c_range=(95_000, math.inf),
        spi_fastest=24 * MHZ,
        pins_without_timers=("PA02",),
        lacks=("audiopwmio",),
    ),
    "esp32s3": Port(
        240 * MHZ,
        i2c_refused_pins=("GPIO45", "GPIO46"),  # they choose how the chip boots
        i2c_empty_writes=False,  # ESP-IDF's driver, since CircuitPython 9.2
        spi_divides=80 * MHZ,
        copies_nvm=True,
        lacks=("audioio", "audiopwmio"),
    ),
}


def step_down(steps: tuple[int, ...], wanted: int) -> int:
    """The clock that a port with these steps gives; with none, the one that is wanted."""
    return max(step for step in steps if step <= max(wanted, steps[0])) if steps else wanted
