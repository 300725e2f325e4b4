"""Drivers that the owner already has."""

import pytest

from deploy.support import HELLO, MPY_8, MPY_9, NEW, OLD, boot_out, needs_compiler
from tiltball_sim.build import compiler
from tiltball_sim.commands.deploy._mpy_file import is_whole

OLD_BASE = b"import displayio\n\nclass ST7789(displayio.Display):\n    pass\n"
OLD_BASE_MPY = b"C\x06\x00\x1f\x02\x00\x12displayio\x00\x0eDisplay\x00\x00"
EITHER_BASE = b"""try:
    from busdisplay import BusDisplay
except ImportError:
    from displayio import Display as BusDisplay
"""


def driver_files(board, driver):
    files = board.files().items()
    return {n: d for n, d in files if driver in n.lower() and not n.startswith("tiltball-saved")}


@pytest.mark.parametrize(
    ("driver", "theirs"),
    [
        ("lis3dh", {"lib/adafruit_lis3dh.mpy": MPY_9}),
        ("lis3dh", {"lib/Adafruit_LIS3DH.MPY": MPY_9}),
        ("lis3dh", {"lib/adafruit_lis3dh.py": b"# another version\n"}),
        ("lis3dh", {"lib/adafruit_lis3dh.py": b"# theirs\n", "lib/adafruit_lis3dh.mpy": MPY_8}),
        ("lis3dh", {"lib/adafruit_lis3dh/__init__.mpy": MPY_9}),
        ("lis3dh", {"adafruit_lis3dh.mpy": MPY_9}),
        ("st7789", {"lib/adafruit_st7789.py": EITHER_BASE}),
        (
            "register",
            {
                "lib/adafruit_register/__init__.py": b"",
                "lib/adafruit_register/i2c_bit.mpy": MPY_9,
                "lib/adafruit_register/left_over.mpy": MPY_8,
            },
        ),
    ],
)
def test_a_driver_that_loads_stays_and_is_not_hidden(board, deploy, driver, theirs):
    board.put(theirs)
    output = deploy(release=OLD) and deploy()
    assert driver_files(board, driver) == theirs
    assert f"adafruit_{driver}." in output
    assert "Warning" not in output
    assert board.saved() == {"code.py": HELLO}


@pytest.mark.parametrize(
    ("driver", "theirs"),
    [
        ("lis3dh", {"lib/adafruit_lis3dh.mpy": MPY_8}),
        ("lis3dh", {"lib/adafruit_lis3dh.mpy": b"M\x06\x00\x1f for MicroPython"}),
        ("lis3dh", {"lib/adafruit_lis3dh.mpy": b"C\x07\x00\x1f for a later version"}),
        ("lis3dh", {"lib/adafruit_lis3dh.mpy": b""}),
        ("lis3dh", {"lib/adafruit_lis3dh.mpy": MPY_9[:-3]}),
        ("lis3dh", {"lib/adafruit_lis3dh.py": b""}),
        ("lis3dh", {"lib/adafruit_lis3dh.py": b"class LIS3DH:\n    def __in"}),
        ("lis3dh", {"lib/adafruit_lis3dh.py": NEW["lib/adafruit_lis3dh.py"][:5]}),
        ("register", {"lib/adafruit_register/i2c_bit.mpy": MPY_9[:-1]}),
        ("lis3dh", {"adafruit_lis3dh.mpy": MPY_8}),
        ("st7789", {"lib/adafruit_st7789.py": OLD_BASE}),
        ("st7789", {"lib/adafruit_st7789.mpy": OLD_BASE_MPY}),
        ("register", {"lib/adafruit_register.mpy": MPY_8}),
        (
            "register",
            {
                "lib/adafruit_register/__init__.py": b"",
                "lib/adafruit_register/i2c_bit.mpy": MPY_8,
                "lib/adafruit_register/i2c_bcd_alarm.mpy": MPY_8,
            },
        ),
    ],
)
def test_a_driver_that_cannot_load_is_saved_and_replaced(board, deploy, driver, theirs):
    board.put(theirs)
    output = deploy()
    assert driver_files(board, driver) == {n: d for n, d in NEW.items() if driver in n}
    assert board.saved() == theirs | {"code.py": HELLO}
    assert all(f"Saved your {name} as tiltball-saved/{name}" in output for name in theirs)
    assert "Already up to date" in deploy()


