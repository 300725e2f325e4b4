"""Scripts as people write and save them."""

import pytest

from tiltball_sim._boards import BOARDS
from tiltball_sim._script import read_script

CLEAN = "0 tilt 0.6 0.8\n2 tap pause\n3 hold relaunch 1.5\n7 offset 0.1 0 0\n7 key n\n"


@pytest.fixture
def read(tmp_path):
    def read(data, board="pico-oled"):
        (tmp_path / "script.txt").write_bytes(data.encode() if isinstance(data, str) else data)
        return read_script(tmp_path / "script.txt", BOARDS[board])

    return read


def test_a_clean_script(read):
    assert read(CLEAN) == [
        (0, ("tilt", (0.6, 0.8))),
        (2, ("tap", ("pause",))),
        (3, ("hold", ("relaunch", 1.5))),
        (7, ("offset", (0.1, 0, 0))),
        (7, ("key", ("n",))),
    ]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "\ufeff" + CLEAN,
        CLEAN.replace(" ", "\t"),
        CLEAN.replace(" ", "\u00a0"),
        CLEAN.replace("\n", "  # a note\n\n"),
        CLEAN.replace("tap pause", "Tap PAUSE").replace("0.6", "+.6").rstrip(),
        "2 tap pause\n" + CLEAN.replace("2 tap pause\n", ""),
    ],
)
def test_other_ways_to_save_it_mean_the_same(read, text):
    assert read(text) == read(CLEAN)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("tilt 0 1", "not a number of seconds"),
        ("-1 shake", "from 0 to 86400"),
        ("1e999 shake", "from 0 to 86400"),
        ("1", "action is missing"),
        ("1 jump", "Choose from: tilt"),
        ("1 tilt 1", "tilt X Y"),
        ("1 tilt nan 0", "not a number of g"),
        ("1 tilt 0,5 1", "decimal point"),
        ("1 tilt \u22121 0", r"u2212"),
        ("1 shake hard", "Write it as: shake"),
        ("1 hold pause", "hold BUTTON SECONDS"),
        ("1 tap fire", "pause, relaunch"),
        ("1 unplug usb", "sensor, display"),
        ("1 noise -1", "from 0 to 16"),
        ("1 key next", "one character"),
    ],
)
def test_a_wrong_line_is_reported_with_its_number(read, line, message):
    with pytest.raises(ValueError, match=f"line 3: .*{message}"):
        read(f"# comment\r\n\r\n{line}\r\n")


def test_a_button_that_the_board_lacks_points_to_the_keys(read):
    with pytest.raises(ValueError, match=r"line 2: waveshare-round has no buttons.*key p"):
        read(CLEAN, "waveshare-round")


def test_another_encoding_and_an_absurd_size_are_named(read):
    with pytest.raises(ValueError, match="Save it as UTF-8"):
        read(CLEAN.encode("utf-16"))
    with pytest.raises(ValueError, match="larger than 1 MB"):
        read(CLEAN * 20_000)
