"""The robust statistics against SciPy."""

import midq
import numpy as np
import pytest
from numpy.testing import assert_array_equal
from pytest import approx
from scipy import stats

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")


def samples(length):
    random = np.random.default_rng(length)
    yield random.standard_cauchy(length)
    yield random.normal(size=length).astype(np.float32)
    yield random.integers(-3, 3, length).astype(np.int16)
    yield random.integers(0, 2**16, length).astype(np.uint16)
    yield random.choice([-np.inf, -1, 0, 0.5, 2, 7, np.inf], length)


def check(ours, theirs, *arguments):
    if np.isnan(theirs):
        with pytest.raises(midq.Error, match="undefined"):
            ours(*arguments)
    else:
        assert ours(*arguments) == approx(theirs, rel=1e-12, abs=1e-14)


@pytest.mark.parametrize("length", [*range(1, 24), 100, 1001])
def test_statistics_equal_scipys(length):
    for data in samples(length):
        doubles = data.astype(float)
        check(midq.mad, stats.median_abs_deviation(doubles), data)
        for p in 0, 0.1, 0.25, 0.49:
            check(midq.trimmed_mean, stats.trim_mean(doubles, p), data, p)
            check(midq.winsorised_mean, np.mean(np.asarray(stats.mstats.winsorize(doubles, (p, p)))), data, p)


def test_counts_stand_for_their_values():
    sample, values = midq.Sample([1, 5, 6, 90], counts=[2, 3, 4, 1]), np.repeat([1, 5, 6, 90], [2, 3, 4, 1])
    assert midq.mad(sample) == stats.median_abs_deviation(values)
    assert midq.trimmed_mean(sample, 0.1) == stats.trim_mean(values, 0.1)


def by_definition(data, width, threshold, least):
    for time, reading in enumerate(data):
        window = data[max(time + 1 - width, 0) : time + 1]
        window = window[~np.isnan(window)]
        median = np.median(window)
        limit = threshold * 1.4826 * stats.median_abs_deviation(window)
        yield median if abs(reading - median) > limit and abs(reading - median) > least else reading


@pytest.mark.parametrize("width, threshold, least", [(1, 3, 0), (4, 0, 0), (5, 3, 0), (10, 2.5, 1), (500, np.pi, 0)])
def test_hampel_follows_its_definition(width, threshold, least):
    for data in samples(150):
        expected = list(by_definition(data.astype(float), width, threshold, least))
        before = data.copy()
        assert_array_equal(midq.hampel(data, width, threshold, least_deviation=least), expected)
        assert_array_equal(data, before)


def test_hampel_takes_an_axis_and_missing_values():
    data = np.random.default_rng(1).standard_cauchy((60, 3))
    data[[4, 20, 21], 1] = np.nan
    expected = np.transpose([list(by_definition(column, 7, 3, 0)) for column in data.T])
    assert_array_equal(midq.hampel(data, 7, axis=0, skip_nan=True), expected)
    assert_array_equal(midq.hampel(np.ma.masked_equal([1, 1, 7, 1, 9], 7), 5, skip_nan=True), [1, 1, np.nan, 1, 1])
    assert midq.hampel([], 3).shape == (0,)


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: midq.mad([]), "no data"),
        (lambda: midq.mad([1, np.nan]), "NaN"),
        (lambda: midq.mad(midq.Sample([1, 2], weights=[0.5, 1])), "sample size"),
        (lambda: midq.trimmed_mean([1, 2], 0.6), "probability"),
        (lambda: midq.hampel([1, np.nan], 3), "skip_nan"),
        (lambda: midq.hampel([1, 2], 0), "width"),
        (lambda: midq.hampel([1, 2], 3, -1), "threshold"),
        (lambda: midq.hampel([1, 2], 3, np.nan), "threshold"),
        (lambda: midq.hampel([1, 2], 3, least_deviation=-1), "parameter"),
        (lambda: midq.hampel([2**53 + 1], 3), "not exactly"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()
