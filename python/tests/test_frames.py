"""Masks, nulls and times, from each library that has them."""

from datetime import UTC, datetime

import dask.array
import dask.dataframe
import midq
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from numpy.testing import assert_array_equal

BIG = 2**60 + 1
FILLED = np.ma.masked_equal([20, 22, -999, -999, -999], -999)


class Variable:
    """As a netCDF variable does, it has a mask only once it is read."""

    def __array__(self, dtype=None, copy=None):
        return FILLED


@pytest.mark.parametrize(
    "data",
    [Variable(), [Variable()], [[FILLED]], list(FILLED), dask.array.from_array(FILLED, 2, asarray=False)],
    ids=["object", "list of objects", "nested", "masked constants", "dask"],
)
def test_a_mask_is_never_dropped(data):
    assert midq.median(data, skip_nan=True) == midq.Sample(data, skip_nan=True).quantile(0.5) == 21
    assert midq.Summary(data, skip_nan=True).range() == (20, 22)
    assert midq.running_median(data, 5, skip_nan=True).flat[-1] == 21
    for call in midq.median, midq.Sample, midq.Summary, midq.mad, lambda data: midq.hampel(data, 3):
        with pytest.raises(midq.Error, match="skip_nan"):
            call(data)


COLUMNS = {"a": [BIG, None, BIG + 2], "b": [BIG + 4, BIG + 6, None], "dead": [None] * 3}
TABLES = [
    pd.DataFrame({name: pd.array(values, "Int64") for name, values in COLUMNS.items()}),
    pd.DataFrame({name: pd.array(values, "int64[pyarrow]") for name, values in COLUMNS.items()}),
    pl.DataFrame(COLUMNS),
    pa.table(COLUMNS),
    pa.record_batch(COLUMNS),
    pl.DataFrame(COLUMNS).to_struct(),
    pl.Series(list(zip(*COLUMNS.values(), strict=True)), dtype=pl.Array(pl.Int64, 3)),
    dask.dataframe.from_pandas(pd.DataFrame({name: pd.array(values, "Int64") for name, values in COLUMNS.items()}), 2),
]


@pytest.mark.parametrize(
    "table", TABLES, ids=["nullable", "backed by Arrow", "Polars", "table", "batch", "struct", "arrays", "Dask"]
)
def test_tables_with_nulls_stay_exact(table):
    assert midq.quantile(table, 0.5, "left", skip_nan=True) == BIG + 2
    assert midq.Summary(table, skip_nan=True).range() == (BIG, BIG + 6)
    first, second, dead = midq.quantile(table, 1, "left", axis=0, skip_nan=True)
    assert (first, second) == (BIG + 2, BIG + 6) and np.isnan(dead)
    assert midq.quantile(table, 0, "left", axis=1, skip_nan=True).tolist() == [BIG, BIG + 6, BIG + 2]
    with pytest.raises(midq.Error, match="skip_nan"):
        midq.median(table, 0)


@pytest.mark.parametrize(
    "column",
    [
        pd.array([BIG, None], "Int64"),
        pd.Index(pd.array([BIG, None], "UInt64")),
        pd.Series(pd.array([BIG, None], "int64[pyarrow]")),
        pd.Categorical.from_codes([0, -1], [BIG]),
        pa.array([BIG, None]),
        pa.chunked_array([[BIG], [None]], pa.int64()),
    ],
    ids=lambda column: type(column).__name__,
)
def test_columns_with_nulls_stay_exact(column):
    assert midq.quantile(column, 0.5, "left", skip_nan=True) == BIG
    assert midq.quantile(column, 0.5, "left", axis=0, keepdims=True, skip_nan=True).tolist() == [BIG]
    with pytest.raises(ValueError, match="not exactly"):
        midq.running_quantile(column, 2, 0.5, "left", skip_nan=True)


@pytest.mark.parametrize("make", [pd.DataFrame, pl.DataFrame, pa.table])
def test_columns_of_different_types(make):
    assert midq.median(make({"a": [1, 4], "b": [0.5, 1.5], "c": [True, True]}), 0).tolist() == [2.5, 1, 1]
    mixed = make({"a": [BIG, BIG], "b": [0.5, 1.5]})
    assert midq.median(mixed, 0).tolist() == [float(BIG), 1]
    for call in midq.Summary, lambda data: midq.quantile(data, 0.5, "left", axis=0):
        with pytest.raises(ValueError, match="not exactly"):
            call(mixed)
    for other in ["x", "y"], np.array([1, 2], "M8[ms]"):
        with pytest.raises(TypeError):
            midq.median(make({"a": [1, 4], "b": other}), 0)


def test_one_dead_sensor_does_not_end_a_group_by():
    frame = pd.DataFrame({"sensor": list("aabbc"), "value": [1, 2, np.nan, np.nan, 5]})
    for values in frame, frame.convert_dtypes():
        groups = values.groupby("sensor")["value"]
        assert_array_equal([midq.median(group, skip_nan=True) for _, group in groups], [1.5, np.nan, 5])


def test_times_with_a_zone():
    times = pd.Series(pd.to_datetime(["2026-03-29 00:30", None, "2026-03-29 04:30"])).dt.tz_localize("Europe/Paris")
    for column in times, pd.DatetimeIndex(times), times.convert_dtypes(dtype_backend="pyarrow"), times.to_frame():
        found = midq.median(column, skip_nan=True)
        assert found == times.median() and str(found.tz) == "Europe/Paris"
    assert midq.quantile(times, [0, 1], skip_nan=True).tolist() == [times.min(), times.max()]
    assert midq.median(times[1:2], skip_nan=True) is pd.NaT
    for column in pl.from_pandas(times), pa.array(times):
        assert midq.median(column, skip_nan=True).item().replace(tzinfo=UTC) == datetime(2026, 3, 29, 1, tzinfo=UTC)


@pytest.mark.parametrize("spread", [np.asarray, lambda times: dask.array.from_array(times, 1024)])
def test_nanoseconds_are_exact_over_years(random, spread):
    ticks = np.sort(random.integers(0, 2**60, 4096)) // 16 * 16 + 1
    times = spread(random.permutation(ticks).view("M8[ns]"))
    assert midq.median(times).astype(np.int64) == (ticks[2047] + ticks[2048]) // 2
    assert midq.quantile(times, 0.25).astype(np.int64) == (ticks[1023] + 3 * ticks[1024]) // 4
    assert midq.quantile(times, 0.25, "midpoint").astype(np.int64) == (ticks[1023] + ticks[1024]) // 2
    assert midq.quantile(times, 0.25, "lower").astype(np.int64) == ticks[1023]


def test_a_lane_without_times_is_nat():
    waits = np.array([[1, 4], ["NaT", "NaT"]], "m8[s]")
    for method in "linear", "left":
        assert np.isnat(midq.quantile(waits, 0.5, method, axis=1, skip_nan=True)).tolist() == [False, True]
