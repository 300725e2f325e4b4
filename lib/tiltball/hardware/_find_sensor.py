"""The sensor table, and the search for one of its chips. A new sensor is one row."""

from __future__ import annotations

import time

import microcontroller

from tiltball.settings import _unload

from ._buses import transfer
from ._chip import Chip
from ._tilt import Tilt

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from . import Hardware

# Name, addresses, identity register, identities; first data register, index of the high byte
# in a pair, counts to the g; register and value pairs that start it at 4 g; Adafruit's driver.
# fmt: off
_LSM6DS = (0x28, 1, 8197, b"\x12\x44\x10\x48")
_MPU = (0x3B, 0, 8192, b"\x6b\x01\x1c\x08\x1a\x03")
_SENSORS: tuple[tuple[Any, ...], ...] = (
    ("LIS3DH", b"\x18\x19", 0x0F, b"\x33", (0xA8, 1, 8190, b"\x23\x98\x20\x67"),
        "adafruit_lis3dh LIS3DH_I2C"),
    ("LSM6DS33", b"\x6a\x6b", 0x0F, b"\x69", _LSM6DS, "adafruit_lsm6ds.lsm6ds33 LSM6DS33"),
    ("LSM6DS3TR", b"\x6a\x6b", 0x0F, b"\x6a", _LSM6DS, "adafruit_lsm6ds.lsm6ds3trc LSM6DS3TRC"),
    ("LSM6DSOX", b"\x6a\x6b", 0x0F, b"\x6c", _LSM6DS, "adafruit_lsm6ds.lsm6dsox LSM6DSOX"),
    ("ISM330", b"\x6a\x6b", 0x0F, b"\x6b", _LSM6DS, "adafruit_lsm6ds.ism330dhcx ISM330DHCX"),
    ("MPU6050", b"\x68\x69", 0x75, b"\x68", _MPU, "adafruit_mpu6050 MPU6050"),
    ("MPU6500", b"\x68\x69", 0x75, b"\x70\x71\x72\x73\x98\x19", _MPU, None),
    ("ADXL345", b"\x53\x1d", 0x00, b"\xe5", (0x32, 1, 250, b"\x31\x09\x2d\x08"),
        "adafruit_adxl34x ADXL345"),
    ("QMI8658", b"\x6b\x6a", 0x00, b"\x05", (0x35, 1, 8192, b"\x02\x60\x03\x16\x08\x01"), None),
    ("MSA301", b"\x26\x62", 0x01, b"\x13", (0x02, 1, 8192, b"\x0f\x01\x10\x07\x11\x10"), None),
)
# fmt: on


def find_tilt(hardware: Hardware, own: Any) -> Tilt:
    tilt = Tilt(hardware.turns, hardware.notify)
    if own is not None:
        from ._own_sensor import OwnSensor

        attach(hardware, tilt, OwnSensor(own), True)
        return tilt
    strangers: list[str] = []
    if not search(hardware, tilt, strangers):
        from ._no_sensor import NoSensor

        tilt.sensor = NoSensor(hardware, tilt, search, strangers)
    error = hardware.buses.errors.get(hardware.wiring.get("own_i2c", ""))
    if isinstance(error, ValueError):
        hardware.notify(f"TILTBALL_SDA_PIN, TILTBALL_SCL_PIN: {error}")
    return tilt


def search(hardware: Hardware, tilt: Tilt, strangers: list[str]) -> bool:
    """Gives `tilt` the first known chip. Those that answer as something else go in `strangers`."""
    built_in = hardware.wiring["sensor"] or "-"
    rows = [row for row in _SENSORS if row[0].startswith(built_in)] + list(_SENSORS)
    identity = bytearray(1)
    for i2c in hardware.buses.each():
        for name, addresses, register, identities, layout, driver in rows:
            for address in addresses:
                # Only a register's number is sent until the chip has said what it is.
                if not transfer(i2c, address, bytes((register,)), identity):
                    continue
                if bytes(identity) not in identities:
                    strangers.append(f"0x{address:02X} (ID 0x{identity[0]:02X})")
                    continue
                if driver:
                    _reset(hardware, driver, i2c, address)
                chip = Chip(i2c, address, register, identity[0], layout)
                chip.start()
                time.sleep(0.02)  # until it has a sample at the new range
                attach(hardware, tilt, chip, name.startswith(built_in))
                return True
    return False


def _reset(hardware: Hardware, driver: str, i2c: Any, address: int) -> None:
    """Lets the driver bring the chip to a known state, then gives the driver's heap back."""
    path, name = driver.split()
    package = path.split(".")[0]
    try:
        getattr(__import__(path, None, None, [name]), name)(i2c, address=address)
    except (OSError, RuntimeError, MemoryError):
        pass  # Chip.start is enough for a chip fresh from power-up, and is tried until it works
    except (ImportError, ValueError, AttributeError, SyntaxError) as error:
        from ._faults import driver_fault

        hardware.notify(driver_fault(package, error))
    if not hardware.buses.share:
        _unload("adafruit_register")
    _unload(package)


def attach(hardware: Hardware, tilt: Tilt, sensor: Any, built_in: bool) -> None:
    """Settings win over a stored calibration, and that over the board's row."""
    tilt.sensor = sensor
    tilt.usual_axes = axes = hardware.wiring["axes"] if built_in else (-1, 2)
    level = (0, 0, 0)
    nvm = microcontroller.nvm
    if nvm and nvm[len(nvm) - 16] == 0x54:  # the first byte of a stored calibration
        from ._stored import load

        axes, level = load() or (axes, level)
        _unload("tiltball.hardware._stored")
    tilt.mount(hardware.config.axes or axes, hardware.config.level or level)
