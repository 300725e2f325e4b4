import random

import pytest

from physics.support import SEED


@pytest.fixture
def rng(request):
    return random.Random(SEED * 1000 + getattr(request, "param", 0))
