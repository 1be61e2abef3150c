"""Whatever users pass gives the right answer or a clear error."""

import array
import pickle
from fractions import Fraction
from functools import partial

import midq
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from numpy.testing import assert_array_equal

VALUES = [3, 100, 1, 7, 20, 4]
BIG = 2**62 + np.array([5, 1, 3])


def misaligned(dtype):
    data = np.frombuffer(b"\0" + np.array(VALUES, dtype).tobytes(), dtype, offset=1)
    assert not data.flags.aligned
    return data


def field(dtype):
    table = np.zeros(len(VALUES), [("flag", "u1"), ("value", dtype)])
    table["value"] = VALUES
    return table["value"]


@pytest.mark.parametrize(
    "data",
    [
        VALUES,
        tuple(VALUES),
        [VALUES[:3], VALUES[3:]],
        array.array("h", VALUES),
        memoryview(np.array(VALUES, "u1")),
        *(np.array(VALUES, dtype) for dtype in ("i1", "u1", "f2", ">f2", ">f8", ">f4", ">i2", ">u4", ">i8", "q", "Q")),
        *map(misaligned, ("f8", "i2")),
        *map(field, ("f8", "i4")),
        np.ma.array(VALUES),
        np.array(VALUES).view(np.recarray),
        pd.Series(VALUES, index=list("fedcba")),
        pd.Series(VALUES, dtype="Int64"),
        pd.DataFrame({"a": VALUES[:3], "b": VALUES[3:]}),
        pl.Series(VALUES),
        pl.concat([pl.Series(VALUES[:2]), pl.Series(VALUES[2:])], rechunk=False),
    ],
    ids=lambda data: f"{type(data).__name__} {getattr(data, 'dtype', '')}",
)
def test_the_same_values_in_any_form(data):
    assert midq.median(data) == midq.quantile(data, 0.5) == midq.median(data, skip_nan=True) == 5.5
    assert midq.Sample(data).quantile(0.5) == midq.Summary(data).exact_quantile(0.5) == 5.5
    assert midq.loss(data, 3, 20) == 2 / 6
    picked = midq.quantile(data, [0, 1], "left")
    assert picked.tolist() == [1, 100]
    assert picked.dtype == np.asarray(data).dtype.newbyteorder("=")


def test_scalars_and_booleans():
    assert midq.median(np.array(4.0)) == midq.median(4) == midq.median(np.float32(4)) == 4
    assert midq.median(np.array([True, False])) == 0.5
    assert midq.quantile([True, False, True], 0.5, "left") is True
    assert midq.quantile(VALUES, Fraction(1, 5)) == midq.quantile(np.array(VALUES), np.array(0.2)) == 3
    assert_array_equal(midq.quantile(VALUES, np.array([0, 9, 1, 9], ">f4")[::2]), [1, 100])


@pytest.mark.parametrize(
    "data", [["1", "2"], [1, None], [1j], np.ones(2, np.longdouble), [2**70], {1, 2}, [2**63 + 1, -1], [2**53 + 1, 0.5]]
)
def test_what_cannot_be_read_is_refused(data):
    if getattr(data, "itemsize", 0) == 8:
        pytest.skip("a long double is a double here")
    for call in midq.median, midq.Sample, midq.Summary, lambda data: midq.running_median(data, 2):
        with pytest.raises(TypeError):
            call(data)


def test_large_integers_stay_exact():
    middle = 2**62 + 3
    for method in "left", "right", "inverted_cdf", "lower", "higher", "nearest":
        assert midq.quantile(BIG, 0.5, method) == midq.Sample(BIG).quantile(0.5, method) == middle
        assert midq.Summary(BIG).exact_quantile(0.5, method) == middle
        assert midq.quantile(np.tile(BIG, (40, 1)), 0.5, method, axis=1).tolist() == [middle] * 40
    assert midq.quantile(np.array([2**64 - 1, 2**64 - 2, 0], np.uint64), 0.5, "left") == 2**64 - 2
    assert midq.Summary(BIG).quantile(0.5) == (middle, middle, middle, 0)
    assert (midq.running_quantile(BIG, 3, 0.5, "left") - 2**62).tolist() == [5, 1, 3]
    assert midq.loss(BIG, 2**62 + 1, 2**62 + 5) == midq.Sample(BIG).cdf(2**62 + 2) == 1 / 3
    with pytest.raises(ValueError, match="not exactly"):
        midq.wasserstein(BIG, [0.5])


@pytest.mark.parametrize(
    "data",
    [
        np.ma.array([*BIG, 0], mask=[0, 0, 0, 1]),
        [np.ma.array([*BIG, 0], mask=[0, 0, 0, 1])],
        pd.Series([*BIG, None], dtype="Int64"),
        pl.Series([*BIG.tolist(), None]),
    ],
    ids=lambda data: type(data).__module__,
)
def test_missing_values_are_an_error_or_skipped_without_rounding(data):
    middle = 2**62 + 3
    assert midq.quantile(data, 0.5, "left", skip_nan=True) == middle
    assert midq.Sample(data, skip_nan=True).quantile(0.5, "left") == middle
    assert midq.Summary(data, skip_nan=True).quantile(0.5).value == middle
    for call in midq.median, midq.Sample, midq.Summary, midq.quartiles, lambda data: midq.running_median(data, 2):
        with pytest.raises(midq.Error, match="NaN"):
            call(data)


def test_masks_along_axes(random):
    data = np.ma.array(random.integers(0, 99, (6, 7, 30)), mask=random.random((6, 7, 30)) < 0.1)
    for axis in 0, 2, (0, 2):
        assert_array_equal(midq.median(data, axis, skip_nan=True), np.ma.median(data, axis))
    assert midq.median(np.ma.array([1, np.nan, 50, 3], mask=[0, 0, 1, 0]), skip_nan=True) == 2
    assert np.isnan(midq.median(np.ma.masked_all((2, 2)), 0, skip_nan=True)).tolist() == [True, True]


