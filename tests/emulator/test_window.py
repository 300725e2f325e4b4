"""The window, under SDL's dummy driver."""

import time

import pygame
import pytest

from emulator.programs import SLIDER, printed
from hardware.support import BUTTON_LOG
from tiltball_sim import VirtualBoard
from tiltball_sim._boards import BOARDS
from tiltball_sim.cli import main
from tiltball_sim.commands.run import _loudspeaker
from tiltball_sim.commands.run import _window as window_module
from tiltball_sim.commands.run._playback import Playback
from tiltball_sim.commands.run._window import Window


@pytest.fixture(autouse=True)
def program(tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    (tmp_path / "slider.py").write_text(SLIDER)
    return tmp_path / "slider.py"


@pytest.fixture
def board(program):
    with VirtualBoard(program=program) as board:
        yield board


@pytest.fixture
def window(board):
    with Window(Playback(board, [], None), scale=4) as window:
        window.step()
        yield window


def steps(window, count):
    for _ in range(count):
        assert window.step()


def press(window, key, frames, text=""):
    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=key, unicode=text))
    steps(window, frames)
    pygame.event.post(pygame.Event(pygame.KEYUP, key=key))


def pixels(window, area):
    return pygame.image.tobytes(window.surface.subsurface(area), "RGB")


def test_the_window_shows_the_panel(window, board):
    steps(window, 5)
    image, panel = board.image(), window.face.panel
    assert image.getbbox()
    for x in range(128):
        for y in range(64):
            lit = window.surface.get_at((panel.x + 4 * x + 1, panel.y + 4 * y + 1)).b > 128
            assert lit == bool(image.getpixel((x, y))[0])


def test_arrows_tilt_and_the_dial_shows_it(window, board):
    before = pixels(window, window.face.dial)
    press(window, pygame.K_LEFT, 20)
    steps(window, 15)
    assert board.rig.motion.gravity[:2] == (-1, 0)
    assert board.image().getbbox()[0] == 0
    assert pixels(window, window.face.dial) != before
    press(window, pygame.K_f, 1)
    assert board.rig.motion.gravity == (0, 0, 1)


def test_dragging_tilts_until_the_button_is_let_go(window, board):
    panel = window.face.panel
    pygame.event.post(pygame.Event(pygame.MOUSEBUTTONDOWN, button=1, pos=panel.center))
    pygame.event.post(
        pygame.Event(pygame.MOUSEMOTION, pos=(panel.centerx + 128, panel.centery - 64))
    )
    pygame.event.post(pygame.Event(pygame.MOUSEBUTTONUP, button=1, pos=panel.center))
    pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=(0, 0)))
    steps(window, 1)
    assert board.rig.motion.gravity[:2] == (0.5, -0.5)


def test_keys_press_the_buttons_however_briefly_and_type(window, board):
    for key, text in ((pygame.K_SPACE, " "), (pygame.K_RETURN, "\r"), (pygame.K_n, "N")):
        press(window, key, 0, text)
        steps(window, 8)
    assert printed(board) == ["down 0", "up 0", "down 1", "up 1", "key n"]


@pytest.mark.parametrize("name", ["pybadge", "pygamer"])
def test_keys_work_the_pad_and_the_stick(name):
    keys = {
        "left": (pygame.K_j, pygame.K_6),
        "right": (pygame.K_l, pygame.K_3),
        "up": (pygame.K_i, pygame.K_5),
        "down": (pygame.K_k, pygame.K_4),
        "start": (pygame.K_1,),
        "select": (pygame.K_2,),
        "a": (pygame.K_SPACE,),
        "b": (pygame.K_RETURN,),
    }
    with VirtualBoard(name, files={"code.py": BUTTON_LOG}) as board:
        with Window(Playback(board, [], None), None) as window:
            window.step()
            for key in (key for each in keys.values() for key in each):
                press(window, key, 0, "")
                steps(window, 6)
        assert board.variables["presses"] == [name for name in keys for _ in keys[name]]


