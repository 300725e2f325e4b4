"""Runs as code.py: the hardware without the toy.

It prints what it is told, and draws a mark in each corner and a dot that leans downhill.
"""

import time

import displayio
import supervisor

from tiltball import settings
from tiltball.hardware import CALIBRATE, RELAUNCH
from tiltball.hardware.setup._hardware import Hardware


def notify(text):
    print("notice", text)


hardware = Hardware(settings.load(notify), notify)
screen = hardware.open_screen()
controls = hardware.open_controls()
tilt = hardware.open_tilt()
width, height = screen.display.width, screen.display.height
print("screen", width, height, "mono" if screen.mono else "colour", "round" * screen.round)
print("help", controls.help.replace("\n", "|"))


def square(x, y, colour):
    palette = displayio.Palette(1)
    palette[0] = 0xFFFFFF if screen.mono else colour
    group.append(displayio.TileGrid(displayio.Bitmap(2, 2, 1), pixel_shader=palette, x=x, y=y))
    return group[-1]


group = displayio.Group()
for corner in ((0, 0), (width - 2, 0), (0, height - 2), (width - 2, height - 2)):
    square(*corner, 0xFFFFFF)
dot = square(0, 0, 0xFF0000)
screen.display.root_group = group
calibration = None
told = {}


def tell(name, value):
    if told.get(name) != value:
        told[name] = value
        print(name, value)


while True:
    now = supervisor.ticks_ms()
    tilt.read(now)
    tell("tilt", f"{tilt.x} {tilt.y}")
    action = controls.poll(now)
    tell("countdown", controls.countdown)
    if action:
        print("action", ("pause", "relaunch", "next", "calibrate")[action - 1])
    if action == CALIBRATE and not calibration:
        from tiltball.hardware.calibration._session import Calibration

        calibration = Calibration(hardware.config, controls, tilt, now)
    elif action == RELAUNCH and calibration:
        calibration.cancel()
    elif action == RELAUNCH:
        screen.revive()
        screen.display.root_group = None
        screen.display.root_group = group
    if calibration and calibration.update(now):
        tell("prompt", calibration.prompt.replace("\n", "|"))
    else:
        calibration = told["prompt"] = None
    if screen.check(now):
        screen.display.root_group = group
    dot.x = width // 2 - 1 + round(tilt.x / 100)
    dot.y = height // 2 - 1 + round(tilt.y / 100)
    screen.display.refresh()
    time.sleep(0.02)
