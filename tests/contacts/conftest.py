import random

import pytest


@pytest.fixture
def rng(request):
    return random.Random(getattr(request, "param", 0))
