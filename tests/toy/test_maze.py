"""The maze, read from the picture and solved by tilt alone."""

from collections import deque

import pytest
from PIL import ImageChops

from library.support import centre, says, shapes
from toy.support import TITLE, start

AFTER_WINS = """
from tiltball.app import Kit, _Toy
from tiltball.scenes.maze import Maze
Maze.wins = {}
toy = _Toy(Kit(), (Maze,))
while True:
    toy.frame()
"""


def find(image, wanted):
    """The centre of the pixels of which `wanted(red, green, blue)` holds."""
    points = [
        (x, y)
        for y in range(0, image.height, 2)
        for x in range(0, image.width, 2)
        if wanted(*image.getpixel((x, y)))
    ]
    return tuple(sum(axis) / len(points) for axis in zip(*points, strict=True))


def ball(image):
    return find(image, lambda red, green, blue: red > green > blue + 60)


def goal(image):
    return find(image, lambda red, green, blue: green > red + 80)


def walls(image):
    """A one-bit picture of the grey-blue pixels."""
    red, _, blue = image.split()
    bluish = ImageChops.subtract(blue, red).point(lambda level: 255 * (level > 20))
    return ImageChops.darker(bluish, red.point(lambda level: 255 * (level > 100)))


def holes(image):
    """The centres of the red rings."""
    red, green, _ = image.split()
    rings = ImageChops.subtract(red, green).point(lambda level: 255 * (level > 150))
    return [centre(box) for box in shapes(rings.convert("RGB"))]


def route(image, cell):
    """The centres of the cells from the ball to the goal."""
    solid = walls(image)
    end = goal(image)
    paths = deque([[end]])
    seen = {(0, 0)}
    here = ball(image)
    while paths:
        path = paths.popleft()
        x, y = path[-1]
        if abs(x - here[0]) < cell / 2 and abs(y - here[1]) < cell / 2:
            return path[::-1]
        for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            key = round((x - end[0]) / cell) + dx, round((y - end[1]) / cell) + dy
            way = ((round(x + dx * n), round(y + dy * n)) for n in range(cell))
            if key not in seen and not any(map(solid.getpixel, way)):
                seen.add(key)
                paths.append([*path, (x + dx * cell, y + dy * cell)])
    raise AssertionError("this maze has no way through")


def steer(board, path, cell):
    before = ball(board.image())
    for target in path:
        for _ in range(100):
            board.run(0.06)
            if says(board.image(), "WON!"):
                return
            now = ball(board.image())
            errors = [t - n for t, n in zip(target, now, strict=True)]
            speeds = [n - b for n, b in zip(now, before, strict=True)]
            before = now
            if max(map(abs, errors)) < cell / 4 and target != path[-1]:
                break
            pushes = [(e - 4 * s) / cell for e, s in zip(errors, speeds, strict=True)]
            board.tilt(*(round(max(-0.7, min(push, 0.7)), 3) for push in pushes))


@pytest.mark.parametrize(("name", "cell"), [("pybadge", 17), ("waveshare-round", 29)])
def test_it_is_won_by_tilt_and_a_new_one_follows(name, cell):
    with start("maze", name) as board:
        board.tilt(0, 0)
        board.run(TITLE)
        first = board.image()
        steer(board, route(first, cell), cell)
        assert says(board.image(), "WON!")
        board.run(3.2)
        assert not says(board.image(), "WON!")
        assert says(board.image(), "Time 000")
        assert walls(board.image()).tobytes() != walls(first).tobytes()
        assert (len(holes(first)), len(holes(board.image()))) == (0, 2)


def test_every_round_has_a_way_through():
    with start("maze", "pybadge") as board:
        board.tilt(0, 0)
        board.run(TITLE)
        routes = set()
        for _ in range(12):
            routes.add(tuple(route(board.image(), 17)))
            board.do("key r")
            board.run(0.1)
    assert len(routes) > 9


def test_the_timer_counts_seconds_and_stops_for_a_pause():
    with start("maze") as board:
        board.run(3.5)
        assert says(board.image(), "Time 003")
        board.tap("pause")
        board.run(2)
        assert says(board.image(), "Time 003")


def after_wins(wins, name="pico-tft"):
    return start("maze", name, files={"code.py": AFTER_WINS.format(wins)})


def test_wins_bring_finer_mazes_with_more_holes():
    for wins, cell in enumerate((33, 30, 27, 24, 24)):
        with after_wins(wins) as board:
            board.tilt(0, 0)
            board.run(TITLE + 0.1)
            assert board.variables["toy"].scene.cell == cell
            assert len(holes(board.image())) == 2 * wins
            assert len(route(board.image(), cell)) > 240 // cell


def test_a_hole_sends_the_ball_back_to_the_start():
    with after_wins(1) as board:
        board.tilt(0, 0)
        board.run(TITLE + 0.1)
        maze = board.variables["toy"].scene
        x, y = holes(board.image())[0]
        middle_x = maze.left + ((x - maze.left) // maze.cell + 0.5) * maze.cell
        middle_y = maze.top + ((y - maze.top) // maze.cell + 0.5) * maze.cell
        # From the far corner of the hole's cell, where it is safe.
        maze.ball.x, maze.ball.y = 2 * middle_x - x, 2 * middle_y - y
        maze.ball.launch(0, 0)
        board.run(1)
        assert ball(board.image()) == pytest.approx((2 * middle_x - x, 2 * middle_y - y), abs=2)
        maze.ball.push(3 * (x - middle_x), 3 * (y - middle_y))
        board.run(2)
        assert ball(board.image()) == pytest.approx((maze.start_x, maze.start_y), abs=2)
        assert not says(board.image(), "WON!")


@pytest.mark.parametrize("wins", [1, 2, 3])
@pytest.mark.parametrize("name", ["pico-oled", "feather-oled", "pybadge", "waveshare-round"])
def test_a_ball_that_hugs_the_far_wall_clears_a_hole(name, wins):
    with after_wins(wins, name) as board:
        board.run(0.01)
        maze = board.variables["toy"].scene
    play = (maze.cell - maze.thickness) / 2 - maze.ball.radius
    assert maze.hole_offset + play - maze.hole_radius >= 1
