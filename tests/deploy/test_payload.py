"""The files that are really shipped."""

import ast
import re
import shutil
import subprocess
import sys
import tomllib
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace

from deploy.support import boot_out, needs_compiler, run_deploy
from tiltball_sim import VirtualBoard
from tiltball_sim.build.payload import deployed_files, driver_files, library_files, start_files
from tiltball_sim.commands.deploy import _checks
from tiltball_sim.commands.deploy._modules import can_load, module_name
from tiltball_sim.firmware._fat import drive_image
from toy.support import is_moving

PICO = 2009 * 512  # bytes of its drive
ROOT = Path(__file__).parents[2]


def everything():
    return library_files() | driver_files() | start_files()


def test_the_library_is_every_python_file_and_nothing_else():
    sources = (ROOT / "lib/tiltball").rglob("*.py")
    assert library_files().keys() == {path.relative_to(ROOT).as_posix() for path in sources}


def test_the_start_files_are_the_repositorys_and_can_be_told_from_an_owners():
    for name in ("boot.py", "code.py"):
        data = start_files()[name].read_bytes()
        assert data == (ROOT / name).read_bytes()
        assert b"tiltball" in data.lower()


def test_every_driver_that_the_package_depends_on_is_shipped():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    chips = re.findall(r"adafruit-circuitpython-([\w-]+)", " ".join(project["dependencies"]))
    shipped = {module_name(name).partition(".")[0] for name in driver_files()}
    support = {"adafruit_bus_device", "adafruit_register"}
    assert shipped - support == {f"adafruit_{chip.replace('-', '_')}" for chip in chips}


def test_every_adafruit_module_that_is_imported_is_shipped():
    imported = set()
    for path in everything().values():
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom):
                imported.add(node.module or "")
            elif isinstance(node, ast.Import):
                imported.update(alias.name for alias in node.names)
    wanted = {module for module in imported if module.startswith("adafruit_")}
    assert "adafruit_register.i2c_bit" in wanted
    assert wanted <= set(map(module_name, driver_files()))


def test_a_package_is_shipped_whole():
    for package in ("adafruit_register", "adafruit_bus_device"):
        folder = Path(find_spec(package).origin).parent
        assert {f"lib/{package}/{path.name}" for path in folder.glob("*.py")} <= set(driver_files())


def test_our_own_drivers_are_not_judged_too_old():
    drivers = {name: data for name, data in deployed_files().items() if "adafruit" in name}
    assert drivers and all(can_load(name, data, 10) for name, data in drivers.items())
    assert all(can_load(name, path.read_bytes(), 10) for name, path in driver_files().items())


def test_nothing_is_imported_to_find_the_files():
    program = (
        "import sys; from tiltball_sim.build.payload import *; driver_files(); library_files();"
        "print([m for m in sys.modules if m.startswith('adafruit') or m == 'board'])"
    )
    assert subprocess.check_output([sys.executable, "-I", "-c", program], text=True) == "[]\n"


@needs_compiler
def test_a_deploy_copies_it_all(board):
    assert run_deploy(board.root) == 0
    assert board.holds(deployed_files() | {n: p.read_bytes() for n, p in start_files().items()})


def test_a_pico_w_gets_all_but_the_machine_code_and_that_fits(board):
    board.put({"boot_out.txt": boot_out("10.2.1", board_id="raspberry_pi_pico_w")})
    assert run_deploy(board.root) == 0
    assert board.holds({n: data for n, data in deployed_files().items() if "_armv6m" not in n})
    # CircuitPython formats a drive of under 2 MB in clusters of 512 bytes.
    clusters = sum(-(-len(data) // 512) for data in board.files().values())
    assert clusters / 2 + 2 * len(board.folders()) < 400


def test_the_source_fits_a_picos_drive_without_its_comments_and_runs(board, monkeypatch, capsys):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(total=PICO, free=PICO))
    monkeypatch.setattr(_checks, "_cluster_size", lambda root, total: 512)
    assert run_deploy(board.root, "--source") == 0
    assert "comments are left out" in capsys.readouterr().out
    assert len(drive_image(board.root)) == 1 << 20
    assert run_deploy(board.root, "--source") == 0
    assert "Already up to date" in capsys.readouterr().out
    with VirtualBoard(drive=board.root, scene="pit") as virtual:
        assert is_moving(virtual)
