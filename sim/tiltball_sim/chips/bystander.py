"""Chips that share a bus with ours and must be left alone."""

# A DS3231 clock at noon on Monday 1 January 2024, at 25 degrees.
CLOCK_REGISTERS = bytes.fromhex("00001201010124 00000000000000 1c00 00 1900")


class Bystander:
    """Any chip with a register pointer. `writes` has each (register, value) stored in it."""

    def __init__(self, registers: bytes) -> None:
        self.registers = bytearray(registers)
        self.writes: list[tuple[int, int]] = []
        self._pointer = 0

    def power_on(self) -> None:
        self._pointer = 0

    def write(self, data: bytes) -> None:
        if data:
            self._pointer = data[0]
        for value in data[1:]:
            self.writes.append((self._pointer, value))
            self.registers[self._next_register()] = value

    def read(self, count: int) -> bytes:
        return bytes(self.registers[self._next_register()] for _ in range(count))

    def _next_register(self) -> int:
        register = self._pointer % len(self.registers)
        self._pointer = register + 1
        return register
