"""The window onto a large world, a backdrop, and the program's own art."""

import pytest

from library.support import same, shapes
from view.support import film
from view.test_compositor import assert_as_displayio, on_a_pico

ART = """
    from displayio import Bitmap, Palette
    def picture(width, height, *colors):
        bitmap, palette = Bitmap(width, height, 5), Palette(5)
        for value in range(len(colors), 5):
            palette.make_transparent(value)
        for at in range(width * height):
            bitmap[at] = at * 7 // 3 % 5
        for value, color in enumerate(colors):
            palette[value] = color
        return bitmap, palette
"""
# One of everything, in a world that is wider than the screen and not as high.
LEVEL = (
    ART
    + """
    width, height = kit.width, kit.height
    world = World(3 * width, height - 5, gravity=(0, 200))
    view = kit.show(world, background=0x203050, border=0xFFFFFF)
    art, colors = picture(9, 14, 0, 0xFFE080, 0x102030, 0x80FF80)
    colors.make_transparent(0)
    hero = world.add_ball(width / 2, 20, 4.5, 400, friction=0.5)
    view.follow(hero)
    view.paint(world.add_box(width, 30, 8, 8, -60), bitmap=art, palette=colors, trail=2)
    walls = [world.add_wall(x, 45, x + 30, 45, thickness=3) for x in range(0, 3 * width, 40)]
    world.add_wall(width - 20, 5, width + 70, 55, thickness=2)
    world.add_wall(width + 5, 0, width + 5, 9, thickness=4).spin(500)
    view.paint(world.add_peg(width - 9, 9, 3), bitmap=art, palette=colors)
    view.paint(world.add_region(width, 30, 40, 20), 0x40FF40, hollow=True)
    world.add_sand(4).add(width, 10, 60, 16)
    view.add_line(0, 50, 3 * width, 20, 0xFF8080)
    mark = view.add_mark(width, 55, 2 * width, 6, 0xC0C0FF)
    text = view.add_text("+10", width, 25)
    kit.add_text("HUD", 20, 5, background=0)
    for number in range(14):
        text.move_to(width + number, 25 - number / 2)
        if number == 2:
            art[4, 4] = art[4, 5] = 2
            view.hide(walls[2])
        elif number == 4:
            colors[1] = 0x400000
            view.set_backdrop(*picture(7, 20, 0x000040, 0xC0C0C0, 0x303030))
        elif number == 6:
            view.remove(mark)
            view.paint(walls[2], 0xFFFF00)
            colors.make_transparent(3)
        elif number == 8:
            view.follow(None)
            view.look_at(9999, 0)
        elif number == 9:
            view.look_at(width, 0)
            view.set_backdrop(None)
        elif number > 9:
            view.group.x -= 3
            view.group.y = 7 * (number % 2) - 3
        frame()
"""
)


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize(("chip", "width", "height"), [("ssd1306", 128, 64), ("st7735r", 160, 128)])
def test_a_scrolling_level_has_displayios_pixels(chip, width, height, rotation):
    assert all(assert_as_displayio(LEVEL, **on_a_pico(chip, width, height, rotation)))


@pytest.mark.parametrize("board", ["pico-oled", "pico-tft"])
def test_and_so_it_has_on_firmware(board, uf2):
    lean = LEVEL.replace("world.add_sand", "# ").replace(".spin(500)", "")
    lean = lean.replace("view.add_line", "# ").replace(", border=0xFFFFFF", "")
    assert all(assert_as_displayio(lean, board, firmware=uf2, deployed=True)[:4])


@pytest.mark.parametrize("radius", [4, 4.5])
def test_a_followed_ball_keeps_still_until_the_world_ends(radius):
    program = f"""
        world = World(400, 64)
        ball = world.add_ball(290.3, 32, {radius}, 415)
        kit.show(world).follow(ball)
        for _ in range(10):
            frame()
    """
    lefts = [shapes(image)[0][0] for image in film(program)[0]]
    assert lefts[:5] == [60] * 5
    assert lefts[-1] == pytest.approx(290.3 + 83 - (400 - 128) - radius, abs=1)


def test_a_view_of_the_programs_own_looks_through_its_size():
    program = """
        from tiltball.view import View
        world = World(500, 500)
        world.add_peg(300, 200, 4)
        view = View(world, mono=True, size=(40, 20))
        kit.group.append(view.group)
        view.look_at(300, 200)
        view.update()
        frame()
    """
    assert shapes(film(program)[0][0]) == [(16, 6, 24, 14)]


def test_only_the_walls_near_the_window_have_figures():
    program = """
        world = World(1024, 1024)
        view = kit.show(world)
        for n in range(300):
            world.add_wall(n % 15 * 68, n // 15 * 50, n % 15 * 68 + 30, n // 15 * 50)
        view.look_at(500, 500)
        frame()
        print("figures", len(loop.panel.drawing.figures))
    """
    (image,), _, lines = film(program)
    assert "figures 9" in lines and len(shapes(image)) == 3