def test_s_shakes(window, board):
    press(window, pygame.K_s, 4, "s")
    assert board.image().getbbox()[0] != 40


def test_saving_reloads_even_after_a_crash(window, board, program, monkeypatch):
    monkeypatch.setattr(window_module, "_LOOK_FOR_SAVES", 0)
    program.write_text("1 / 0")
    steps(window, 3)
    assert "ZeroDivisionError" in window._playback.error
    program.unlink()
    steps(window, 3)
    program.write_text("print('mended')" + SLIDER)
    steps(window, 3)
    assert printed(board) == ["mended"]
    assert window._playback.error is None


@pytest.mark.parametrize(
    "event", [pygame.Event(pygame.QUIT), pygame.Event(pygame.KEYDOWN, key=27, unicode="\x1b")]
)
def test_closing_or_escape_ends_the_run(window, board, event):
    pygame.event.post(event)
    window.run(10)
    assert board.seconds < 0.1


@pytest.mark.parametrize("name", BOARDS)
def test_every_board_fits_a_laptop_and_lists_its_buttons(name):
    with VirtualBoard(name, files={"code.py": ""}) as board:
        with Window(Playback(board, [], None), None) as window:
            window.step()
            meanings = [meaning for _, meaning, _ in window._hands.legend()]
        assert window.face.size[0] <= 1280
        assert window.face.size[1] <= 720
        assert set(BOARDS[name].buttons) <= {
            meaning.partition(" button")[0] for meaning in meanings
        }


def test_the_toy_rolls_to_where_the_arrows_point():
    one_marble = VirtualBoard(scene="pit", settings={"TILTBALL_BALLS": 1})
    with one_marble as board, Window(Playback(board, [], None), 1) as window:
        pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_UP, unicode=""))
        press(window, pygame.K_LEFT, 300)
        _, _, right, bottom = board.image().getbbox()
        assert right < 64
        assert bottom < 32


def test_the_command_keeps_real_time_and_saves_the_picture(program, tmp_path):
    start = time.monotonic()
    assert main(["run", str(program), "--seconds", "0.6", "--png", str(tmp_path / "a.png")]) == 0
    assert time.monotonic() - start > 0.5
    assert (tmp_path / "a.png").exists()


@pytest.mark.parametrize("driver", ["no-such-driver", "no-such-driver,dummy"])
def test_with_no_screen_it_says_how_to_run_headless(program, monkeypatch, capsys, driver):
    monkeypatch.setenv("SDL_VIDEODRIVER", driver)
    assert main(["run", str(program)]) == 2
    assert "tiltball run --headless" in capsys.readouterr().err


TONES = """
import board, pwmio, time
buzzer = pwmio.PWMOut(board.SPEAKER, frequency=441)
time.sleep(2)  # until the board's time begins
for seconds in (0.2, 0.005):
    time.sleep(0.305)
    buzzer.duty_cycle = 0x8000
    time.sleep(seconds)
    buzzer.duty_cycle = 0
time.sleep(9)
"""


@pytest.mark.parametrize("driver", ["dummy", "none such"])
def test_it_plays_the_tones_if_the_computer_has_sound(monkeypatch, driver):
    monkeypatch.setenv("SDL_AUDIODRIVER", driver)
    sounds = []
    make = _loudspeaker._square_wave
    monkeypatch.setattr(_loudspeaker, "_square_wave", lambda *a: sounds.append(a) or make(*a))
    with (
        VirtualBoard("clue", files={"code.py": TONES}) as board,
        Window(Playback(board, [], None), scale=1) as window,
    ):
        busy = []
        for _ in range(50):
            window.step()
            busy.append(bool(pygame.mixer.get_init() and pygame.mixer.get_busy()))
    assert len(board.tones) == 2
    if driver == "dummy":
        assert [frequency for frequency, _ in sounds] == [441, 441]
        assert sum(busy[:35]) == pytest.approx(10, abs=1)
    else:
        assert not any(busy)
