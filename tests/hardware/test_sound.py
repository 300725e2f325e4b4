"""`kit.tone`, as it is heard at the speaker's pin."""

from dataclasses import replace

import pytest

from deployed import deployed_board
from hardware.support import prefixed
from tiltball_sim import ProgramError, VirtualBoard
from tiltball_sim._boards import BOARDS
from tiltball_sim._parts import OtherChip

BUZZER = {"speaker_pin": "GP22"}
PROGRAM = """
import gc, sys, time
import board, digitalio
from tiltball.kit import Kit
kit = Kit(sleep=True)
def wait(frames):
    for _ in range(frames):
        kit.update()
wait(2)
{}
print("modules", len([name for name in sys.modules if "speaker" in name or "sound" in name]), "end")
while True:
    kit.update()
"""
TUNE = """
kit.tone(440); wait(10)
kit.tone(1000.4, 5); wait(3)
kit.tone(3000, 0.008); wait(3)
kit.tone(20, 5); wait(2)
kit.tone(8000, 0)
"""
HEARD = [(440, 0.1), (1000, 0.06), (3000, 0.008), (20, 0.04)]


def played(lines, board="pico-oled", make=VirtualBoard, firmware=None, seconds=0.1, **keys):
    files = {"code.py": PROGRAM.format(lines)}
    with make(board, files=files, settings=prefixed(keys), firmware=firmware) as virtual:
        while " end" not in virtual.console:
            virtual.run(0.2)
        virtual.run(seconds)
    return virtual


def assert_heard(board, expected, slack=0.022, off_pitch=0.001):
    pitches = [frequency for frequency, _ in expected]
    assert [tone.frequency for tone in board.tones] == pytest.approx(pitches, off_pitch)
    assert [t.seconds for t in board.tones] == pytest.approx([s for _, s in expected], abs=slack)


@pytest.mark.parametrize("name", ["clue", "gizmo", "pybadge", "pygamer", "wio-terminal"])
def test_a_built_in_speaker_plays(name):
    assert_heard(played(TUNE, name), HEARD)


def test_the_deployed_form_drives_the_analogue_output_too():
    assert_heard(played(TUNE, "pybadge", deployed_board), HEARD)


@pytest.mark.parametrize(("name", "pin"), [("pico-oled", 22), ("pybadge", "board.d5")])
def test_a_buzzer_plays_and_holds_up_no_frame(name, pin):
    timed = f"began = time.monotonic(){TUNE}print('took', time.monotonic() - began, 's')"
    board = played(timed, name, speaker_pin=pin)
    assert_heard(board, HEARD)
    assert board.tones[2].seconds == pytest.approx(0.008, abs=0.0015)
    assert float(board.console.split("took ")[1].split()[0]) == pytest.approx(18 / 50, abs=0.01)


def test_on_firmware_it_plays_and_allocates_nothing(uf2):
    lines = f"""kit.preload("tone"); wait(120){TUNE}
def again():
    gc.collect()
    before = gc.mem_alloc()
    kit.tone(523.25, 0.05); wait(9)
    print("allocated", gc.mem_alloc() - before, "bytes")
again()
"""
    board = played(lines, firmware=uf2, **BUZZER)
    # The firmware divides 30,517 Hz by a whole number, so 1000 Hz comes out as 984.
    assert_heard(board, [*HEARD, (523, 0.05)], off_pitch=0.5 / 30)
    assert "allocated 0 bytes" in board.console


def test_a_memento_switches_one_pin_of_its_expander():
    feather = BOARDS["feather-tft"]
    registers = bytes((0, 0, 0x40, 0, 0xFF)) + bytes(250)
    memento = replace(
        feather,
        board_id="adafruit_esp32s3_camera",
        pins={**feather.pins, "SPEAKER": "GPIO46"},
        speaker="SPEAKER",
        other_chips=(OtherChip(feather.sensor.pins, 0x58, registers),),
    )
    board = played("kit.tone(440); wait(9); print(' end'); sys.exit()", memento)
    assert_heard(board, [(440, 0.1)])
    assert board.rig.other_chips[0].writes == [(4, 0xFE), (0x11, 0x10), (2, 0x41), (2, 0x40)]


