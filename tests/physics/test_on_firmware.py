"""Every test world gives CPython's checksum on real firmware, as bytecode or as machine code."""

import re
from pathlib import Path

import pytest

from physics import joined_worlds, worlds
from tiltball_sim import VirtualBoard
from tiltball_sim.build.compiler import compile_files

NAMED = ("walls_only", "emitters", "round_arena", "round_crowd", "busy", "pinball", "gripping")
CASES = [(worlds, f"{name}()", 150) for name in NAMED] + [(joined_worlds, "mobile()", 100)]
CASES += [(worlds, "water()", 30), (worlds, "extreme_water(3)", 12)]
CASES += [(worlds, "boxes()", 40), (worlds, "hinged()", 60), (worlds, "extreme_boxes(6)", 20)]
CASES += [(worlds, f"extreme({seed})", 45) for seed in range(8)]
CASES += [(joined_worlds, f"extreme({seed})", 12) for seed in range(4, 8)]


@pytest.mark.parametrize(("module", "scene", "steps"), CASES, ids=[case[1] for case in CASES])
def test_one_checksum(uf2, module, scene, steps):
    paths = [Path(each.__file__) for each in (worlds, module)]
    files = compile_files({path.name: path.read_bytes() for path in paths})
    files["code.py"] = (
        f"from worlds import play\nfrom {paths[1].stem} import *\n"
        f"print('sum', play({scene}, {steps}), 'end')"
    )
    with VirtualBoard(files=files, firmware=uf2) as board:
        while not (found := re.search(r"sum (\d+) end", board.console)):
            board.run(0.5)
    assert int(found[1]) == worlds.play(eval(scene, vars(module)), steps)
