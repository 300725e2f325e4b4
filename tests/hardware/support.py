"""Runs probe.py on virtual boards, and reads what it printed and drew."""

from dataclasses import replace
from pathlib import Path

import pytest

from tiltball_sim import VirtualBoard
from tiltball_sim._boards import BOARDS
from tiltball_sim._parts import I2CPins

PROBE = Path(__file__).with_name("probe.py")
PICO_BUS = I2CPins("GP5", "GP4")
EDGES = ((1, 0), (0, 1), (-1, 0), (0, -1))

# The toy, in the heap of a Pico W. After a reload `mem_free` is too low to go by.
PICO_W = """
ballast = [None] * 180
try:
    for count in range(180):
        ballast[count] = bytearray(992)
except MemoryError:
    for count in range(count - 120_000 // 1024, count):
        ballast[count] = None
from tiltball.app import run
run()
"""

# Keeps the name of each press, and what `update` returned.
BUTTON_LOG = """
from tiltball.kit import Kit
kit = Kit(controls=False)
presses, actions = [], []
while True:
    if action := kit.update():
        actions.append(action)
    presses += [name for name in kit.buttons if kit.pressed(name)]
    held = [name for name in kit.buttons if kit.held(name)]
"""


class Probe(VirtualBoard):
    """`changes` replace parts of the board, and `keys` are settings without their prefix."""

    def __init__(self, name="pico-oled", keys=None, *, files=None, firmware=None, **changes):
        super().__init__(
            replace(BOARDS[name], **changes),
            settings=prefixed(keys or {}),
            program=PROBE,
            files=files,
            firmware=firmware,
            source=True,  # the probe uses private names
        )

    def said(self, kind):
        """The rest of each line that starts with that word."""
        lines = (line.strip().partition(" ") for line in self.console.splitlines())
        return [rest for first, _, rest in lines if first == kind]

    def felt(self):
        """The latest tilt, in g."""
        return tuple(int(part) / 1024 for part in self.said("tilt")[-1].split())

    def after(self, action, seconds=0.3):
        """The actions that come of one action of a script."""
        before = len(self.said("action"))
        self.do(action)
        self.run(seconds)
        return self.said("action")[before:]

    def assert_steers(self):
        """The dot leans to the edge that is really low, however the picture is turned."""
        for x, y in ((0.8, 0), (0, -0.8)):
            self.tilt(x, y)
            self.run(0.1)
            image = self.image()
            left, top, right, bottom = image.crop(_inner(image)).getbbox()
            lean = ((left + right - image.width) / 2 + 4, (top + bottom - image.height) / 2 + 4)
            assert lean == pytest.approx((10 * x, 10 * y), abs=1)


def _inner(image):
    return 4, 4, image.width - 4, image.height - 4


def prefixed(keys):
    return {f"TILTBALL_{key.upper()}": value for key, value in keys.items()}


def sensor_of(name="pico-oled", **changes):
    return replace(BOARDS[name].sensor, **changes)


def calibrate(board, start="key c"):
    """Does what the prompts ask, and leaves the board flat."""
    board.tilt(0, 0)
    board.do(start)
    board.run(3.1 * start.startswith("hold") + 5.2)
    for x, y in ((0.5, 0), (0, 0.5)):
        board.tilt(x, y)
        board.run(1.6)
    board.tilt(0, 0)
