"""Everything physical around the processor. Both machines run against it."""

import copy

from PIL import Image

from ._console import Console
from ._errors import UserError
from ._frames import Frames
from ._motion import Motion
from ._parts import BUTTON_ROLES, Board, Display, I2CPins, Sensor, SPIPins
from .chips import I2CChip
from .chips.accelerometers import ACCELEROMETERS, Accelerometer
from .chips.bystander import Bystander
from .chips.oled import OLEDS, Oled
from .chips.shift_register import HC165
from .chips.speaker import Speaker
from .chips.tft import GC9A01A, GLASS, Tft


class Rig:
    """Methods name a pin as the processor does ("GPIO4"), and an I2C bus as (scl, sda)."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.now = 0.0  # board seconds since power-up; the machine moves it
        self.console = Console()
        self.frames = Frames()
        self.motion = Motion(board.sensor.mounting if board.sensor else ("right", "up"))
        self.pressed: set[str] = set()  # the buttons that are down, by their names or roles
        self.stick_travel = 1.0  # how far a pressed direction leans the stick, from 0 to 1
        self.plugged = {"sensor": True, "display": True}
        self.fail_every = 0  # the sensor fails one read in so many; 0 for none
        # An ESP32 keeps nvm as a file of its own, and gives zeros until there is one.
        self.nvm = bytearray([0 if board.mcu == "esp32s3" else 0xFF] * board.nvm_size)
        self.nvm_writes = 0
        self.largest_gap = board.free_heap  # in the heap, for a copy of nvm; desktop only
        self.bus_bytes = 0
        self.led_changes = 0  # of the LED or the NeoPixel
        self.usb_disabled: set[str] = set()  # of "hid", "midi", "drive", "console"; desktop only
        self._neopixel_lit = False
        self.running = True
        self.error: str | None = None  # the traceback, until VirtualBoard has raised it
        self.chips: dict[tuple[I2CPins, int], I2CChip] = {}
        self.panel = self._add_panel(board.display) if board.display else None
        self.sensor = self._add_sensor(board.sensor) if board.sensor else None
        self.other_chips = [Bystander(other.registers) for other in board.other_chips]
        for other, chip in zip(board.other_chips, self.other_chips, strict=True):
            self._attach(other.pins, other.address, chip)
        self._shifter = HC165(self._shifter_inputs)
        self._shift_pins = [self._pin(name) for name in board.shift_register or ()]
        wired = [(self._pin(b.pin), name, b) for name, b in board.buttons.items() if b.pin]
        self._buttons = {pin: name for pin, name, button in wired if not button.stick}
        self._stick = {name: pin for pin, name, button in wired if button.stick}
        wiring = board.display.pins if board.display else None
        self.spi_pins = None  # of the panel, by the processor's names
        if isinstance(wiring, SPIPins):
            self.spi_pins = SPIPins._make(name and self._pin(name) for name in wiring)
        reset = board.display and board.display.oled_reset
        self._oled_reset = self._pin(reset) if reset else None
        self._awaits_reset = bool(reset)
        self._driven: dict[str | None, bool | None] = {}
        self._sensor_transfers = 0
        self._before_frame = self.panel
        self.speaker = Speaker()
        self.buzzer_pin: str | None = None  # as `board` names it, if the owner has wired one up
        self._pulses: dict[str | None, float] = {}

    # What the processor does

    def drive(self, pin: str, level: bool | None) -> None:
        """Set an output, or let the pin float with None."""
        if self._driven.get(pin) == level:
            return
        if pin == self.board.pins.get("LED") and bool(level) != self.led:
            self.led_changes += 1
        self._driven[pin] = level
        if self.board.amplifier and pin == self._pin(self.board.amplifier):
            self._listen()
        if pin in self._shift_pins:
            clock, _, latch = (bool(self._driven.get(each)) for each in self._shift_pins)
            self._shifter.drive(latch, clock)
        if pin == self._oled_reset and level is False and self.panel:
            self.panel.power_on()
            self._awaits_reset = not self.plugged["display"]
        if self.spi_pins and isinstance(self.panel, Tft):
            if pin == self.spi_pins.reset and level is False:
                self.panel.reset()
            if pin == self.spi_pins.backlight:
                self.panel.backlight = level is not False  # modules pull it up

    def pulse(self, pin: str, frequency: float) -> None:
        """Put a wave of so many Hz on a pin, or none with 0."""
        self._pulses[pin] = frequency
        self._listen()

    def light_neopixel(self, pin: str, lit: bool) -> None:
        if pin == self.board.pins.get("NEOPIXEL") and lit != self._neopixel_lit:
            self._neopixel_lit = lit
            self.led_changes += 1

    def level(self, pin: str) -> bool | None:
        """The level that the outside holds a pin at, or None if it floats."""
        if (name := self._buttons.get(pin)) in self._down():
            return self.board.buttons[name].pressed_level
        if self._shift_pins and pin == self._shift_pins[1]:
            return self._shifter.output()
        pulled_up = any(pin in bus and self._powered(c) for (bus, _), c in self.chips.items())
        return True if pulled_up else None

    def voltage(self, pin: str) -> float:
        """As a share of the supply. A floating pin is taken to lie half way, as a stick's does."""
        level = self.level(pin)
        leans = [name for name in self._down() if self._stick.get(name) == pin]
        lean = sum(1 if self.board.buttons[name].pressed_level else -1 for name in leans)
        return (1 + lean * self.stick_travel) / 2 if level is None else float(level)

    def i2c_answers(self, bus: tuple[str, str], address: int) -> bool:
        return self._chip_at(bus, address) is not None

    def i2c_write(self, bus: tuple[str, str], address: int, data: bytes, lasts: float = 0) -> bool:
        """One whole write transfer, which ends `lasts` from now. False if nothing answered."""
        chip = self._chip_at(bus, address)
        self.bus_bytes += 1 + (len(data) if chip else 0)
        if chip is self.panel and isinstance(chip, Oled):
            before = self._before_panel_write(chip)
            chip.write(b"" if self._awaits_reset else data)
            self._after_panel_write(chip, before, lasts)
        elif chip:
            chip.write(data)
        return chip is not None

    def i2c_read(
        self, bus: tuple[str, str], address: int, count: int, continued: bool = False
    ) -> bytes | None:
        """A read transfer, or if `continued` more bytes of the last. None if it failed."""
        chip = self._chip_at(bus, address)
        self.bus_bytes += not continued
        if chip is None:
            return None
        if chip is self.sensor and not continued and self._sensor_fails():
            return None
        readings = self.sensor.data_reads if self.sensor else 0
        data = chip.read(count)
        if self.sensor and self.sensor.data_reads != readings:
            self.frames.sensor_read(self.now)
        self.bus_bytes += count
        return data

    def spi_write(self, sck: str, mosi: str | None, data: bytes, lasts: float = 0) -> None:
        """The panel listens if these are its pins, by the levels last driven on CS and DC."""
        self.bus_bytes += len(data)
        pins, panel = self.spi_pins, self.panel
        if not (pins and isinstance(panel, Tft) and self.plugged["display"]):
            return
        selected = self._driven.get(pins.cs) is False and self._driven.get(pins.reset) is not False
        if selected and (sck, mosi) == (pins.sck, pins.mosi):
            before = self._before_panel_write(panel)
            panel.receive(data, bool(self._driven.get(pins.dc)))
            self._after_panel_write(panel, before, lasts)

    def write_nvm(self, start: int, data: bytes) -> None:
        self.nvm[start : start + len(data)] = data
        self.nvm_writes += 1

    def program_started(self) -> None:
        self.running = True
        self.frames.restart(self.now)

    def program_ended(self, error: str | None = None) -> None:
        """`error` is the traceback of an uncaught exception other than Ctrl-C's."""
        self.running = False
        self.error = error
        self.frames.finish()

    # What the owner does and sees

    def plug(self, part: str, plugged: bool) -> None:
        """An unplugged part loses its power, and with it all that it was told."""
        self.frames.finish()
        self.plugged[part] = plugged
        chip = self.sensor if part == "sensor" else self.panel
        if chip and not plugged:
            chip.power_on()
            self._awaits_reset |= part == "display" and bool(self._oled_reset)

    def image(self) -> Image.Image:
        """The last whole frame: never one that is half sent."""
        self.frames.notice_gap(self.now)
        panel = self._before_frame if self.frames.drawing else self.panel
        if panel is None:
            raise UserError("This board has no display to take a picture of.")
        return panel.image()

    @property
    def led(self) -> bool:
        return self._neopixel_lit or bool(self._driven.get(self.board.pins.get("LED")))

    @property
    def pixel_bytes(self) -> int:
        return self.panel.pixel_bytes if self.panel else 0

    def _listen(self) -> None:
        pins, board = self.board.pins, self.board
        is_on = not board.amplifier or self._driven.get(pins[board.amplifier])
        own = pins[board.speaker] if board.speaker else None
        buzzer = pins.get(self.buzzer_pin or "")
        heard = [own if is_on else None, buzzer if buzzer != own else None]
        self.speaker.sound(max(self._pulses.get(pin, 0) for pin in heard), self.now)

    def _before_panel_write(self, panel: Oled | Tft) -> int:
        self.frames.notice_gap(self.now)
        if not self.frames.drawing:
            self._before_frame = copy.copy(panel)
            self._before_frame.ram = panel.ram[:]
        return panel.pixel_bytes

    def _after_panel_write(self, panel: Oled | Tft, pixel_bytes_before: int, lasts: float) -> None:
        if panel.pixel_bytes != pixel_bytes_before:
            self.frames.pixels_sent(self.now + lasts)

    def _chip_at(self, bus: tuple[str, str], address: int) -> I2CChip | None:
        chip = self.chips.get((I2CPins(*bus), address))
        return chip if chip and self._powered(chip) else None

    def _powered(self, chip: object) -> bool:
        if chip is self.sensor:
            return self.plugged["sensor"]
        return self.plugged["display"] or chip is not self.panel

    def _sensor_fails(self) -> bool:
        self._sensor_transfers += 1
        return bool(self.fail_every) and self._sensor_transfers % self.fail_every == 0

    def _down(self) -> set[str]:
        return {BUTTON_ROLES.get(name, name) for name in self.pressed}

    def _shifter_inputs(self) -> int:
        keys = (self.board.buttons[name].key for name in self._down())
        return sum(1 << key for key in keys if key is not None)

    def _pin(self, name: str) -> str:
        if name not in self.board.pins:
            raise UserError(f"{self.board.name} has no pin {name}.")
        return self.board.pins[name]

    def _attach(self, pins: I2CPins, address: int, chip: I2CChip) -> None:
        place = (I2CPins(self._pin(pins[0]), self._pin(pins[1])), address)
        if place in self.chips:
            raise UserError(f"Two chips on one bus have the address 0x{address:02X}.")
        self.chips[place] = chip

    def _add_sensor(self, sensor: Sensor) -> Accelerometer:
        if sensor.chip not in ACCELEROMETERS:
            raise UserError(f"The virtual sensors are: {', '.join(ACCELEROMETERS)}.")
        chip = ACCELEROMETERS[sensor.chip](lambda: self.motion.reading(self.now), sensor.identity)
        self._attach(sensor.pins, sensor.address or chip.ADDRESS, chip)
        return chip

    def _add_panel(self, display: Display) -> Oled | Tft:
        if display.chip in OLEDS and isinstance(display.pins, I2CPins):
            oled = OLEDS[display.chip](display.width, display.height)
            self._attach(display.pins, display.address, oled)
            return oled
        glass = display.glass or GLASS.get((display.chip, display.width, display.height))
        if glass and isinstance(display.pins, SPIPins):
            chip = GC9A01A if display.chip == "gc9a01a" else Tft
            return chip(display.width, display.height, glass)
        tfts = ", ".join(f"{chip} {width}x{height}" for chip, width, height in GLASS)
        raise UserError(f"The virtual displays are {', '.join(OLEDS)} on I2C; on SPI, {tfts}.")