def test_a_backdrop_is_repeated_and_ends_with_the_world():
    program = f"""{ART}
    view = kit.show(World(50, 30), background=0x0000FF)
    bitmap, palette = picture(7, 4, 0xFF0000, 0x00FF00, 0xFFFFFF)
    view.set_backdrop(bitmap, palette)
    frame()
    """
    image = film(program, "pico-tft")[0][0]
    assert image.getbbox() == (0, 0, 50, 30)
    colors = [(255, 0, 0), (0, 255, 0), (255, 255, 255), (0, 0, 255), (0, 0, 255)]
    for x, y in ((x, y) for x in range(50) for y in range(30)):
        assert image.getpixel((x, y)) == colors[(x % 7 + y % 4 * 7) * 7 // 3 % 5]


@pytest.mark.parametrize("direct", [False, True])
def test_whatever_is_hidden_comes_back_when_painted(direct):
    program = """
        view = kit.show(world)
        ball = world.add_ball(20, 20)
        sand = world.add_sand()
        sand.add(100, 20, 9, 9)
        things = [ball, sand, world.add_rod(ball, (40, 9)), world.add_wall(9, 50, 60, 40)]
        frame()
        for thing in things:
            view.hide(thing)
        frame()
        for thing in things:
            view.paint(thing)
        frame()
    """
    before, hidden, after = film(program, direct=direct)[0]
    assert before.getbbox() and not hidden.getbbox() and same(before, after)


def test_a_trail_has_the_outline_that_the_palette_gives():
    program = f"""{ART}
    art, colors = picture(5, 3, 0xFF0000, 0xFF0000, 0xFF0000, 0xFF0000, 0xFF0000)
    colors.make_transparent(2)
    ball = world.add_ball(20, 20, 2, 900)
    kit.show(world).paint(ball, bitmap=art, palette=colors, trail=1)
    frame()
    """
    image = film(program + "frame()", "pico-tft")[0][1]
    pixels = [(x, y, image.getpixel((x, y))) for y in range(40) for x in range(99)]
    body = [(x, y) for x, y, color in pixels if color[0] and not color[1]]
    trail = [(x, y) for x, y, color in pixels if color[1]]
    assert len(body) == 12 and [(x + body[0][0] - trail[0][0], y) for x, y in trail] == body


def test_a_text_moves_and_a_mark_goes():
    program = """
        view = kit.show(world)
        text, mark = view.add_text("H", 20, 30), view.add_mark(60, 9, 4, 4)
        frame()
        text.move_to(100, 40.25)
        view.remove(mark)
        view.remove(mark)
        mark.place(70, 9, 4, 4)
        frame()
        print(text.x, text.y)
    """
    (first, second), _, lines = film(program)
    assert shapes(first) == [(18, 26, 23, 33), (58, 7, 62, 11)]
    assert shapes(second) == [(98, 36, 103, 43)] and "100 40.25" in lines


def test_bad_arguments_are_refused_and_change_nothing():
    program = f"""{ART}
    from tiltball.view import View
    world = World(400, 64)
    view = kit.show(world)
    ball, peg, text = world.add_ball(20, 20), world.add_peg(50, 9, 3), view.add_text("A", 9, 50)
    bitmap, palette = picture(4, 4, 0xFFFFFF)
    frame()
    for attempt in (
        lambda: view.look_at(300, "1"),
        lambda: view.follow(peg),
        lambda: view.follow(World(99, 99).add_ball(9, 9)),
        lambda: view.hide(text),
        lambda: view.hide(world),
        lambda: view.set_backdrop(bitmap),
        lambda: view.set_backdrop("bricks.bmp", palette),
        lambda: view.set_backdrop(Bitmap(0, 4, 2), palette),
        lambda: view.paint(ball, bitmap=bitmap, palette=[0]),
        lambda: view.paint(ball, palette=Palette(3)),
        lambda: view.paint(ball, bitmap=bitmap),
        lambda: text.move_to(90, None),
        lambda: View(world, size=64),
        lambda: View(world, size=(64, 0)),
    ):
        try:
            attempt()
        except ValueError:
            print("refused")
    unseen = view.add_mark(0, 0, 0, 0), view.add_line(-9, -9, -5, -5)
    for item, name in ((text, "x"), (text, "color"), (unseen[0], "x"), (unseen[1], "x1")):
        try:
            setattr(item, name, 100)
        except AttributeError:
            print("refused")
    frame()
    """
    (before, after), _, lines = film(program)
    assert lines.count("refused") == 18 and same(before, after)


def test_a_scroll_over_a_colour_sends_only_the_ends_of_a_wall():
    program = """
        world = World(960, 240)
        view = kit.show(world, background=0x102048)
        world.add_wall(20, 200, 200, 200, thickness=3)
        view.look_at(0, 0)
        frame()
        compositor = loop.panel.compositor
        send = compositor.send_command
        def count(command, data):
            if command == 0x2C:
                print("run", len(memoryview(data)))
            send(command, data)
        compositor.send_command = count
        view.group.x -= 1
        frame()
        frame()
    """
    runs = [int(line[4:]) for line in film(program, "pico-tft")[2] if line.startswith("run")]
    assert len(runs) == 2 and max(runs) <= 2 * 8 * 16
