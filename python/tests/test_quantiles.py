import itertools
import sys
import threading
import time
import tracemalloc
from typing import get_args

import midq
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

NUMPY_METHODS = [name for name in get_args(midq.MethodName) if name not in ("mid", "left", "right")]
# Binary fractions, at which NumPy's arithmetic is exact.
LEVELS = np.arange(33) / 32


def mid_quantile(values, p):
    distinct, counts = np.unique(values, return_counts=True)
    return np.interp(p, (np.cumsum(counts) - counts / 2) / len(values), distinct)


@pytest.mark.parametrize("method", NUMPY_METHODS)
def test_every_method_agrees_with_numpy(random, dtype, method):
    for size in 1, 2, 3, 4, 5, 8, 17, 1000:
        data = random.integers(0, 500, size).astype(dtype)
        expected = np.quantile(data.astype(float), LEVELS, method=method)
        assert_allclose(midq.quantile(data, LEVELS, method), expected, rtol=1e-12)
        assert_allclose([midq.quantile(data, p, method) for p in LEVELS.tolist()], expected, rtol=1e-12)
        assert_allclose(midq.Sample(data).quantile(LEVELS, method), expected, rtol=1e-12)


def test_left_right_and_mid(random):
    data = random.integers(0, 12, (40, 64))
    ordered = np.sort(data)
    assert_array_equal(midq.quantile(data, 0.25, "left", axis=1), ordered[:, 15])
    assert_array_equal(midq.quantile(data, 0.25, "right", axis=1), ordered[:, 16])
    assert_allclose(midq.quantile(data, LEVELS, "mid", axis=1).T, [mid_quantile(row, LEVELS) for row in data])


def test_a_decimal_means_its_exact_fraction():
    assert midq.quantile(np.arange(1, 26), 0.28, "inverted_cdf") == 7
    assert midq.quantile(np.arange(101), 0.07, "higher") == 7
    assert midq.quantile(np.arange(101), 0.29, "lower") == 29


def test_every_length_of_row_and_column(random, dtype):
    for length in [*range(1, 70), 127, 128, 129, 300]:
        rows = random.integers(0, 30000, (35, length)).astype(dtype)
        expected = np.quantile(rows.astype(float), LEVELS, axis=1)
        assert_allclose(midq.quantile(rows, LEVELS, axis=1), expected, rtol=1e-12)
        assert_allclose(midq.quantile(rows.T.copy(), LEVELS, axis=0), expected, rtol=1e-12)


def layouts(block):
    yield block
    yield np.asfortranarray(block)
    yield block.transpose(2, 0, 1)
    yield block[::-1, 1::2, ::-3]
    yield block[:, :1]
    yield np.broadcast_to(block[:, :1], block.shape)
    yield np.lib.stride_tricks.sliding_window_view(block[0], 4, axis=1)


@pytest.mark.parametrize("axis", [None, 0, 1, -1, (0, 1), (2, 0), (1, 2), (0, 1, 2), ()])
def test_axes_of_any_layout_are_shaped_as_by_numpy(random, axis):
    block = random.normal(size=(5, 18, 11))
    before = block.copy()
    block.flags.writeable = False
    choices = itertools.product(
        layouts(block), [0.25, [0.5], [[0.75, 0], [1, 0.5]]], [False, True], ["linear", "lower"]
    )
    for array, p, keepdims, method in choices:
        ours = midq.quantile(array, p, method, axis=axis, keepdims=keepdims)
        expected = np.quantile(array, p, axis=axis, keepdims=keepdims, method=method)
        assert np.shape(ours) == expected.shape
        assert_allclose(ours, expected, atol=1e-15)
    assert_array_equal(block, before)


def test_a_few_quantiles_of_millions(random):
    data = random.normal(size=1_100_000)
    for method in "linear", "lower":
        assert_allclose(midq.quantile(data, LEVELS[::8], method), np.quantile(data, LEVELS[::8], method=method))
    codes = np.rint(data * 3).astype(np.int16)
    for p in 0.5, LEVELS[::8]:
        assert_allclose(midq.quantile(codes, p, "mid"), mid_quantile(codes, p), atol=1e-12)


