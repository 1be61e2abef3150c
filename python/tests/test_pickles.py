"""Pickles, and those that 0.1.0 wrote. Its data was 0 to 999, in the order below."""

import base64
import pickle
from pathlib import Path

import midq
import numpy as np
import pytest
from pytest import approx

DATA = np.arange(1000) * 7919 % 1000
LINES = [line.split() for line in Path(__file__).with_name("pickles-0.1.0.txt").read_text().splitlines()[1:]]


def opened(name):
    """Each pickle of that name, and each again after this release has written it."""
    found = [pickle.loads(base64.b64decode(text)) for own, _, text in LINES if own == name]
    assert found
    return found + [pickle.loads(pickle.dumps(each)) for each in found]


def test_summaries():
    for summary in opened("exact_summary"):
        assert (summary.dtype, summary.capacity, summary.is_exact) == (np.uint16, 40, True)
        assert summary.knots().least_through.tolist() == [6, 9, 10] and summary.range() == (512, 900)
    for summary in opened("approximate_summary"):
        assert (summary.dtype, summary.count, summary.focus, summary.range()) == (np.int32, 1000, "tails", (0, 999))
        summary.extend(DATA)
        assert 0 < summary.quantile(0.5).lower <= 499 <= summary.quantile(0.5).upper < 999
    for summary in opened("empty_summary"):
        assert (summary.dtype, summary.count) == (np.float32, 0)


def test_samples():
    for sample in opened("sample"):
        assert sample.quantile([0, 0.5, 1]).tolist() == [1, 2, 3.5]
    for sample in opened("counted_sample") + opened("weighted_sample"):
        assert sample.cdf([1, 3, 5]).tolist() == [2 / 8, 7 / 8, 1]
    assert {(sample.count, sample.dtype.name) for sample in opened("counted_sample")} == {(8, "int16")}


def test_dependences_keep_their_settings():
    x, levels = np.arange(12.0), [0.1, 0.5, 0.9]
    for name, classes in ("dependence", 3), ("default_dependence", 10):
        for dependence in opened(name):
            assert dependence.density(2, levels) == approx(midq.Dependence(x, x**2, classes=classes).density(2, levels))


def test_second_passes_go_on():
    for half in opened("half_scanned_pass"):
        assert half.scan(DATA[500:]).quantile() == 499.5
        with pytest.raises(midq.Error, match="same data"):
            half.quantile()
    for plan in opened("float_pass"):
        assert plan.scan(DATA.astype(np.float32) / 4).quantile() == 249 / 4


def test_errors_and_results():
    for error in opened("error"):
        assert isinstance(error, midq.Error) and error.status == 2 and "a value is NaN" in str(error)
    for model, estimate, quartiles, drift, closest in opened("tuples"):
        assert model == midq.Model("weibull", 1, 2, 1.5) and model.cdf(3) == approx(1 - np.exp(-1))
        assert (estimate.value, quartiles.q2, quartiles.right_tail, drift.verdict) == (2, 37, "medium", "drifted")
        assert closest.model.location == approx(5)


@pytest.mark.parametrize("dtype", [np.uint16, np.float64])
@pytest.mark.parametrize("ended", [0, 2, 5])
def test_a_rolling_summary_goes_on(dtype, ended):
    exact, coarse = midq.Rolling(3, dtype=dtype), midq.Rolling(3, dtype=dtype, capacity=16, period_bytes=60)
    periods = np.split(DATA, 10)
    for rolling in exact, coarse:
        for period in periods[:ended]:
            rolling.extend(period)
            rolling.end_period()
        rolling.extend(periods[ended])
        again = pickle.loads(pickle.dumps(rolling))
        assert (again.total().count, again.current().count) == (100 * min(ended, 3), 100)
        again.end_period()
        held = np.sort(np.concatenate(periods[max(ended - 2, 0) : ended + 1]))
        total, median = again.total(), again.total().quantile(0.5)
        assert (total.dtype, total.count, total.range()) == (dtype, len(held), (held[0], held[-1]))
        assert median.lower <= held[len(held) // 2 - 1] <= median.upper
        assert (total.capacity, total.is_exact) == ((512, True) if rolling is exact else (16, False))


@pytest.mark.parametrize("stride", [10, 7, 2000])
def test_a_coarsening_keeps_its_bounds(stride):
    blocks = np.split(DATA.astype(np.int32), 4)
    first = midq.Coarsening(blocks, stride)
    again = pickle.loads(pickle.dumps(first))
    assert again.count == 1000
    if stride < 250:
        kept = np.sort(np.concatenate([np.sort(block)[stride - 1 : -1 : stride] for block in blocks]))
        assert again.kept().dtype == np.int32 and again.kept().tolist() == kept.tolist()
        assert again.quantile(0.3) == first.quantile(0.3)
