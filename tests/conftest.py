"""Fixtures for the whole suite."""

import os
from pathlib import Path

import pytest

FIRMWARE = [Path(path) for path in os.environ.get("TILTBALL_UF2", "").split(os.pathsep) if path]


@pytest.fixture(params=FIRMWARE or [None], ids=lambda path: path.stem if path else "none")
def uf2(request):
    """Each stock Pico firmware file that TILTBALL_UF2 names."""
    if request.param is None:
        pytest.skip("set TILTBALL_UF2 to a CircuitPython .uf2 for the Pico, from circuitpython.org")
    return request.param
