"""What reaches the panel, what it costs on the bus, and the clock that paces it."""

import pytest

from library.support import centre, same, says
from tiltball_sim import VirtualBoard
from tiltball_sim.build.payload import deployed_files
from toy.support import SCENES, TITLE, pictures, pixels_sent, seconds_until, start

# Stops after a number of frames of one step each, perhaps to draw everything afresh.
FRAMES = """
from tiltball.app import Kit, _Toy, loop_of
kit = Kit()
loop = loop_of(kit)
if not {pages}:
    loop.screen.origin = None
loop.clock.wait = lambda: 1
toy = _Toy(kit, ())
loop.notices.left = 0
for frame in range({frames}):
    toy.frame()
    if frame == 20 and {interrupt}:
        loop.panel.say("hello")
    if frame == 25:
        loop.panel.say("")
print("paged", bool(loop.panel.drawing.compositor))
if {afresh}:
    loop.panel.stale = True
    loop.panel.draw(True)
import time
time.sleep(100)
"""


def after_frames(scene, frames, name="pico-oled", firmware=None, **options):
    keys = {"balls": 24, "rotation": options.pop("rotation", 0)}
    chosen = {"pages": True, "afresh": False, "interrupt": False} | options
    code = FRAMES.format(frames=frames, **chosen)
    # A plain copy leaves a Pico no heap for the page buffer beside a pit.
    files = (deployed_files(code) if firmware else {}) | {"code.py": code}
    with start(scene, name, files=files, firmware=firmware, **keys) as board:
        board.tilt(0.5, 0.75)
        while "paged" not in board.console:
            board.run(0.5)
        board.run(0.5)
        return board.image(), "paged True" in board.console


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize(
    ("name", "scene"), [("pico-oled", "launch"), ("pico-oled", "pit"), ("pybadge", "launch")]
)
def test_partial_updates_leave_nothing_behind(name, scene, rotation):
    drawn, _ = after_frames(scene, 45, name, rotation=rotation)
    fresh, _ = after_frames(scene, 45, name, rotation=rotation, afresh=True)
    assert drawn.getbbox()
    assert same(drawn, fresh)


@pytest.mark.parametrize("interrupt", [False, True])
@pytest.mark.parametrize("rotation", [0, 180])
@pytest.mark.parametrize("scene", ["pit", "fountain", "fireworks"])
@pytest.mark.parametrize("name", ["pico-oled", "feather-oled"])
def test_the_page_buffer_gives_displayios_pixels(name, scene, rotation, interrupt):
    ours, paged = after_frames(scene, 43, name, rotation=rotation, interrupt=interrupt)
    theirs, _ = after_frames(scene, 43, name, rotation=rotation, pages=False)
    assert paged
    assert same(ours, theirs)


@pytest.mark.parametrize("scene", ["pit", "fountain"])
def test_on_firmware_the_page_buffer_gives_displayios_pixels(scene, uf2):
    ours, paged = after_frames(scene, 43, firmware=uf2)
    theirs, _ = after_frames(scene, 43, firmware=uf2, pages=False)
    assert paged
    assert same(ours, theirs)


# Bytes a frame, about 15% above the counts. Lower a bound when the drawing gets cheaper.
@pytest.mark.parametrize(
    ("name", "scene", "balls", "most"),
    [
        ("pico-oled", "launch", 1, 110),
        ("pico-oled", "fountain", 20, 310),
        ("pico-oled", "pit", 16, 360),
        ("pico-oled", "pit", 32, 405),
        ("pico-oled", "pegs", 16, 230),
        ("pico-tft", "launch", 1, 2850),
        ("pico-tft", "pit", 16, 25_400),  # bands send whole cells, to save far more time
    ],
)
def test_the_bytes_on_the_bus(name, scene, balls, most):
    with start(scene, name, balls=balls) as board:
        board.run(TITLE)
        frames, sent = board.frames, board.bus_bytes
        for side in (0.8, -0.8) * 2:
            board.tilt(side, 0.6)
            board.run(0.75)
        assert 0 < (board.bus_bytes - sent) / (board.frames - frames) <= most


@pytest.mark.parametrize("rotation", [0, 90])
def test_a_crowd_never_costs_much_more_than_a_screen(rotation):
    with start("pit", balls=64, rotation=rotation) as board:
        board.run(TITLE)
        for side in (0.8, -0.8) * 2:
            board.tilt(side, 0.6)
            frames, sent = board.frames, board.bus_bytes
            board.run(0.5)
            assert board.bus_bytes - sent <= 1.3 * 1024 * (board.frames - frames + 1)


def test_a_settled_pit_sends_no_pixels():
    with start("pit", balls=32) as board:
        board.do("noise 0.02")
        board.tilt(0.3, 0.9)
        board.run(12)
        assert pixels_sent(board, 3) == 0


def test_a_fall_takes_as_long_on_a_slow_bus():
    def fall(mhz):
        with start("launch", "pico-tft", elasticity=0, spi_mhz=mhz) as board:
            board.tilt(-1, 0)
            board.run(4)
            board.tilt(1, 0)
            frames = board.frames
            seconds = seconds_until(board, lambda image: image.getbbox()[2] == 240, 3)
            return seconds, board.frames - frames

    (slow, few), (fast, many) = fall(1), fall(32)
    assert few < 0.8 * many
    assert slow == pytest.approx(fast, abs=0.06)


def test_nothing_leaps_after_a_stall():
    with start("elastic") as board:
        board.tilt(0, 0)
        board.run(1)
        before = centre(board.image().getbbox())
        board.stall(3)
        board.run(3.05)
        after = centre(board.image().getbbox())
        assert 0 < abs(after[0] - before[0]) <= 6


@pytest.mark.parametrize("scene", SCENES)
def test_no_frame_is_blank(scene):
    with start(scene) as board:
        assert all(image.getbbox() for image in pictures(board, 150, 0.013))


def test_while_the_toy_loads_the_screen_names_the_controls():
    source = "import time\nfrom tiltball.kit import Kit\nKit()\ntime.sleep(9)"
    with VirtualBoard(files={"code.py": source}) as board:
        for words in ("GP14: pause", "GP15: relaunch", "hold: next scene"):
            assert says(board.image(), words)
