"""A signal ends a long call, as Ctrl-C does."""

import signal
import time

import midq
import numpy as np
import pytest


class Interrupted(Exception):
    pass


def interrupt(call):
    def handler(*_):
        raise Interrupted

    previous = signal.signal(signal.SIGALRM, handler)
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.05)
        with pytest.raises(Interrupted):
            call()
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)


NOISE = np.random.default_rng(1).random(1 << 22)
# Whole, each of these would take from ten seconds to hours.
LONG_CALLS = {
    "lanes": lambda: midq.median(np.broadcast_to(NOISE[:50_000], (10**6, 50_000)), 1),
    "window": lambda: midq.running_quantile(NOISE, 10**6, 0.3, "nearest"),
    "model": lambda: midq.Model("beta", 0, 1, 2e5, 3e5).quantile(np.tile(NOISE, 4)),
    "payloads": lambda: midq.merge_payloads([midq.Summary(NOISE[:5000]).to_bytes()] * 10**6),
    "posterior": lambda: midq.draw_posterior("uniform", abs, 99, 1, max_tries=10**12),
}


@pytest.mark.parametrize("name", LONG_CALLS)
def test_a_long_call_ends_at_once(name):
    start = time.process_time()
    interrupt(LONG_CALLS[name])
    assert time.process_time() - start < 3


def test_a_fit_is_left_to_its_thread():
    sample, fits = midq.Sample(NOISE[:100_000]), []
    interrupt(lambda: fits.append(midq.closest(sample, midq.Model("gamma", shape=3))))
    start = time.process_time()
    time.sleep(0.05)
    assert not fits and time.process_time() - start > 0.001


def test_an_interrupted_summary_has_added_nothing():
    summary, data = midq.Summary([1.0], capacity=65536), np.tile(NOISE, 8)
    interrupt(lambda: summary.extend(data))
    assert summary.count == 1
