"""The compositor gives displayio's pixels, frame by frame."""

from dataclasses import replace

import pytest

from hardware.support import prefixed
from hardware.test_screens import PANELS, PICO_BUS, PICO_SPI
from library.support import same
from tiltball_sim._boards import BOARDS
from tiltball_sim._parts import Display
from view.support import film

# Something of every kind, and every kind of change to it.
GAME = """
    loop.panel.many = 0
    width, height = kit.width, kit.height
    unit = max(2, min(width, height) // 30)
    random = Random(5)
    def anywhere(margin):
        return random.randint(margin, width - margin), random.randint(margin, height - margin)
    def add_ball(radius):
        x, y = anywhere(int(radius) + 1)
        return world.add_ball(x, y, radius, random.randint(-200, 200), random.randint(-200, 200))

    world.gravity = (150, 400)
    view = kit.show(world, background=0x203050)
    balls = [add_ball(unit * (2 + number % 3) / 3 + 0.5) for number in range(9)]
    view.paint(balls[0], 0x000000, trail=3)
    view.paint(balls[1], 0x40FF80, hollow=True)
    view.paint(world.add_box(width / 2, height / 2, 5, 3 * unit, 90, -70), 0xFF00FF, hollow=True)
    world.add_emitter(3, 3, 6, radius=1.5, vx=(0, 300), vy=(-150, 300), life=0.3, open_top=True)
    pegs = [world.add_peg(*anywhere(0), unit * 1.25) for _ in range(4)] + [world.add_peg(-1, 9, 4)]
    walls = [world.add_wall(*anywhere(0) + anywhere(0), thickness=n) for n in range(5)]
    world.add_wall(width - 9, -5, width - 9, height + 5, thickness=5)
    paddle = world.add_wall(5, height - 5, 5 + 5 * unit, height - 5, thickness=unit)
    view.paint(paddle, 0x20E0D0)
    view.paint(walls[4], 0xFF8000, hollow=True)
    goal = world.add_region(width / 2, height / 3, width // 2, height // 2)
    view.paint(goal, 0x30E050, hollow=True)
    bar = view.add_mark(width / 2, height - 4, 3 * unit, 8, 0xFF9020)
    dot = view.add_mark(0, 0, 0, 0)
    score = view.add_text("Score 000", width / 2, height - 7, 0xFFFF00)
    banner = view.add_text("", 9, height / 2, 0x000000, 2, background=0xC0C0C0)

    for number in range(16):
        paddle.move_to(paddle.x + 2.5, paddle.y - 1)
        score.show_number(number * 37)
        bar.place(width / 2, height - number, 3 * unit, 2 * number)
        dot.place(number * width / 15, number * 2.5, number % 4, 3)
        if number == 2:
            kit.notify("A notice of several words")
        elif number == 3:
            view.paint(add_ball(3 * unit), 0x8080FF)
            view.paint(add_ball(min(width, height) // 7), 0x80FF80, hollow=True)
            world.remove(balls[2])
            banner.text = "Go\\non!"
        elif number == 5:
            world.remove(walls[1])
            world.remove(pegs[0])
            view.paint(pegs[1], 0xFF0000, hollow=True)
        elif number == 6:
            loop.notices.left = 0
            walls[2].move_to(width / 2, height / 2)
            pegs[2].move_to(width - 1, height - 1)
        elif number == 8:
            banner.text = ""
            view.paint(balls[3], 0xFFFFFF, trail=2)
            world.add_wall(9, 9, 30, 25, thickness=3)
        elif number == 10:
            world.remove(goal)
        kit.paused = number == 12
        frame()
"""

# A Pico has no room for all of that beside the compositor.
SMALL_GAME = """
    loop.panel.many = 0
    view = kit.show(world, background=0x203050)
    balls = [world.add_ball(9 + 20 * n, 50, 3.5 + n, -150, 200, collides=False) for n in range(3)]
    view.paint(balls[0], 0x40FF80, trail=1)
    view.paint(world.add_peg(30, 52, 6.25), 0xFF8000, hollow=True)
    world.add_wall(9, -5, 9, kit.height + 5, thickness=5)
    walls = [world.add_wall(0, 3 + 9 * n, 125, 120 - 9 * n, thickness=n) for n in range(2)]
    score = view.add_text("Score 00", 32, 58, 0xFFFF00)
    for number in range(7):
        score.show_number(number * 7)
        if number == 2:
            kit.notify("A notice")
        elif number == 4:
            world.remove(walls[1])
            world.remove(balls[1])
        frame()
"""

# The program's own layers, which displayio must draw, and its moves and bitmaps, which it need not.
HANDOVERS = """
    import displayio, vectorio
    loop.panel.many = 0
    random = Random(1)
    view = kit.show(world)
    balls = [
        world.add_ball(6 + 6 * n, 9 + n % 3 * 20, 2.5, random.randint(-99, 99), 150)
        for n in range(18)
    ]
    palette = displayio.Palette(2)
    palette[0] = 0xFFFFFF
    own = vectorio.Rectangle(pixel_shader=palette, width=30, height=9, x=20, y=20)
    bitmap = displayio.Bitmap(7, 7, 2)
    def frames():
        for _ in range(3):
            frame()
    frames()
    for group in (kit.group, view.group):
        group.append(own)
        world.remove(balls.pop())
        frames()
        group.remove(own)
        frames()
    view.group.x = 9
    frames()
    view.group.x = 0
    frames()
    view.paint(balls[0], bitmap=bitmap, palette=palette)
    frame()
    bitmap[3, 3] = 1
    frames()
"""


