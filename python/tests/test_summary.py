import copy
import functools
import operator
import pickle
from concurrent.futures import ThreadPoolExecutor
from typing import get_args

import midq
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

LEVELS = np.arange(65) / 64
# The example in docs/format.md: six readings of 512, three of 513 and one of 900.
PAYLOAD = bytes.fromhex("12 08 A8 99 40 1C 20 01 A3 B8 26 46")


def readings(random, size, dtype=np.float64):
    return (random.normal(size=size) * 3000 + 16000).clip(0).astype(dtype)


def assert_encloses(estimate, data):
    truth = np.quantile(data, LEVELS, method="inverted_cdf")
    assert np.all(estimate.lower <= truth) and np.all(truth <= estimate.upper)


@pytest.mark.parametrize("focus", ["even", "tails"])
def test_bounds_hold_after_merging_and_encoding(random, dtype, focus):
    parts = readings(random, (4, 3000), dtype)
    total = functools.reduce(operator.add, (midq.Summary(part, capacity=100, focus=focus) for part in parts))
    assert (total.count, total.dtype, total.focus, total.is_exact) == (parts.size, dtype, focus, False)
    assert total.range() == (parts.min(), parts.max())
    assert total.quantile(LEVELS).rank_error.max() < 0.1
    payload = total.to_bytes(64)
    assert len(payload) <= 64
    for summary in total, midq.Summary.from_bytes(payload):
        assert_encloses(summary.quantile(LEVELS), parts)
        assert summary.cdf(16000).lower <= np.mean(parts <= 16000) <= summary.cdf(16000).upper
        least, most = summary.loss(15000, 18000)
        assert least <= np.mean((15000 < parts) & (parts < 18000)) <= most
    knots = total.knots()
    below = np.searchsorted(np.sort(parts, None), knots.value)
    assert np.all(knots.least_below <= below) and np.all(below <= knots.most_below)
    with pytest.raises(midq.Error, match="approximate"):
        total.exact_quantile(0.5)


def test_the_documented_payload():
    summary = midq.Summary.from_bytes(bytearray(PAYLOAD))
    assert (summary.dtype, summary.count, summary.range()) == (np.uint16, 10, (512, 900))
    assert summary.exact_quantile(0.5, "mid") == pytest.approx(4612 / 9) == summary.quartiles().q2
    built = midq.Summary(dtype="u2")
    for value, count in (512, 6), (513.0, 3), (np.int64(900), 1):
        built.push(value, count)
    assert midq.Summary.from_bytes(built.to_bytes()).knots().least_through.tolist() == [6, 9, 10]


def test_a_stored_pickle_opens():
    """It names only the public class, and holds only a payload and a capacity."""
    text = b"cbuiltins\ngetattr\n(cmidq\nSummary\nVfrom_bytes\ntR(C\x0c" + PAYLOAD + b"I40\ntR."
    summary = pickle.loads(text)
    assert (summary.count, summary.capacity) == (10, 40)
    assert summary.__reduce__() == (midq.Summary.from_bytes, (summary.to_bytes(), 40))
    assert b"midq._" not in pickle.dumps(summary)


