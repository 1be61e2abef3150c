"""Running quantiles against their definition."""

from typing import get_args

import midq
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

NUMPY_METHODS = [name for name in get_args(midq.MethodName) if name not in ("mid", "left", "right")]


def by_definition(data, width, p, method, center, least):
    for place in range(len(data)):
        end = place + 1 + (width - 1) // 2 * center
        window = data[max(end - width, 0) : end]
        window = window[~np.isnan(window)]
        yield np.quantile(window, p, method=method) if len(window) >= max(least, 1) else np.nan


@pytest.mark.parametrize("method", NUMPY_METHODS)
def test_every_method_centred_or_not(random, method):
    for _ in range(30):
        length, width = random.integers(1, 30), int(random.integers(1, 70) // random.integers(1, 9) + 1)
        p, center, least = random.integers(0, 9) / 8, random.random() < 0.6, int(random.integers(0, min(width, 4) + 1))
        whole = random.integers(0, 50, length)
        gappy = np.where(random.random(length) < 0.3, np.nan, whole)
        for data, skip_nan in (whole, False), (gappy, True):
            ours = midq.running_quantile(data, width, p, method, center=center, min_periods=least, skip_nan=skip_nan)
            assert_allclose(ours, list(by_definition(data, width, p, method, center, least)), rtol=1e-13)


@pytest.mark.parametrize("width", [4, 101, 1000, 9000])
def test_long_centred_medians_equal_those_of_pandas(random, width):
    table = random.normal(size=(150_000, 2))
    expected = pd.DataFrame(table).rolling(width, center=True, min_periods=1).median()
    assert_allclose(midq.running_median(table, width, axis=0, center=True), expected, atol=1e-15)


def test_picked_values_keep_their_dtype():
    big = 2**62 + np.array([5, 1, 3, 9])
    for method in "left", "lower":
        assert (midq.running_quantile(big, 3, 0.5, method, center=True) - 2**62).tolist() == [1, 3, 3, 3]
    flags = midq.running_quantile([True, False, False], 2, 1, "higher")
    assert_array_equal(flags, np.array([True, True, False]), strict=True)


@pytest.mark.parametrize("options", [{"min_periods": 4}, {"min_periods": -1}])
def test_bad_least_counts(options):
    with pytest.raises(midq.Error, match="min_periods"):
        midq.running_median([1, 2, 3], 3, **options)
