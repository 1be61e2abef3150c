"""Dask's collections are worked on where they lie."""

import os
from typing import get_args

import dask
import dask.array
import dask.dataframe
import midq
import numpy as np
import pandas as pd
import pytest
from distributed import Client, LocalCluster
from numpy.testing import assert_allclose, assert_array_equal

LEVELS = [[0, 0.25], [0.5, 0.96875]]


@pytest.fixture(autouse=True)
def never_gathered(monkeypatch):
    def refuse(*_, **__):
        pytest.fail("the collection was gathered")

    for collection in dask.array.Array, dask.dataframe.Series, dask.dataframe.DataFrame:
        monkeypatch.setattr(collection, "compute", refuse)
        monkeypatch.setattr(collection, "__array__", refuse)


@pytest.mark.parametrize("method", get_args(midq.MethodName))
def test_every_method_is_exact(random, method):
    data = random.integers(0, 50_000, (200, 150), np.int32)
    ours = midq.quantile(dask.array.from_array(data, (60, 50)), LEVELS, method)
    expected = midq.quantile(data, LEVELS, method)
    assert_allclose(ours, expected, rtol=1e-15, strict=True)


@pytest.mark.filterwarnings("ignore:All-NaN")
@pytest.mark.parametrize("axis", [None, 0, -1, (0, 2), (0, 1, 2)])
@pytest.mark.parametrize("keepdims", [False, True])
def test_axes_and_gaps(random, axis, keepdims):
    data = random.normal(size=(9, 10, 11))
    data[:, 3] = data[data > 1.5] = np.nan
    with dask.config.set({"array.chunk-size": "1KiB"}):
        for p in 0.5, LEVELS[1]:
            ours = midq.quantile(dask.array.from_array(data, 4), p, axis=axis, keepdims=keepdims, skip_nan=True)
            assert_allclose(ours, np.nanquantile(data, p, axis=axis, keepdims=keepdims), atol=1e-15, strict=True)


def test_large_integers_beside_an_empty_lane():
    table = np.ma.array([[2**60 + 1], [0]], mask=[[False], [True]])
    with dask.config.set({"array.chunk-size": "8B"}):
        kept, empty = midq.quantile(dask.array.from_array(table, 1, asarray=False), 0.5, "left", axis=1, skip_nan=True)
    assert kept == 2**60 + 1 and np.isnan(empty)


def test_nothing_left_and_mistakes():
    gaps = dask.array.full(6, np.nan, chunks=2)
    assert np.isnan(midq.median(gaps, skip_nan=True)) and midq.Summary(gaps, skip_nan=True).refused == 6
    for call, message in (lambda: midq.median(gaps), "skip_nan"), (lambda: midq.quantile(gaps, 2), "probability"):
        with pytest.raises(midq.Error, match=message):
            call()
    with pytest.raises(TypeError, match="weights"):
        midq.quantile(gaps, 0.5, weights=np.ones(6))


def test_a_column_of_a_frame_and_unknown_lengths():
    column = dask.dataframe.from_pandas(pd.Series(pd.array([2**60 + 1, None, 3, 2**60 + 3], "Int64")), 3)
    assert midq.quantile(column, 0.5, "left", skip_nan=True) == 2**60 + 1
    numbers = dask.array.arange(100, chunks=9)
    assert midq.median(numbers[numbers > 89]) == 94.5


def test_a_summary_takes_its_options_and_more_data():
    summary = midq.Summary(dask.array.arange(1000, chunks=70), dtype="u2", capacity=30, focus="tails")
    summary.extend(dask.array.arange(1000, 2000, chunks=70))
    assert (summary.dtype, summary.capacity, summary.focus, summary.count) == (np.uint16, 30, "tails", 2000)
    assert summary.quantile(0.5).lower <= 999 <= summary.quantile(0.5).upper


def test_a_worker_is_lost_in_each_pass(tmp_path):
    def block(index):
        return np.random.default_rng(index).lognormal(size=20_000)

    def fatal_block(index):
        """Ends its worker's process the first and the third time, which is once in each pass."""
        with (tmp_path / str(index)).open("a") as log:
            log.write(".")
            readings = log.tell()
        if index == 7 and readings in (1, 3):
            os._exit(1)
        return block(index)

    blocks = [dask.array.from_delayed(dask.delayed(fatal_block)(index), (20_000,), float) for index in range(12)]
    options = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None, "silence_logs": 100}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster):
        ours = midq.quantile(dask.array.concatenate(blocks), LEVELS, "lower")
        assert (tmp_path / "7").read_text() == "...."
        summary = midq.Summary(dask.array.concatenate(blocks))
    data = np.concatenate([block(index) for index in range(12)])
    assert_array_equal(ours, np.quantile(data, LEVELS, method="lower"))
    assert summary.count == len(data) and summary.range() == (data.min(), data.max())