@pytest.mark.parametrize("size", [4095, 4096, 70_001])
def test_long_arrays(random, dtype, size):
    data = (random.normal(size=(2, size)) * 3000 + 16000).clip(0).astype(dtype)
    for p in 0.5, [0.25, 0.5, 1], LEVELS:
        assert_allclose(midq.quantile(data, p, axis=1), np.quantile(data.astype(float), p, axis=1), rtol=1e-12)
        assert_array_equal(midq.quantile(data[0], p, "higher"), np.quantile(data[0], p, method="higher"))


def test_a_long_array_is_not_copied(random):
    data = random.normal(size=2_000_000)
    for array, axis in (data, None), (data[::-1], None), (data.reshape(2000, -1).T, None), (data.reshape(2000, -1), 0):
        tracemalloc.start()
        midq.median(array, axis)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert peak < data.nbytes / 8


def test_the_gil_is_released(random):
    data, is_done = random.normal(size=1_000_000), False

    def work():
        nonlocal is_done
        midq.quantile(data, np.linspace(0, 1, 200))
        is_done = True

    # With so long an interval, only a call that releases the GIL lets this thread run before the other ends.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(60)
    try:
        (worker := threading.Thread(target=work)).start()
        turns = 0
        while not is_done:
            turns += 1
            time.sleep(0.0001)
        worker.join()
    finally:
        sys.setswitchinterval(interval)
    assert turns > 10


@pytest.mark.parametrize("method", ["linear", "midpoint", "nearest", "weibull"])
def test_nans_are_skipped_on_request(random, method):
    data = random.normal(size=(50, 40))
    data[random.random(data.shape) < 0.01] = np.nan
    for axis in None, 0, 1:
        expected = np.nanquantile(data, LEVELS, axis=axis, method=method)
        assert_allclose(midq.quantile(data, LEVELS, method, axis=axis, skip_nan=True), expected, atol=1e-14)
        with pytest.raises(midq.Error, match="NaN.*skip_nan"):
            midq.quantile(data, 0.5, method, axis=axis)


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: midq.median([]), "no data"),
        (lambda: midq.median(np.empty(0)), "no data"),
        (lambda: midq.median(np.empty((3, 0)), 1), "no data"),
        (lambda: midq.median(np.append(np.zeros(100_000), np.nan)), "NaN"),
        (lambda: midq.median(np.array([-np.inf, np.inf])), "undefined"),
        (lambda: midq.quantile(np.ones(3), 50), "probability"),
        (lambda: midq.quantile(np.ones(3), np.nan), "probability"),
        (lambda: midq.quantile(np.ones(3), [0.5, -0.1], "lower"), "probability"),
        (lambda: midq.quantile(np.ones(3), 0.5, "cubic"), "'cubic', not one of linear"),
        (lambda: midq.quantile(np.ones((3, 3)), 0.5, 0), "the method is 0"),
    ],
)
def test_errors_have_the_message_of_the_library(call, message):
    with pytest.raises(midq.Error, match=message):
        call()


@pytest.mark.parametrize("method", ["linear", "left", "nearest", "midpoint", "mid"])
@pytest.mark.parametrize("length", [0, 3, 40_000])
def test_a_lane_with_nothing_left_is_nan(method, length):
    table = np.repeat([[7], [np.nan], [9]], length, axis=1)
    expected = [7, np.nan, 9] if length else [np.nan] * 3
    for data in table, table.astype("f4"), np.ma.array(np.nan_to_num(table).astype("i2"), mask=np.isnan(table)):
        assert_array_equal(midq.quantile(data, 0.5, method, axis=1, skip_nan=True), expected)
        assert_array_equal([midq.quantile(lane, 0.5, method, skip_nan=True) for lane in data], expected)
        assert np.isnan(midq.quantile(data[1], [0, 1], method, skip_nan=True)).tolist() == [True, True]