@pytest.mark.parametrize(
    ("name", "pin", "keys"),
    [
        ("pico-oled", "GP22", {}),
        ("pico-oled", "GP22", BUZZER | {"sound": False}),
        ("pybadge", "SPEAKER", {"sound": False}),
        ("clue", "SPEAKER", {"speaker_pin": "none"}),
    ],
)
def test_a_silent_board_takes_no_pin_and_loads_no_code(name, pin, keys):
    board = played(f"kit.preload('tone'){TUNE}digitalio.DigitalInOut(board.{pin})", name, **keys)
    assert not board.tones and "modules 0 " in board.console


def test_a_program_that_plays_no_tone_may_use_the_speaker_itself():
    lines = """
import array, audiocore, audiopwmio
wave = audiocore.RawSample(array.array("h", [9, 9, -9, -9] * 2), sample_rate=2000)
with audiopwmio.PWMAudioOut(board.SPEAKER) as audio:
    audio.play(wave, loop=True); time.sleep(0.2)
    audio.pause(); time.sleep(0.1)
    audio.resume(); time.sleep(0.1)
    audio.play(wave)
    while audio.playing: pass
"""
    assert_heard(played(lines, "clue"), [(500, 0.2), (500, 0.1)], 0.001)


@pytest.mark.parametrize(
    ("name", "first", "pin", "notice"),
    [
        ("pico-oled", "", "GP99", "TILTBALL_SPEAKER_PIN: this board has no pin GP99"),
        ("pico-oled", "", "GP14", "No sound on GP14: GP14 in use"),
        ("gizmo", "digitalio.DigitalInOut(board.SPEAKER_ENABLE)", "SPEAKER", "ENABLE in use"),
    ],
)
def test_a_bad_pin_gets_one_notice(name, first, pin, notice):
    board = played(first + TUNE + "kit.release(); wait(1); kit.tone(440)", name, speaker_pin=pin)
    assert board.console.count(notice) == 1 and not board.tones


def test_a_tone_ends_with_the_program():
    board = played("kit.tone(440, 9); wait(5); print(' end'); sys.exit()", "pybadge", seconds=1)
    assert_heard(board, [(440, 0.1)])


def test_a_tone_ends_and_the_amplifier_goes_off_when_the_screen_sleeps():
    board = played("kit.tone(440, 9)", "gizmo", seconds=2, sleep_minutes=0.01)
    assert_heard(board, [(440, 0.6)], 0.1)
    assert board.rig._driven[BOARDS["gizmo"].pins["SPEAKER_ENABLE"]] is not True


def test_a_tone_is_not_begun_while_the_screen_sleeps():
    board = played(
        "wait(60); kit.tone(440); time.sleep(0.05)", "gizmo", seconds=4, sleep_minutes=0.01
    )
    assert "end" in board.console and board.tones == []


def test_a_tone_ends_though_a_world_is_shown_in_every_frame():
    lines = """
from tiltball import World
world = World(64, 64)
kit.tone(440)
for _ in range(30):
    kit.show(world)
    kit.update()
"""
    assert_heard(played(lines, seconds=1, **BUZZER), [(440, 0.1)], 0.021)


def test_sound_gives_way_to_a_short_heap_until_the_next_world():
    lines = """
from tiltball import _heap
kit.tone(440, 9); wait(5)
has_room, _heap.has_room = _heap.has_room, lambda count: False
_heap.keep_reserve()
_heap.has_room = has_room
digitalio.DigitalInOut(board.GP22).deinit()
kit.tone(550); wait(9)
kit.release(); wait(1)
kit.tone(660); wait(9)
"""
    assert_heard(played(lines, **BUZZER), [(440, 0.1), (660, 0.1)])


@pytest.mark.parametrize("arguments", ["19", "8001", "'A'", "440, -1", "440, 11", "440, None"])
def test_a_bad_argument_is_refused_even_by_a_silent_board(arguments):
    with pytest.raises(ProgramError, match="ValueError: frequency must be from 20 to 8000, and"):
        played(f"kit.tone({arguments})")
