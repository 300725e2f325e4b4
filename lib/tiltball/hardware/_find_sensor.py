"""The sensor table, and the search for one of its chips. A new sensor is one row."""

from __future__ import annotations

import gc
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

# A driver's names stay in the heap for good. With less free than this, the scenes need that room.
_DRIVER_HEAP = 100_000

# A family: its first data register, whether that is big-endian, its counts to the g, and the
# writes that start it at 4 g. The last write must set a bit that is clear at power-up.
_LIS3DH = (b"\xa8", False, 8190, (b"\x23\x98", b"\x20\x67"))
_LSM6DS = (b"\x28", False, 8197, (b"\x12\x44", b"\x10\x48"))
_MPU = (b"\x3b", True, 8192, (b"\x6b\x01", b"\x1a\x03", b"\x1c\x08"))
_ADXL = (b"\x32", False, 250, (b"\x31\x09", b"\x2d\x08"))
_QMI = (b"\x35", False, 8192, (b"\x02\x60", b"\x03\x16", b"\x08\x01"))
_MSA = (b"\x02", False, 8192, (b"\x11\x10", b"\x10\x07", b"\x0f\x01"))

# Name, addresses, identity register, identities, family, and Adafruit's module and class.
_SENSORS: tuple[tuple[Any, ...], ...] = (
    ("LIS3DH", b"\x18\x19", 0x0F, b"\x33", _LIS3DH, "lis3dh LIS3DH_I2C"),
    ("LSM6DS33", b"\x6a\x6b", 0x0F, b"\x69", _LSM6DS, "lsm6ds.lsm6ds33 LSM6DS33"),
    ("LSM6DS3TR", b"\x6a\x6b", 0x0F, b"\x6a", _LSM6DS, "lsm6ds.lsm6ds3trc LSM6DS3TRC"),
    ("LSM6DSOX", b"\x6a\x6b", 0x0F, b"\x6c", _LSM6DS, "lsm6ds.lsm6dsox LSM6DSOX"),
    ("ISM330", b"\x6a\x6b", 0x0F, b"\x6b", _LSM6DS, "lsm6ds.ism330dhcx ISM330DHCX"),
    ("MPU6050", b"\x68\x69", 0x75, b"\x68", _MPU, "mpu6050 MPU6050"),
    ("MPU6500", b"\x68\x69", 0x75, b"\x70\x71\x72\x73\x98\x19", _MPU, None),
    ("ADXL345", b"\x53\x1d", 0x00, b"\xe5", _ADXL, "adxl34x ADXL345"),
    ("QMI8658", b"\x6b\x6a", 0x00, b"\x05", _QMI, None),
    # Last, and only where it is built in: a port expander at 0x26 would obey even the question.
    ("MSA301", b"\x26\x62", 0x01, b"\x13", _MSA, None),
)


def find_tilt(hardware: Hardware, own: Any) -> Tilt:
    tilt = Tilt(hardware.turns, hardware.notify)
    if own is not None:
        from ._own_sensor import OwnSensor

        _attach(hardware, tilt, OwnSensor(own), True)
        return tilt
    strangers: list[str] = []
    gc.collect()
    if not _search(hardware, tilt, strangers):
        from ._no_sensor import NoSensor

        tilt.sensor = NoSensor(hardware, tilt, lambda: _search(hardware, tilt, []), strangers)
    error = hardware.buses.errors.get(hardware.wiring.get("own_i2c", ""))
    if isinstance(error, ValueError) and not hardware.buses.share:
        hardware.notify(f"TILTBALL_SDA_PIN, TILTBALL_SCL_PIN: {error}")
    return tilt


def _search(hardware: Hardware, tilt: Tilt, strangers: list[str]) -> bool:
    """Gives `tilt` the first known chip. Those that answer as something else go in `strangers`."""
    built_in = hardware.wiring["sensor"] or "-"
    rows = [row for row in _SENSORS if row[0].startswith(built_in)] + list(_SENSORS[:-1])
    for i2c in hardware.buses.each():
        for name, addresses, register, identities, family, driver in rows:
            for address in addresses:
                identity = _ask(i2c, address, register)
                if not identity:
                    continue
                # A DS1307 clock has 64 registers, and gives its free memory for a higher one.
                mirrored = register > 63 and _ask(i2c, address, register - 64) == identity
                if mirrored or identity not in identities:
                    strangers.append(f"0x{address:02X} (ID 0x{identity[0]:02X})")
                    continue
                if driver and gc.mem_free() > _DRIVER_HEAP:  # type: ignore[attr-defined]
                    _reset(hardware, "adafruit_" + driver, i2c, address)
                chip = Chip(i2c, address, bytes((register,)) + identity, family)
                chip.start()
                time.sleep(0.02)  # until it has a sample at the new range
                _attach(hardware, tilt, chip, name.startswith(built_in))
                return True
    return False


def _ask(i2c: Any, address: int, register: int) -> bytes:
    """One register, or nothing. Only its number is sent, so an unknown chip stays as it is."""
    value = bytearray(1)
    return bytes(value) if transfer(i2c, address, bytes((register,)), value) else b""


def _reset(hardware: Hardware, driver: str, i2c: Any, address: int) -> None:
    """Lets the driver bring the chip to a known state, then gives the driver's heap back.

    Its `acceleration` is not used, as that allocates and takes twice as long as `Chip.read`.
    """
    path, name = driver.split()
    package = path.split(".")[0]
    try:
        getattr(__import__(path, None, None, [name]), name)(i2c, address=address)
    except (OSError, RuntimeError, MemoryError):
        pass  # Chip.start is enough for a chip fresh from power-up, and is tried until it works
    except Exception as error:  # a damaged file can raise anything
        from ._faults import driver_fault

        hardware.notify(driver_fault(package, error))
    if not hardware.buses.share:
        _unload("adafruit_register")
        _unload(package)


def _attach(hardware: Hardware, tilt: Tilt, sensor: Any, built_in: bool) -> None:
    """Settings win over a stored calibration, and that over the board's row."""
    tilt.sensor = sensor
    if built_in:
        tilt.usual_axes = hardware.wiring["axes"]
    axes, level = tilt.usual_axes, (0, 0, 0)
    nvm = microcontroller.nvm
    # Most boards have no record, and this look at its first byte saves loading the reader.
    if nvm and nvm[len(nvm) - 16] == ord("T"):
        from ._stored import load

        axes, level = load() or (axes, level)
        _unload("tiltball.hardware._stored")
    tilt.mount(hardware.config.axes or axes, hardware.config.level or level)
