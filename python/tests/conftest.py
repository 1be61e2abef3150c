import numpy as np
import pytest


@pytest.fixture
def random():
    return np.random.default_rng(2024)


@pytest.fixture(params=["f4", "f8", "i2", "u2", "i4", "u4", "i8", "u8"])
def dtype(request):
    return np.dtype(request.param)