def assert_as_displayio(program, board, **options):
    """Returns whether the compositor drew each frame."""
    ours, ways, _ = film(program, board, **options)
    theirs, direct, _ = film(program, board, direct=False, **options)
    assert not any(direct)
    assert len({image.tobytes() for image in theirs}) > len(theirs) * 0.8
    assert [same(*pair) for pair in zip(ours, theirs, strict=True)] == [True] * len(ours)
    return ways


def on_a_pico(chip, width, height, rotation):
    pins = PICO_BUS if chip.startswith(("ssd", "sh")) else PICO_SPI
    keys = {"display": chip, "width": width, "height": height, "rotation": rotation}
    board = replace(BOARDS["pico-oled"], display=Display(chip, width, height, pins))
    return {"board": board, "settings": prefixed(keys)}


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize(("chip", "width", "height"), [*PANELS, ("st7789", 240, 240)])
def test_a_game_on_each_panel(chip, width, height, rotation):
    assert all(assert_as_displayio(GAME, **on_a_pico(chip, width, height, rotation)))


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize("board", ["clue", "pybadge", "feather-tft"])
def test_a_game_on_each_built_in_screen(board, rotation):
    assert all(assert_as_displayio(GAME, board, settings=prefixed({"rotation": rotation})))


@pytest.mark.parametrize(
    ("chip", "width", "height", "rotation"),
    [("ssd1306", 128, 64, 0), ("sh1106", 128, 64, 270), ("st7789", 240, 135, 90)],
)
def test_a_game_on_firmware(chip, width, height, rotation, uf2):
    parts = on_a_pico(chip, width, height, rotation)
    assert all(assert_as_displayio(SMALL_GAME, firmware=uf2, deployed=True, **parts))


@pytest.mark.parametrize("board", ["pico-oled", "pico-tft"])
def test_displayio_takes_over_while_the_program_draws_for_itself(board):
    ways = assert_as_displayio(HANDOVERS, board)
    assert ways == ([True] * 3 + [False] * 3) * 2 + [True] * 13


def test_the_handovers_on_firmware(uf2):
    assert any(assert_as_displayio(HANDOVERS, "pico-tft", firmware=uf2, deployed=True))


def test_a_crowd_may_be_added_from_deep_in_a_programs_calls(uf2):
    program = """
        def nested(depth, action):
            return nested(depth - 1, action) if depth else action()
        def crowd():
            for number in range(30):
                world.add_ball(4 + 4 * number, 9, 1.5)
        def fits(depth):
            try:
                return nested(depth, lambda: True)
            except RuntimeError:
                return False
        kit.preload("add_ball")
        kit.show(world)
        nested(max(depth for depth in range(200) if fits(depth)) - 18, crowd)
        frame()
    """
    assert film(program, firmware=uf2, deployed=True)[1] == [True]


def test_displayio_draws_on_a_screen_whose_offsets_are_unknown():
    board = replace(BOARDS["clue"], board_id="another_board")
    images, ways, _ = film(GAME, board)
    assert not any(ways)
    assert images[-1].getbbox()


@pytest.mark.parametrize("name", ["pico-oled", "pico-tft"])
def test_displayio_draws_when_the_heap_is_short(name):
    ours, ways, _ = film(GAME, replace(BOARDS[name], free_heap=17_000))
    assert not any(ways)
    assert same(ours[-1], film(GAME, name)[0][-1])


@pytest.mark.parametrize("board", ["pico-oled", "pico-tft"])
def test_a_way_lets_go_when_the_heap_runs_short_in_mid_game(board):
    program = """
        import gc, sys
        loop.panel.many = 0
        kit.show(world)
        for number in range(6):
            if number == 3:
                gc.mem_free = lambda: 3000
            world.add_ball(9 + 15 * number, 20, vy=200)
            frame()
        assert "tiltball.view.compositor" not in sys.modules
    """
    assert assert_as_displayio(program, board) == [True] * 3 + [False] * 3


def test_a_lean_way_gives_the_same_pixels():
    assert all(assert_as_displayio(GAME, replace(BOARDS["pico-tft"], free_heap=24_500)))


@pytest.mark.parametrize(
    ("board", "balls", "radius", "loaded"),
    [
        ("pico-oled", 15, 2, False),
        ("pico-oled", 16, 2, True),
        ("pico-tft", 6, 8, False),
        ("pico-tft", 7, 8, True),
        ("pico-tft", 60, 4, False),
    ],
)
def test_a_direct_way_loads_only_where_it_gains(board, balls, radius, loaded):
    program = f"""
        import sys
        for _ in range({balls}):
            world.add_ball(20, 20, {radius}, collides=False)
        kit.show(world)
        frame()
        print("loaded", "tiltball.view.compositor" in sys.modules)
    """
    assert f"loaded {loaded}" in film(program, board)[2]


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize("size", ["150, 999", "999, 101", "75, 60"])
def test_a_background_that_leaves_part_of_the_screen_black(size, rotation):
    program = f"""
        loop.panel.many = 0
        world = World({size})
        kit.show(world, background=0x203050)
        kit.add_text("Beside the world", 100, 105)
        world.add_ball(60, 50, 9, 500, 400)
        for _ in range(6):
            frame()
    """
    assert all(assert_as_displayio(program, **on_a_pico("st7789", 240, 135, rotation)))
