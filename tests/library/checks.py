"""What each example must do. The same checks serve the desktop and the firmware."""

from library.support import Player, centre, colors, lit, same, says, shapes, size


def ball_follows_the_tilt(board):
    for x in (-0.9, 0.9):
        board.tilt(x, 0)
        # It bounces, so look for the moment when it reaches that side.
        for _ in range(50):
            board.run(0.06)
            image = board.image()
            left, _, right, _ = lit(image).getbbox()
            assert right - left < image.width / 4
            if (left if x < 0 else image.width - right) < image.width / 8:
                break
        else:
            raise AssertionError(f"the ball did not follow a tilt of {x}")


def own_display(board):
    # Until the Kit takes it over, this display shows the console, which counts as a first frame.
    board.run(2.5)
    ball_follows_the_tilt(board)


def world_alone(board):
    for _ in range(40):
        board.run(0.25)
        if "Checksum:" in board.console:
            break
    for words in ("Hit the ramp", "Hit the peg", "Hit the bottom", "At rest after", "Checksum:"):
        assert words in board.console


def own_loop(board):
    board.tilt(0, 0)
    board.run(0.2)
    assert says(board.image(), "00")
    board.tilt(0.5, 0)
    board.run(1.2)
    board.do("key p")
    board.run(0.2)
    image = board.image()
    assert says(image, "01")
    target = max(shapes(image), key=lambda box: size(box)[1])
    assert centre(target)[0] == image.width / 4
    board.do("key r")
    board.run(0.2)
    assert says(board.image(), "00")


def own_scene(board):
    """After the first bounce, rubber rises higher than steel, and steel than clay."""
    board.run(1.2)
    assert "Scene: materials" in board.console
    tops = []
    for _ in range(12):
        board.run(0.05)
        image = lit(board.image())
        # A strip through each ball, on a round screen or a square one.
        strips = [image.width * percent // 100 for percent in (28, 50, 72)]
        tops.append([image.crop((x - 1, 0, x + 2, image.height)).getbbox()[1] for x in strips])
    rubber, steel, clay = map(min, zip(*tops, strict=True))
    assert rubber < steel < clay


def own_interface(board):
    for x in (-0.9, 0.9):
        board.tilt(x, 0.4)
        board.run(1.8)
        image = board.image()
        frame = max(shapes(image), key=size)
        assert size(frame) == (image.width * 5 // 8 + 2, image.height * 5 // 8 + 2)
        (needle,) = [box for box in shapes(image) if box[1] >= frame[3]]
        assert (centre(needle)[0] - image.width / 2) * x > size(frame)[0] / 4
        inside = lit(image).crop((frame[0] + 1, frame[1] + 1, frame[2] - 1, frame[3] - 1))
        assert (centre(inside.getbbox())[0] - inside.width / 2) * x > 0


def own_sensor(board):
    """The board is upright and still, so only the tumbler can lift the balls."""
    for _ in range(25):
        board.run(0.2)
        image = board.image()
        if lit(image).getbbox()[3] < image.height / 2:
            return
    raise AssertionError("the balls never fell upwards")


def own_bitmap(board):
    board.run(0.2)
    image = board.image()
    face = lit(image).crop(lit(image).getbbox())
    zoom = face.width // 12
    rows = [
        "".join(".#"[face.getpixel((x * zoom, y * zoom)) > 0] for x in range(12)) for y in (4, 9)
    ]
    assert rows == ["###..##..###", ".###....###."]
    ball_follows_the_tilt(board)


def bricks(board):
    player = Player(board)
    first = board.image()
    whole = len(player.bricks())
    assert whole in (7, 21, 28)
    assert says(first, "000") and says(first, "Lives 3")
    assert len(colors(first)) > 5 or first.height <= 64
    player.play(4)
    assert len(player.bricks()) < whole
    assert not says(board.image(), "000")
    for _ in range(10):
        if not says(board.image(), "Lives 3"):
            player.play(0.1)  # a spark or the ball shows between its letters
    assert says(board.image(), "Lives 3")
    board.tilt(0, 1)
    board.do("key r")
    board.run(0.9)
    assert same(board.image(), first)


CHECKS = {
    "first": ball_follows_the_tilt,
    "world_alone": world_alone,
    "own_loop": own_loop,
    "own_scene": own_scene,
    "own_display": own_display,
    "own_interface": own_interface,
    "own_sensor": own_sensor,
    "own_bitmap": own_bitmap,
    "bricks": bricks,
}
WIRED_FOR = {"own_display": ["pico-oled", "pico-tft"], "world_alone": ["pico-oled"]}
