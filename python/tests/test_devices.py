"""What a sensor node does: bare payloads, frames, periods and the light check for drift."""

import midq
import numpy as np
import pytest
from scipy import stats

LEVELS = np.arange(17) / 16


def assert_stands_for(summary, data):
    estimate, truth = summary.quantile(LEVELS), np.quantile(data, LEVELS, method="inverted_cdf")
    assert (summary.count, summary.dtype) == (data.size, data.dtype)
    assert np.all(estimate.lower <= truth) and np.all(truth <= estimate.upper)


def test_bare_payloads(random, dtype):
    data = random.normal(2000, 99, 3600).astype(dtype)
    summary = midq.Summary(data)
    payload = summary.to_bytes(32, bare=True)
    assert len(payload) <= 32
    assert_stands_for(midq.Summary.from_bare(payload, dtype), data)
    few = midq.Summary(data[:9])
    assert len(few.to_bytes(bare=True)) < len(few.to_bytes())
    assert midq.Summary.from_bare(few.to_bytes(bare=True), dtype).knots().value.tolist() == np.unique(data[:9]).tolist()
    with pytest.raises(midq.Error):
        midq.Summary.from_bare(payload + b"more", dtype)


def test_frames(random):
    channels = [*random.integers(0, 4096, (3, 360), np.uint16), random.normal(size=360).astype(np.float32)]
    summaries = [midq.Summary(channel) for channel in channels]
    frame = midq.encode_frame(summaries[:3], 51) + midq.encode_frame(summaries[3:], 30)
    assert len(frame) <= 81
    for summary, channel in zip(midq.decode_frame(frame, ["u2"] * 3 + ["f4"]), channels, strict=True):
        assert_stands_for(summary, channel)
    with pytest.raises(TypeError, match="one dtype"):
        midq.encode_frame(summaries, 99)
    for call in (
        lambda: midq.encode_frame([], 51),
        lambda: midq.encode_frame(summaries[:3], 5),
        lambda: midq.decode_frame(frame, ["u2"] * 3),
    ):
        with pytest.raises(midq.Error):
            call()


@pytest.mark.parametrize("period_bytes", [None, 40])
def test_the_last_periods(random, dtype, period_bytes):
    hours = (random.normal(1000, 50, (7, 900)) + 100 * np.arange(7)[:, None]).astype(dtype)
    rolling = midq.Rolling(3, dtype=dtype, capacity=64, period_bytes=period_bytes)
    for index, hour in enumerate(hours):
        rolling.push(hour[0])
        rolling.extend([*hour[1:], np.nan], skip_nan=True)
        assert_stands_for(rolling.current(), hour)
        rolling.end_period()
        assert_stands_for(rolling.total(), hours[max(index - 2, 0) : index + 1])
    assert rolling.current().count == 0


def test_bad_periods():
    for periods, period_bytes, message in (0, None, "parameter"), (3, 5, "at least 32"):
        with pytest.raises(midq.Error, match=message):
            midq.Rolling(periods, period_bytes=period_bytes)
    with pytest.raises(ValueError, match="not exactly"):
        midq.Rolling(2, dtype="i2").push(0.5)


def test_movement(random, dtype):
    early, late = random.normal([[2000], [1900]], 100, (2, 3000)).round().astype(dtype)
    before, after = midq.Summary(early, capacity=100), midq.Summary(late, capacity=100)
    found = after.movement(before, 0.1, 50.5, 0.25)
    quartiles = np.quantile([early, late], 0.25, axis=1, method="inverted_cdf")
    assert found.distance.lower <= stats.ks_2samp(early, late).statistic <= found.distance.upper
    assert found.shift.lower <= quartiles[0] - quartiles[1] <= found.shift.upper
    assert (found.distance_verdict, found.shift_verdict, found.direction) == ("drifted", "drifted", "down")
    assert after.movement(before, 0.9, 500)[1::2] == ("not_drifted", "not_drifted")
    for distance, shift in (-0.1, 1), (0.1, -0.5), (0.1, -1), (0.1, np.nan):
        with pytest.raises(midq.Error):
            after.movement(before, distance, shift)
