"""nvm as each port writes it, from its common-hal/nvm/ByteArray.c, on flash that can lose power."""


class PowerCut(Exception):
    pass


class Flash:
    """Erasing and programming go a byte at a time. The power fails after `power` of them."""

    def __init__(self, port, contents=None):
        self.port = port
        self.blank = 0 if port == "espressif" else 0xFF
        size = 4096 if port == "raspberrypi" else 8192
        self.bytes = bytearray(contents or [self.blank] * size)
        self.writes = self.erases = 0
        self.power = float("inf")

    def __len__(self):
        return len(self.bytes)

    def __getitem__(self, where):
        return self.bytes[where]

    def __setitem__(self, where, data):
        assert len(self.bytes[where]) == len(data)
        self.writes += 1
        if self.port == "raspberrypi" and set(self.bytes[where]) == {0xFF}:
            self._change(where.start, data)
            return
        wanted = self.bytes[:]
        wanted[where] = data
        size = 4096 if self.port == "nordic" else len(self)
        for start in range(where.start // size * size, where.stop, size):
            self.erases += 1
            self._change(start, bytes([self.blank]) * size)
            self._change(start, wanted[start : start + size])

    def _change(self, start, data):
        done = data[: min(len(data), self.power)]
        self.bytes[start : start + len(done)] = done
        self.power -= len(done)
        if len(done) < len(data):
            raise PowerCut