def test_more_lanes_than_one_step_takes(random):
    block = random.normal(size=(700, 30, 9))[:, :-1]
    for axis in 0, 1, 2:
        assert_allclose(midq.median(block, axis), np.median(block, axis), atol=1e-15)


@pytest.mark.parametrize("axis", [None, 0, -1, (2, 0)])
def test_weights_along_axes(random, axis):
    data = random.integers(0, 30, (4, 5, 6))
    reduced = data.shape if axis is None else tuple(np.take(data.shape, np.ravel(axis)))
    for weights in random.random(data.shape), random.random(reduced):
        expected = np.quantile(data, LEVELS, axis, method="inverted_cdf", weights=weights)
        assert_array_equal(midq.quantile(data, LEVELS, axis=axis, weights=weights), expected, strict=True)
    ones = np.ones(reduced)
    assert_allclose(
        midq.quantile(data, 0.3, "mid", axis=axis, weights=ones), midq.quantile(data, 0.3, "mid", axis=axis)
    )


def test_weights_with_gaps_and_mistakes():
    data = [[1, np.nan, 3], [np.nan, 5, np.nan]]
    assert_array_equal(midq.quantile(data, 0.5, axis=1, weights=[1, 0, 2], skip_nan=True), [3, np.nan])
    for weights, method, message in [
        ([1, 2], None, "shape"),
        ([1, -1, 1], None, "negative"),
        ([0, 0, 0], None, "no data"),
        ([1, 1, 1], "linear", "sample size"),
        ([1, 1, 1], "lower", "sample size"),
    ]:
        with pytest.raises(ValueError, match=message):
            midq.quantile([1, 2, 3], 0.5, method, weights=weights)


def test_bad_axes_and_empty_answers():
    for axis in 2, (0, 0), -3:
        with pytest.raises(ValueError, match="axis"):
            midq.median(np.ones((2, 2)), axis)
    assert midq.median(np.empty((0, 3)), 1).shape == (0,)
    assert midq.quantile(np.ones((2, 3)), [], axis=1).shape == (0, 2)


@pytest.mark.parametrize("method", ["linear", "hazen", "inverted_cdf"])
@pytest.mark.parametrize("width", [1, 4, 21, 1100, 10**12])
def test_running_quantiles(random, dtype, method, width):
    data = random.integers(0, 999, 1300 if width == 1100 and method == "linear" else 50).astype(dtype)
    places = [*range(40), *range(len(data) - 10, len(data))]
    windows = [data[max(0, end + 1 - width) : end + 1].astype(float) for end in places]
    ours = midq.running_quantile(data, width, 0.25, method)
    assert_allclose(ours[places], [np.quantile(window, 0.25, method=method) for window in windows])
    assert ours.dtype == (dtype if method == "inverted_cdf" else float)


def test_running_medians_along_an_axis_and_over_gaps():
    table = np.array([[1, 9], [5, 7], [2, 8]])
    assert_array_equal(midq.running_median(table, 2, axis=0), [[1, 9], [3, 8], [3.5, 7.5]])
    assert midq.running_median(np.empty((0, 3)), 2).shape == (0, 3)
    assert midq.running_median([], 2).shape == (0,)
    gappy = [1, np.nan, np.nan, 4, 6]
    assert_array_equal(midq.running_median(gappy, 2, skip_nan=True), [1, 1, np.nan, 4, 5])
    assert_array_equal(midq.running_median(np.ma.masked_equal([1, 0, 4], 0), 3, skip_nan=True), [1, 1, 2.5])
    with pytest.raises(midq.Error, match="undefined"):
        midq.running_median([np.nan, -np.inf, np.inf], 2, skip_nan=True)
    for data, width, message in (gappy, 2, "NaN"), ([-np.inf, np.inf], 2, "undefined"), ([1], 0, "width"):
        with pytest.raises(midq.Error, match=message):
            midq.running_median(data, width)