@pytest.mark.parametrize("clone", [copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_goes_on_as_the_original_does(random, clone):
    early, late = readings(random, (2, 2000))
    assert clone(midq.Summary()).count == 0
    summary = midq.Summary([*early, np.nan], capacity=50, focus="tails", skip_nan=True)
    twin = clone(summary)
    twin.extend(late)
    assert (summary.count, twin.count, twin.capacity, twin.focus, twin.refused) == (2000, 4000, 50, "tails", 1)
    summary.extend(late)
    assert twin.to_bytes() == summary.to_bytes()


@pytest.mark.parametrize(
    "dtype, value",
    [("u2", -1), ("u2", 65536), ("i4", 0.5), ("i4", np.nan), ("f8", np.nan), ("f4", 2**24 + 1), ("f4", 1e300)]
    + [("f8", 2**53 + 1), ("f8", 2**63 - 1), ("i8", 2.0**63), ("i8", np.uint64(2**63)), ("u8", -1)],
)
def test_a_value_that_would_change_is_refused_and_nothing_is_added(dtype, value):
    summary = midq.Summary(dtype=dtype)
    summary.push(1)
    for add in summary.push, lambda value: summary.extend(np.array([2, value], np.asarray(value).dtype)):
        with pytest.raises(ValueError, match="not exactly|NaN"):
            add(value)
    assert summary.count == 1


@pytest.mark.parametrize(
    "start, value, dtype",
    [([12, 15], 12.5, "f8"), (np.uint16([12, 15]), -1, "i8"), ([12, 15], 2**63, "u8"), (np.float32([1]), 1e300, "f8")],
)
def test_a_summary_widens_unless_its_dtype_was_given(start, value, dtype):
    first = midq.Summary(start, capacity=20, focus="tails")
    pushed, extended, opened = first.copy(), first.copy(), pickle.loads(pickle.dumps(first))
    pushed.push(value)
    opened.push(value)
    extended.extend([value])
    for summary in pushed, extended, opened:
        assert (summary.dtype, summary.capacity, summary.focus) == (dtype, 20, "tails")
        assert summary.knots().value.tolist() == sorted([*np.asarray(start).tolist(), value])
    for fixed in midq.Summary(start, dtype=first.dtype), midq.Summary.from_bytes(first.to_bytes()):
        with pytest.raises(ValueError, match="not exactly"):
            pickle.loads(pickle.dumps(fixed)).push(value)


def test_widening_keeps_the_bounds_and_never_rounds(random):
    data = readings(random, 5000, np.int32)
    summary = midq.Summary(data, capacity=32)
    with pytest.raises(midq.Error, match="NaN"):
        summary.extend([0.5, np.nan])
    assert (summary.dtype, summary.count) == (np.int32, 5000)
    summary.extend(data + 0.5)
    assert_encloses(summary.quantile(LEVELS), np.append(data, data + 0.5))
    for add in lambda it: it.push(0.5), lambda it: it.merge(midq.Summary([0.5])):
        with pytest.raises((ValueError, TypeError), match="int64"):
            add(midq.Summary([2**60 + 1]))


def test_sums():
    parts = [midq.Summary([1, 2]), midq.Summary([2.5]), midq.Summary(np.uint16([4]))]
    assert sum(parts).knots().value.tolist() == [1, 2, 2.5, 4] and parts[0].count == 2
    assert sum(parts[2:], midq.Summary()).dtype == np.uint16 and sum(parts[:1]) is not parts[0]
    assert (parts[2] + midq.Summary()).dtype == np.uint16
    plan = midq.SecondPass(parts[0], 0.5)
    assert sum(plan.scan([value]) for value in (1, 2)).quantile() == 1.5
    with pytest.raises(TypeError):
        1 + parts[0]


def test_a_long_array_with_a_nan_adds_nothing():
    summary, data = midq.Summary(), np.arange(300_000.0)
    data[[100_000, 299_999]] = np.nan
    with pytest.raises(midq.Error, match="skip_nan"):
        summary.extend(data)
    assert (summary.count, summary.refused) == (0, 2)


def test_pushes_give_the_same_summary_as_an_array(random, dtype):
    data, summary = readings(random, 2500, dtype), midq.Summary(dtype=dtype, capacity=40)
    for index, value in enumerate(data.tolist()):
        summary.push(value)
        if index == 1500:
            assert summary.count == summary.copy().count == 1501
    assert summary.to_bytes() == midq.Summary(data, capacity=40).to_bytes()


def test_the_push_that_overflows_is_the_one_refused():
    summary = midq.Summary()
    for count in 1, 1, 2**60 - 3, 1:
        summary.push(1.0, count)
    with pytest.raises(midq.Error, match="too large"):
        summary.push(1.0)
    assert summary.count == 2**60


def test_other_mistakes():
    summary = midq.Summary([1.0])
    with pytest.raises(TypeError, match="float64"):
        midq.Summary([1], dtype="i8").merge(summary)
    for call, message in [
        (lambda: midq.Summary().quantile(0.5), "no data"),
        (lambda: midq.Summary(capacity=7), "from 8 to 65536"),
        (lambda: midq.Summary(focus="middle"), "even, tails"),
        (lambda: summary.to_bytes(3), "too small"),
        (lambda: summary.push(1, 2**60), "too large"),
        (lambda: midq.Summary.from_bytes(PAYLOAD[:-1]), "damaged"),
    ]:
        with pytest.raises(midq.Error, match=message):
            call()
    summary.merge(summary)
    assert summary.count == 2
    summary.reset()
    assert summary.count == 0


def test_threads_share_a_summary(random):
    parts, shared, other = readings(random, (24, 2000)), midq.Summary(capacity=64), midq.Summary(capacity=64)

    def work(index):
        if index % 3 == 1:
            shared.extend(parts[index])
        elif index % 3 == 2:
            for value in parts[index]:
                shared.push(value)
        else:
            shared.merge(midq.Summary(parts[index], capacity=64))
        other.merge(shared)
        shared.merge(midq.Summary())
        assert pickle.loads(pickle.dumps(shared)).count >= 2000

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(work, range(len(parts))))
    assert shared.count == parts.size
    assert_encloses(shared.quantile(LEVELS), parts)


def test_a_fleet_of_payloads(random, dtype):
    hours = readings(random, (12, 400), dtype)
    payloads = [midq.Summary(hour, capacity=40).to_bytes(64) for hour in hours]
    table = midq.payload_quantiles(iter(payloads), LEVELS)
    assert table.value.shape == (12, 65) and table.value.dtype == dtype
    assert table.observations.tolist() == [400] * 12
    for index, hour in enumerate(hours):
        assert_encloses(midq.Estimate(*(column[index] for column in table[2:])), hour)
    total = midq.merge_payloads(payloads)
    assert total.count == hours.size
    assert_encloses(total.quantile(LEVELS), hours)


def test_merged_payloads_keep_their_focus(random):
    hosts = random.lognormal(size=(20, 20_000))
    payloads = [midq.Summary(host, focus="tails").to_bytes() for host in hosts]
    total = midq.merge_payloads(payloads)
    assert total.focus == "tails" and total.quantile(0.999).rank_error < 0.0002
    even = [midq.Summary(hosts[0]).to_bytes()]
    assert midq.merge_payloads(even + payloads).focus == "even"
    assert midq.merge_payloads(even, focus="tails").focus == "tails"


def test_an_approximation_is_within_its_error(random, dtype):
    data = readings(random, 5000, dtype)
    summary = midq.Summary(data, capacity=50)
    sample = summary.approximation()
    assert (sample.count, sample.dtype) == (5000, dtype) and 0 < summary.cdf_error < 0.1
    truth = np.searchsorted(np.sort(data), data, "right") / len(data)
    assert np.abs(sample.cdf(data) - truth).max() <= summary.cdf_error + 1e-15
    assert midq.quartiles(sample).q2 == pytest.approx(summary.quartiles().q2, rel=1e-14)


def test_an_exact_summary_is_its_own_approximation():
    summary = midq.Summary([1, 3])
    summary.push(2, 2**59 + 1)
    sample = summary.approximation()
    assert (sample.count, sample.quantile([0, 1]).tolist(), summary.cdf_error) == (2**59 + 3, [1, 3], 0)


def test_a_summary_or_text_in_the_wrong_place_is_explained():
    for analysis in midq.median, midq.quartiles, midq.rank_families:
        with pytest.raises(TypeError, match="approximation"):
            analysis(midq.Summary([1, 2]))
    for decode in midq.Summary.from_bytes, lambda text: midq.merge_payloads([text]):
        with pytest.raises(TypeError, match="fromhex"):
            decode(PAYLOAD.hex())
    with pytest.raises(TypeError, match="from_bytes"):
        midq.drift(PAYLOAD, PAYLOAD, 0.2)


def test_bad_payloads_are_named():
    payloads = [PAYLOAD[::-1], PAYLOAD, b"", midq.Summary([1.0]).to_bytes(), memoryview(PAYLOAD)]
    with pytest.raises(midq.Error, match="damaged.*payload 0"):
        midq.merge_payloads(payloads)
    errors = {}
    table = midq.payload_quantiles(payloads, 0.9, on_error=errors.__setitem__)
    assert (table.position.tolist(), table.value.tolist(), list(errors)) == ([1, 4], [513, 513], [0, 2, 3])
    assert "another element type" in str(errors[3])
    assert midq.merge_payloads(payloads, on_error=errors.__setitem__).count == 20
    assert midq.merge_payloads(payloads, dtype=float, on_error=errors.__setitem__).count == 1
    assert midq.merge_payloads([]).count == len(midq.payload_quantiles([], 0.5).value) == 0


@pytest.mark.parametrize("null", [None, np.nan, pd.NA])
def test_a_null_among_payloads_is_a_bad_one(null):
    errors = {}
    assert midq.merge_payloads([null, PAYLOAD], on_error=errors.__setitem__).count == 10 and list(errors) == [0]
    assert midq.payload_quantiles([PAYLOAD, null], 0.5, on_error=errors.__setitem__).position.tolist() == [0]
    assert [error.status for error in errors.values()] == [1, 1]
    with pytest.raises(midq.Error, match="no data: payload 1"):
        midq.merge_payloads([PAYLOAD, null])


def exact_quantile(summary, parts, p, method):
    plan = midq.SecondPass(summary, p, method)
    scans = (pickle.loads(pickle.dumps(plan.scan(part))) for part in parts)
    return functools.reduce(operator.add, scans).quantile()


@pytest.mark.parametrize("method", get_args(midq.MethodName))
def test_the_second_pass_is_exact(random, method):
    parts = readings(random, (4, 1024), np.int32)
    parts[random.random(parts.shape) < 0.4] = 15000
    summary = midq.Summary(parts, capacity=32)
    expected = midq.quantile(parts, LEVELS[::4], method)
    assert_allclose([exact_quantile(summary, parts, p, method) for p in LEVELS[::4]], expected, rtol=1e-14)


def test_the_second_pass_needs_no_room_for_ties_and_keeps_large_integers(random):
    data = 2**62 + np.where(random.random(50_000) < 0.9, 0, random.integers(-(10**6), 10**6, 50_000))
    summary = midq.Summary(data)
    assert midq.SecondPass(summary, 0.5).room < 500
    assert_array_equal(exact_quantile(summary, np.split(data, 5), 1 / 64, "lower"), np.sort(data)[49_999 // 64])


def test_the_second_pass_refuses_other_data(random):
    data = readings(random, 5000)
    plan = midq.SecondPass(midq.Summary(data, capacity=32), 0.5)
    for wrong in lambda: plan.scan(data[1:]), lambda: plan.scan(data).scan(data[:1]), lambda: plan.scan(data + 5000):
        with pytest.raises(midq.Error, match="same data"):
            wrong().quantile()
    assert plan.scan([*data, np.nan], skip_nan=True).quantile() == pytest.approx(np.median(data), rel=1e-15)


def test_the_mean_many_thresholds_and_a_payload_merged_directly():
    values = np.random.default_rng(3).lognormal(3, 0.5, 50_000)
    summary = midq.Summary(values[:20_000])
    summary.merge_payload(midq.Summary(values[20_000:]).to_bytes())
    mean = summary.mean()
    assert mean.lower <= values.mean() <= mean.upper
    assert mean.value == pytest.approx(values.mean(), rel=1e-3)
    thresholds = np.array([[40.0, 10.0], [20.0, 500.0]])
    truth = (values <= thresholds[..., None]).mean(axis=-1)
    lower, upper = summary.cdfs(thresholds)
    assert ((lower <= truth) & (truth <= upper) & (upper - lower < 0.01)).all()
    with pytest.raises(midq.Error):
        summary.merge_payload(midq.Summary([1], dtype="int16").to_bytes())
