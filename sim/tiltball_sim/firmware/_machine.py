"""The `Machine` that is a Pico with real firmware: Node runs the processor, the Rig the rest."""

import math
from base64 import b64decode
from pathlib import Path

from tiltball_sim._errors import UserError
from tiltball_sim._parts import I2CPins
from tiltball_sim._rig import Rig

from ._fat import drive_image
from ._link import Link
from ._setup import find_emulator
from ._transcript import Transcript
from ._uf2 import read_firmware

_PINS = 30
_SLICE = 0.05  # board seconds; the console and Ctrl-C on the host wait no longer than this
_RELOAD_PATIENCE = 20.0  # a save that moves every file of a full drive takes 14 s


class FirmwareMachine:
    """Boots `drive`, a folder laid out like CIRCUITPY, on the CircuitPython in `uf2`."""

    patience = 6.0

    def __init__(self, rig: Rig, drive: Path, uf2: Path) -> None:
        if rig.board.board_id != "raspberry_pi_pico":
            raise UserError(
                f"Real firmware runs only on pico-oled and pico-tft, not on {rig.board.name}. "
                "Choose one of those, or run this board without firmware."
            )
        firmware = read_firmware(Path(uf2))
        emulator = find_emulator()
        self.version = firmware.version
        self.bus_seconds = 0.0  # for which an I2C or SPI bus has been carrying bits
        self._rig = rig
        self._drive = drive
        self._image = drive_image(drive)
        self._nvm = b""
        self._transcript = Transcript(rig)
        self._link = Link(emulator)
        try:
            buses = sorted({_numbers(bus) for bus, _ in rig.chips})
            self._converse({"rom": emulator.boot_rom, "code": firmware.code, "buses": buses})
            self._order(drive=self._image)
        except BaseException:
            self.close()
            raise

    @property
    def seconds(self) -> float:
        """Emulated seconds since power-up."""
        return self._rig.now

    @property
    def started_at(self) -> float:
        """The value of `seconds` when code.py last began."""
        return self._transcript.started_at

    def run_until(self, seconds: float) -> None:
        while self._rig.now < seconds:
            self._order(until=math.floor(min(seconds, self._rig.now + _SLICE) * 1e9) + 1)

    def stall(self, seconds: float) -> None:
        self._order(stall=round(seconds * 1e9))

    def reload(self) -> None:
        while not self._transcript.starts and self._rig.now < self.patience:
            self.run_until(self._rig.now + _SLICE)
        starts, deadline = self._transcript.starts, self._rig.now + _RELOAD_PATIENCE
        self._order(save=True, files=self._changed_image())
        while self._transcript.starts == starts:
            if self._rig.now > deadline:
                raise UserError(
                    "The board did not reload after the save: auto-reload is off, the drive is "
                    "hidden or read-only, or the REPL is open. Reset the board instead."
                )
            self.run_until(self._rig.now + _SLICE / 10)

    def reset(self) -> None:
        self._order(reset=True, drive=self._changed_image())

    def close(self) -> None:
        self._link.close()

    def _changed_image(self) -> bytes | None:
        """None while the folder is as it was, so that files the board wrote itself stay."""
        before, self._image = self._image, drive_image(self._drive)
        return self._image if self._image != before else None

    def _order(self, until: int = 0, **orders: object) -> None:
        """Tell Node how things stand outside the processor, and let it run to `until`."""
        rig = self._rig
        if rig.nvm != self._nvm:
            orders["nvm"] = self._nvm = bytes(rig.nvm)
        orders |= {
            "until": until,
            "levels": [rig.level(_name(pin)) for pin in range(_PINS)],
            "answering": [
                (*_numbers(bus), address)
                for bus, address in rig.chips
                if rig.i2c_answers(bus, address)
            ],
            "terminal": rig.console.connected,
            "typed": bytes(rig.console.typed),
        }
        rig.console.typed.clear()
        self._converse(orders)

    def _converse(self, message: object) -> None:
        """Play Node's events into the rig, answering its questions, until it pauses."""
        while True:
            for kind, nanos, *details in self._link.exchange(message):
                self._rig.now = max(self._rig.now, nanos / 1e9)
                message = getattr(self, f"_on_{kind}")(*details)
            if kind == "pause":
                return

    def _on_pause(self, bus_nanos: float) -> None:
        self.bus_seconds = bus_nanos / 1e9

    def _on_reset(self) -> None:
        self._transcript.board_was_reset()
        self._rig.program_started()

    def _on_print(self, data: str) -> None:
        self._transcript.feed(b64decode(data))

    def _on_drive(self, pin: int, level: bool | None) -> None:
        self._rig.drive(_name(pin), level)

    def _on_pulse(self, pin: int, hertz: float) -> None:
        self._rig.pulse(_name(pin), hertz)

    def _on_nvm(self, data: str) -> None:
        self._nvm = b64decode(data)
        self._rig.write_nvm(0, self._nvm)

    def _on_spi_write(self, sck: int, mosi: int, data: str) -> None:
        self._rig.spi_write(_name(sck), _name(mosi), b64decode(data))

    def _on_i2c_write(self, scl: int, sda: int, address: int, data: str) -> None:
        self._rig.i2c_write(_bus(scl, sda), address, b64decode(data))

    def _on_i2c_read(self, scl: int, sda: int, address: int) -> int | None:
        data = self._rig.i2c_read(_bus(scl, sda), address, 1)
        return data[0] if data else None

    def _on_i2c_read_on(self, scl: int, sda: int, address: int) -> int:
        """A controller does not say how long its read will be, so it is served byte by byte."""
        data = self._rig.i2c_read(_bus(scl, sda), address, 1, continued=True)
        return data[0] if data else 0xFF


def _name(pin: int) -> str:
    return f"GPIO{pin}"


def _bus(scl: int, sda: int) -> I2CPins:
    return I2CPins(_name(scl), _name(sda))


def _numbers(bus: I2CPins) -> tuple[int, ...]:
    return tuple(int(pin.removeprefix("GPIO")) for pin in bus)
