"""The toy on a virtual board, as its owner has it."""

from contextlib import contextmanager

from hardware.support import prefixed
from tiltball_sim import VirtualBoard

SCENES = ["launch", "drop", "glide", "elastic", "fountain", "pit", "blocks", "pegs", "maze"]
SAND_SCENES = ["sand", "hourglass"]  # which allocate, and lie still on a flat board
SCENES += ["fireworks", "water", *SAND_SCENES, "drum", "cradle"]
TITLE = 0.8  # seconds for which a scene's name may hide things


def without(*names):
    return [scene for scene in SCENES if scene not in names]


def start(scene, board="pico-oled", *, files=None, firmware=None, **keys):
    options = {"files": files, "firmware": firmware, "source": True}
    return VirtualBoard(board, scene=scene, settings=prefixed(keys), **options)


@contextmanager
def opened(scene, board="pico-oled", **keys):
    """The board, and the scene that it shows."""
    program = "from tiltball.app import Kit, _Toy\ntoy = _Toy(Kit(), ())\nwhile True: toy.frame()"
    with start(scene, board, files={"code.py": program}, **keys) as running:
        running.run(0.01)
        yield running, running.variables["toy"].scene


def pictures(board, count, every):
    for _ in range(count):
        board.run(every)
        yield board.image()


def is_moving(board):
    return len({image.tobytes() for image in pictures(board, 11, 0.1)}) > 1


def pixels_sent(board, seconds):
    before = board.pixel_bytes
    board.run(seconds)
    return board.pixel_bytes - before


def seconds_until(board, done, most):
    began = board.seconds
    while not done(board.image()):
        assert board.seconds - began < most
        board.run(0.01)
    return board.seconds - began


def open_next_scene(board):
    """Returns its name."""
    opened = board.console.count("Scene: ")
    board.do("key n")
    for _ in range(400):
        board.run(0.1)
        if board.console.count("Scene: ") > opened:
            break
    board.run(0.1)
    return board.console.split("Scene: ")[opened + 1].split()[0]
