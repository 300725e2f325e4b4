"""The sensor table, and the search for one of its chips. A new sensor is one row."""

from __future__ import annotations

import time

import microcontroller
from micropython import const

from ..._heap import has_room
from ..._loading import load, unload
from .._chip import Chip
from .._i2c import transfer
from .._tilt import NO_ERROR, Tilt

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busio import I2C

    from .._types import Accelerometer, Sensor
    from ._hardware import Hardware

# A driver's names stay in the heap for good. With less free than this, the scenes need that room.
_DRIVER_HEAP = const(95_000)
_FIRST_SAMPLE_MS = const(20)  # until a chip has measured at its new range
_CLOCK_REGISTERS = const(64)  # a DS1307 gives its free memory for any higher register
_RECORD_SIZE = const(16)  # of a calibration, at the end of nvm


class Family:
    """Chips with the same registers.

    `writes` are pairs of a register and its value. The last must set a bit that is clear at
    power-up, and stands for all when the set-up is checked.
    """

    def __init__(
        self,
        identity_register: int,
        data_register: int,
        per_g: int,
        writes: tuple[bytes, ...],
        big_endian: bool = False,
    ) -> None:
        self.identity_register = identity_register
        self.data_register = data_register
        self.per_g = per_g
        self.writes = writes
        self.big_endian = big_endian


# Identity register, first data register, counts to the g, and the writes that start it at 4 g.
_LIS3DH = Family(0x0F, 0xA8, 8190, (b"\x23\x98", b"\x20\x67"))
_LSM6DS = Family(0x0F, 0x28, 8197, (b"\x12\x44", b"\x10\x48"))
_MPU = Family(0x75, 0x3B, 8192, (b"\x6b\x01", b"\x1a\x03", b"\x1c\x08"), big_endian=True)
_ADXL = Family(0x00, 0x32, 250, (b"\x31\x09", b"\x2d\x08"))
_QMI = Family(0x00, 0x35, 8192, (b"\x02\x60", b"\x03\x16", b"\x08\x01"))
_MSA = Family(0x01, 0x02, 8192, (b"\x11\x10", b"\x10\x07", b"\x0f\x01"))

# Name, family, addresses, identities, and Adafruit's module and class.
_SENSORS = (
    ("LIS3DH", _LIS3DH, b"\x18\x19", b"\x33", "lis3dh LIS3DH_I2C"),
    ("LSM6DS33", _LSM6DS, b"\x6a\x6b", b"\x69", "lsm6ds.lsm6ds33 LSM6DS33"),
    ("LSM6DS3TR", _LSM6DS, b"\x6a\x6b", b"\x6a", "lsm6ds.lsm6ds3trc LSM6DS3TRC"),
    ("LSM6DSOX", _LSM6DS, b"\x6a\x6b", b"\x6c", "lsm6ds.lsm6dsox LSM6DSOX"),
    ("ISM330", _LSM6DS, b"\x6a\x6b", b"\x6b", "lsm6ds.ism330dhcx ISM330DHCX"),
    ("MPU6050", _MPU, b"\x68\x69", b"\x68", "mpu6050 MPU6050"),
    ("MPU6500", _MPU, b"\x68\x69", b"\x70\x71\x72\x73\x98\x19", ""),
    ("ADXL345", _ADXL, b"\x53\x1d", b"\xe5", "adxl34x ADXL345"),
    ("QMI8658", _QMI, b"\x6b\x6a", b"\x05", ""),
)
# Sought only where it is built in: a port expander at 0x26 would obey even the question.
_BUILT_IN_ONLY = (("MSA301", _MSA, b"\x26\x62", b"\x13", ""),)


