"""What things and text look like."""

import pytest

from library.support import same, says, shapes
from view.support import film

WHITE, BLACK = (255, 255, 255), (0, 0, 0)


@pytest.mark.parametrize("board", ["pico-oled", "pico-tft"])
@pytest.mark.parametrize(
    "thing",
    [
        "add_peg(40, 30, 9)",
        "add_wall(20, 30, 60, 30, thickness=10)",
        "add_wall(40, 10, 40, 50, thickness=10)",
        "add_wall(25, 45, 55, 15, thickness=10)",
    ],
)
def test_a_hollow_obstacle_is_the_closed_outline_of_a_solid_one(thing, board):
    program = f"""
        view = kit.show(world)
        thing = world.{thing}
        for hollow in (False, True):
            view.paint(thing, hollow=hollow)
            frame()
    """
    (solid, hollow), _, _ = film(program, board)
    assert (solid.getpixel((40, 30)), hollow.getpixel((40, 30))) == (WHITE, BLACK)
    assert shapes(hollow) == shapes(solid)
    for x, y in ((x, y) for x in range(1, 70) for y in range(1, 60)):
        around = [solid.getpixel(at) for at in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))]
        if BLACK in around:
            assert hollow.getpixel((x, y)) == solid.getpixel((x, y))


def test_text_reads_as_it_shows():
    program = """
        label = kit.show(world).add_text("Best\\nScore 000", 64, 32)
        for number in (7, 12345):
            label.show_number(number)
            print(repr(label.text))
            frame()
        label.text = "Best\\nScore 000"
        frame()
    """
    images, _, lines = film(program)
    assert [line for line in lines if "Best" in line] == [
        r"'Best\nScore 007'",
        r"'Best\nScore 999'",
    ]
    assert all(map(says, images, ["Score 007", "Score 999", "Score 000"]))


def test_a_ball_shows_through_text_but_not_through_a_background_or_a_notice():
    program = """
        view = kit.show(world)
        world.add_ball(64, 32, 20)
        frame()
        view.add_text("Hi", 64, 32)
        frame()
        view.add_text("Ho", 64, 22, background=0)
        kit.notify("Hey")
        frame()
    """
    (bare, under_text, under_boxes), _, _ = film(program)
    assert same(bare, under_text)
    assert says(under_boxes, "Ho")
    assert says(under_boxes, "Hey")


def test_a_second_view_of_a_world_does_not_stop_the_first():
    program = """
        from tiltball.view import View
        ball, peg = world.add_ball(20, 20), world.add_peg(40, 20, 4)
        wall = world.add_wall(60, 10, 70, 30)
        kit.show(world)
        frame()
        View(world)
        world.remove(ball)
        world.remove(wall)
        peg.move_to(40, 40)
        world.add_ball(100, 40)
        frame()
    """
    (_, image), _, _ = film(program)
    assert shapes(image) == [(36, 36, 44, 44), (96, 36, 104, 44)]


def test_a_world_does_not_keep_the_views_that_a_program_has_dropped():
    program = """
        from tiltball.physics._handles import space_of
        for _ in range(3):
            kit.show(world)
            frame()
        print("observers", len(space_of(world).observers))
    """
    assert "observers 1" in film(program)[2]


@pytest.mark.parametrize("gone", [1, 8])
def test_removing_walls_leaves_those_that_they_crossed(gone):
    def picture(removed):
        program = f"""
            kit.show(world)
            for y in range(5, 60, 9):
                world.add_wall(5, y, 120, 64 - y, thickness=2)
            extra = [world.add_wall(20 + 9 * n, 3, 40 + 8 * n, 60) for n in range({removed})]
            frame()
            for wall in extra:
                world.remove(wall)
            frame()
        """
        return film(program)[0]

    before, after = picture(gone)
    assert same(after, picture(0)[1])
    assert not same(before, after)


def test_painting_what_is_drawn_already_takes_effect_in_one_bit():
    program = """
        view = kit.show(world)
        pegs = [world.add_peg(x, 30, 9) for x in (20, 50, 80)]
        frame()
        view.paint(pegs[0], 0xFF0000)
        view.paint(pegs[1], hollow=True)
        view.paint(pegs[2], 0xFF0000)
        pegs[2].move_to(110, 30)
        frame()
    """
    image = film(program)[0][1]
    assert [image.getpixel((x, 30)) for x in (20, 50, 80, 110)] == [WHITE, BLACK, BLACK, WHITE]