@pytest.mark.parametrize(
    ("version", "name", "data"),
    [
        ("9.2.8", "lib/adafruit_st7789.py", OLD_BASE),
        ("12.0.0", "lib/adafruit_st7789.mpy", b"C\x07\x00\x1f"),
    ],
)
def test_what_can_load_depends_on_the_version(board, deploy, version, name, data):
    board.put({"boot_out.txt": boot_out(version), name: data})
    deploy()
    assert driver_files(board, "st7789") == {name: data}


def test_an_incomplete_package_stays_and_its_gap_is_named(board, deploy):
    theirs = {"lib/adafruit_register/__init__.py": b"# theirs\n"}
    board.put(theirs)
    assert "Warning: Your lib/adafruit_register lacks adafruit_register.i2c_bit," in deploy()
    assert driver_files(board, "register") == theirs


def test_a_cut_module_that_no_driver_of_ours_uses_is_restored_too(board, deploy):
    spare = "lib/adafruit_register/register_bit"
    board.put({f"lib/adafruit_register/{name}.mpy": MPY_9 for name in ("__init__", "i2c_bit")})
    board.put({f"{spare}.mpy": MPY_9[:-3]})
    assert "Replaced lib/adafruit_register" in deploy(release=NEW | {f"{spare}.py": b"# newer\n"})


def test_a_package_may_lack_what_no_driver_of_ours_uses(board, deploy):
    board.put({f"lib/adafruit_register/{name}.mpy": MPY_9 for name in ("__init__", "i2c_bit")})
    output = deploy(release=NEW | {"lib/adafruit_register/register_bit.py": b"# newer\n"})
    assert "Kept your lib/adafruit_register" in output
    assert "Warning" not in output


def test_a_driver_swapped_for_a_compiled_one_becomes_the_owners(board, deploy):
    deploy(release=OLD)
    (board.root / "lib/adafruit_lis3dh.py").unlink()
    board.put({"lib/adafruit_lis3dh.mpy": MPY_9})
    deploy()
    assert driver_files(board, "lis3dh") == {"lib/adafruit_lis3dh.mpy": MPY_9}


def test_our_driver_is_still_upgraded_with_a_hidden_mpy_beside_it(board, deploy):
    deploy(release=OLD)
    board.put({"lib/adafruit_lis3dh.mpy": MPY_9})
    assert "lib/adafruit_lis3dh.mpy, but the board loads the .py" in deploy()
    assert board.holds(NEW | {"lib/adafruit_lis3dh.mpy": MPY_9})


def test_a_fuller_package_copied_over_ours_is_not_mixed_with_another_version(board, deploy):
    deploy(release=OLD)
    board.put({"lib/adafruit_register/__init__.py": b"# 3", "lib/adafruit_register/new.py": b"# 3"})
    theirs = driver_files(board, "register")
    deploy()
    assert driver_files(board, "register") == theirs
    assert "Already up to date" in deploy()


@needs_compiler
@pytest.mark.parametrize("filler", [b"", b"\x00", b"\xff"])
@pytest.mark.parametrize("lost", [1, 30])
def test_our_driver_is_restored_after_a_copy_that_stopped_early(board, deploy, lost, filler):
    name = "lib/adafruit_st7789.mpy"
    deploy(source=False)
    whole = board.files()[name]
    board.put({name: whole[:-lost] + filler * lost})
    assert "Replaced lib/adafruit_st7789, which is damaged" in deploy(source=False)
    assert board.files()[name] == whole


@needs_compiler
def test_a_compiled_file_is_whole_at_its_full_length_only():
    source = b"""
VALUES = (None, True, False, ..., "a longer piece of text", b"", b"ab", 1 << 70, 0.5, 1j, (1, ()))
class Outer:
    def method(self): return lambda: [each for each in self]
def long(): return """ + b" + ".join(b"name%d" % number for number in range(200))
    data = compiler.compile_module("lib/theirs.py", source)
    assert [size for size in range(len(data) + 1) if is_whole(data[:size])] == [len(data)]