def find_tilt(hardware: Hardware, own: Accelerometer | None) -> Tilt:
    """The tilt of the program's own sensor, of the first known chip, or of a stand-in."""
    tilt = Tilt(hardware.turns, hardware.notify)
    if own is not None:
        from .._own_sensor import OwnSensor

        _attach(hardware, tilt, OwnSensor(own), True)
        return tilt

    def search() -> str | None:
        """None once the tilt has a sensor. Until then, any unknown chip that answered."""
        chip, built_in, stranger = _probe(hardware)
        if chip is None:
            return stranger
        _attach(hardware, tilt, chip, built_in)
        return None

    stranger = search()
    if stranger is not None:
        from .._no_sensor import NoSensor
        from ._faults import explain_no_sensor

        explain_no_sensor(hardware, stranger)
        tilt.sensor = NoSensor(tilt, search)
    error = hardware.buses.errors.get(hardware.wiring.own_i2c)
    if isinstance(error, ValueError) and not hardware.buses.share:
        hardware.notify(f"TILTBALL_SDA_PIN, TILTBALL_SCL_PIN: {error}")
    return tilt


def _probe(hardware: Hardware) -> tuple[Chip | None, bool, str]:
    """The first known chip, started; whether it is the board's own; and the first unknown one."""
    built_in = hardware.wiring.sensor or "-"
    known = _SENSORS + _BUILT_IN_ONLY
    first = [known[at] for at, (name, *_) in enumerate(known) if name.startswith(built_in)]
    stranger = ""
    for i2c in hardware.buses.each():
        for name, family, addresses, identities, driver in first + list(_SENSORS):
            register = family.identity_register
            for address in addresses:
                identity = _ask(i2c, address, register)
                if not identity:
                    continue
                wrapped = register % _CLOCK_REGISTERS
                is_clock = wrapped != register and _ask(i2c, address, wrapped) == identity
                if is_clock or identity not in identities:
                    stranger = stranger or f"0x{address:02X} (ID 0x{identity[0]:02X})"
                    continue
                if driver and has_room(_DRIVER_HEAP):
                    _reset(hardware, "adafruit_" + driver, i2c, address)
                make = Chip
                if name == "LSM6DSOX":
                    from .._lsm6dso import Lsm6dso

                    make = Lsm6dso
                chip = make(i2c, address, identity, family)
                chip.start()
                time.sleep(_FIRST_SAMPLE_MS / 1000)
                return chip, name.startswith(built_in), stranger
    return None, False, stranger


def _ask(i2c: I2C, address: int, register: int) -> bytes:
    """One register, or nothing. Only its number is sent, so an unknown chip stays as it is."""
    value = bytearray(1)
    return bytes(value) if transfer(i2c, address, bytes((register,)), value) else b""


def _reset(hardware: Hardware, driver: str, i2c: I2C, address: int) -> None:
    """Lets the driver bring the chip to a known state, then gives the driver's heap back.

    Its `acceleration` is not used, as that allocates and takes twice as long as `Chip.read`.
    """
    path, name = driver.split()
    package = path.split(".")[0]
    try:
        getattr(load(path), name)(i2c, address=address)
    except (OSError, RuntimeError, MemoryError):
        pass  # Chip.start is enough for a chip fresh from power-up, and is tried until it works
    except Exception as error:  # a damaged file can raise anything
        from ._faults import driver_fault

        hardware.notify(driver_fault(package, error))
    if not hardware.buses.share:
        unload("adafruit_register")
        unload(package)


def _attach(hardware: Hardware, tilt: Tilt, sensor: Sensor, built_in: bool) -> None:
    """Settings win over a stored calibration, and that over the board's row."""
    tilt.sensor = sensor
    if built_in and hardware.wiring.axes:
        tilt.usual_axes = hardware.wiring.axes
    axes, level = tilt.usual_axes, NO_ERROR
    nvm = microcontroller.nvm
    try:
        # Most boards have no record, and this look at its first byte saves loading the reader.
        if nvm and nvm[len(nvm) - _RECORD_SIZE] == ord("T"):
            from ..calibration._record import read

            axes, level = read() or (axes, level)
            unload("tiltball.hardware.calibration")
    except (OSError, RuntimeError, MemoryError):  # an ESP32 copies all of nvm into the heap
        hardware.notify("The calibration could not be read")
    tilt.mount(hardware.config.axes or axes, hardware.config.level or level)
