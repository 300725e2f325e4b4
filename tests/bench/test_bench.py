"""`tiltball bench`. No test here judges a time."""

import json
import math

import pytest

from tiltball import World
from tiltball_sim import VirtualBoard
from tiltball_sim.bench._cases import CASES
from tiltball_sim.bench._table import tables
from tiltball_sim.bench.tiltbench.baseline import Baseline
from tiltball_sim.cli import main
from toy.support import SCENES


def test_the_cases_cover_every_scene_and_count_on_both_screens():
    wanted = [
        *(scene for scene in SCENES if scene not in ("pit", "sand")),
        "fountain-64",
        "pit-32-settled",
    ]
    wanted += [f"{subject}-{count}" for subject in ("pit", "baseline") for count in (8, 16, 32, 64)]
    wanted += ["game-24", "pit-32-200mhz", "stalls-1", "stalls-17"]
    names = {case.name for case in CASES}
    assert names >= {f"{screen}/{name}" for screen in ("oled", "tft") for name in wanted}
    for size in ("oled/{}-2000", "tft/{}-1000", "oled/{}-1000-120kb"):
        assert names >= {size.format("sand"), size.format("grains")}
    assert len(names) == len(CASES)


def test_the_baseline_is_real_physics():
    world = World(128, 64, gravity=(0, 200), drag=0.5)
    balls = [world.add_ball(30, 20, vx=100), world.add_ball(60, 20, vx=-50)]
    baseline = Baseline(world, collides=True)
    for _ in range(50):
        world.step()
        baseline.step()
    for ours, theirs in zip(balls, baseline.balls, strict=True):
        assert math.dist((ours.x, ours.y), (theirs.x, theirs.y)) < 1
    assert balls[0].vx < 0 < balls[1].vx


def test_the_table_says_emulated_and_marks_what_was_not_measured():
    text = tables([{"case": "oled/baseline-8", "fps": 40.0, "circuitpython": "10.2.1"}])
    assert text.startswith("Emulated 125 MHz RP2040, CircuitPython 10.2.1")
    cells = [cell.strip() for cell in text.splitlines()[-1].strip("|").split("|")]
    assert cells[:4] == ["oled/baseline-8", "-", "40.0", "-"]


def test_the_table_sets_both_forms_side_by_side():
    text = tables(
        [
            {"case": "core/pile-16", "step_ms": 12, "circuitpython": "10.2.1", "native": False},
            {"case": "core/pile-16", "step_ms": 2, "circuitpython": "10.3.1", "native": True},
        ]
    )
    assert "10.2.1, as bytecode / CircuitPython 10.3.1, as machine code" in text
    assert text.splitlines()[-1].replace(" ", "") == "|core/pile-16|12/2|-|"


def test_the_table_has_a_row_for_each_stall_and_a_column_for_each_case():
    results = [
        {"case": "oled/stalls-1", "stalls": {"add peg": 9}, "circuitpython": "10.2.1"},
        {"case": "oled/stalls-17", "stalls": {"add peg": 12, "one more ball": 30}},
    ]
    rows = [line.replace(" ", "") for line in tables(results).splitlines()[-2:]]
    assert rows == ["|addpeg|9|12|", "|onemoreball|-|30|"]


def test_an_unknown_case_is_refused_with_the_list(capsys):
    assert main(["bench", "--firmware", "none.uf2", "--case", "oled/pat*"]) == 2
    assert "oled/pit-16" in capsys.readouterr().err


def test_the_program_is_not_saved_over_a_folder(tmp_path):
    (tmp_path / "code.py").write_text("mine")
    assert main(["bench", "--save-program", str(tmp_path)]) == 2
    assert (tmp_path / "code.py").read_text() == "mine"


def test_it_measures_a_scene_and_the_core(uf2, capsys):
    cases = ["--case", "oled/elastic", "--case", "core/colliding-16"]
    assert main(["bench", "--firmware", str(uf2), "--json", *cases]) == 0
    scene, core = json.loads(capsys.readouterr().out)
    assert scene["emulated"] and scene["allocated"] == core["allocated"] == 0
    assert sorted(scene["fps_by_pose"]) == ["rocked", "tilted", "upright"]
    assert scene["fps"] == scene["fps_by_pose"][scene["pose"]] == min(scene["fps_by_pose"].values())
    assert 0 < scene["pixel_bytes"] < scene["bus_bytes"]
    # Nine bits a byte at 400 kHz, and a little for each start and stop.
    assert scene["bus_ms"] == pytest.approx(scene["bus_bytes"] * 9 / 400, rel=0.1)
    assert core["ratio"] == pytest.approx(core["step_ms"] / core["baseline_ms"], abs=0.01)


def test_the_saved_program_measures_several_cases_in_one_run(uf2, tmp_path):
    names = ["oled/pit-16", "oled/baseline-16", "oled/pit-32", "core/walls-32"]
    cases = [word for name in names for word in ("--case", name)]
    assert main(["bench", "--save-program", str(tmp_path / "drive"), *cases]) == 0
    with VirtualBoard(drive=tmp_path / "drive", firmware=uf2) as board:
        while '"core/walls-32"' not in board.console and board.seconds < 90:
            board.run(2)
        board.run(0.1)
        lines = [json.loads(line) for line in board.console.splitlines() if line.startswith("{")]
    assert [line["case"] for line in lines] == names
    assert [line["count"] for line in lines[:3]] == [16, 16, 32]
    assert lines[0]["fps"] > lines[2]["fps"] and lines[2]["allocated"] == 0  # unlike the baseline