def test_times():
    start = np.datetime64("2026-03-01T00:00:00.000000001")
    waits = np.array([10, 2, 5, 31], "m8[ns]")
    assert midq.median(waits[:3]) == np.timedelta64(5, "ns")
    assert midq.quantile(start + waits, 0.75) == start + np.timedelta64(15, "ns")
    assert midq.quantile((start + waits).astype(">M8[ns]"), 0.5, "left") == start + waits[2]
    assert_array_equal(midq.median(start + waits.reshape(2, 2), 1), start + np.array([6, 18], "m8[ns]"))
    with_gap = np.append(start + waits[:3], np.datetime64("NaT", "ns"))
    assert midq.median(with_gap, skip_nan=True) == midq.median(pd.Series(with_gap), skip_nan=True) == start + waits[2]
    with pytest.raises(midq.Error, match="NaT"):
        midq.median(with_gap)
    apart = np.array(["2000-01-01", "2026-01-01T00:00:00.000000006"], "M8[ns]")
    assert midq.median(apart) == np.datetime64("2012-12-31T12:00:00.000000003")
    with pytest.raises(TypeError, match="int64"):
        midq.Summary(waits)


def test_points_between_or_beyond_the_values_of_a_type():
    codes = np.array([0, 1, 2, 65535], np.uint16)
    points = [-1, 0, 1.5, 2, 65535, 70000, np.inf]
    sample, summary = midq.Sample(codes), midq.Summary(codes)
    assert_array_equal(sample.cdf(points), [np.mean(codes <= np.float64(point)) for point in points])
    assert midq.loss(codes, -1, 1.5) == 0.5
    for point in map(np.float64, points):
        for query, holds in (
            (summary.cdf, np.less_equal),
            (summary.share_below, np.less),
            (summary.share_above, np.greater),
        ):
            assert query(point) == (np.mean(holds(codes, point)),) * 2
    assert midq.Sample([2.0**53]).cdf([2**53 - 1, 2**53]).tolist() == [0, 1]
    assert midq.Summary([2.0**53]).share_below(2**53 + 1) == (1, 1)


def test_a_tenth_equals_a_tenth_in_float32():
    summary = midq.Summary(dtype="f4")
    summary.push(0.1)
    summary.extend([0.1, 0.1])
    assert summary.range() == (np.float32(0.1),) * 2 and summary.count == 3
    assert summary.cdf(0.1) == (1, 1) and summary.share_above(0.1) == summary.share_below(0.1) == (0, 0)
    assert summary.approximation().pmf(0.1) == 1


@pytest.mark.parametrize("narrow", [np.float32, np.float16])
def test_a_narrow_probability_means_what_was_written(narrow):
    data, levels = np.arange(1, 11), np.array([0.1, 0.3], narrow)
    for p in levels, list(levels), [levels[0], 0.3]:
        assert midq.quantile(data, p, "left").tolist() == midq.Sample(data).quantile(p, "left").tolist() == [1, 3]
        assert midq.Summary(data).quantile(p).value.tolist() == [1, 3]
    assert midq.quantile(data, levels[1], "left") == midq.running_quantile(data, 10, levels[1], "left")[-1] == 3
    assert midq.SecondPass(midq.Summary(data), levels[0], "left").scan(data).quantile() == 1
    assert midq.trimmed_mean([*range(99), 1000], narrow(0.01)) == 49.5
    for count in range(1, 30 if narrow is np.float32 else 8):
        ranks = np.arange(1, count + 1)
        assert_array_equal(midq.quantile(ranks, (ranks / count).astype(narrow), "left"), ranks)


@pytest.mark.parametrize(
    "wrap", [bytes, bytearray, memoryview, lambda it: memoryview(it).cast("c"), lambda it: [it], pa.py_buffer]
)
def test_a_payload_is_not_taken_for_readings(wrap):
    payload = wrap(bytearray(midq.Summary([1, 2]).to_bytes()))
    for call in midq.Summary, midq.Summary().extend, midq.median, midq.Sample:
        with pytest.raises(TypeError, match="from_bytes"):
            call(payload)


def test_an_error_survives_pickling():
    with pytest.raises(midq.Error) as caught:
        midq.median([np.nan])
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.status, str(error)) == (2, str(caught.value))


@pytest.mark.parametrize("masses", [{}, {"counts": [3] * 10}, {"weights": [0.5] * 10}])
def test_an_estimate_that_no_double_holds_is_not_rounded(masses):
    start = 1_700_000_000_000_000_000
    sample = midq.Sample(start + 2 * np.arange(10), **masses)
    assert midq.quantile_loss(sample, start + 16, 0.5) == pytest.approx(0.3)
    assert midq.quantile_loss(sample, start + 17, 0.5) == pytest.approx(0.4)
    assert midq.rank_error(sample, start + 8, 0.5) == 0
    assert midq.rank_error(sample, start + 15, 0.5) == pytest.approx(0.3)


@pytest.mark.parametrize("dtype", [np.int32, np.float64])
def test_a_masked_number_is_not_taken_for_zero(dtype):
    data = np.array([-1, 1, 2], dtype)
    summary = midq.Summary(data)
    for call in summary.push, summary.cdf, partial(midq.loss, data, 2), partial(midq.quantile_test, data, 0.5):
        for masked in np.ma.masked, np.ma.array(1, mask=True):
            with pytest.raises(midq.Error, match="NaN"):
                call(masked)
    assert summary.count == 3
